"""A table's row as words: each cell with its header, and a bare number with the unit that its header gives."""

import re

from clausewise.document.contract import Document
from clausewise.document.geometry import Span
from clausewise.document.table import Cell, Table, table_at

# Cues stop at a semicolon, so with one of each language a label is never paired with another column's figure.
_BETWEEN_CELLS = "；; "
_LONGEST_LABEL = 120
_MOST_ROWS_TOUCHED = 100
_BARE_NUMBER = re.compile(r"\d[\d,.]*")
_UNIT = re.compile(r"[(（](?:in |单位[:：])?(?P<unit>[^()（）]{1,24})[)）]")
_CURRENCY = re.compile(r"[A-Z]{0,2}[$€£¥￥]|[A-Z]{3}")


def spell_out(document: Document, span: Span) -> str:
    """The span's text or, in a table's body, its cells with their headers and the cells that name the row."""
    table = table_at(document.tables, span.start)
    cells = table.cells_in(span) if table else ()
    if not table or not cells or cells[0].row < table.header_rows:
        return document.quote(span)
    row = table.row(cells[0].row)
    # The first cell names the row, even for a later sentence of it; a merged one names every row beside it.
    naming = [
        cell
        for cell in row
        if cell not in cells and (cell.row < cells[0].row or cell is row[0]) and len(cell.span) <= _LONGEST_LABEL
    ]
    words = ""
    for cell in sorted((*naming, *cells), key=lambda cell: cell.column):
        part = cell.span if cell in naming else Span(max(cell.span.start, span.start), min(cell.span.end, span.end))
        text = document.quote(part)
        if words and len(row) == 2 and text[:1].islower():  # a term, then "means …"
            words += f" {text}"
        else:
            words += _BETWEEN_CELLS * bool(words) + _with_heading(table, cell, text)
    return words


def rows_touched(table: Table, hit: Span) -> list[Span]:
    """Words in a header bear on the cells under it, and words that name a row on all of that row."""
    spans = [hit]
    for cell in table.cells_in(hit)[:1]:
        if cell.row < table.header_rows:
            rows = range(table.header_rows, min(table.header_rows + _MOST_ROWS_TOUCHED, len(table.rows)))
            spans += [other.span for row in rows for other in table.row(row) if other.column in cell.columns]
        elif len(cell.span) <= _LONGEST_LABEL and (cell.row_span > 1 or cell is table.row(cell.row)[0]):
            rows = range(cell.row, cell.row + min(cell.row_span, _MOST_ROWS_TOUCHED))
            spans += [other.span for row in rows for other in table.row(row)]
    return spans


def is_header(document: Document, span: Span) -> bool:
    table = table_at(document.tables, span.start)
    return table is not None and any(cell.row < table.header_rows for cell in table.cells_in(span))


def with_unit(text: str, label: str) -> str:
    """Under "Notice (days)", "30" reads as "30 days"."""
    unit = _UNIT.search(label) if _BARE_NUMBER.fullmatch(text) else None
    if not unit:
        return text
    words = unit["unit"]
    if _CURRENCY.fullmatch(words):
        return f"{words} {text}"
    return text + " " * (words[0].isascii() and words[0].isalpha()) + words


def _with_heading(table: Table, cell: Cell, text: str) -> str:
    heading = table.heading(cell).rstrip(":：")[:_LONGEST_LABEL]
    return f"{heading}: {with_unit(text, heading)}" if heading else text
