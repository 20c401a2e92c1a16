"""A passage's reading context: as much of what is tied to it as a budget of tokens allows."""

from dataclasses import dataclass

from clausewise.document.contract import Clause, Sentence
from clausewise.document.geometry import Span
from clausewise.graph.links import ClauseGraph
from clausewise.graph.neighbours import Neighbour, neighbours, second_step

DEFAULT_TOKENS = 2500


@dataclass(frozen=True)
class Context:
    passages: tuple[Neighbour, ...]  # most important first; none is cut in mid-sentence
    left_out: tuple[Neighbour, ...]  # tied to the passage, but past the budget
    tokens: int


def estimate_tokens(text: str) -> int:
    """Four bytes a token suits both languages, and needs no model."""
    return -(-len(text.encode(errors="replace")) // 4)


def reading_context(graph: ClauseGraph, passage: Sentence | Clause, budget: int = DEFAULT_TOKENS) -> Context:
    """Each neighbour's first statement while they fit, then the rest of each, then what they rest on in turn.

    A lead-in goes whatever the budget. Nothing is followed past two steps or taken twice, so cycles are harmless.
    """
    packing = _Packing(graph, passage.span, budget)
    left_out = [neighbour for neighbour in neighbours(graph, passage) if not packing.add(neighbour)]
    packing.complete()
    for neighbour in list(packing.taken):
        for further in second_step(graph, neighbour):
            packing.add(further)
    packing.complete()
    left_out = [neighbour for neighbour in left_out if not packing.holds(neighbour.span)]
    return Context(tuple(packing.taken), tuple(left_out), packing.spent)


class _Packing:
    def __init__(self, graph: ClauseGraph, passage: Span, budget: int) -> None:
        self._document = graph.document
        self._passage = passage
        self._budget = budget
        self.taken: list[Neighbour] = []
        self.spent = 0

    def holds(self, span: Span) -> bool:
        return self._passage.contains(span) or any(other.span.contains(span) for other in self.taken)

    def add(self, neighbour: Neighbour) -> bool:
        cost = self._cost(neighbour.span)
        if self.spent + cost > self._budget and neighbour.relation != "lead-in":
            return False
        if not self.holds(neighbour.span):
            self.taken.append(neighbour)
            self.spent += cost
        return True

    def complete(self) -> None:
        """Widen each passage to its whole clause, if that fits and swallows nothing more important."""
        for neighbour in list(self.taken):
            whole = neighbour.whole
            if not whole or neighbour not in self.taken or whole.overlaps(self._passage):
                continue
            index = self.taken.index(neighbour)
            inside = [other for other in self.taken[index:] if whole.contains(other.span)]
            extra = self._cost(whole) - sum(self._cost(other.span) for other in inside)
            if self.spent + extra <= self._budget and not any(whole.overlaps(o.span) for o in self.taken[:index]):
                self.taken[index] = Neighbour(neighbour.relation, whole)
                self.taken = [other for other in self.taken if other not in inside or other is self.taken[index]]
                self.spent += extra

    def _cost(self, span: Span) -> int:
        return estimate_tokens(self._document.quote(span))
