"""What must be read with a sentence: its lead-in, its list, its proviso and the clauses tied to it."""

from dataclasses import dataclass
from typing import Literal

from clausewise.document.contract import Document, Sentence
from clausewise.document.geometry import Span
from clausewise.graph.links import ClauseGraph
from clausewise.graph.lists import lead_in, whole_statement

__all__ = ["Neighbour", "exceptions_elsewhere", "lead_in", "neighbours", "whole_statement"]

Relation = Literal["lead-in", "overrides", "subject to", "cites", "definition"]

_QUALIFIER_WITHIN = 70


@dataclass(frozen=True)
class Neighbour:
    relation: Relation
    span: Span


def exceptions_elsewhere(graph: ClauseGraph, sentence: Sentence) -> list[Neighbour]:
    """Clauses that the sentence is made subject to, and sentences that claim to override it."""
    document = graph.document
    meaning = document.language.meaning
    clause = document.clause(sentence.clause)
    found = []
    for above in document.lineage(clause)[:2]:
        # A reference to a whole article is about its many clauses, not this one.
        if above is not clause and above.parent is None:
            continue
        for _, mention in graph.incoming(above.id, "refers_to"):
            citing = document.sentences_in(mention)[0].span
            around = Span(max(citing.start, mention.start - _QUALIFIER_WITHIN), min(citing.end, mention.end + 30))
            if not above.span.contains(citing) and meaning.override.search(document.quote(around)):
                found.append(Neighbour("overrides", citing))
    for target, mention in graph.outgoing(clause.id, "refers_to"):
        before = document.text[max(sentence.span.start, mention.start - _QUALIFIER_WITHIN) : mention.start]
        yields = meaning.yielding.search(before) and not meaning.override.search(before)
        if sentence.span.contains(mention) and yields and (opening := _opening(document, target, sentence)):
            found.append(Neighbour("subject to", opening))
    return list(dict.fromkeys(found))


def neighbours(graph: ClauseGraph, sentence: Sentence) -> list[Neighbour]:
    """Everything tied to the sentence, most important first. One step only, so cycles are harmless."""
    document = graph.document
    opening = lead_in(document, sentence)
    found = [Neighbour("lead-in", opening)] if opening else []
    found += exceptions_elsewhere(graph, sentence)
    for target, mention in graph.outgoing(sentence.clause, "refers_to"):
        if sentence.span.contains(mention) and (cited := _opening(document, target, sentence)):
            found.append(Neighbour("cites", cited))
    stated = [definition for definition in graph.terms_in(sentence.span) if definition.stated]
    found += [Neighbour("definition", d.span) for d in sorted(stated, key=lambda d: len(graph.uses(d)))]
    unique: dict[Span, Neighbour] = {}
    for neighbour in found:
        unique.setdefault(neighbour.span, neighbour)
    return list(unique.values())


def _opening(document: Document, clause_id: str, citing: Sentence) -> Span | None:
    """The first statement of a cited clause, unless the citing sentence is itself inside it."""
    clause = document.clause(clause_id)
    sentences = document.sentences_in(clause.span)
    return whole_statement(document, sentences[0]) if sentences and not clause.span.contains(citing.span) else None
