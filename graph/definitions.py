"""Find the terms that a contract defines, and where each is used."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from clausewise.document.contract import Document
from clausewise.document.geometry import Span


@dataclass(frozen=True)
class Definition:
    term: str
    clause: str
    span: Span  # the sentence that defines it
    stated: bool  # '"X" means ...', as opposed to a name given in brackets


def find_definitions(document: Document) -> list[Definition]:
    """One definition a term: a stated one if there is one, else the first."""
    found: dict[str, Definition] = {}
    for pattern in document.language.references.definitions:
        for match in pattern.finditer(document.text):
            term = match["term"].strip()
            sentences = document.sentences_in(Span(match.start("term"), match.end()))
            if sentences and len(term) > 1 and term not in found:
                span = Span(min(sentences[0].span.start, match.start("term")), sentences[-1].span.end)
                found[term] = Definition(term, sentences[0].clause, span, "means" in pattern.groupindex)
    return sorted(found.values(), key=lambda definition: (definition.span, definition.term))


def find_uses(document: Document, definitions: Sequence[Definition]) -> Iterator[tuple[Definition, Span]]:
    """Each use outside the term's own definition. The longest term wins: "Product Price" is not "Product"."""
    by_term = {definition.term: definition for definition in definitions}
    if not by_term:
        return
    edge = document.language.references.word_edge
    terms = "|".join(re.escape(term) for term in sorted(by_term, key=len, reverse=True))
    for match in re.finditer(rf"(?<![{edge}])({terms})s?(?![{edge}])", document.text):
        definition, use = by_term[match[1]], Span(*match.span())
        if not definition.span.contains(use):
            yield definition, use
