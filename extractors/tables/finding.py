"""Tables, read by Camelot on the few pages that look as if they hold one."""

import logging
import re
import tempfile
import warnings
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

import pymupdf

from clausewise.document.geometry import Box, Line
from clausewise.extractors.characters import normalise
from clausewise.extractors.page import Page
from clausewise.extractors.source import Block, Grid, GridCell

_MIN_ROWS = 3
_PROSE_CHARACTERS = 70
_FIGURE = re.compile(r"\d|\*")
_CLAUSE_NUMBER = re.compile(r"(?:(?i:section|article) )?(?:\d+(?:\.\d+)+\.?|\d+\.|\(?\w{1,4}\)|[A-Za-z]\.)")
_SIGNATURE = re.compile(r"(?i)\b(?:by|name|title|its|date|attn|attention|fax|signature) ?:|/s/")


@dataclass(frozen=True)
class _Found:
    box: Box
    rows: tuple[tuple[str, ...], ...]


def looks_tabular(page: Page) -> bool:
    """Whether the page has a ruled grid, or several rows of short cells in the same columns."""
    rows = [line for line in page.lines if _is_row(line)]
    if page.ruled_grid and page.lines:
        return True
    for side in (0, -1):  # columns of figures align on the right
        edges = sorted(row.edges[row.cell_starts[-1]] if side == 0 else row.box.x1 for row in rows)
        if any(last - first < 12 for first, last in zip(edges, edges[_MIN_ROWS - 1 :], strict=False)):
            return True
    return False


def find_tables(pdf: pymupdf.Document, page: Page) -> list[Block]:
    """The page's lines, with those of each table replaced by its grid."""
    blocks: list[Block] = list(page.lines)
    for found in filter(_is_table, _read_page(pdf, page)) if looks_tabular(page) else ():
        rows = [line for line in blocks if isinstance(line, Line) and found.box.holds_centre_of(line.box)]
        cells = [
            GridCell(row, column, (line.cut(start, end),))
            for row, line in enumerate(rows)
            for column, (start, end) in enumerate(pairwise((*line.cell_starts, len(line.text))))
        ]
        if rows:
            blocks[blocks.index(rows[0])] = Grid(tuple(cells))
            blocks = [block for block in blocks if block not in rows]
    return blocks


def _is_row(line: Line) -> bool:
    cells = line.cells
    if cells and _CLAUSE_NUMBER.fullmatch(cells[0]):
        cells = cells[1:]
    if len(cells) < 2 or _SIGNATURE.search(line.text) or max(map(len, cells)) > _PROSE_CHARACTERS:
        return False
    return len(cells) > 2 or bool(_FIGURE.search(cells[-1]) and len(cells[-1]) < 25)


def _read_page(pdf: pymupdf.Document, page: Page) -> list[_Found]:
    import camelot

    logging.getLogger("camelot").setLevel(logging.CRITICAL)
    logging.getLogger("playa").setLevel(logging.CRITICAL)
    # A one-page copy spares Camelot the whole file on each call, its password and its copy restrictions.
    with tempfile.TemporaryDirectory() as folder, pymupdf.open() as copy, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        copy.insert_pdf(pdf, from_page=page.number - 1, to_page=page.number - 1, annots=False, links=False)
        path = Path(folder) / "page.pdf"
        copy.save(path)
        read: Any = camelot.read_pdf  # type: ignore[attr-defined]
        tables = list(read(str(path), flavor="lattice", engine="vector")) if page.ruled_grid else []
        return [_grid(table, page) for table in tables or read(str(path), flavor="hybrid", engine="vector")]


def _grid(table: Any, page: Page) -> _Found:
    left, bottom, right, top = table._bbox  # from the bottom left
    rows = [tuple(" ".join("".join(map(normalise, cell)).split()) for cell in row) for row in table.data]
    box = Box(page.number, left - 2, page.height - top - 2, right + 2, page.height - bottom + 2)
    return _Found(box, tuple(row for row in rows if any(row)))


def _is_table(grid: _Found) -> bool:
    """Numbered clauses laid out in an invisible grid are not a table."""
    filled = [[cell for cell in row if cell] for row in grid.rows]
    clauses = sum(len(row) == 2 and bool(_CLAUSE_NUMBER.fullmatch(row[0])) for row in filled)
    wide_rows = sum(len(row) > 1 for row in filled) - clauses
    return wide_rows >= 2 and wide_rows > clauses and 3 * wide_rows >= len(filled)
