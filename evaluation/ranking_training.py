"""Fit the ranker on the development questions."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression

from clausewise.evaluation.ranking_contracts import Announce, Questioned, read_contracts, unseen_candidates
from clausewise.evaluation.ranking_questions import read_questions
from clausewise.evaluation.ranking_subjects import fit_subjects
from clausewise.retrieval.chunks import chunk_text
from clausewise.retrieval.evidence.models import Models, load_models
from clausewise.retrieval.evidence.passages import Passages
from clausewise.retrieval.evidence.ranking import read, share_signals, shortlist
from clausewise.retrieval.evidence.signals import Reading, Signals, answer_signals
from clausewise.retrieval.evidence.subjects import SubjectModel, softmax
from clausewise.retrieval.evidence.weights import Fusion, Linear, Ranker

Truth = NDArray[np.bool_]

_CHANCE_FREEDOM = 10.0  # scikit-learn's C
_ORDER_DECAY = 0.05


@dataclass(frozen=True)
class Lesson:
    passages: Passages
    reading: Reading
    right: Truth  # for each passage; none, if the question is unanswerable


def train_ranker(data: Path, announce: Announce) -> Ranker:
    """Save the result to `retrieval.evidence.weights.WEIGHTS_FILE` to ship it."""
    questions = [asked for asked in read_questions(data) if not asked.held_out]
    contracts = read_contracts(questions, unseen_candidates(data, announce))
    announce(f"Ranking passages for {len(questions)} questions")
    return Ranker(fit_fusion(contracts, None), fit_fusion(contracts, load_models(announce)))


def fit_fusion(contracts: Sequence[Questioned], models: Models | None) -> Fusion:
    # The paraphrases and the development questions share an author, so on these the full classifier is right
    # more often than it will be for users. The weights learn from a weaker one, so as not to overtrust it.
    weaker = fit_subjects(models, every=2)
    lessons = [lesson for contract in contracts for lesson in _lessons(contract, weaker, models)]
    first = _fit_order([(lesson.reading.passages, lesson.right) for lesson in lessons])
    shortlists = [
        (signals, lesson.right[rows])
        for lesson in lessons
        for rows, signals in [shortlist(lesson.passages, lesson.reading, first, models)]
    ]
    order = _fit_order(shortlists) if models else first
    answers, parts = [], []
    for lesson, (signals, right) in zip(lessons, shortlists, strict=True):
        shares = softmax(order.score(signals))
        answers.append((answer_signals(lesson.reading, signals, shares), np.array([lesson.right.any()])))
        if lesson.right.any():
            parts.append((share_signals(shares), right))
    return Fusion(fit_subjects(models), first, order, _fit_chance(answers), _fit_chance(parts))


def _lessons(contract: Questioned, subjects: SubjectModel, models: Models | None) -> list[Lesson]:
    passages = Passages(contract.document, contract.candidates, subjects.categories)
    vectors = models.embedder.embed([chunk_text(chunk) for chunk in passages.chunks]) if models else None
    return [
        Lesson(
            passages,
            read(passages, asked.question, contract.party_names, subjects, models, vectors),
            np.array([any(map(span.overlaps, gold)) for span in passages.spans]),
        )
        for asked, gold in contract.questions
    ]


def _fit_order(lists: Sequence[tuple[Signals, Truth]]) -> Linear:
    """A softmax over each question's passages, maximising the share of those that are right."""
    lists = [(signals, right) for signals, right in lists if right.any()]
    names, inputs, truth = _stacked(lists)
    sizes = [len(right) for _, right in lists]
    starts = np.cumsum([0, *sizes[:-1]])

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        scores = inputs @ weights
        raised = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes)) + 1e-30
        every, right = np.add.reduceat(raised, starts), np.add.reduceat(raised * truth, starts)
        pull = raised / np.repeat(every, sizes) - raised * truth / np.repeat(right, sizes)
        return np.log(
            every / right
        ).sum() + _ORDER_DECAY * weights @ weights, pull @ inputs + 2 * _ORDER_DECAY * weights

    weights = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return Linear(names, np.append(weights, 0).astype(np.float32))


def _fit_chance(lists: Sequence[tuple[Signals, Truth]]) -> Linear:
    names, inputs, truth = _stacked(lists)
    fitted = LogisticRegression(C=_CHANCE_FREEDOM, max_iter=1000).fit(inputs, truth)
    return Linear(names, np.append(fitted.coef_[0], fitted.intercept_).astype(np.float32))


def _stacked(lists: Sequence[tuple[Signals, Truth]]) -> tuple[tuple[str, ...], NDArray[np.float64], Truth]:
    names = tuple(lists[0][0])
    inputs = np.vstack([np.array([signals[name] for name in names], dtype=np.float64).T for signals, _ in lists])
    return names, inputs, np.concatenate([truth for _, truth in lists])
