"""`trigger`, `show` and `graph`: the commands that follow a contract's clause graph."""

from pathlib import Path
from typing import Annotated

import typer

from clausewise.cli import options
from clausewise.cli.output import announce, print_json, progress, results
from clausewise.reports.text import plain

File = Annotated[Path, typer.Argument(help="A contract: PDF, Word or text.", show_default=False, readable=False)]


def trigger(
    file: File,
    event: Annotated[str, typer.Argument(help='What happens, such as "we deliver 20 days late".', show_default=False)],
    party: options.Party = None,
    model: options.Model = None,
    as_json: options.Json = False,
    password: options.Password = None,
) -> None:
    """List what an event sets off, in order, each step cited."""
    from clausewise.pipeline import triggering
    from clausewise.reports import consequences, json_form

    if model and model.lower() != "none":
        from clausewise.inference.catalogue import find_language_model

        find_language_model(model)
        announce("No step of `trigger` needs a language model, so none is loaded.")
    result = triggering.trigger(file, event, party=party, password=password)
    if as_json:
        print_json(json_form.to_json(result))
    else:
        consequences.print_consequences(results, result)


def show(
    file: File,
    clause: Annotated[str, typer.Argument(help='A label, such as "12.3(a)" or "Exhibit B 2".', show_default=False)],
    budget: Annotated[int, typer.Option(min=0, help="The most tokens of context.")] = 2500,
    as_json: options.Json = False,
    password: options.Password = None,
) -> None:
    """Print a clause with its lead-in, exceptions, definitions and the clauses tied to it."""
    from clausewise.graph.labels import find_clause
    from clausewise.graph.links import link
    from clausewise.pipeline import parsing
    from clausewise.reports import clause_view, json_form

    linked = link(parsing.read(file, password))
    view = clause_view.view_of(linked, find_clause(linked.document, clause), budget)
    if as_json:
        print_json(json_form.to_json(view))
    else:
        clause_view.print_view(results, view)


def graph(
    file: File,
    out: Annotated[
        list[Path] | None,
        typer.Option(
            help="A .graphml, .svg or .png file; may be repeated. By default, GraphML and SVG in this folder."
        ),
    ] = None,
    around: Annotated[str | None, typer.Option(help="Only this clause and those tied to it.")] = None,
    password: options.Password = None,
) -> None:
    """Export the clause graph as GraphML and as a picture."""
    from clausewise.graph.labels import find_clause
    from clausewise.graph.links import link
    from clausewise.pipeline import parsing
    from clausewise.reports import graph_files, terminal

    paths = out or [Path(f"{file.stem}.graphml"), Path(f"{file.stem}.graph.svg")]
    for path in paths:
        graph_files.check_destination(path)
    linked = link(parsing.read(file, password))
    terminal.print_cautions(progress, linked.document.unread_pages, linked.document.warnings)
    centre = find_clause(linked.document, around) if around is not None else None
    for path in paths:
        graph_files.write_graph(linked, centre, path)
        results.print(plain(f"Wrote {path}"), soft_wrap=True)
