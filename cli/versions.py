"""`compare` and `decide`: what changed, and what a person made of it."""

import typer

commands = typer.Typer()
