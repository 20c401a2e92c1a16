"""`redact`: a copy that is safe to share."""

import typer

commands = typer.Typer()
