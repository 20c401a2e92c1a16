"""Open a PDF or a picture as pages, or say in one line why it cannot be read."""

from pathlib import Path

import pymupdf

from clausewise.errors import UnreadableFileError
from clausewise.extractors.files import Format
from clausewise.extractors.scans.images import open_image
from clausewise.settings import Settings


def open_pages(path: Path, found: Format, password: str | None, settings: Settings) -> pymupdf.Document:
    pymupdf.TOOLS.mupdf_display_errors(False)
    pymupdf.TOOLS.mupdf_display_warnings(False)
    if found == "image":
        return open_image(path, settings.max_pages)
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
