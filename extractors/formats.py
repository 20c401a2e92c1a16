"""A file of any supported format to a `Document`."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from clausewise.document.contract import Document
from clausewise.errors import UnreadableFileError
from clausewise.extractors.assembly import assemble
from clausewise.extractors.files import Format, check_file, content_hash, display_name
from clausewise.extractors.pdf import read_pdf
from clausewise.extractors.pdf_file import open_pages
from clausewise.extractors.source import Source
from clausewise.settings import Settings


@contextmanager
def _without_cycle_search() -> Iterator[None]:
    """A page is thousands of short-lived objects, none in a cycle, and each search for cycles walks all kept so far."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


@_without_cycle_search()
def extract(path: Path, password: str | None, settings: Settings) -> Document:
    source = _read(path, check_file(path, settings), password, settings)
    if not source.blocks:
        reasons = " ".join(source.warnings[:2])
        raise UnreadableFileError(f"{path.name} has no readable text, so nothing was read. {reasons}".rstrip(". "))
    return assemble(source, display_name(path), content_hash(path))


def _read(path: Path, found: Format, password: str | None, settings: Settings) -> Source:
    """Each reader is imported when needed, so that no format pays for another's libraries."""
    if found in ("pdf", "image"):
        with open_pages(path, found, password, settings) as pdf:
            return read_pdf(pdf, path.name)
    if found == "markdown":
        from clausewise.extractors.markdown import read_markdown

        return read_markdown(path)
    if found == "text":
        from clausewise.extractors.plain_text import read_plain_text

        return read_plain_text(path)
    from clausewise.extractors.word.reading import read_word, refuse_ole

    return read_word(path) if found == "word" else refuse_ole(path)
