"""A file of any supported format to a `Document`."""

import hashlib
from pathlib import Path

from clausewise.document.contract import Document
from clausewise.errors import UnreadableFileError
from clausewise.extractors.assembly import assemble
from clausewise.extractors.pdf import read_pdf
from clausewise.extractors.pdf_file import display_name, open_pdf
from clausewise.settings import Settings


def extract(path: Path, password: str | None, settings: Settings) -> Document:
    with open_pdf(path, password, settings) as pdf:
        source = read_pdf(pdf)
    if not source.blocks or len(source.unread_pages) == source.pages > 0:
        raise UnreadableFileError(f"{path.name} has no readable text, so nothing was read")
    return assemble(source, display_name(path), content_hash(path))


def content_hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
