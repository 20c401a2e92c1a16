"""What must be read with a passage: its lead-in, its tail, its definitions and the clauses tied to it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from clausewise.document.contract import Clause, Document, Sentence
from clausewise.document.geometry import Span
from clausewise.graph.links import ClauseGraph
from clausewise.graph.lists import lead_in, lead_ins, tails, whole_statement
from clausewise.graph.ties import Tie, TieKind

__all__ = ["Neighbour", "Relation", "exceptions_elsewhere", "lead_in", "neighbours", "second_step", "whole_statement"]

# What the neighbour is to the passage, most important first.
Relation = Literal[
    "lead-in",
    "tail",
    "proviso",
    "overrides",
    "subject to",
    "exception",
    "may override",
    "may provide otherwise",
    "excepted from",
    "cites",
    "definition",
    "sets off",
    "set off by",
    "survives under",
    "cited by",
    "uses its term",
    "may be an exception to",
    "cited in turn",
]
_ORDER: tuple[Relation, ...] = get_args(Relation)
_SECOND_DEFINITIONS = 2
_SIBLINGS = 4
_SHORT_CLAUSE = 2000  # characters
_POINTER_CHARACTERS = 110
_OUTGOING: dict[TieKind, Relation] = {"subject_to": "subject to", "excepts": "exception"}
_INCOMING: dict[TieKind, Relation] = {
    "overrides": "overrides",
    "excepts": "excepted from",
    "survives": "survives under",
}
_INFERRED: dict[TieKind, Relation] = {"overrides": "may override", "excepts": "may be an exception to"}


@dataclass(frozen=True)
class Neighbour:
    relation: Relation
    span: Span
    whole: Span | None = None  # the clause that `span` only opens, to be read if there is room


def neighbours(graph: ClauseGraph, passage: Sentence | Clause) -> list[Neighbour]:
    """Everything tied to the passage, most important first. One step only, so cycles are harmless."""
    document, span = graph.document, passage.span
    sentences = document.sentences_in(span)
    clause = document.clause(passage.clause) if isinstance(passage, Sentence) else passage
    openings = lead_ins(document, sentences[0]) if sentences else []
    endings = tails(document, sentences[0]) if sentences else []
    found = [Neighbour("lead-in", opening.span) for opening in openings]
    found += [Neighbour("tail", ending.span) for ending in endings]
    if isinstance(passage, Sentence):
        found += _provisos(document, passage)
    for sentence in (*sentences, *openings, *endings):
        found += _named_by(graph, sentence)
    inner = dict.fromkeys(sentence.clause for sentence in sentences)
    for other in dict.fromkeys((*map(document.clause, inner), *document.lineage(clause))):
        found += _naming(graph, other, span, directly=other is clause or other.id in inner)
    found += _definitions(graph, (*sentences, *openings))
    found += _users_nearby(graph, clause, span)
    unique: dict[Span, Neighbour] = {}
    for neighbour in sorted(found, key=lambda neighbour: _ORDER.index(neighbour.relation)):
        if not span.contains(neighbour.span):
            unique.setdefault(neighbour.span, neighbour)
    return list(unique.values())


def exceptions_elsewhere(graph: ClauseGraph, sentence: Sentence) -> list[Neighbour]:
    """Clauses that the sentence is in terms made subject to, and sentences that claim by number to override it."""
    document = graph.document
    clause = document.clause(sentence.clause)
    found = [
        Neighbour("overrides", citing)
        # A reference to a whole article or exhibit is about its many clauses, not this one.
        for above in document.lineage(clause)[:2]
        if above is clause or above.parent
        for tie in graph.ties_to(above.id)
        if tie.kind == "overrides" and not tie.inferred
        if not above.span.contains(citing := _sentences_of(document, tie.span))
    ]
    for tie in graph.ties_from(clause.id):
        if tie.kind in _OUTGOING and not tie.inferred and sentence.span.contains(tie.span):
            found += _opening(document, "subject to", tie.target, sentence)
    return list(dict.fromkeys(found))


def second_step(graph: ClauseGraph, neighbour: Neighbour) -> list[Neighbour]:
    """What a cited clause or an exception cannot itself be read without."""
    short = neighbour.whole and len(neighbour.whole) <= _SHORT_CLAUSE
    sentences = graph.document.sentences_in(neighbour.whole if neighbour.whole and short else neighbour.span)
    if neighbour.relation not in ("subject to", "exception", "overrides", "cites"):
        return []
    cited = [other for sentence in sentences for other in _named_by(graph, sentence)]
    onward = [Neighbour("cited in turn", other.span, other.whole) for other in cited]
    return list(_definitions(graph, sentences))[:_SECOND_DEFINITIONS] + onward * (neighbour.relation != "cites")


def _definitions(graph: ClauseGraph, sentences: Sequence[Sentence]) -> Iterator[Neighbour]:
    """The least used term first: a reader knows the common ones already."""
    terms = dict.fromkeys(term for sentence in sentences for term in graph.terms_in(sentence.span))
    for definition in sorted((term for term in terms if term.stated), key=lambda term: len(graph.uses(term))):
        whole = _statement(graph.document, "definition", definition.span).whole or definition.span
        yield Neighbour("definition", definition.span, Span(definition.span.start, max(whole.end, definition.span.end)))


def _users_nearby(graph: ClauseGraph, clause: Clause, passage: Span) -> Iterator[Neighbour]:
    """A term coined in passing is for the clauses beside it, which say more about the same thing."""
    document = graph.document
    section = document.clause(clause.parent).span if clause.parent else clause.span
    for definition in graph.defined_in(clause):
        if not definition.stated and definition.span.overlaps(passage):
            yield from (
                _statement(document, "uses its term", use) for use in graph.uses(definition) if section.contains(use)
            )


def _provisos(document: Document, sentence: Sentence) -> Iterator[Neighbour]:
    for later in document.own_sentences(sentence.clause):
        if later.span > sentence.span and document.language.meaning.proviso_opening.match(document.quote(later.span)):
            yield Neighbour("proviso", later.span, whole_statement(document, later))


def _named_by(graph: ClauseGraph, sentence: Sentence) -> Iterator[Neighbour]:
    document = graph.document
    for tie in graph.ties_from(sentence.clause):
        if tie.kind in _OUTGOING and sentence.span.overlaps(tie.span):
            if tie.passage:
                yield _statement(document, "may provide otherwise", tie.passage)
            else:
                yield from _opening(document, _OUTGOING[tie.kind], tie.target, sentence)
    for target, mention in graph.outgoing(sentence.clause, "refers_to"):
        if sentence.span.contains(mention):
            yield from _opening(document, "cites", target, sentence)
    for tie in graph.ties_to(sentence.clause):
        if tie.kind == "sets_off" and sentence.span.contains(tie.span):
            yield from _opening(document, "set off by", tie.source, sentence)


def _naming(graph: ClauseGraph, clause: Clause, passage: Span, *, directly: bool) -> Iterator[Neighbour]:
    """What qualifies a clause qualifies its parts; what merely cites an article is not about each of them."""
    document = graph.document
    for tie in graph.ties_to(clause.id):
        inside = tie.kind == "excepts" and clause.span.contains(tie.span) and not tie.inferred
        if tie.kind in _INCOMING and _bears_on(tie, passage) and not inside:
            relation = _INFERRED.get(tie.kind) if tie.inferred else None
            yield _statement(document, relation or _INCOMING[tie.kind], tie.span)
    for tie in graph.ties_from(clause.id):
        if tie.kind == "sets_off":
            yield _statement(document, "sets off", tie.span)
    if directly or clause.parent:
        for _, mention in graph.incoming(clause.id, "refers_to"):
            citing = _statement(document, "cited by", mention)
            # An index of definitions points everywhere and adds nothing.
            if len(citing.span) > _POINTER_CHARACTERS or document.text[citing.span.start] not in '“"':
                yield citing


def _bears_on(tie: Tie, passage: Span) -> bool:
    return tie.passage is None or tie.passage.overlaps(passage)


def _sentences_of(document: Document, span: Span) -> Span:
    sentences = document.sentences_in(span)
    return Span(sentences[0].span.start, sentences[-1].span.end) if sentences else span


def _statement(document: Document, relation: Relation, words: Span) -> Neighbour:
    span = _sentences_of(document, words)
    ends = [whole_statement(document, sentence).end for sentence in document.sentences_in(words)[-1:]]
    return Neighbour(relation, span, Span(span.start, max([span.end, *ends])))


def _opening(document: Document, relation: Relation, clause_id: str, citing: Sentence) -> Iterator[Neighbour]:
    """The first statement of a cited clause. "This Section 9", said in 9.3, means the rest of 9."""
    clause = document.clause(clause_id)
    sentences = document.sentences_in(clause.span)
    if sentences and not clause.span.contains(citing.span):
        yield Neighbour(relation, whole_statement(document, sentences[0]), clause.span)
    elif relation == "exception":
        firsts = {s.clause: s for s in reversed(sentences) if s.clause != citing.clause}
        for first in list(reversed(firsts.values()))[:_SIBLINGS]:
            yield Neighbour(relation, whole_statement(document, first), document.clause(first.clause).span)
