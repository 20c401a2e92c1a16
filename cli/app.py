"""The `clausewise` command. Each command imports what it needs when it runs, so `--help` is instant."""

import gc
import io
import os
import sys

import typer

from clausewise.cli import (
    archive,
    contract,
    demo,
    doctor,
    evaluations,
    graph,
    measure,
    model,
    playbook,
    portfolio,
    questions,
    redaction,
    search,
    serving,
    statements,
    versions,
    writing,
)
from clausewise.cli.output import progress
from clausewise.errors import ClausewiseError
from clausewise.reports.text import plain

EXIT_BAD_INPUT = 2

app = typer.Typer(
    help="Contract review on your own machine. Every statement comes with a quote, a clause and a page.",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)
app.command()(contract.review)
app.command()(demo.demo)
app.command()(contract.parse)
app.command()(graph.trigger)
app.command()(graph.show)
app.command()(graph.graph)
for area in (questions, statements, search, versions, writing, redaction, archive, serving, portfolio):
    app.add_typer(area.commands)
app.add_typer(playbook.app, name="playbook")
app.add_typer(model.app, name="model")
app.command()(doctor.doctor)
app.command()(measure.bench)
app.command()(measure.train)
app.command()(measure.train_topics)
app.command()(measure.train_ranker)
app.command()(measure.train_verifier)
app.add_typer(evaluations.app, name="eval")


def main() -> None:
    gc.set_threshold(100_000)  # a page is thousands of short-lived objects, and none is in a cycle
    # The hub shows download progress only at a terminal unless told otherwise.
    os.environ.setdefault("TQDM_POSITION", "-1")
    os.environ.setdefault("TQDM_MININTERVAL", "0.2" if sys.stderr.isatty() else "10")
    os.environ.setdefault("HF_HUB_VERBOSITY", "error")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app()
    except (ClausewiseError, OSError) as error:
        progress.print(plain(f"clausewise: {error}", "red"), soft_wrap=True)
        sys.exit(EXIT_BAD_INPUT)


if __name__ == "__main__":
    main()
