"""BM25 over one contract's passages, in which a mention is matched by its own words or by a synonym."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from clausewise.retrieval.evidence.models import Values
from clausewise.retrieval.evidence.question import Mention, searchable

_SATURATION, _LENGTH_BIAS = 0.6, 0.5
_WORTH_OF_A_SYNONYM = 0.8


@dataclass(frozen=True)
class Matches:
    """Mentions by texts. Each value is from 0 to 1."""

    literal: Values
    widened: Values


class Texts:
    def __init__(self, texts: Sequence[str]) -> None:
        self._texts = [searchable(text) for text in texts]
        self._whole = "\n".join(self._texts)
        self.lengths = np.array([text.count(" ") for text in self._texts], dtype=np.float32)
        self._damping = _SATURATION * (1 - _LENGTH_BIAS + _LENGTH_BIAS * self.lengths / self.lengths.mean())

    def match(self, mentions: Sequence[Mention]) -> Matches:
        literal = np.zeros((len(mentions), len(self._texts)), dtype=np.float32)
        widened = literal.copy()
        for row, mention in enumerate(mentions):
            said = self._counts(mention.said)
            literal[row] = self._weighed(said)
            widened[row] = literal[row]
            for synonym in mention.synonyms:
                if synonym != mention.said and synonym in self._whole:
                    widened[row] = np.maximum(widened[row], _WORTH_OF_A_SYNONYM * self._weighed(self._counts(synonym)))
        return Matches(literal, widened)

    def _counts(self, phrase: str) -> Values:
        return np.array([text.count(phrase) for text in self._texts], dtype=np.float32)

    def _weighed(self, counts: Values) -> Values:
        """Each phrase has its own rarity, so that a common synonym cannot drown a telling one."""
        rarity = np.log((len(counts) + 1) / (np.count_nonzero(counts) + 0.5)) / np.log(2 * len(counts) + 2)
        weighed: Values = (rarity * counts / (counts + self._damping)).astype(np.float32)
        return weighed
