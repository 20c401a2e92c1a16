"""What must be read with a sentence: its lead-in, its list, its proviso and the clauses tied to it."""

import re
from dataclasses import dataclass
from typing import Literal

from clausewise.document.contract import Document, Sentence
from clausewise.document.geometry import Span
from clausewise.graph.links import ClauseGraph

Relation = Literal["lead-in", "overrides", "subject to", "cites", "definition"]

_LIST_CHARACTERS = 1500
_OPEN_ENDING = re.compile(r"(?:[:：,，—–-]|[a-z])$")
_QUALIFIER_WITHIN = 70


@dataclass(frozen=True)
class Neighbour:
    relation: Relation
    span: Span


def lead_in(document: Document, sentence: Sentence) -> Span | None:
    """The unfinished sentence that a list item completes."""
    clause = document.clause(sentence.clause)
    if not clause.parent or document.sentences_in(clause.span)[0] != sentence:
        return None
    parent = document.clause(clause.parent)
    last = None
    for candidate in document.sentences_in(parent.span):
        if candidate.clause != parent.id:
            break
        last = candidate
    return last.span if last and _OPEN_ENDING.search(document.quote(last.span)[-1:]) else None


def whole_statement(document: Document, sentence: Sentence) -> Span:
    """The sentence with the list that it opens and the proviso that follows, so no quote stops short."""
    clause = document.clause(sentence.clause)
    span = sentence.span
    following = document.sentences_in(Span(span.end, min(clause.span.end, span.end + _LIST_CHARACTERS)))
    if document.quote(span).endswith((":", "：")) and following:
        return Span(span.start, following[-1].span.end)
    for after in following:
        # A stray header or a layout fault can break a sentence off in the middle.
        broken_off = _OPEN_ENDING.match(document.text[span.end - 1]) and after.clause == sentence.clause
        if not (broken_off or document.language.meaning.proviso_opening.match(document.quote(after.span))):
            break
        span = Span(span.start, after.span.end)
    return span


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
