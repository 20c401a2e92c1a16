"""The clause graph: what contains, cites, defines, qualifies and sets off what."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import networkx

from clausewise.document.contract import Clause, Document
from clausewise.document.geometry import Span
from clausewise.graph.definitions import Definition, find_definitions, find_uses
from clausewise.graph.open_ties import backward_ties, open_ties
from clausewise.graph.references import Reference, find_references
from clausewise.graph.standing import precedence_ties, survival_ties
from clausewise.graph.ties import Tie, TieKind, cited_ties, event_ties
from clausewise.graph.wording import Wording

EdgeKind = Literal["contains", "refers_to", "uses_term", "defines"] | TieKind


@dataclass(frozen=True)
class ClauseGraph:
    """Nodes are clause ids and `term:<name>`. Each edge has a `kind` and the `span` that justifies it."""

    document: Document
    network: "networkx.MultiDiGraph[str]"
    references: tuple[Reference, ...]
    definitions: tuple[Definition, ...]
    ties: tuple[Tie, ...]
    wording: Wording

    def ties_from(self, node: str) -> list[Tie]:
        return [edge["tie"] for _, _, edge in self.network.out_edges(node, data=True) if "tie" in edge]

    def ties_to(self, node: str) -> list[Tie]:
        return [edge["tie"] for _, _, edge in self.network.in_edges(node, data=True) if "tie" in edge]

    def outgoing(self, node: str, kind: EdgeKind) -> Iterator[tuple[str, Span]]:
        for _, target, edge in self.network.out_edges(node, data=True):
            if edge["kind"] == kind:
                yield target, edge["span"]

    def incoming(self, node: str, kind: EdgeKind) -> Iterator[tuple[str, Span]]:
        for source, _, edge in self.network.in_edges(node, data=True):
            if edge["kind"] == kind:
                yield source, edge["span"]

    def children(self, clause: Clause) -> list[Clause]:
        return [self.document.clause(child) for child, _ in self.outgoing(clause.id, "contains")]

    def uses(self, definition: Definition) -> list[Span]:
        return [span for _, span in self.incoming(_term_node(definition), "uses_term")]

    def defined_in(self, clause: Clause) -> list[Definition]:
        return [self.network.nodes[node]["definition"] for node, _ in self.outgoing(clause.id, "defines")]

    def terms_in(self, span: Span) -> list[Definition]:
        clause = self.document.clause_at(span.start)
        nodes = dict.fromkeys(term for term, use in self.outgoing(clause.id, "uses_term") if span.contains(use))
        return [self.network.nodes[node]["definition"] for node in nodes]


def link(document: Document) -> ClauseGraph:
    network: networkx.MultiDiGraph[str] = networkx.MultiDiGraph()
    for clause in document.clauses:
        network.add_node(clause.id, label=clause.label)
        if clause.parent:
            network.add_edge(clause.parent, clause.id, kind="contains", span=clause.span)
    references = find_references(document)
    for reference in references:
        for target in reference.targets:
            network.add_edge(reference.source, target, kind="refers_to", span=reference.span)
    definitions = find_definitions(document)
    for definition in definitions:
        network.add_node(_term_node(definition), label=definition.term, definition=definition)
        network.add_edge(definition.clause, _term_node(definition), kind="defines", span=definition.span)
    uses = list(find_uses(document, definitions))
    for definition, use in uses:
        network.add_edge(document.clause_at(use.start).id, _term_node(definition), kind="uses_term", span=use)
    wording = Wording(document)
    ties = _find_ties(wording, references, uses)
    for tie in ties:
        network.add_edge(tie.source, tie.target, kind=tie.kind, span=tie.span, tie=tie)
    return ClauseGraph(document, network, tuple(references), tuple(definitions), ties, wording)


def _find_ties(wording: Wording, references: list[Reference], uses: list[tuple[Definition, Span]]) -> tuple[Tie, ...]:
    """One tie of a kind between two clauses for each sentence that makes it. Stated ones come first."""
    found: dict[tuple[object, ...], Tie] = {}
    for tie in (
        *cited_ties(wording, references),
        *backward_ties(wording),
        *precedence_ties(wording, references),
        *survival_ties(wording, references),
        *event_ties(wording, uses),
        *open_ties(wording),
    ):
        found.setdefault((tie.source, tie.kind, tie.target, wording.document.sentences_in(tie.span)[-1:]), tie)
    return tuple(found.values())


def _term_node(definition: Definition) -> str:
    return f"term:{definition.term}"
