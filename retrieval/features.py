"""Sentences as hashed bags of words. Training and prediction share this, so they cannot drift apart."""

import re
import zlib
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from clausewise.document.contract import Document, Sentence
from clausewise.graph.neighbours import lead_in

_WORD = re.compile(r"[a-z]+|\d+|[$%]")
_STEM_LETTERS = 7


@dataclass(frozen=True)
class Vocabulary:
    hashes: NDArray[np.uint32]  # sorted
    idf: NDArray[np.float32]

    def weigh(self, hashes: NDArray[np.uint32]) -> tuple[NDArray[np.intp], NDArray[np.float32]]:
        """The columns of the known features among `hashes`, and their unit-length TF-IDF values."""
        columns = np.minimum(np.searchsorted(self.hashes, hashes), len(self.hashes) - 1)
        columns = columns[self.hashes[columns] == hashes]
        values = self.idf[columns]
        return columns, values / max(float(np.linalg.norm(values)), 1e-9)


def sentence_features(document: Document, sentence: Sentence) -> NDArray[np.uint32]:
    words = _words(document.quote(sentence.span))
    features = {*words, *map(" ".join, pairwise(words))}
    clause = document.clause(sentence.clause)
    for level, heading in enumerate(document.headings(clause)[:2]):
        features.update(f"heading{level}:{word}" for word in _words(heading))
    if opening := lead_in(document, sentence):
        features.update(f"lead-in:{word}" for word in _words(document.quote(opening))[-12:])
    features.add(f"part:{document.lineage(clause)[-1].kind}")
    features.add(f"length:{len(words).bit_length()}")
    features.add(f"first:{sentence.span.start - clause.body_start < 3}")
    return np.array(sorted({zlib.crc32(feature.encode()) for feature in features}), dtype=np.uint32)


def _words(text: str) -> list[str]:
    return ["0" if word.isdigit() else word[:_STEM_LETTERS] for word in _WORD.findall(text.lower())]
