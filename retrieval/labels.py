"""Which of a review's key clauses and fields a query asks for."""

from functools import cache

from clausewise.document.chinese import queries as chinese
from clausewise.document.english import queries as english
from clausewise.retrieval.evidence.question import Question
from clausewise.retrieval.evidence.subjects import OTHER
from clausewise.retrieval.evidence.weights import load_ranker
from clausewise.retrieval.keywords import terms

_ON_TOPIC = 0.25


def label_term(name: str) -> str:
    """One term of the keyword index, which a category and a field of the same name share."""
    return "label" + "".join(filter(str.isalnum, name.lower()))


def asked_labels(question: Question) -> dict[str, float]:
    """The categories that the question is probably about, and the labels with a wording that it holds whole."""
    subjects, asked = load_ranker().plain.subjects, set(terms(question.text))
    chances = zip(subjects.categories, subjects.probabilities(question, None).tolist(), strict=True)
    likely = {label_term(category): chance for category, chance in chances if chance >= _ON_TOPIC and category != OTHER}
    return likely | {label: 1.0 for label, wording in _wordings() if wording <= asked}


@cache
def _wordings() -> list[tuple[str, frozenset[str]]]:
    return [
        (label_term(name), frozenset(terms(wording)))
        for table in (english.WORDINGS, chinese.WORDINGS)
        for name, wordings in table.items()
        for wording in wordings.split(",")
    ]
