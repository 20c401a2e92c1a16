"""Results go to stdout, and progress to stderr."""

import sys

from rich.console import Console

from clausewise.reports.text import plain

results = Console(highlight=False)
progress = Console(stderr=True, highlight=False)


def announce(message: str) -> None:
    progress.print(plain(message, "dim"), soft_wrap=True)


def print_json(document: str) -> None:
    """As UTF-8, whatever the terminal's encoding."""
    sys.stdout.flush()
    sys.stdout.buffer.write(document.encode() + b"\n")
    sys.stdout.buffer.flush()
