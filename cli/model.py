"""`model list`, `pull`, `use` and `check`."""

from pathlib import Path
from typing import Annotated, Literal

import typer
from rich.table import Table

from clausewise.cli import options
from clausewise.cli.output import announce, print_json, results
from clausewise.inference.catalogue import ENCODERS, LANGUAGE_MODELS, NO_MODEL, find_language_model
from clausewise.reports.text import plain
from clausewise.settings import load_settings, models_folder, save_model_choice

app = typer.Typer(help="List, fetch, choose and check models.", no_args_is_help=True)


@app.command("list")
def list_models() -> None:
    """Show the catalogue. * marks the model that a review tries first."""
    from clausewise.agents.votes import shipped_votes
    from clausewise.pipeline.examining import EXAMS

    chosen = load_settings().model or LANGUAGE_MODELS[0].name
    table = Table("model", "form", "languages", "download", "installed", "may decide", box=None)
    table.columns[0].no_wrap = True
    for model in (*LANGUAGE_MODELS, *ENCODERS):
        scored = (shipped_votes(model.name, "en", exam) or {} for exam in EXAMS.values())
        votes = {step: vote for steps in scored for step, vote in steps.items()}
        earned = ", ".join(step for step, vote in votes.items() if vote.earned) or "nothing" if votes else "untested"
        table.add_row(
            ("* " if model.name == chosen else "  ") + model.name,
            model.quantization,
            ", ".join(model.languages),
            f"{model.download_megabytes:,} MB",
            "yes" if model.installed else "no",
            f"({ENCODERS[model]})" if model in ENCODERS else earned,
        )
    results.print(table)
    results.print(plain(f"Reviews try {chosen} first. Models are kept in {models_folder()}"), soft_wrap=True)


@app.command()
def pull(name: Annotated[str, typer.Argument(help="A catalogue name.")]) -> None:
    """Fetch a model, converting and quantizing it if it is published as safetensors."""
    from clausewise.inference import download

    source = next((model for model in ENCODERS if model.name == name.lower()), None) or find_language_model(name)
    path = download.pull(source, announce)
    results.print(plain(f"{source.name} is ready: {path}"), soft_wrap=True)


@app.command()
def use(name: Annotated[str, typer.Argument(help="A catalogue name, a GGUF file, or 'none'.")]) -> None:
    """Choose the model that reviews try first."""
    source = NO_MODEL if name.lower() == NO_MODEL else find_language_model(name)
    choice = str(source) if isinstance(source, str | Path) else source.name
    save_model_choice(choice)
    results.print(plain(f"Reviews will use {'no model' if choice == NO_MODEL else choice}."), soft_wrap=True)


@app.command()
def check(
    name: Annotated[
        str | None, typer.Argument(help="A catalogue name or a GGUF file.", show_default="the one that reviews use")
    ] = None,
    lang: Annotated[
        Literal["en", "zh"] | None, typer.Option(help="Only this language of contract.", case_sensitive=False)
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Score a model on each kind of step, which sets what it may decide."""
    from clausewise.pipeline import examining
    from clausewise.reports.json_form import to_json

    checked = examining.check(name, lang, announce)
    if as_json:
        print_json(to_json(checked))
        return
    table = Table("command", "step", "language", "cases", "sure of", "right", "may decide", box=None)
    for score in checked.scores:
        verdict = ("yes" if score.may_decide else "no") + " (by its shipped score)" * (score.may_decide != score.passed)
        counts = map(str, (score.cases, score.decided, score.right))
        table.add_row(score.command, score.step, score.language, *counts, verdict)
    results.print(plain(checked.model, "bold"), table)
