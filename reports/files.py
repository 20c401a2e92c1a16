"""Write a review to a file, in the format that the file's extension names."""

import io
import tempfile
from collections.abc import Callable
from pathlib import Path

from rich.console import Console

from clausewise.errors import ClausewiseError
from clausewise.reports.json_form import to_json
from clausewise.reports.review import Review
from clausewise.reports.terminal import print_closing, print_review


def _as_text(review: Review) -> str:
    page = io.StringIO()
    console = Console(file=page, width=100, force_terminal=False, color_system=None)
    print_review(console, review, full=True)
    print_closing(console, review)
    return "".join(line.rstrip() + "\n" for line in page.getvalue().splitlines())


WRITERS: dict[str, Callable[[Review], str]] = {".json": to_json, ".txt": _as_text}


def check_destination(path: Path) -> None:
    if path.suffix.lower() not in WRITERS:
        raise ClausewiseError(f"cannot write {path.name}: the formats are {' and '.join(WRITERS)}")
    if path.is_dir():
        raise ClausewiseError(f"cannot write {path}: it is a folder")


def write_review(review: Review, path: Path) -> None:
    """The file is replaced whole or not at all."""
    check_destination(path)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".") as folder:
            draft = Path(folder) / "report"
            draft.write_text(WRITERS[path.suffix.lower()](review), encoding="utf-8")
            draft.replace(path)
    except OSError as error:
        raise ClausewiseError(f"cannot write {path}: {error.strerror}") from None
