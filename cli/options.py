"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from clausewise.errors import ClausewiseError

Json = Annotated[bool, typer.Option("--json", help="Print one JSON document to stdout.")]
Party = Annotated[str | None, typer.Option(help="Our side: a role, a defined name or part of a legal name.")]
Model = Annotated[str | None, typer.Option(help="A catalogue name, a GGUF file, or 'none'.")]
Password = Annotated[str | None, typer.Option(help="The PDF's password.")]
Playbook = Annotated[
    Path | None, typer.Option(help="Your own playbook; `clausewise playbook init` writes one.", readable=False)
]
Quick = Annotated[bool, typer.Option("--quick", help="Let the model read 1,200 tokens instead of 4,000.")]
Thorough = Annotated[
    bool, typer.Option("--thorough", help="Have the model read every sentence, however long it takes.")
]


def profile_of(quick: bool, thorough: bool) -> Literal["quick", "default", "thorough"]:
    if quick and thorough:
        raise ClausewiseError("--quick and --thorough cannot be used together")
    return "quick" if quick else "thorough" if thorough else "default"
