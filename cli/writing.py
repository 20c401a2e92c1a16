"""`explain`, `redraft`, `translate` and `summarize`: the writing aids."""

import typer

commands = typer.Typer()
