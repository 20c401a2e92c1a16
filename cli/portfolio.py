"""`list`, `export` and `deadlines`: the archive as a whole."""

import typer

commands = typer.Typer()
