"""`search`: find passages in the archive."""

from typing import Annotated

import typer

from clausewise.cli import options
from clausewise.cli.output import announce, print_json, results
from clausewise.reports.text import plain

commands = typer.Typer()


@commands.command()
def search(
    query: Annotated[str, typer.Argument(help="In English or Chinese.", show_default=False)],
    limit: Annotated[int, typer.Option(min=1, max=1000, help="How many passages to show.")] = 5,
    as_json: options.Json = False,
) -> None:
    """Show the passages nearest in meaning, among the contracts that `batch` has reviewed."""
    from clausewise.pipeline import searching
    from clausewise.reports.json_form import to_json
    from clausewise.reports.terminal import print_citation

    found = searching.search(query, limit, announce)
    if as_json:
        print_json(to_json(found))
        return
    results.print(plain("The nearest passages, whether or not any answers the query:", "dim"))
    for passage in found.passages:
        results.print(plain(passage.file, "bold"), soft_wrap=True)
        print_citation(results, passage.citation)
