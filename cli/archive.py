"""`batch`: review a folder of contracts."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from clausewise.cli import options
from clausewise.cli.output import announce, print_json, results
from clausewise.errors import ClausewiseError
from clausewise.reports.text import plain

EXIT_SOME_FAILED = 3


commands = typer.Typer()


@commands.command()
def batch(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Searched with its subfolders.", show_default=False)],
    party: options.Party = None,
    model: options.Model = None,
    playbook: options.Playbook = None,
    as_json: options.Json = False,
    out: Annotated[Path, typer.Option(help="The folder for the reports.")] = Path("clausewise-reports"),
    quick: options.Quick = False,
    thorough: options.Thorough = False,
    index: Annotated[bool, typer.Option(help="Build the search index after the reports.")] = True,
) -> None:
    """Review every contract in a folder as a Prefect flow, writing a report for each."""
    from clausewise.archive.store import Store
    from clausewise.flows.environment import use_local_prefect
    from clausewise.pipeline.archiving import Batch
    from clausewise.pipeline.models import ModelSupply
    from clausewise.pipeline.reviewing import load_overlay
    from clausewise.reports.json_form import to_json

    profile, overlay = options.profile_of(quick, thorough), load_overlay(playbook)
    work = Batch(folder, out, party, profile, ModelSupply(model, announce), Store(), overlay)
    files, notices = work.files()
    if not files:
        raise ClausewiseError(f"{folder} holds no PDFs")
    announce("Starting Prefect")
    use_local_prefect()
    from clausewise.flows.batch import run_batch

    summary = run_batch(work, files, announce, index=index)
    summary = replace(summary, notices=(*notices, *summary.notices))
    if as_json:
        print_json(to_json(summary))
    else:
        for line in (
            *(f"Failed: {failure.file}: {failure.reason}" for failure in summary.failed),
            *summary.notices,
        ):
            results.print(plain(line, "yellow"), soft_wrap=True)
        counts = f"{summary.reviewed} reviewed, {summary.unchanged} unchanged, {len(summary.failed)} failed"
        results.print(plain(f"{counts}. The reports are in {summary.reports}"), soft_wrap=True)
    if summary.failed:
        raise typer.Exit(EXIT_SOME_FAILED)
