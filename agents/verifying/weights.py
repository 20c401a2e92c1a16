"""The shipped weights. `evaluation.nli_training` rebuilds them."""

from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

SHIPPED = Path(__file__).with_name("weights.npz")
Array = NDArray[np.float64]


@dataclass(frozen=True)
class Weights:
    """Each judgement is two logistic models: whether the contract speaks to it and, if so, whether for it."""

    evidence: Array  # for each common statement: its word pairs, then a constant
    common: Array  # for each common statement, the two models
    by_rules: Array  # the two models for any other statement
    with_entailment: Array  # the same where the entailment model has read the clause

    def save(self, path: Path) -> None:
        arrays = {field.name: getattr(self, field.name).astype(np.float16) for field in fields(self)}
        np.savez_compressed(path, **arrays)


@cache
def load_weights() -> Weights:
    with np.load(SHIPPED) as arrays:
        return Weights(**{name: arrays[name].astype(np.float64) for name in arrays})


def chances(models: Array, speaking: Array, agreeing: Array) -> tuple[float, float, float]:
    """Of supported, contradicted and not mentioned."""
    speaks, agrees = (1 / (1 + np.exp(-model @ row)) for model, row in zip(models, (speaking, agreeing), strict=True))
    return float(speaks * agrees), float(speaks * (1 - agrees)), float(1 - speaks)
