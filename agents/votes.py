"""How much a model may decide on each step, from how it scored."""

import hashlib
import json
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib.resources import files

import numpy as np

from clausewise.agents.runner import Answer, StepRunner
from clausewise.agents.steps import BINDS, CATEGORY_TESTS, STANDS, UNDOES

# An answer less certain than this settles nothing. A choice must reach its bar twice, so the bar is lower.
SURE = 0.8
SURE_OF_CHOICE = 0.7
_MIN_DECISIONS = 6
_MIN_ACCURACY = 0.85
_RIDGE = 0.5


@dataclass(frozen=True)
class Vote:
    earned: bool
    cases: int
    decided: int  # the cases on which its answer would have been applied
    right: int  # of those
    weight: float = 0.0  # of its log-odds, on yes-or-no steps
    bias: float = 0.0

    def probability(self, answer: Answer, prior: float = 0.5) -> float:
        return _sigmoid(_logit(prior) + self.weight * answer.margin + self.bias)


Votes = dict[str, Vote]  # by step


@dataclass(frozen=True)
class Exam:
    """How a model is scored on the steps of one plan."""

    package: str  # which holds the catalogue models' scores
    version: str  # of the prompts
    sit: Callable[[StepRunner, str], Votes]  # in a language


def prompts_version() -> str:
    """Scores hold only for the prompts that they were measured with."""
    prompts = [[message.content for message in step.prefix] for step in (STANDS, BINDS, UNDOES)]
    return hashlib.sha256(json.dumps([prompts, CATEGORY_TESTS]).encode()).hexdigest()[:12]


def shipped_votes(model: str, language: str, exam: Exam) -> Votes | None:
    shipped = json.loads(files(exam.package).joinpath("model_scores.json").read_text(encoding="utf-8"))
    scores = shipped["models"].get(model, {}).get(language) if shipped["prompts"] == exam.version else None
    return {step: Vote(**vote) for step, vote in scores.items()} if scores else None


def score_choices(results: Sequence[tuple[Answer | None, str]]) -> Vote:
    """A vote for a step with named options: earned if its confident answers are nearly always right."""
    decided = [answer.choice == truth for answer, truth in results if answer and answer.confidence >= SURE_OF_CHOICE]
    return Vote(_is_reliable(decided), len(results), len(decided), sum(decided))


def score_yes_no(results: Sequence[tuple[Answer | None, bool, float]], *, against_prior: bool = False) -> Vote:
    """A vote for a yes-or-no step, from each case's answer, truth and prior.

    Small models lean to one answer, so the margin is calibrated first; each case is scored by a
    calibration that left it out. Against a prior, the cases that count are those where the model flips
    it, and it must be right on more of them than chance would explain. It must also beat a calibration that
    never heard its answers, or a prior that leans one way would hand a vote to any model.
    """
    answered = [(answer.margin, truth, _logit(prior)) for answer, truth, prior in results if answer]
    decided, credited = [], []
    for index, (margin, truth, prior) in enumerate(answered):
        others = [*answered[:index], *answered[index + 1 :]]
        weight, bias = _calibrate(others)
        probability = _sigmoid(prior + weight * margin + bias)
        flips = (probability >= 0.5) != (prior >= 0)
        if flips if against_prior else max(probability, 1 - probability) >= SURE:
            decided.append((probability >= 0.5) == truth)
        if against_prior and (probability >= 0.5) != (prior + _lean(others) >= 0):
            credited.append((probability >= 0.5) == truth)
    passed = _beats_chance(decided) and _beats_chance(credited) if against_prior else _is_reliable(decided)
    weight, bias = _calibrate(answered)
    return Vote(weight > 0 and passed, len(results), len(decided), sum(decided), round(weight, 4), round(bias, 4))


def _lean(cases: Sequence[tuple[float, bool, float]]) -> float:
    """The bias that calibration finds with the model's answers left out."""
    return _calibrate([(0.0, truth, prior) for _, truth, prior in cases])[1]


def _beats_chance(right: Sequence[bool]) -> bool:
    return 2 * sum(right) - len(right) > 1.645 * math.sqrt(len(right))


def _is_reliable(decided: Sequence[bool]) -> bool:
    return len(decided) >= _MIN_DECISIONS and sum(decided) >= _MIN_ACCURACY * len(decided)


def _calibrate(cases: Sequence[tuple[float, bool, float]]) -> tuple[float, float]:
    """Ridge logistic regression of the truth on the margin, with the prior as an offset."""
    if not cases:
        return 0.0, 0.0
    margins, truths, priors = np.array(cases, dtype=float).T
    centre = margins.mean()
    inputs = np.column_stack((margins - centre, np.ones_like(margins)))
    weights = np.zeros(2)
    for _ in range(25):
        predicted = 1 / (1 + np.exp(-np.clip(priors + inputs @ weights, -30, 30)))
        curvature = inputs.T @ (inputs * (predicted * (1 - predicted))[:, None]) + _RIDGE * np.eye(2)
        weights += np.linalg.solve(curvature, inputs.T @ (truths - predicted) - _RIDGE * weights)
    return float(weights[0]), float(weights[1] - weights[0] * centre)


def _logit(probability: float) -> float:
    return math.log(probability / (1 - probability))


def _sigmoid(logit: float) -> float:
    return 1 / (1 + math.exp(-max(min(logit, 30), -30)))
