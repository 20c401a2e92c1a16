"""`verify`: check a statement against a contract."""

from pathlib import Path
from typing import Annotated

import typer

from clausewise.cli import options
from clausewise.cli.contract import File
from clausewise.cli.measure import Data, need, print_figures
from clausewise.cli.output import announce, print_json, results
from clausewise.errors import ClausewiseError

commands = typer.Typer()


@commands.command()
def verify(
    file: File,
    statement: Annotated[str, typer.Argument(help='Such as "the recipient may keep copies".', show_default=False)],
    party: options.Party = None,
    model: Annotated[str | None, typer.Option(help="Checked as in other commands; no language model is run.")] = None,
    as_json: options.Json = False,
    password: options.Password = None,
) -> None:
    """Say whether a contract supports a statement, contradicts it or does not mention it."""
    from clausewise.inference.catalogue import NO_MODEL, find_language_model
    from clausewise.pipeline import verifying
    from clausewise.reports import json_form
    from clausewise.reports.verdict import print_verification

    if model and model.lower() != NO_MODEL:
        find_language_model(model)
    result = verifying.verify(file, statement, party=party, password=password, announce=announce)
    if as_json:
        print_json(json_form.to_json(result))
    else:
        print_verification(results, result)


@commands.command()
def train_verifier(
    data: Data,
    out: Annotated[Path, typer.Option(help="Where to write the weights.")] = Path("agents/verifying/weights.npz"),
) -> None:
    """Rebuild the weights of `verify`, and print its cross-validated accuracy."""
    need("sklearn", "train")
    from clausewise.evaluation import nli_training

    if not out.parent.is_dir():
        raise ClausewiseError(f"{out.parent} is not a folder; run this in the repository, or pass --out")
    weights, scores = nli_training.train_verifier(data, announce)
    weights.save(out)
    print_figures(scores)
