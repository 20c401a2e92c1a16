"""The figures in a passage that could answer a question, the nearest to its words first."""

from dataclasses import replace

from clausewise.agents.asking.question import Question
from clausewise.document.contract import Document
from clausewise.document.geometry import Span
from clausewise.retrieval.keywords import terms
from clausewise.rules.quantities import Quantity, find_quantities

_NEAR = (40, 120)  # characters on each side; a word counts once for each window that holds it


def figures_in(document: Document, span: Span, question: Question) -> list[Quantity]:
    """Their spans are of the document. A masked figure is one of any kind."""
    text, wanted = document.quote(span), set(question.subject_terms())

    def nearness(figure: Quantity) -> int:
        windows = (text[max(figure.span.start - near, 0) : figure.span.end + near] for near in _NEAR)
        return sum(len(wanted.intersection(terms(window))) for window in windows)

    found = [q for q in find_quantities(text, document.language.values) if q.kind in (*question.wants, "placeholder")]
    distinct = {(figure.value, figure.status): figure for figure in sorted(found, key=nearness)}
    ordered = sorted(
        distinct.values(), key=lambda figure: (-nearness(figure), figure.kind == "placeholder", figure.span)
    )
    return [replace(q, span=Span(span.start + q.span.start, span.start + q.span.end)) for q in ordered]
