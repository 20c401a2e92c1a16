"""A passage's reading context: as much of what is tied to it as a budget of tokens allows."""

from dataclasses import dataclass

from clausewise.document.contract import Clause, Sentence
from clausewise.document.geometry import Span
from clausewise.graph.links import ClauseGraph
from clausewise.graph.neighbours import Neighbour, neighbours

DEFAULT_TOKENS = 1500


@dataclass(frozen=True)
class Context:
    passages: tuple[Neighbour, ...]  # most important first; none is cut in mid-sentence
    left_out: tuple[Neighbour, ...]  # tied to the passage, but past the budget
    tokens: int


def estimate_tokens(text: str) -> int:
    """Four bytes a token suits both languages, and needs no model."""
    return -(-len(text.encode(errors="replace")) // 4)


def reading_context(graph: ClauseGraph, passage: Sentence | Clause, budget: int = DEFAULT_TOKENS) -> Context:
    """Each neighbour's first statement while they fit, then the rest of each. A lead-in goes whatever the budget."""

    def cost(span: Span) -> int:
        return estimate_tokens(graph.document.quote(span))

    taken: list[Neighbour] = []
    left_out = []
    spent = 0
    for neighbour in neighbours(graph, passage):
        if any(other.span.contains(neighbour.span) for other in taken):
            continue
        if neighbour.relation == "lead-in" or spent + cost(neighbour.span) <= budget:
            taken.append(neighbour)
            spent += cost(neighbour.span)
        else:
            left_out.append(neighbour)
    for index, neighbour in enumerate(taken):
        whole = neighbour.whole
        if whole and not whole.overlaps(passage.span) and spent + cost(whole) - cost(neighbour.span) <= budget:
            taken[index] = Neighbour(neighbour.relation, whole, whole)
            spent += cost(whole) - cost(neighbour.span)
    kept = [
        neighbour
        for index, neighbour in enumerate(taken)
        if not any(other.span.contains(neighbour.span) for other in taken[:index])
    ]
    return Context(tuple(kept), tuple(left_out), sum(cost(neighbour.span) for neighbour in kept))
