"""Defined terms that stand for one value, as in “Payment Period” means 45 days."""

from collections.abc import Iterator
from dataclasses import replace

from clausewise.document.geometry import Span
from clausewise.graph.links import ClauseGraph
from clausewise.rules.quantities import Quantity, find_quantities

_WITHIN = 90


def find_defined_values(graph: ClauseGraph) -> dict[str, Quantity]:
    return dict(_defined_values(graph))


def _defined_values(graph: ClauseGraph) -> Iterator[tuple[str, Quantity]]:
    document, forms = graph.document, graph.document.language.values
    for definition in graph.definitions:
        if not forms.valued_term.search(definition.term):
            continue
        term = Span(definition.at, definition.at + len(definition.term))
        if definition.stated:
            text = document.quote(Span(term.end, min(definition.span.end, term.end + 2 * _WITHIN)))
            found = find_quantities(text, forms)
            # With a second figure the definition is a formula, and no value.
            own = [q for q in found if len(found) == 1 and forms.means_value.fullmatch(text, 0, q.span.start)]
        else:
            text = document.quote(Span(max(definition.span.start, term.start - _WITHIN), term.start))
            own = [q for q in find_quantities(text, forms) if forms.names_value.fullmatch(text, q.span.end)]
        for quantity in own:
            yield definition.term, replace(quantity, defined_at=definition.span)
