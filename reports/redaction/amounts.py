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
_BARE_NUMBER = re.compile(r"[(（-]?\d[\d,，. ]*[)）万]?(?: ?(?:/|per )[\w ]{1,12})?")


def find_amounts(text: str) -> Iterator[Span]:
    """They may overlap."""
    for pattern in (*ENGLISH.values.money, *CHINESE.values.money, *(p for forms in FORMS.values() for p in forms.sums)):
        yield from (Span(*match.span()) for match in pattern.finditer(text) if not _MASKED.search(match[0]))


def table_amounts(document: Document) -> Iterator[Span]:
    for table in document.tables:
        columns = [" ".join(row[x] for row in table.rows[: table.header_rows or 1]) for x in range(len(table.rows[0]))]
        signed = {cell.column for cell in table.cells if any(find_amounts(table.text(cell)))}
        yield from (cell.span for cell in table.cells if _is_amount(table, cell, columns[cell.column], signed))


def _is_amount(table: Table, cell: Cell, column: str, signed: set[int]) -> bool:
    """By its column's heading, its row's, or a currency sign elsewhere in its column."""
    if cell.row < table.header_rows or not _BARE_NUMBER.fullmatch(table.text(cell)):
        return False
    heading = table.heading(cell) or column
    if _is_about_money(heading):
        return True
    if any(forms.count_heading.search(heading) for forms in FORMS.values()):
        return False
    return cell.column in signed or _is_about_money(" ".join(table.rows[cell.row][: cell.column]))


def _is_about_money(heading: str) -> bool:
    return any(forms.money_heading.search(heading) for forms in FORMS.values())
