"""Which of the predictor's categories a question is about."""

import zlib
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from clausewise.retrieval.evidence.models import Values
from clausewise.retrieval.evidence.question import Question, searchable, vocabulary

OTHER = "other"
_NARROWNESS = 2


@dataclass(frozen=True)
class SubjectModel:
    """A softmax over a question's words and, if there is an embedder, its nearness to each example question."""

    categories: tuple[str, ...]
    hashes: NDArray[np.uint32]  # sorted
    weights: Values  # a row for each hash, then for each example
    bias: Values
    examples: Values  # their embeddings

    def probabilities(self, question: Question, vector: Values | None) -> Values:
        features = word_features(question, self.hashes)
        if vector is not None:
            features = np.concatenate((features, nearness(vector, self.examples)))
        return softmax(features @ self.weights + self.bias)


def softmax(scores: Values) -> Values:
    raised = np.exp(scores - scores.max())
    shares: Values = raised / raised.sum()
    return shares


def word_hashes(question: Question) -> NDArray[np.uint32]:
    """Its terms, the vocabulary's entries that it mentions and the values that it asks for."""
    words = searchable(question.text).split()
    entries = [vocabulary().contract_words[entry][0] for mention in question.mentions for entry in mention.entries]
    features = [*words, *(f"={entry}" for entry in entries), *(f"?{kind}" for kind in question.asks)]
    return np.unique(np.array([zlib.crc32(feature.encode()) for feature in features], dtype=np.uint32))


def word_features(question: Question, known: NDArray[np.uint32]) -> Values:
    hashes = word_hashes(question)
    words: Values = (np.isin(known, hashes) / np.sqrt(max(len(hashes), 1))).astype(np.float32)
    return words


def nearness(vectors: Values, examples: Values) -> Values:
    """A radial kernel. What all questions have in common is taken out first."""
    centre = examples.mean(axis=0)
    left, right = ((v - centre) / np.linalg.norm(v - centre, axis=-1, keepdims=True) for v in (vectors, examples))
    near: Values = np.exp(_NARROWNESS * (left @ right.T - 1))
    return near
