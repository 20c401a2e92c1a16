"""What kind of file this is, and the refusals that need only its size and its two ends."""

import hashlib
import os
from pathlib import Path
from typing import Literal

from clausewise.errors import UnreadableFileError
from clausewise.extractors.scans.images import is_image
from clausewise.settings import Settings

Format = Literal["pdf", "image", "word", "old word", "markdown", "text"]

_HEADER_WITHIN_BYTES = 1024
_TRAILER_WITHIN_BYTES = 1 << 20
_TEXT_SUFFIXES: dict[str, Format] = {
    ".txt": "text",
    ".text": "text",
    "": "text",
    ".md": "markdown",
    ".markdown": "markdown",
}
_CLAIMS = {".pdf": "a PDF", ".docx": "a Word document"}


def check_file(path: Path, settings: Settings) -> Format:
    """The format is told by the content, since names lie. Only text, which has no signature, goes by its name."""
    try:
        if not path.is_file():
            problem = "is a folder; `clausewise batch` reviews folders" if path.is_dir() else "does not exist"
            raise UnreadableFileError(f"{path} {problem}")
        with path.open("rb") as file:
            head = file.read(_HEADER_WITHIN_BYTES)
            size = file.seek(0, os.SEEK_END)
            file.seek(max(size - _TRAILER_WITHIN_BYTES, 0))
            tail = file.read()
    except OSError as error:
        raise UnreadableFileError(f"{path} cannot be read: {error.strerror}") from None
    if not size:
        raise UnreadableFileError(f"{path.name} is empty")
    if size > settings.max_megabytes * 10**6:
        raise UnreadableFileError(
            f"{path.name} is {size / 10**6:,.1f} MB, past the limit of {settings.max_megabytes:,} MB; "
            "raise the setting max_megabytes (CLAUSEWISE_MAX_MEGABYTES)"
        )
    found = _format_of(path, head)
    # MuPDF opens a cut file without complaint and shows whatever pages survive.
    _, marker, after_marker = tail.rpartition(b"%%EOF")
    if found == "pdf" and (not marker or b" obj" in after_marker):
        raise UnreadableFileError(f"{path.name} is truncated: its end is missing; get a complete copy")
    return found


def display_name(path: Path, within: Path | None = None) -> str:
    """A name that can be printed and stored; one on disk need not be valid Unicode."""
    return str(path.relative_to(within or path.parent)).encode(errors="replace").decode()


def content_hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _format_of(path: Path, head: bytes) -> Format:
    suffix = path.suffix.lower()
    if head.startswith(b"PK\x03\x04"):
        return "word"
    if head.startswith(b"\xd0\xcf\x11\xe0"):
        return "old word"
    if b"%PDF-" in head:
        return "pdf"
    if is_image(head):
        return "image"
    if suffix in _TEXT_SUFFIXES and not head.startswith(b"{\\rtf"):
        return _TEXT_SUFFIXES[suffix]
    expected = _CLAIMS.get(suffix, "a PDF, a Word document, a picture, or a .txt or .md file")
    raise UnreadableFileError(f"{path.name} is not {expected}; open it and save it as a PDF or .docx first")
