"""`playbook init` and `playbook check`."""

from pathlib import Path
from typing import Annotated

import typer

from clausewise.cli import options
from clausewise.cli.output import progress, results
from clausewise.reports.text import plain

EXIT_MISTAKES = 2

app = typer.Typer(help="Write and check your own playbook: thresholds, severities, new checks.", no_args_is_help=True)


@app.command()
def init(file: Annotated[Path, typer.Argument(help="The file to write.")] = Path("playbook.toml")) -> None:
    """Write a playbook that explains every rule and, until it is edited, changes nothing."""
    from clausewise.rules.playbooks.template import write_template

    write_template(file)
    results.print(plain(f"Wrote {file}. Edit it, then run: clausewise playbook check {file}"), soft_wrap=True)


@app.command()
def check(
    file: Annotated[Path, typer.Argument(help="The playbook.", show_default=False, readable=False)],
    contract: Annotated[
        Path | None, typer.Argument(help="A contract to try the added checks and fields on.", readable=False)
    ] = None,
    password: options.Password = None,
) -> None:
    """Report every mistake in a playbook with its line, or else what the playbook changes."""
    from clausewise.reports import playbook_terminal
    from clausewise.rules.playbooks.additions import find_additions
    from clausewise.rules.playbooks.loading import PlaybookError, read_playbook

    try:
        overlay = read_playbook(file)
    except PlaybookError as error:
        for mistake in error.mistakes:
            progress.print(plain(mistake, "red"), soft_wrap=True)
        raise typer.Exit(EXIT_MISTAKES) from None
    playbook_terminal.print_changes(results, overlay)
    if contract:
        from clausewise.pipeline.reviewing import analyse

        survey = analyse(contract, password).survey
        playbook_terminal.print_matches(results, overlay, find_additions(survey, overlay, None), survey.document)
