"""A parsed document as data: the JSON of `clausewise parse`."""

from dataclasses import dataclass

from clausewise.document.geometry import Span
from clausewise.graph.links import ClauseGraph
from clausewise.graph.references import Status


@dataclass(frozen=True)
class OutlineClause:
    id: str
    label: str
    heading: str
    parent: str | None
    page: int | None
    start: int
    end: int


@dataclass(frozen=True)
class OutlineTable:
    pages: tuple[int, ...]
    rows: tuple[tuple[str, ...], ...]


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


def outline_of(graph: ClauseGraph) -> Outline:
    document = graph.document

    def place(span: Span) -> tuple[int | None, int, int]:
        return document.page_map.page_at(span.start), span.start, span.end

    return Outline(
        file=document.file,
        pages=document.pages,
        language=document.language.code,
        text=document.text,
        clauses=tuple(OutlineClause(c.id, c.label, c.heading, c.parent, *place(c.span)) for c in document.clauses),
        tables=tuple(OutlineTable(table.pages, table.rows) for table in document.tables),
        references=tuple(
            OutlineReference(document.quote(r.span), r.source, *place(r.span), r.status, r.targets)
            for r in graph.references
        ),
        definitions=tuple(OutlineDefinition(d.term, d.clause, *place(d.span)) for d in graph.definitions),
        unread_pages=document.unread_pages,
        notices=document.warnings,
    )
