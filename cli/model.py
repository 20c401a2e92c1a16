"""`model list`, `pull` and `use`."""

from pathlib import Path
from typing import Annotated

import typer
from rich.table import Table

from clausewise.cli.output import announce, results
from clausewise.inference.catalogue import ENCODERS, LANGUAGE_MODELS, NO_MODEL, find_language_model
from clausewise.reports.text import plain
from clausewise.settings import load_settings, models_folder, save_model_choice

app = typer.Typer(help="List, fetch and choose models.", no_args_is_help=True)


@app.command("list")
def list_models() -> None:
    """Show the catalogue. * marks the model that a review tries first."""
    from clausewise.agents.asking.model_steps import ASK_EXAM
    from clausewise.agents.check import REVIEW_EXAM
    from clausewise.agents.votes import shipped_votes

    chosen = load_settings().model or LANGUAGE_MODELS[0].name
    table = Table("model", "form", "languages", "download", "installed", "may decide", box=None)
    table.columns[0].no_wrap = True
    for model in (*LANGUAGE_MODELS, *ENCODERS):
        scored = (shipped_votes(model.name, "en", exam) or {} for exam in (REVIEW_EXAM, ASK_EXAM))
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
