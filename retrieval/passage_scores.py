"""Score passages for a query: keywords, meaning and the review's labels, on one scale."""

import math
from collections.abc import Sequence

import numpy as np

from clausewise.archive.keyword_index import PassageTerms
from clausewise.archive.vectors import Vectors
from clausewise.retrieval.query import Phrase, Query

_Wanted = dict[str, list[tuple[int, Phrase, float]]]  # for each term, the wordings that begin with it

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
    wanted: _Wanted = {term: [] for term in query.terms()}
    for mention, wordings in enumerate(query.mentions):
        for phrase, weight in wordings.items():
            wanted[phrase[0]].append((mention, phrase, weight))
    return [
        _keyword_score(wanted, passage)
        + _MEANING_WEIGHT * (usual if near is None else near)
        + _LABEL_WEIGHT * max((query.labels.get(label, 0) for label in passage.labels), default=0)
        for passage, near in zip(passages, nearness, strict=True)
    ]


def _keyword_score(wanted: _Wanted, passage: PassageTerms) -> float:
    """BM25, in which each thing that the query mentions counts once, by the best of its wordings."""
    length = len(passage.headings) + len(passage.body)
    damping = _SATURATION * (1 - _LENGTH_EFFECT + _LENGTH_EFFECT * length / _USUAL_TERMS)
    held = {}
    for term in wanted.keys() & {*passage.headings, *passage.body}:
        count = passage.body.count(term) + _HEADING_WEIGHT * passage.headings.count(term)
        held[term] = count * (_SATURATION + 1) / (count + damping)
    best: dict[int, float] = {}
    for first in held:
        for mention, phrase, weight in wanted[first]:
            score = weight * (held[first] if len(phrase) == 1 else min(held.get(term, 0) for term in phrase))
            best[mention] = max(best.get(mention, 0), score)
    return math.fsum(best.values())
