"""A parsed document as data: the JSON of `clausewise parse`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from clausewise.document.contract import Citation, ClauseKind, Document
from clausewise.document.geometry import Box, Span
from clausewise.document.table import Table
from clausewise.graph.links import ClauseGraph
from clausewise.graph.references import Status

_WORD = re.compile(r"[\u3000-\u9fff]|[^\s\u3000-\u9fff]+")


@dataclass(frozen=True)
class OutlineClause:
    id: str
    label: str
    heading: str
    parent: str | None
    page: int | None
    start: int
    end: int
    kind: ClauseKind = "numbered"
    body_start: int = 0  # after its number and heading


@dataclass(frozen=True)
class OutlineCell:
    row: int
    column: int
    row_span: int
    column_span: int
    citation: Citation


@dataclass(frozen=True)
class OutlineTable:
    pages: tuple[int, ...]
    rows: tuple[tuple[str, ...], ...]
    header_rows: int = 0
    cells: tuple[OutlineCell, ...] = ()


@dataclass(frozen=True)
class HiddenText:
    text: str
    page: int | None


@dataclass(frozen=True)
class ScannedWord:
    start: int
    end: int
    confidence: float  # of its least sure character
    box: Box


@dataclass(frozen=True)
class OutlineReference:
    text: str
    source: str
    page: int | None
    start: int
    end: int
    status: Status
    targets: tuple[str, ...]


@dataclass(frozen=True)
class OutlineDefinition:
    term: str
    clause: str
    page: int | None
    start: int
    end: int


@dataclass(frozen=True)
class Outline:
    file: str
    pages: int
    language: str
    text: str
    clauses: tuple[OutlineClause, ...]
    tables: tuple[OutlineTable, ...]
    references: tuple[OutlineReference, ...]
    definitions: tuple[OutlineDefinition, ...]
    unread_pages: tuple[int, ...]
    notices: tuple[str, ...]
    hidden: tuple[HiddenText, ...] = ()
    scanned_words: tuple[ScannedWord, ...] = ()


def outline_of(graph: ClauseGraph) -> Outline:
    document = graph.document

    def place(span: Span) -> tuple[int | None, int, int]:
        return document.page_map.page_at(span.start), span.start, span.end

    return Outline(
        file=document.file,
        pages=document.pages,
        language=document.language.code,
        text=document.text,
        clauses=tuple(
            OutlineClause(c.id, c.label, c.heading, c.parent, *place(c.span), c.kind, c.body_start)
            for c in document.clauses
        ),
        tables=tuple(_table(document, table) for table in document.tables),
        references=tuple(
            OutlineReference(document.quote(r.span), r.source, *place(r.span), r.status, r.targets)
            for r in graph.references
        ),
        definitions=tuple(OutlineDefinition(d.term, d.clause, *place(d.span)) for d in graph.definitions),
        unread_pages=document.unread_pages,
        notices=document.warnings,
        hidden=tuple(HiddenText(line.text, line.box.page or None) for line in document.hidden),
        scanned_words=tuple(_scanned_words(document)),
    )


def _table(document: Document, table: Table) -> OutlineTable:
    cells = (OutlineCell(c.row, c.column, c.row_span, c.column_span, document.cite(c.span)) for c in table.cells)
    return OutlineTable(table.pages, table.rows, table.header_rows, tuple(cells))


def _scanned_words(document: Document) -> Iterator[ScannedWord]:
    page_map = document.page_map
    for start, line in zip(page_map.starts, page_map.lines, strict=True):
        for word in _WORD.finditer(line.text) if line.confidence else ():
            span = Span(start + word.start(), start + word.end())
            confidence = round(min(line.confidence[word.start() : word.end()]), 3)
            yield ScannedWord(span.start, span.end, confidence, page_map.boxes(span)[0])
