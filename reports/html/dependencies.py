"""The clauses that a finding depends on, for the small picture beside it."""

from dataclasses import dataclass
from typing import get_args

from clausewise.document.geometry import Span
from clausewise.graph.links import ClauseGraph
from clausewise.graph.neighbours import Neighbour, Relation, neighbours
from clausewise.reports.html.links import Target
from clausewise.rules.findings import Finding

_MOST_DEFINITIONS = 3
_OPENING = 120  # characters of a clause that has no heading


@dataclass(frozen=True)
class Dependency:
    relation: Relation
    name: str  # a clause's label, or a defined term
    about: str
    target: Target


def dependencies_of(graph: ClauseGraph, finding: Finding) -> list[Dependency]:
    """Those of the clause that it is about, most important first, less what the finding quotes from that clause."""
    if not finding.citations:
        return []
    document, first = graph.document, finding.citations[0]
    quoted = [Span(citation.start, citation.end) for citation in finding.citations]
    tied = [
        neighbour
        for sentence in document.sentences_in(quoted[0])
        for neighbour in neighbours(graph, sentence)
        if neighbour.relation not in ("lead-in", "tail", "proviso") or not any(map(neighbour.span.overlaps, quoted))
        if not neighbour.span.overlaps(Span(first.start, first.end))
    ]
    found: dict[str, Dependency] = {}
    for neighbour in sorted(tied, key=lambda neighbour: get_args(Relation).index(neighbour.relation)):
        terms = sum(other.relation == "definition" for other in found.values())
        if neighbour.relation != "definition" or terms < _MOST_DEFINITIONS:
            dependency = _dependency(graph, neighbour)
            if (dependency.relation, dependency.name) != ("cited by", first.clause):
                found.setdefault(dependency.name, dependency)
    return list(found.values())


def _dependency(graph: ClauseGraph, neighbour: Neighbour) -> Dependency:
    document, whole = graph.document, neighbour.whole or neighbour.span
    terms = (d for d in graph.definitions if neighbour.relation == "definition" and d.span == neighbour.span)
    if definition := next(terms, None):
        label = document.clause(definition.clause).label
        return Dependency("definition", definition.term, f"({label})", Target("term", definition.term, (whole,)))
    clause = document.clause_at(whole.start)
    start = max(neighbour.span.start, clause.body_start)
    about = clause.heading if clause.heading != clause.label else ""
    about = about or document.text[start : min(start + _OPENING, whole.end)]
    return Dependency(neighbour.relation, clause.label, about, Target("resolved", clause.label, (whole,)))
