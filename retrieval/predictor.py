"""The key-clause predictor: for each sentence, a calibrated probability of each CUAD category."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from clausewise.document.contract import Document, Sentence
from clausewise.retrieval.features import Vocabulary, sentence_features

WEIGHTS_FILE = Path(__file__).with_name("key_clauses.npz")
LANGUAGES = ("en",)

Scores = NDArray[np.float32]


@dataclass(frozen=True)
class Candidate:
    category: str
    sentence: Sentence
    score: float


@dataclass(frozen=True)
class Predictor:
    categories: tuple[str, ...]
    vocabulary: Vocabulary
    weights: Scores  # features by categories
    bias: Scores
    context_weights: Scores  # categories by the signals of `context_signals`

    def probabilities(self, features: Sequence[NDArray[np.uint32]]) -> Scores:
        """Sentences by categories, for the sentences of one contract in reading order."""
        logits = np.zeros((len(features), len(self.categories)), dtype=np.float32)
        for row, hashes in zip(logits, features, strict=True):
            columns, values = self.vocabulary.weigh(hashes)
            row += values @ self.weights[columns] + self.bias
        return in_context(logits, self.context_weights)

    def candidates(self, document: Document, floor: float) -> list[Candidate]:
        """Every sentence and category that scores at least `floor`, in reading order."""
        if document.language.code not in LANGUAGES or not document.sentences:
            return []
        scores = self.probabilities([sentence_features(document, sentence) for sentence in document.sentences])
        return [
            Candidate(self.categories[column], document.sentences[row], round(float(scores[row, column]), 4))
            for row, column in np.argwhere(scores >= floor)
        ]

    def save(self, path: Path) -> None:
        with path.open("wb") as file:
            np.savez_compressed(
                file,
                categories=np.array(self.categories),
                hashes=self.vocabulary.hashes,
                idf=self.vocabulary.idf.astype(np.float16),
                weights=self.weights.astype(np.float16),
                bias=self.bias,
                context_weights=self.context_weights,
            )


@cache
def load_predictor(path: Path = WEIGHTS_FILE) -> Predictor:
    with np.load(path, allow_pickle=False) as arrays:
        return Predictor(
            categories=tuple(arrays["categories"].tolist()),
            vocabulary=Vocabulary(arrays["hashes"], arrays["idf"].astype(np.float32)),
            weights=arrays["weights"].astype(np.float32),
            bias=arrays["bias"],
            context_weights=arrays["context_weights"],
        )


def context_signals(logits: Scores) -> Scores:
    """Each sentence's own score beside its neighbours' and its standing in the contract."""
    padded = np.pad(logits, ((1, 1), (0, 0)), constant_values=-8)
    behind_best = logits - logits.max(axis=0)
    best_other = np.broadcast_to(logits.max(axis=1, keepdims=True), logits.shape)
    length = np.full_like(logits, np.log(len(logits)) - 5)
    signals = (
        logits,
        np.minimum(logits, -3),
        padded[:-2],
        padded[2:],
        behind_best,
        behind_best == 0,
        best_other,
    )
    return np.stack((*signals, length, np.ones_like(logits)), axis=-1, dtype=np.float32)


def in_context(logits: Scores, context_weights: Scores) -> Scores:
    combined = np.clip((context_signals(logits) * context_weights).sum(axis=-1), -30, 30)
    probabilities: Scores = 1 / (1 + np.exp(-combined))
    return probabilities
