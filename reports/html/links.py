"""The words of a contract that open something: references, and uses of defined terms."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from clausewise.document.geometry import Span
from clausewise.graph.definitions import Definition
from clausewise.graph.links import ClauseGraph
from clausewise.graph.lists import whole_statement
from clausewise.graph.references import Reference

Kind = Literal["term", "resolved", "ambiguous", "broken"]


@dataclass(frozen=True)
class Target:
    """What opens in place."""

    kind: Kind
    title: str
    passages: tuple[Span, ...]


@dataclass(frozen=True)
class Link:
    span: Span
    kind: Kind
    target: int


@dataclass(frozen=True)
class Piece:
    """A run of the text that is all one link, or none."""

    start: int
    text: str
    link: Link | None = None


class Links:
    def __init__(self, graph: ClauseGraph) -> None:
        self._graph = graph
        self.targets: dict[Target, int] = {}
        self.all: list[Link] = []  # in reading order; none overlaps another
        found = sorted((*self._references(), *self._terms()), key=lambda item: (item[0].start, -item[0].end))
        for span, target in found:
            if not self.all or self.all[-1].span.end <= span.start:
                self.all.append(Link(span, target.kind, self.number(target)))

    def number(self, target: Target) -> int:
        return self.targets.setdefault(target, len(self.targets))

    def pieces(self, span: Span) -> Iterator[Piece]:
        """A term is a link only the first time, or a paragraph would be all underlining."""
        text, at, seen = self._graph.document.text, span.start, set()
        first, last = (bisect_left(self.all, end, key=lambda link: link.span.start) for end in (span.start, span.end))
        for link in self.all[first:last]:
            if link.span.end > span.end or (link.kind == "term" and link.target in seen):
                continue
            seen.add(link.target)
            if at < link.span.start:
                yield Piece(at, text[at : link.span.start])
            yield Piece(link.span.start, text[link.span.start : link.span.end], link)
            at = link.span.end
        if at < span.end:
            yield Piece(at, text[at : span.end])

    def _references(self) -> Iterator[tuple[Span, Target]]:
        document = self._graph.document
        for reference in self._graph.references:
            if reference.status == "broken" or (reference.targets and not reference.own):
                kind = "resolved" if reference.status == "external" else reference.status
                yield reference.span, Target(kind, document.quote(reference.span), self._meant_by(reference))

    def _meant_by(self, reference: Reference) -> tuple[Span, ...]:
        if reference.passage:
            return (reference.passage,)
        return tuple(self._graph.document.clause(target).span for target in reference.targets)

    def _terms(self) -> Iterator[tuple[Span, Target]]:
        # A contract may define "Section", but in "this Section 4" it is part of the reference.
        cited = {at for reference in self._graph.references for at in range(reference.span.start, reference.span.end)}
        for definition in self._graph.definitions:
            target = Target("term", definition.term, (self._whole(definition),))
            uses = (use for use in self._graph.uses(definition) if use.start not in cited)
            yield from ((use, target) for use in uses if not definition.span.contains(use))

    def _whole(self, definition: Definition) -> Span:
        """With the list or proviso that follows, and the rest of a paragraph that is given over to it."""
        document, span = self._graph.document, definition.span
        ends = [span.end, *(whole_statement(document, last).end for last in document.sentences_in(span)[-1:])]
        if definition.stated and "\n" in document.text[max(span.start - 12, 0) : span.start + 1]:
            ends.append(document.text.find("\n", span.end))
        return Span(span.start, max(ends))
