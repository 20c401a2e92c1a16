"""A key term whose evidence may stand in several documents."""

from collections.abc import Iterable
from dataclasses import dataclass

from clausewise.document.contract import Citation
from clausewise.rules.field import Field


@dataclass(frozen=True)
class Source(Citation):
    file: str  # the path of the document that it is in


@dataclass(frozen=True)
class Term(Field):
    citations: tuple[Source, ...] = ()
    amended_by: str | None = None  # the path of the last amendment that set it, or put it in doubt


def sourced(citations: Iterable[Citation], file: str) -> tuple[Source, ...]:
    return tuple(Source(c.clause, c.page, c.quote, c.start, c.end, c.boxes, file) for c in citations)


def term_from(field: Field, file: str) -> Term:
    return Term(field.status, field.value, sourced(field.citations, file), field.note, field.inputs, field.decision)
