"""The signals that the ranker weighs: for each passage, and for whether the contract answers at all."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from clausewise.retrieval.evidence.models import Values
from clausewise.retrieval.evidence.passages import Passages
from clausewise.retrieval.evidence.question import Question, is_chinese
from clausewise.retrieval.evidence.subjects import OTHER
from clausewise.retrieval.topic_predictor import TOPICS

Signals = dict[str, Values]
Rows = NDArray[np.intp]

_RERANKERS = ("english reranker", "multilingual reranker")
_TINY = 1e-6
_LEFT_TO_THE_PREDICTOR = 0.75  # a question this surely on a narrow category is not reranked


@dataclass(frozen=True)
class Reading:
    """One question against one contract."""

    question: Question
    subjects: Values  # the chance of each category
    passages: Signals  # a value for each passage
    whole: dict[str, float]


def read_against(
    passages: Passages, question: Question, categories: Sequence[str], subjects: Values, cosines: Values | None
) -> Reading:
    words, of_words = _words(passages, question)
    topics, of_topics = _categories(passages, categories, subjects)
    signals = words | topics | _place(passages, question)
    if cosines is not None:
        signals |= {
            "cosine": cosines,
            "cosine in the clause": _best_of(cosines, passages.clauses),
            "cosine in the section": _best_of(cosines, passages.sections),
        }
    # The closer a question is to one category, the less its particular words matter.
    for name in ("words against the best", "cosine"):
        if name in signals:
            signals[f"{name}, off category"] = signals[name] * (1 - of_topics["on a narrow category"])
    return Reading(question, subjects, signals, of_words | of_topics)


def reranked(reading: Reading, rows: Rows, logits: Values) -> Signals:
    signals = {name: values[rows] for name, values in reading.passages.items()}
    said, chinese = reading.whole["reranker's say"] * logits / 10, reading.whole["chinese"]
    return signals | {
        "english reranker": _values(said * (1 - chinese)),
        "multilingual reranker": _values(said * chinese),
    }


def answer_signals(reading: Reading, shortlist: Signals, shares: Values) -> Signals:
    """Of the question, and of its shortlist weighted by the chance that each passage is the one."""
    off_category = 1 - reading.whole["on a narrow category"]
    signals = reading.whole | {"lead": float(shares.max())}
    for name in ("narrow category", "broad category", "lacks the value", "every word", *_RERANKERS):
        if name in shortlist:
            signals[name] = float(shares @ shortlist[name])
    for name in ("words", "rarest word", "coverage", "heading", "cosine"):
        if name in shortlist:
            signals[f"{name}, off category"] = off_category * float(shares @ shortlist[name])
            signals[f"{name}, on category"] = (1 - off_category) * float(shares @ shortlist[name])
    return {name: _values([value]) for name, value in signals.items()}


def _words(passages: Passages, question: Question) -> tuple[Signals, dict[str, float]]:
    chinese = passages.document.language.code == "zh"
    # A word in the other script can only match through the vocabulary, or as a name.
    mentions = question.mentions
    weights = _values([m.weight * (1 if m.entries or is_chinese(m.said) == chinese else 0.1) for m in mentions])
    weights /= max(weights.sum(), _TINY)
    known = _values([bool(mention.entries) for mention in mentions])
    body, heading = passages.texts.match(mentions), passages.headings.match(mentions)
    best = body.widened.max(axis=1)
    # What the contract never says is as telling as its rarest word.
    telling = weights * np.where(best > 0, best, 0.6)
    telling /= max(telling.sum(), _TINY)
    words = weights @ body.widened
    in_clause = _values([_best_of(row, passages.clauses) for row in body.widened]).reshape(body.widened.shape)
    signals = {
        "words": words,
        "words against the best": words / max(words.max(), _TINY),
        "own words": weights @ body.literal,
        "coverage": _values(telling @ (body.widened > 0)),
        "every word": _values((weights @ (body.literal > 0) > 0.95) * (len(mentions) > 1)),
        "known words": (weights * known) @ body.widened,
        "rarest word": (body.widened * (weights > weights.max(initial=0) / 3)[:, None]).max(axis=0, initial=0),
        "words in the clause": weights @ in_clause,
        "words in the section": _best_of(words, passages.sections),
        "heading": weights @ heading.widened,
        "defines what is asked": weights
        @ passages.defined_terms.match(mentions).literal
        * ("meaning" in question.asks),
    }
    whole = {
        "known words missing": float(weights @ (known * (best == 0))),
        "any known word missing": float((known * (best == 0)).any()),
        "other words missing": float(weights @ ((1 - known) * (best == 0))) * (not question.chinese),
        "other pairs missing": float(weights @ ((1 - known) * (best == 0))) * question.chinese,
        "known words only in synonyms": float(weights @ (known * (best > 0) * (body.literal.max(axis=1) == 0)))
        * (question.chinese == chinese),
        "no words": float(not words.any()),
        "other language": float(question.chinese != chinese),
        "chinese": float(question.chinese or chinese),
    }
    return signals, whole


def _categories(passages: Passages, categories: Sequence[str], subjects: Values) -> tuple[Signals, dict[str, float]]:
    """CUAD's categories are narrow enough to be an answer. The further topics only say where to look."""
    broad = subjects * _values([category in TOPICS for category in categories])
    narrow = subjects * _values([category not in (*TOPICS, OTHER) for category in categories])
    present = passages.scores.max(axis=0)
    signals = {
        "narrow category": passages.scores @ narrow,
        "narrow category, faint": np.log1p(passages.scores @ narrow / 0.003) / 5,
        "narrow category against the best": (passages.scores / (present + 0.05)) @ narrow,
        "runner-up category": (passages.scores / (present + 0.05)) @ np.sqrt(narrow),
        "broad category": passages.scores @ broad,
    }
    whole = {
        "on a narrow category": float(narrow.sum()),
        "surely on a narrow category": float(narrow.max() ** 2),
        "reranker's say": min(max(2 * (1 - float(narrow.sum()) / _LEFT_TO_THE_PREDICTOR), 0), 1),
        "on a broad category": float(broad.sum()),
        "category present": float(narrow @ present),
        "category faintly present": float(narrow @ np.log1p(present / 0.003)) / 5,
        "likeliest category present": float(narrow.max() * present[narrow.argmax()]),
    }
    return signals, whole


def _place(passages: Passages, question: Question) -> Signals:
    kinds = question.asks - {"meaning"}
    held = np.max([passages.holding(kind) for kind in kinds], axis=0) if kinds else np.ones(len(passages))
    return {
        "lacks the value": _values(1 - held),
        "length": _values(np.log(np.minimum(passages.texts.lengths, 100)) / 3),
        "opens its clause": _values(passages.opens_clause),
        "front or back matter": _values(passages.is_matter),
        "exhibit": _values(passages.is_exhibit),
        "definition": _values([bool(term) and "meaning" not in question.asks for term in passages.defines]),
    }


def _best_of(values: Values, groups: Rows) -> Values:
    best = np.full(groups.max() + 1, -np.inf, dtype=np.float32)
    np.maximum.at(best, groups, values)
    return best[groups]


def _values(values: ArrayLike) -> Values:
    return np.array(values, dtype=np.float32)
