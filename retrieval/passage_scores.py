"""Score passages for a query: keywords, meaning and the review's labels, on one scale."""

from collections.abc import Sequence

import numpy as np

from clausewise.archive.keyword_index import PassageTerms
from clausewise.archive.vectors import Vectors
from clausewise.retrieval.query import Query

# BM25's usual constants, and about how many terms a chunk has.
_SATURATION, _LENGTH_EFFECT, _USUAL_TERMS = 1.2, 0.75, 38
_HEADING_WEIGHT = 0.5
# Beside a keyword score of 1 for a passage that has every term once.
_MEANING_WEIGHT = 0.6
_LABEL_WEIGHT = 0.5


def scores(query: Query, passages: Sequence[PassageTerms], vectors: Sequence[Vectors | None]) -> list[float]:
    """A passage not yet embedded is taken to be as near in meaning as the others are on average."""
    nearness = [None if query.vector is None or v is None else float(v @ query.vector) for v in vectors]
    known = [near for near in nearness if near is not None]
    usual = float(np.mean(known)) if known else 0
    wanted = query.terms()
    return [
        _keyword_score(query, wanted, passage)
        + _MEANING_WEIGHT * (usual if near is None else near)
        + _LABEL_WEIGHT * max((query.labels.get(label, 0) for label in passage.labels), default=0)
        for passage, near in zip(passages, nearness, strict=True)
    ]


def _keyword_score(query: Query, wanted: set[str], passage: PassageTerms) -> float:
    """BM25, in which each thing that the query mentions counts once, by the best of its wordings."""
    length = len(passage.headings) + len(passage.body)
    damping = _SATURATION * (1 - _LENGTH_EFFECT + _LENGTH_EFFECT * length / _USUAL_TERMS)
    held = {}
    for term in wanted.intersection((*passage.headings, *passage.body)):
        count = passage.body.count(term) + _HEADING_WEIGHT * passage.headings.count(term)
        held[term] = count * (_SATURATION + 1) / (count + damping)
    return sum(
        max(
            (weight * min(held.get(t, 0) for t in phrase) for phrase, weight in wordings.items() if phrase[0] in held),
            default=0,
        )
        for wordings in query.mentions
    )
