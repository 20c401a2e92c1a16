"""`verify`: check a statement against a contract."""

import typer

commands = typer.Typer()
