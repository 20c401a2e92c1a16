"""`ask` and `chat`: questions in the user's own words."""

import typer

commands = typer.Typer()
