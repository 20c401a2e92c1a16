"""Hashes by which a clause, or a whole contract, is known again in another version without keeping its text."""

import hashlib
import heapq
import zlib
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from clausewise.document.contract import Clause, Document
from clausewise.document.geometry import Span
from clausewise.graph.changes.meanings import Meanings
from clausewise.graph.changes.words import NUMBER, Words, keys_of
from clausewise.graph.links import ClauseGraph

_SKETCH_SIZE = 128
_PHRASE = 5  # words
_NAMING_WORDS = 8  # from the start of a cited clause, which tell it from its neighbours


@dataclass(frozen=True)
class Fingerprint:
    clause: str  # its label, for messages only
    wording: str  # with its sub-clauses and lead-ins, and without its number
    terms: dict[str, str]  # the wording of each definition that it rests on


class Fingerprints:
    def __init__(self, graph: ClauseGraph, names: Mapping[str, Span]) -> None:
        self._document = graph.document
        self._words, self._meanings = Words(graph.document), Meanings(graph, names)
        cited = (r for r in graph.references if r.targets and not (r.relative and r.own))
        self._references = sorted(cited, key=lambda reference: reference.span)

    def of(self, clause: Clause) -> Fingerprint:
        terms = sorted(self._meanings.beneath(self._spans(clause)))
        meanings = {term: self._wording(self._meanings.spans[term]) for term in terms}
        return Fingerprint(clause.label, self._wording(self._spans(clause)), meanings)

    def find(self, wording: str) -> Clause | None:
        return self._by_wording.get(wording)

    @cached_property
    def _by_wording(self) -> dict[str, Clause]:
        return {self._wording(self._spans(clause)): clause for clause in reversed(self._document.clauses)}

    def _spans(self, clause: Clause) -> list[Span]:
        """A heading above is left out: a clause that moves under another heading says what it said."""
        spans = [clause.span]
        for above in self._document.lineage(clause)[1:]:
            own = map(self._words.span, self._words.own(above))
            spans += (Span(max(span.start, above.body_start), span.end) for span in own if span.end > above.body_start)
        return spans

    def _wording(self, spans: Iterable[Span]) -> str:
        return digest(key for span in spans for key in self._keys(span))

    def _keys(self, span: Span) -> Iterator[str]:
        """A reference counts as the clauses that it leads to, whatever their numbers."""
        first, last = (bisect_left(self._references, at, key=lambda r: r.span.start) for at in (span.start, span.end))
        start = span.start
        for reference in self._references[first:last]:
            yield from self._plain(Span(start, reference.span.start))
            yield from (key for target in reference.targets for key in self._name(self._document.clause(target)))
            start = reference.span.end
        yield from self._plain(Span(start, span.end))

    def _name(self, clause: Clause) -> list[str]:
        words = (self._words.keys[word] for word in self._words.within(clause.span)[:_NAMING_WORDS])
        return keys_of(clause.heading) or [key for key in words if key.isalpha()]

    def _plain(self, span: Span) -> list[str]:
        return [key for word in self._words.within(span) if (key := self._words.keys[word]) != NUMBER]


def digest(keys: Iterable[str]) -> str:
    return hashlib.sha256("\x1f".join(keys).encode(errors="replace")).hexdigest()[:24]


def opening_of(document: Document) -> str:
    """The title, date, reference number and parties, which tell two deals on one form apart."""
    end = next((clause.span.start for clause in document.clauses if clause.kind in ("numbered", "headed")), 0)
    return digest(keys_of(document.text[: end or None]))


def sketch_of(document: Document) -> list[int]:
    """The smallest hashes of its phrases: a sample that is the same for the same text."""
    keys = keys_of(document.text)
    phrases = {zlib.crc32(" ".join(keys[at : at + _PHRASE]).encode(errors="replace")) for at in range(len(keys))}
    return heapq.nsmallest(_SKETCH_SIZE, phrases)


def resemblance(first: Sequence[int], second: Sequence[int]) -> float:
    """About the share of their phrases that two sketched texts have in common."""
    sample, shared = sorted({*first, *second})[:_SKETCH_SIZE], set(first) & set(second)
    return sum(phrase in shared for phrase in sample) / max(len(sample), 1)
