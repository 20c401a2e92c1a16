"""Sums of money: in digits, in words, in Chinese capitals, and as bare numbers in a table."""

import re
from collections.abc import Iterator

from clausewise.document.chinese import CHINESE
from clausewise.document.contract import Document
from clausewise.document.english import ENGLISH
from clausewise.document.forms.values import PLACEHOLDER
from clausewise.document.geometry import Span
from clausewise.document.table import Cell, Table
from clausewise.reports.redaction.names import FORMS

_MASKED = re.compile(PLACEHOLDER)
_CAPTION_CHARACTERS = 150
_LARGE = re.compile(r"\d{3}|\.\d\d\b")
_BARE_NUMBER = re.compile(r"[(（-]?\d[\d,，. ]*[)）万]?(?: ?(?:/|per )[\w ]{1,12})?")


def find_amounts(text: str) -> Iterator[Span]:
    """They may overlap."""
    for pattern in (*ENGLISH.values.money, *CHINESE.values.money, *(p for forms in FORMS.values() for p in forms.sums)):
        yield from (Span(*match.span()) for match in pattern.finditer(text) if not _MASKED.search(match[0]))


def table_amounts(document: Document) -> Iterator[Span]:
    for table in document.tables:
        signed = {cell.column for cell in table.cells if any(find_amounts(table.text(cell)))}
        caption = document.text[max(table.span.start - _CAPTION_CHARACTERS, 0) : table.span.start]
        priced = bool(signed) or _is_about_money(caption)
        for cell in _bare_numbers(table):
            row_heading = " ".join(table.rows[cell.row][: cell.column])
            headed = _is_about_money(_heading(table, cell)) or _is_about_money(row_heading)
            if headed or cell.column in signed or (priced and _LARGE.search(table.text(cell))):
                yield cell.span


def _bare_numbers(table: Table) -> Iterator[Cell]:
    """Those that could be sums, since nothing says that they are counts."""
    for cell in table.cells:
        if cell.row >= table.header_rows and _BARE_NUMBER.fullmatch(table.text(cell)):
            heading = _heading(table, cell)
            if _is_about_money(heading) or not any(forms.count_heading.search(heading) for forms in FORMS.values()):
                yield cell


def has_possible_sums(document: Document) -> bool:
    return any(_LARGE.search(table.text(cell)) for table in document.tables for cell in _bare_numbers(table))


def _heading(table: Table, cell: Cell) -> str:
    return table.heading(cell) or table.rows[0][cell.column]


def _is_about_money(heading: str) -> bool:
    return any(forms.money_heading.search(heading) for forms in FORMS.values())
