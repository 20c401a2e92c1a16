"""The first stage of the predictor: how much each sentence, by its own words and headings, is of each category."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from clausewise.retrieval.features import Hashes, Vocabulary

Scores = NDArray[np.float32]


@dataclass(frozen=True)
class SentenceModel:
    vocabulary: Vocabulary
    inputs: Scores  # for each feature: its weight for each category, then for each hidden unit
    bias: Scores
    outputs: Scores  # hidden units by categories

    def logits(self, features: Sequence[Hashes]) -> Scores:
        """Sentences by categories."""
        summed = np.tile(self.bias, (len(features), 1))
        for row, hashes in zip(summed, features, strict=True):
            columns, values = self.vocabulary.weigh(hashes)
            row += values @ self.inputs[columns]
        count = self.outputs.shape[1]
        return np.asarray(summed[:, :count] + np.maximum(summed[:, count:], 0) @ self.outputs, dtype=np.float32)


def probabilities(logits: Scores) -> Scores:
    return np.asarray(1 / (1 + np.exp(-np.clip(logits, -30, 30))), dtype=np.float32)
