"""Open a PDF, or say in one line why it cannot be reviewed."""

import os
from pathlib import Path

import pymupdf

from clausewise.errors import UnreadableFileError
from clausewise.settings import Settings

_HEADER_WITHIN_BYTES = 1024
_TRAILER_WITHIN_BYTES = 1 << 20


def open_pdf(path: Path, password: str | None, settings: Settings) -> pymupdf.Document:
    check_file(path, settings)
    pymupdf.TOOLS.mupdf_display_errors(False)
    pymupdf.TOOLS.mupdf_display_warnings(False)
    try:
        pdf = pymupdf.open(path, filetype="pdf")
        locked = pdf.needs_pass and not pdf.authenticate(password or "")
        pages = 0 if locked else pdf.page_count
    except Exception:  # MuPDF's errors share no narrower parent
        raise UnreadableFileError(f"{path.name} is damaged and cannot be opened; get a fresh copy") from None
    if locked:
        advice = "that password is wrong" if password else "pass --password"
        raise UnreadableFileError(f"{path.name} is password-protected; {advice}")
    if not pdf.is_pdf or not pages:
        raise UnreadableFileError(f"{path.name} is damaged: it has no pages; get a fresh copy")
    if pages > settings.max_pages:
        raise UnreadableFileError(
            f"{path.name} has {pages:,} pages, past the limit of {settings.max_pages:,}; "
            "raise the setting max_pages (CLAUSEWISE_MAX_PAGES)"
        )
    return pdf


def display_name(path: Path, within: Path | None = None) -> str:
    """A name that can be printed and stored; one on disk need not be valid Unicode."""
    return str(path.relative_to(within or path.parent)).encode(errors="replace").decode()


def check_file(path: Path, settings: Settings) -> None:
    """The refusals that need only the file's size and its two ends."""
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
    if b"%PDF-" not in head:
        raise UnreadableFileError(f"{path.name} is not a PDF; save or print it as a PDF first")
    # MuPDF opens a cut file without complaint and shows whatever pages survive.
    _, marker, after_marker = tail.rpartition(b"%%EOF")
    if not marker or b" obj" in after_marker:
        raise UnreadableFileError(f"{path.name} is truncated: its end is missing; get a complete copy")
