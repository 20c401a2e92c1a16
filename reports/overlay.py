"""Pictures of what the parser saw: each page, with its clauses, tables and all that was set aside drawn over it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import pymupdf

from clausewise.document.contract import Document
from clausewise.document.geometry import Box, Span

Colour = tuple[float, float, float]

_CLAUSE_COLOURS: tuple[Colour, ...] = ((0.1, 0.35, 0.85), (0.0, 0.6, 0.65), (0.5, 0.25, 0.8))  # by depth
_TABLE: Colour = (0.1, 0.6, 0.15)
_FURNITURE: Colour = (0.5, 0.5, 0.5)
_HIDDEN: Colour = (0.9, 0.1, 0.1)
_DOUBTFUL: Colour = (1.0, 0.55, 0.0)
_KEY = {
    "clause": _CLAUSE_COLOURS[0],
    "table cell": _TABLE,
    "set aside": _FURNITURE,
    "hidden": _HIDDEN,
    "doubtful OCR": _DOUBTFUL,
}
_DOUBTFUL_BELOW = 0.8
_LONGEST_SIDE = 1400  # pixels
_LABEL_MARGIN, _KEY_HEIGHT = 110, 22  # points


@dataclass(frozen=True)
class _Mark:
    box: Box
    colour: Colour
    label: str = ""


def draw_overlay(pdf: pymupdf.Document, document: Document, folder: Path) -> Iterator[Path]:
    marks: defaultdict[int, list[_Mark]] = defaultdict(list)
    for mark in _marks(document):
        marks[mark.box.page].append(mark)
    for number in range(1, document.pages + 1):
        path = folder / f"page-{number:0{len(str(document.pages))}}.png"
        with pymupdf.open() as sheet:
            page = _sheet(sheet, pdf, number, unread=number in document.unread_pages)
            _draw(page, marks[number])
            scale = _LONGEST_SIDE / max(page.rect.width, page.rect.height)
            path.write_bytes(page.get_pixmap(matrix=pymupdf.Matrix(scale, scale)).tobytes("png"))
        yield path


def _marks(document: Document) -> Iterator[_Mark]:
    page_map = document.page_map
    for clause in document.clauses:
        colour = _CLAUSE_COLOURS[(len(document.lineage(clause)) - 1) % len(_CLAUSE_COLOURS)]
        opening = Span(clause.span.start, max(clause.body_start, clause.span.start + 1))
        yield from (_Mark(box, colour, clause.label) for box in page_map.boxes(opening)[:1])
    for sentence in document.sentences:
        colour = _CLAUSE_COLOURS[(len(document.lineage(document.clause(sentence.clause))) - 1) % len(_CLAUSE_COLOURS)]
        yield from (_Mark(box, colour) for box in page_map.boxes(sentence.span))
    for cell in (cell for table in document.tables for cell in table.cells):
        boxes = page_map.boxes(cell.span)
        for page in {box.page for box in boxes}:
            yield _Mark(Box.around([box for box in boxes if box.page == page]), _TABLE)
    yield from (_Mark(page_map.as_displayed(line.box), _FURNITURE) for line in document.furniture)
    yield from (_Mark(page_map.as_displayed(line.box), _HIDDEN, "hidden") for line in document.hidden)
    for start, line in zip(page_map.starts, page_map.lines, strict=True):
        doubtful = (start + at for at, confidence in enumerate(line.confidence) if confidence < _DOUBTFUL_BELOW)
        yield from (_Mark(box, _DOUBTFUL) for at in doubtful for box in page_map.boxes(Span(at, at + 1)))


def _sheet(sheet: pymupdf.Document, pdf: pymupdf.Document, number: int, *, unread: bool) -> pymupdf.Page:
    """The page as a picture, with a margin at the right for labels and one below for the key."""
    try:
        source = pdf[number - 1]
        scale = _LONGEST_SIDE / max(source.rect.width, source.rect.height)
        area, picture = source.rect, None if unread else source.get_pixmap(matrix=pymupdf.Matrix(scale, scale))
    except Exception:  # MuPDF's errors share no narrower parent
        area, picture = pymupdf.paper_rect("a4"), None
    page: pymupdf.Page = sheet.new_page(width=area.width + _LABEL_MARGIN, height=area.height + _KEY_HEIGHT)
    if picture:
        page.insert_image(area, pixmap=picture)
    else:
        page.insert_text((20, 40), "NOT READ", fontsize=24, color=_HIDDEN)
    for position, (name, colour) in enumerate(_KEY.items()):
        page.insert_text((20 + 70 * position, area.height + 14), name, fontsize=9, color=colour)
    return page


def _draw(page: pymupdf.Page, marks: list[_Mark]) -> None:
    shape = page.new_shape()
    free = 0.0  # labels that would overlap move down
    for mark in sorted(marks, key=lambda mark: mark.box.y0):
        box = mark.box
        edged = mark.label or mark.colour in (_TABLE, _DOUBTFUL)
        shape.draw_rect((box.x0, box.y0, box.x1, box.y1))
        shape.finish(color=mark.colour if edged else None, fill=mark.colour, fill_opacity=0.13, width=0.6)
        if mark.label:
            free = max(min(box.y1, box.y0 + 10) - 1, free + 8)
            font = "helv" if mark.label.isascii() else "china-s"
            place = (page.rect.width - _LABEL_MARGIN + 4, free)
            shape.insert_text(place, mark.label[-28:], fontsize=7, fontname=font, color=mark.colour)
    shape.commit()
