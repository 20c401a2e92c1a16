"""A passage's reading context: as much of what is tied to it as a budget of tokens allows."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from heapq import nlargest

from clausewise.document.contract import Clause, Sentence
from clausewise.document.geometry import Span
from clausewise.graph.links import ClauseGraph
from clausewise.graph.lists import lead_in, whole_statement
from clausewise.graph.neighbours import Neighbour, neighbours, second_step
from clausewise.graph.wording import lower_case

DEFAULT_TOKENS = 2500
_TELLING = 2  # statements from each long clause


@dataclass(frozen=True)
class Context:
    passages: tuple[Neighbour, ...]  # most important first; none is cut in mid-sentence
    left_out: tuple[Neighbour, ...]  # tied to the passage, but past the budget
    tokens: int


def estimate_tokens(text: str) -> int:
    """Four bytes a token suits both languages, and needs no model."""
    return -(-len(text.encode(errors="replace")) // 4)


def reading_context(
    graph: ClauseGraph, passage: Sentence | Clause, budget: int = DEFAULT_TOKENS, about: str = ""
) -> Context:
    """While they fit: each neighbour's first statement, its most telling ones, what those rest on, then the rest.

    A statement is telling if it shares words with the passage or with `about`, a question. A lead-in goes whatever
    the budget. Nothing is followed past two steps or taken twice, so cycles are harmless.
    """
    words = set(graph.document.language.ties.keywords(lower_case(about))) or graph.wording.keywords(passage.span)
    shares = cache(lambda: graph.wording.sharing(words, near=passage.span.start))
    packing = _Packing(graph, passage.span, budget)

    def add_telling(among: Sequence[Neighbour]) -> None:
        for neighbour in among:
            rest = graph.document.sentences_in(Span(neighbour.span.end, (neighbour.whole or neighbour.span).end))
            for sentence in nlargest(_TELLING, rest, key=lambda sentence: shares().get(sentence, 0)):
                if sentence in shares() and not lead_in(graph.document, sentence):
                    packing.add(Neighbour(neighbour.relation, whole_statement(graph.document, sentence)))

    left_out = [neighbour for neighbour in neighbours(graph, passage) if not packing.add(neighbour)]
    add_telling(list(packing.taken))
    further = [other for neighbour in list(packing.taken) for other in second_step(graph, neighbour)]
    add_telling([neighbour for neighbour in further if packing.add(neighbour)])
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
            if not whole or whole == neighbour.span or neighbour not in self.taken or whole.overlaps(self._passage):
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
