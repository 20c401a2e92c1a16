"""Score passages for a query: keywords, meaning and the review's labels, on one scale."""

import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from clausewise.archive.keyword_index import PassageTerms
from clausewise.archive.vectors import Vectors

# BM25's usual constants, and about how many terms a chunk has.
_SATURATION, _LENGTH_EFFECT, _USUAL_TERMS = 1.2, 0.75, 38
_HEADING_WEIGHT = 0.5
# Beside a keyword score of 1 for a passage that has every term once.
_MEANING_WEIGHT = 0.6
_LABEL_WEIGHT = 0.3
_BORROWED_TERMS = 20
_BORROWED_SHARE = 0.7
_LEAST_AGREEING = 3


@dataclass(frozen=True)
class Query:
    weights: Mapping[str, float]  # of its terms, adding up to 1
    labels: Collection[str]
    vector: Vectors | None


def rarity(holding: int, passages: int) -> float:
    return math.log(1 + (max(passages - holding, 0) + 0.5) / (holding + 0.5))


def shares(weights: Mapping[str, float], whole: float = 1) -> dict[str, float]:
    total = sum(weights.values())
    return {term: whole * weight / total for term, weight in weights.items()}


def scores(query: Query, passages: Sequence[PassageTerms], vectors: Sequence[Vectors | None]) -> list[float]:
    """A passage not yet embedded is taken to be as near in meaning as the others are on average."""
    nearness = [None if query.vector is None or v is None else float(v @ query.vector) for v in vectors]
    known = [near for near in nearness if near is not None]
    usual = float(np.mean(known)) if known else 0
    return [
        _keyword_score(query.weights, passage)
        + _MEANING_WEIGHT * (usual if near is None else near)
        + _LABEL_WEIGHT * any(label in query.labels for label in passage.labels)
        for passage, near in zip(passages, nearness, strict=True)
    ]


def shared_terms(passages: Sequence[PassageTerms]) -> dict[str, int]:
    """The terms that several of the passages hold, and how many do."""
    holding = Counter(term for passage in passages for term in sorted({*passage.headings, *passage.body}))
    return {term: count for term, count in holding.items() if count >= _LEAST_AGREEING}


def widened(query: Query, borrowed: Mapping[str, float]) -> Query:
    """The query with the weightiest of the terms that contracts use for its subject."""
    if not borrowed:
        return query
    best = dict(Counter(borrowed).most_common(_BORROWED_TERMS))
    own, added = shares(query.weights, 1 - _BORROWED_SHARE), shares(best, _BORROWED_SHARE)
    return replace(query, weights={term: own.get(term, 0) + added.get(term, 0) for term in own | added})


def _keyword_score(weights: Mapping[str, float], passage: PassageTerms) -> float:
    length = len(passage.headings) + len(passage.body)
    damping = _SATURATION * (1 - _LENGTH_EFFECT + _LENGTH_EFFECT * length / _USUAL_TERMS)
    score = 0.0
    for term in sorted(weights.keys() & {*passage.headings, *passage.body}):
        count = passage.body.count(term) + _HEADING_WEIGHT * passage.headings.count(term)
        score += weights[term] * count * (_SATURATION + 1) / (count + damping)
    return score
