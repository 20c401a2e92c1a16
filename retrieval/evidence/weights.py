"""The ranker's learned weights: one set for keywords and the predictor alone, and one for use with the models."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from clausewise.retrieval.evidence.models import Values
from clausewise.retrieval.evidence.signals import Signals
from clausewise.retrieval.evidence.subjects import SubjectModel

WEIGHTS_FILE = Path(__file__).with_name("ranker.npz")
_STEPS = ("shortlist", "order", "answerable", "share")


@dataclass(frozen=True)
class Linear:
    names: tuple[str, ...]
    weights: Values  # one for each name, then the intercept

    def score(self, signals: Signals) -> Values:
        scores: Values = self.weights[:-1] @ np.array([signals[name] for name in self.names]) + self.weights[-1]
        return scores

    def chance(self, signals: Signals) -> Values:
        chances: Values = 1 / (1 + np.exp(-np.clip(self.score(signals), -30, 30)))
        return chances


@dataclass(frozen=True)
class Fusion:
    subjects: SubjectModel
    shortlist: Linear
    order: Linear
    answerable: Linear
    share: Linear


@dataclass(frozen=True)
class Ranker:
    plain: Fusion
    with_models: Fusion

    def save(self, path: Path) -> None:
        arrays: dict[str, Any] = {}
        for mode, fusion in vars(self).items():
            arrays |= {f"{mode}.subjects.{name}": np.array(value) for name, value in vars(fusion.subjects).items()}
            for name in (f"{mode}.subjects.weights", f"{mode}.subjects.examples"):
                arrays[name] = arrays[name].astype(np.float16)
            for step in _STEPS:
                arrays |= {f"{mode}.{step}.{name}": np.array(v) for name, v in vars(getattr(fusion, step)).items()}
        with path.open("wb") as file:
            np.savez_compressed(file, **arrays)


@cache
def load_ranker(path: Path = WEIGHTS_FILE) -> Ranker:
    with np.load(path, allow_pickle=False) as arrays:

        def fusion(mode: str) -> Fusion:
            subjects = SubjectModel(
                tuple(arrays[f"{mode}.subjects.categories"].tolist()),
                arrays[f"{mode}.subjects.hashes"],
                arrays[f"{mode}.subjects.weights"].astype(np.float32),
                arrays[f"{mode}.subjects.bias"],
                arrays[f"{mode}.subjects.examples"].astype(np.float32),
            )
            steps = (Linear(tuple(arrays[f"{mode}.{s}.names"].tolist()), arrays[f"{mode}.{s}.weights"]) for s in _STEPS)
            return Fusion(subjects, *steps)

        return Ranker(fusion("plain"), fusion("with_models"))
