"""Cut a clause, or a whole contract, into pieces that can each be rewritten and checked alone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from clausewise.document.contract import Clause, Document, Sentence
from clausewise.document.geometry import Span
from clausewise.graph.context import estimate_tokens
from clausewise.graph.links import ClauseGraph
from clausewise.graph.lists import lead_ins, whole_statement
from clausewise.graph.neighbours import Relation, neighbours

_STATEMENT_TOKENS = 260
_SECTION_TOKENS = 160
_QUALIFYING: tuple[Relation, ...] = (
    "tail",
    "overrides",
    "subject to",
    "exception",
    "may override",
    "may provide otherwise",
)
NOT_TERMS = ("cover", "contents", "signatures", "translation")


@dataclass(frozen=True)
class Piece:
    span: Span
    lead_ins: tuple[Span, ...] = ()
    relation: str = "clause"  # what it is to the clause that was asked for

    @property
    def spans(self) -> tuple[Span, ...]:
        return *self.lead_ins, self.span

    def text(self, document: Document) -> str:
        return " ".join(" ".join(map(document.quote, self.spans)).split())


def statements(document: Document, span: Span, relation: str = "clause") -> Iterator[Piece]:
    """A list stays with its lead-in and proviso if they are short together; otherwise each item has the lead-in."""
    sentences, done = document.sentences_in(span), span.start
    leading = {opening for sentence in sentences for opening in lead_ins(document, sentence)}
    for sentence in sentences:
        if sentence.span.end <= done:
            continue
        whole = whole_statement(document, sentence)
        if sentence in leading:
            whole = Span(whole.start, max(whole.end, _end_of_list(document, sentence, sentences)))
        whole = Span(whole.start, max(min(whole.end, span.end), sentence.span.end))
        if estimate_tokens(document.quote(whole)) > _STATEMENT_TOKENS:
            if sentence in leading:
                continue
            whole = sentence.span
        done = whole.end
        yield Piece(whole, tuple(opening.span for opening in lead_ins(document, sentence)), relation)


def sentences_of(document: Document, clause: Clause) -> Iterator[Piece]:
    """One by one, after the clause's own lead-ins, as a translation keeps them."""
    sentences = document.sentences_in(clause.span)
    for opening in lead_ins(document, sentences[0]) if sentences else ():
        yield Piece(opening.span, relation="lead-in")
    yield from (Piece(sentence.span) for sentence in sentences)


def qualifications(graph: ClauseGraph, clause: Clause) -> list[Piece]:
    """What stands outside the clause and limits it."""
    document = graph.document
    found: dict[Span, Piece] = {}
    for neighbour in neighbours(graph, clause):
        if neighbour.relation in _QUALIFYING and not neighbour.span.overlaps(clause.span):
            for piece in statements(document, neighbour.span, neighbour.relation):
                found.setdefault(piece.span, piece)
    return list(found.values())


def sections(document: Document) -> Iterator[list[Piece]]:
    """The contract's terms in runs of a paragraph or so, each within one clause."""

    def holder(piece: Piece) -> Clause:
        lineage = document.lineage(document.clause_at(piece.span.start))
        return next((c for c in reversed(lineage) if _tokens(document, c.span) <= _SECTION_TOKENS), lineage[0])

    tops = (clause for clause in document.clauses if not clause.parent and clause.kind not in NOT_TERMS)
    for _, pieces in groupby((piece for top in tops for piece in statements(document, top.span)), holder):
        run: list[Piece] = []
        for piece in pieces:
            if run and _tokens(document, Span(run[0].span.start, piece.span.end)) > _SECTION_TOKENS:
                yield run
                run = []
            run.append(piece)
        yield run


def _tokens(document: Document, span: Span) -> int:
    """Of no more than it takes to pass any limit here, since a clause can be most of a contract."""
    return estimate_tokens(document.text[span.start : min(span.end, span.start + 8 * _STATEMENT_TOKENS)])


def _end_of_list(document: Document, opening: Sentence, sentences: Sequence[Sentence]) -> int:
    within = document.sentences_in(
        Span(opening.span.end, min(document.clause(opening.clause).span.end, sentences[-1].span.end))
    )
    return max((item.span.end for item in within if opening in lead_ins(document, item)), default=0)
