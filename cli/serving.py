"""`serve`: scheduled runs, watched in Prefect."""

import typer

commands = typer.Typer()
