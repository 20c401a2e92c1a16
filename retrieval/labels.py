"""Which of a review's key clauses and fields a query asks for."""

from collections.abc import Collection
from functools import cache

from clausewise.document.chinese import queries as chinese
from clausewise.document.english import queries as english
from clausewise.retrieval.keywords import terms


def label_term(name: str) -> str:
    """One term of the keyword index, which a category and a field of the same name share."""
    return "label" + "".join(filter(str.isalnum, name.lower()))


def asked_labels(query_terms: Collection[str]) -> list[str]:
    """The labels with a wording whose terms are all in the query."""
    return sorted({label for label, wording in _wordings() if wording.issubset(query_terms)})


@cache
def _wordings() -> list[tuple[str, frozenset[str]]]:
    return [
        (label_term(name), frozenset(terms(wording)))
        for table in (english.WORDINGS, chinese.WORDINGS)
        for name, wordings in table.items()
        for wording in wordings.split(",")
    ]
