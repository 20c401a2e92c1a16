"""The contract's text as paragraphs and tables: all there is to show of a format without pages."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from clausewise.document.contract import Document
from clausewise.document.geometry import Span
from clausewise.document.table import Table, table_at

_DEEPEST_INDENT = 4


@dataclass(frozen=True)
class Paragraph:
    span: Span
    page: int | None
    depth: int
    opening: Span  # a clause's number and heading; empty in any other paragraph
    body: Span
    is_heading: bool


@dataclass(frozen=True)
class Slot:
    span: Span | None  # None in an empty cell
    rows: int = 1
    columns: int = 1


@dataclass(frozen=True)
class Grid:
    span: Span
    page: int | None
    header_rows: int
    rows: tuple[tuple[Slot, ...], ...]


def blocks_of(document: Document) -> Iterator[Paragraph | Grid]:
    shown = None
    for paragraph in re.finditer(r"\S[^\n]*", document.text):
        span = Span(*paragraph.span())
        if not (table := table_at(document.tables, span.start)):
            yield _paragraph(document, span)
        elif table is not shown:
            shown = table
            yield Grid(table.span, document.page_map.page_at(span.start), table.header_rows, _slots(table))


def _paragraph(document: Document, span: Span) -> Paragraph:
    clause = document.clause_at(span.start)
    opens = clause.span.start == span.start
    cut = min(max(clause.body_start, span.start), span.end) if opens else span.start
    return Paragraph(
        span=span,
        page=document.page_map.page_at(span.start),
        depth=min(len(document.lineage(clause)) - 1, _DEEPEST_INDENT),
        opening=Span(span.start, cut),
        body=Span(cut, span.end),
        is_heading=opens and cut == span.end and (bool(clause.heading) or not clause.parent),
    )


def _slots(table: Table) -> tuple[tuple[Slot, ...], ...]:
    starting = {(cell.row, cell.column): cell for cell in table.cells}
    rows = []
    for row, texts in enumerate(table.rows):
        covered = {column for cell in table.row(row) for column in cell.columns}
        cells = (starting.get((row, at)) for at in range(len(texts)) if (row, at) in starting or at not in covered)
        rows.append(tuple(Slot(cell.span, cell.row_span, cell.column_span) if cell else Slot(None) for cell in cells))
    return tuple(rows)
