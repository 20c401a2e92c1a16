"""Which of the predictor's categories a question is about."""

import zlib
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from clausewise.retrieval.evidence.models import Values
from clausewise.retrieval.evidence.question import Question, searchable, vocabulary

OTHER = "other"
_WEIGHT_OF_MEANING = 2  # against the words, both being unit vectors


@dataclass(frozen=True)
class SubjectModel:
    """A softmax over a question's words and, if the model was fitted with it, its embedding."""

    categories: tuple[str, ...]
    hashes: NDArray[np.uint32]  # sorted
    weights: Values  # a row for each hash, then for each dimension of the embedding
    bias: Values

    def probabilities(self, question: Question, vector: Values | None) -> Values:
        return softmax(subject_features(question, vector, self.hashes) @ self.weights + self.bias)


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


def subject_features(question: Question, vector: Values | None, known: NDArray[np.uint32]) -> Values:
    hashes = word_hashes(question)
    words: Values = (np.isin(known, hashes) / np.sqrt(max(len(hashes), 1))).astype(np.float32)
    return words if vector is None else np.concatenate((words, _WEIGHT_OF_MEANING * vector))
