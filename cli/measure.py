"""`bench`, `train` and `eval`: the commands behind the published figures. Each prints JSON."""

import json
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from clausewise.cli import options
from clausewise.cli.output import announce, print_json
from clausewise.errors import ClausewiseError

evaluations = typer.Typer(help="Measure Clausewise on labelled contracts.", no_args_is_help=True)

Cuad = Annotated[Path, typer.Argument(metavar="CUAD", help="The folder with labels.jsonl and pdf/.")]
Data = Annotated[Path, typer.Argument(metavar="DATA", help="The folder that holds the data sets.")]


def bench(
    file: Annotated[Path, typer.Argument(help="A contract, ideally of about 80 pages.")],
    party: options.Party = None,
    model: Annotated[str, typer.Option(help="A catalogue name, a GGUF file, or 'none'.")] = "smollm2-1.7b",
    quick: options.Quick = False,
    as_json: options.Json = False,
) -> None:
    """Time a review in a fresh process, with no cached answers."""
    from clausewise.evaluation.bench import benchmark, describe

    measured = benchmark(file, party, model, announce, quick=quick)
    if as_json:
        _print(measured)
    else:
        typer.echo(describe(measured))


def train(
    cuad: Cuad,
    out: Annotated[Path, typer.Option(help="Where to write the weights.")] = Path("retrieval/key_clauses.npz"),
) -> None:
    """Rebuild the key-clause predictor from CUAD, and print its cross-validated scores."""
    _need("sklearn", "train")
    from clausewise.evaluation.predictor import train_and_score

    if not out.parent.is_dir():
        raise ClausewiseError(f"{out.parent} is not a folder; run this in the repository, or pass --out")
    predictor, scores = train_and_score(cuad, announce)
    predictor.save(out)
    _print(scores)


@evaluations.command()
def reviews(cuad: Cuad) -> None:
    """Review every contract without a model: crashes, quotes, and key terms against the labels."""
    from clausewise.evaluation.reviews import evaluate_reviews

    _print(evaluate_reviews(cuad, announce))


@evaluations.command()
def structure(data: Data) -> None:
    """Clause labels and nesting, against each PDF's own table of contents and its Word twin."""
    from clausewise.evaluation.structure import evaluate_structure

    _print(evaluate_structure(data, announce))


@evaluations.command()
def text(cuad: Cuad) -> None:
    """Whether the body text holds the labelled spans, whole, and no footers or page numbers."""
    from clausewise.evaluation.body_text import evaluate_body_text

    _print(evaluate_body_text(cuad, announce))


@evaluations.command()
def tables(icdar: Annotated[Path, typer.Argument(metavar="ICDAR", help="The ICDAR 2013 folder.")]) -> None:
    """Table structure on ICDAR 2013, beside each of Camelot's flavors."""
    _need("camelot", "compare")
    from clausewise.evaluation.tables import evaluate_tables

    _print(evaluate_tables(icdar, announce))


@evaluations.command()
def scans(
    files: Annotated[list[Path], typer.Argument(help="Contracts as text PDFs.")],
    pages: Annotated[int, typer.Option(min=1, help="How many pages of each to print.")] = 6,
) -> None:
    """Print contracts to 200 dpi scans and read them back, beside rapidocr's defaults."""
    from clausewise.evaluation.scans import evaluate_scans

    _print(evaluate_scans(files, announce, pages))


@evaluations.command()
def speed(file: Annotated[Path, typer.Argument(help="A text PDF, ideally of about 80 pages.")]) -> None:
    """Time parsing beside other parsers, and at ten times the length."""
    from clausewise.evaluation.parse_bench import benchmark_parsing

    _print(benchmark_parsing(file, announce))


@evaluations.command()
def references(data: Data) -> None:
    """Cross-references, against Word's own fields and the reference cases."""
    from clausewise.evaluation.references import evaluate_references

    _print(evaluate_references(data, announce))


@evaluations.command()
def defects(data: Data) -> None:
    """Proofreading: defects planted in real contracts, and a sample of warnings on untouched ones."""
    from clausewise.evaluation.defects import evaluate_defects

    _print(evaluate_defects(data, announce))


@evaluations.command()
def consequences(data: Data) -> None:
    """Whether exceptions and events bring back every clause listed for them, with the graph and without."""
    from clausewise.evaluation.consequences import evaluate_consequences

    _print(evaluate_consequences(data, announce))


@evaluations.command()
def steps(
    cuad: Cuad,
    model: Annotated[list[str], typer.Option(help="A catalogue model; may be repeated.")],
) -> None:
    """Score models on each of the agent's steps, in the form of agents/model_scores.json."""
    _need("sklearn", "train")
    from clausewise.evaluation.steps import score_models

    _print(score_models(cuad, model, announce))


def _need(module: str, extra: str) -> None:
    if not find_spec(module):
        raise ClausewiseError(f"this command needs {module}; install Clausewise with its `{extra}` extra")


def _print(figures: object) -> None:
    print_json(json.dumps(figures, indent=1, ensure_ascii=False))
