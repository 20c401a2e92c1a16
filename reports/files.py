"""Write a review to a file, in the format that the file's extension names."""

import io
import pkgutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from rich.console import Console

from clausewise.errors import ClausewiseError
from clausewise.extractors.files import check_file
from clausewise.reports.json_form import to_json
from clausewise.reports.labels import ENGLISH, Labels
from clausewise.reports.original import Original
from clausewise.reports.review import Review
from clausewise.reports.terminal import print_closing, print_review
from clausewise.reports.translation import translated
from clausewise.settings import load_settings

Writer = Callable[[Review, Original, str], bytes]  # the last is the report's language


def _as_text(review: Review, t: Labels = ENGLISH) -> str:
    page = io.StringIO()
    console = Console(file=page, width=100, force_terminal=False, color_system=None)
    print_review(console, review, t, full=True)
    print_closing(console, review, t)
    return "".join(line.rstrip() + "\n" for line in page.getvalue().splitlines())


# The formats that need only the review.
WRITERS: dict[str, Callable[[Review], str]] = {".json": to_json, ".txt": _as_text}
# Those that need the contract too. Each is imported when it is used.
_FROM_ORIGINAL = {
    ".html": "clausewise.reports.html.report:html_report",
    ".pdf": "clausewise.reports.markup.pdf:marked_pdf",
    ".docx": "clausewise.reports.markup.memo_docx:memo_docx",
    ".md": "clausewise.reports.markup.memo_markdown:memo_markdown",
}
_MARKED_WORD = "clausewise.reports.markup.word:marked_docx"  # what .docx means for a Word file, unless a memo is asked


def check_destination(path: Path, source: Path | None = None, *, memo: bool = False) -> None:
    """Refuses, before any time is spent on a review, what could not be written after it."""
    formats, suffix = [*_FROM_ORIGINAL, *WRITERS], path.suffix.lower()
    if suffix not in formats:
        raise ClausewiseError(f"cannot write {path.name}: the formats are {', '.join(formats[:-1])} and {formats[-1]}")
    if memo and suffix not in (".docx", ".md"):
        raise ClausewiseError(f"cannot write {path.name} as a memo: a memo is a .docx or .md file")
    if source and suffix == ".pdf" and check_file(source, load_settings()) not in ("pdf", "image"):
        raise ClausewiseError(f"cannot write {path.name}: {source.name} has no pages to mark up; use .docx or .html")
    with _reporting_failure(path):
        if path.is_dir():
            raise ClausewiseError(f"cannot write {path}: it is a folder")
        if not (holder := next(above for above in path.absolute().parents if above.exists())).is_dir():
            raise ClausewiseError(f"cannot write {path}: {holder.name} is not a folder")
        if source and path.exists() and source.exists() and path.samefile(source):
            raise ClausewiseError(f"cannot write {path}: it is the contract itself; choose another name")


def write_review(
    review: Review, path: Path, original: Original | None = None, lang: str = "en", *, memo: bool = False
) -> None:
    """The file is replaced whole or not at all."""
    check_destination(path, original.path if original else None, memo=memo)
    content = _content(review, path, original, lang, memo)
    with _reporting_failure(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".") as folder:
            draft = Path(folder) / "report"
            draft.write_bytes(content)
            draft.replace(path)


def _content(review: Review, path: Path, original: Original | None, lang: str, memo: bool) -> bytes:
    suffix = path.suffix.lower()
    if suffix in WRITERS:
        shown, t = translated(review, lang), Labels(lang)
        return (_as_text(shown, t) if suffix == ".txt" and lang != ENGLISH.lang else WRITERS[suffix](shown)).encode()
    if not original:
        raise ClausewiseError(f"cannot write {path.name} without the contract itself; use `clausewise review`")
    original.check_unchanged()
    marked = suffix == ".docx" and original.format == "word" and not memo
    writer: Writer = pkgutil.resolve_name(_MARKED_WORD if marked else _FROM_ORIGINAL[suffix])
    # The mark-up draws its proposed wording from the English findings, so `notes.with_notes` translates for it.
    return writer(translated(review, lang) if suffix == ".html" else review, original, lang)


@contextmanager
def _reporting_failure(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ClausewiseError(f"cannot write {path}: {error.strerror}") from None
