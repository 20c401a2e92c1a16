"""A PDF's pages to a `Source`."""

import pymupdf

from clausewise.extractors.characters import detect_language
from clausewise.extractors.furniture import is_unread, split_furniture
from clausewise.extractors.layout import read_page
from clausewise.extractors.source import Source
from clausewise.extractors.tables.finding import find_tables


def read_pdf(pdf: pymupdf.Document) -> Source:
    pages = [read_page(pdf, index) for index in range(pdf.page_count)]
    language = detect_language("".join(line.text for page in pages for line in page.lines))
    bodies, furniture = split_furniture(pages, language)
    warnings = []
    if pdf.is_repaired:
        warnings.append("The file is damaged and was repaired to be read; check that no text is missing.")
    return Source(
        blocks=[block for body in bodies for block in find_tables(pdf, body)],
        pages=len(pages),
        furniture=furniture,
        unread_pages=[page.number for page, body in zip(pages, bodies, strict=True) if is_unread(page, body)],
        warnings=warnings,
    )
