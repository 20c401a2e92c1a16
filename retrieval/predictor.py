"""The key-clause predictor: a calibrated probability for each category, and the passage that it holds for.

A sentence model shortlists; a passage model then scores each stretch of text around a shortlisted sentence.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from clausewise.document.contract import Document, Sentence
from clausewise.document.geometry import Span
from clausewise.retrieval.features import Vocabulary, sentence_features
from clausewise.retrieval.sentence_model import Scores, SentenceModel, probabilities
from clausewise.retrieval.shortlist import Shortlist, make_shortlist

WEIGHTS_FILE = Path(__file__).with_name("key_clauses.npz")
LANGUAGES = ("en",)  # those with labelled contracts to calibrate on


@dataclass(frozen=True)
class Extent:
    span: Span
    share: float  # of its candidate's score


@dataclass(frozen=True)
class Candidate:
    category: str
    sentence: Sentence
    score: float
    extents: tuple[Extent, ...] = ()  # how far the clause may run, likeliest first; none for just the sentence


@dataclass(frozen=True)
class PassageModel:
    """One hidden layer over a shortlist's signals."""

    inputs: Scores
    bias: Scores
    outputs: Scores  # for each hidden unit, then the intercept

    def score(self, shortlist: Shortlist) -> Scores:
        hidden = np.maximum(shortlist.signals @ self.inputs + self.bias, 0)
        return probabilities(hidden @ self.outputs[:-1] + self.outputs[-1])


@dataclass(frozen=True)
class Predictor:
    categories: tuple[str, ...]
    sentences: SentenceModel
    passages: PassageModel

    def candidates(self, document: Document, floor: float) -> list[Candidate]:
        """Every sentence and category that scores at least `floor`, in reading order."""
        if document.language.code not in LANGUAGES or not document.sentences:
            return []
        shortlist = make_shortlist(document, self.sentence_logits(document), self.sentences, self.categories)
        return list(gather(document, shortlist, self.passages.score(shortlist), self.categories, floor))

    def sentence_logits(self, document: Document) -> Scores:
        return self.sentences.logits([sentence_features(document, at) for at in range(len(document.sentences))])

    def save(self, path: Path) -> None:
        """The large matrix is kept as bytes with a scale for each column, which halves the file."""
        scale = np.maximum(np.abs(self.sentences.inputs).max(axis=0), 1e-6) / 127
        with path.open("wb") as file:
            np.savez_compressed(
                file,
                categories=np.array(self.categories),
                hashes=self.sentences.vocabulary.hashes,
                idf=self.sentences.vocabulary.idf.astype(np.float16),
                inputs=np.round(self.sentences.inputs / scale).astype(np.int8),
                scale=scale,
                bias=self.sentences.bias,
                outputs=self.sentences.outputs,
                passage_inputs=self.passages.inputs,
                passage_bias=self.passages.bias,
                passage_outputs=self.passages.outputs,
            )


@cache
def load_predictor(path: Path = WEIGHTS_FILE) -> Predictor:
    with np.load(path, allow_pickle=False) as arrays:
        vocabulary = Vocabulary(arrays["hashes"], arrays["idf"].astype(np.float32))
        return Predictor(
            tuple(arrays["categories"].tolist()),
            SentenceModel(vocabulary, arrays["inputs"] * arrays["scale"], arrays["bias"], arrays["outputs"]),
            PassageModel(arrays["passage_inputs"], arrays["passage_bias"], arrays["passage_outputs"]),
        )


def gather(
    document: Document, shortlist: Shortlist, scores: Scores, categories: tuple[str, ...], floor: float
) -> Iterator[Candidate]:
    """One candidate for each sentence and category, with the score of its best passage."""
    entries: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
    for entry in np.argsort(-scores, kind="stable")[: int((scores >= floor).sum())]:
        entries[shortlist.anchors[entry], shortlist.columns[entry]].append(entry)
    for (row, column), found in sorted(entries.items()):
        best = float(scores[found[0]])
        extents = (Extent(shortlist.passages[entry].span, float(scores[entry]) / best) for entry in found)
        yield Candidate(categories[column], document.sentences[row], min(round(best, 4), 0.9999), tuple(extents))
