"""A parsed document: one text, and the clauses, sentences and tables that are spans of it."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from clausewise.document.geometry import Box, Line, PageMap, Span
from clausewise.document.language import Language
from clausewise.document.table import Table

ClauseKind = Literal[
    "cover",
    "preamble",
    "contents",
    "recitals",
    "numbered",
    "headed",
    "signatures",
    "exhibit",
    "footnote",
    "translation",
]


@dataclass(frozen=True)
class Clause:
    id: str
    kind: ClauseKind
    label: str  # in full, as a lawyer cites it: 12.3(a)
    heading: str
    parent: str | None
    span: Span  # with its sub-clauses
    body_start: int  # after its number and heading
    number: tuple[int, ...] = ()  # its own: (12, 3) for 12.3, (1,) for (a)


@dataclass(frozen=True)
class Sentence:
    span: Span
    clause: str


@dataclass(frozen=True)
class RecordedReference:
    """A cross-reference that the file itself records, as Word's REF fields do."""

    span: Span
    target: int | None  # where in the text it leads; None when that has been deleted


@dataclass(frozen=True)
class Citation:
    clause: str
    page: int | None  # None in a format without pages
    quote: str
    start: int
    end: int
    boxes: tuple[Box, ...]


@dataclass(frozen=True)
class Document:
    file: str
    sha256: str
    pages: int  # 0 for a format without pages
    language: Language
    text: str
    clauses: tuple[Clause, ...]  # in reading order; the first starts at 0
    sentences: tuple[Sentence, ...]
    tables: tuple[Table, ...]
    page_map: PageMap
    furniture: tuple[Line, ...]  # running headers, footers and page numbers, which are not in `text`
    unread_pages: tuple[int, ...]
    warnings: tuple[str, ...]
    hidden: tuple[Line, ...] = ()  # text that a reader of the page cannot see, which is not in `text` either
    recorded_references: tuple[RecordedReference, ...] = ()

    def quote(self, span: Span) -> str:
        return self.text[span.start : span.end]

    def cite(self, span: Span) -> Citation:
        return Citation(
            clause=self.clause_at(span.start).label,
            page=self.page_map.page_at(span.start),
            quote=self.quote(span),
            start=span.start,
            end=span.end,
            boxes=tuple(self.page_map.boxes(span)),
        )

    def clause(self, clause_id: str) -> Clause:
        return self._clauses_by_id[clause_id]

    def clause_at(self, offset: int) -> Clause:
        """The innermost clause that holds the character."""
        clause = self.clauses[bisect_right(self._clause_starts, offset) - 1]
        while clause.parent and offset > clause.span.end:  # the parent's own text, resumed after a list
            clause = self.clause(clause.parent)
        return clause

    def lineage(self, clause: Clause) -> list[Clause]:
        """The clause, then its parent, and so on up."""
        chain = [clause]
        while chain[-1].parent:
            chain.append(self.clause(chain[-1].parent))
        return chain

    def headings(self, clause: Clause) -> list[str]:
        """The headings that the clause stands under, nearest first."""
        return [above.heading for above in self.lineage(clause) if above.heading]

    def own_sentences(self, clause_id: str) -> list[Sentence]:
        """The clause's sentences without those of its sub-clauses."""
        return self._sentences_by_clause.get(clause_id, [])

    def sentences_in(self, span: Span) -> tuple[Sentence, ...]:
        """The sentences that overlap the span."""
        first = bisect_right(self._sentence_ends, span.start)
        last = bisect_left(self._sentence_starts, span.end)
        return self.sentences[first:last]

    @cached_property
    def _clauses_by_id(self) -> dict[str, Clause]:
        return {clause.id: clause for clause in self.clauses}

    @cached_property
    def _clause_starts(self) -> list[int]:
        return [clause.span.start for clause in self.clauses]

    @cached_property
    def _sentence_starts(self) -> list[int]:
        return [sentence.span.start for sentence in self.sentences]

    @cached_property
    def _sentence_ends(self) -> list[int]:
        return [sentence.span.end for sentence in self.sentences]

    @cached_property
    def _sentences_by_clause(self) -> dict[str, list[Sentence]]:
        by_clause: dict[str, list[Sentence]] = {}
        for sentence in self.sentences:
            by_clause.setdefault(sentence.clause, []).append(sentence)
        return by_clause
