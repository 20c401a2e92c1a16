"""What the models of the common NDA statements see of a contract: its passages' word pairs and legal cues."""

import re
import zlib
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from clausewise.agents.verifying.common import CUE_KINDS, CommonStatement, compile_cue, expand
from clausewise.agents.verifying.terms import stem
from clausewise.document.contract import Document, Sentence
from clausewise.graph.lists import lead_ins

BUCKETS = 1 << 15
_WORD = re.compile(r"[a-z]+")
_SECRECY = re.compile(
    r"(?i)confiden(?!tial treatment|tial portion)|non-?\s?disclos|secre(?:t|cy)\b|proprietary information"
)
_TITLE = re.compile(
    r"(?i)non-?\s?disclosure|confidentiality|secrecy|confidential disclosure|data (?:use|sharing)|\bNDA\b"
)
_TITLE_CHARACTERS = 600
_LONGEST_PASSAGE = 4000
_NDA_SHARE = 0.2  # of sentences that speak of secrecy
_TITLED_SHARE = 0.04
_REPRESENTATIVES = re.compile(r"representatives?\b")
_DEFINES_THEM = re.compile(r"representatives?[\"”’':]* (?:shall )?(?:mean|include)|[\"“‘]representatives?[,.]?[\"”’]")
_STAND_INS = {"{staff}": "employees", "{outsider}": "advisors"}


def is_nda(document: Document) -> bool:
    secret = sum(bool(_SECRECY.search(document.quote(sentence.span))) for sentence in document.sentences)
    titled = bool(_TITLE.search(document.text, 0, _TITLE_CHARACTERS))
    return secret > (_TITLED_SHARE if titled else _NDA_SHARE) * len(document.sentences)


class NdaPassages:
    """Each sentence after its lead-ins. Of any other contract, only the clauses on confidentiality."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self.is_nda = is_nda(document)
        self.sentences: Sequence[Sentence] = [s for s in document.sentences if self.is_nda or self._on_secrecy(s)]
        texts = [self._text(sentence) for sentence in self.sentences]
        # "Representatives" reads as the people whom its definition lists.
        defining = " ".join(text for text in texts if _DEFINES_THEM.search(text))
        people = " ".join(word for part, word in _STAND_INS.items() if expand(part).search(defining))
        self.texts = [_REPRESENTATIVES.sub(people, text) if people else text for text in texts]

    @cached_property
    def buckets(self) -> list[NDArray[np.int64]]:
        rows = []
        for text in self.texts:
            stems = [stem(word) for word in _WORD.findall(text)]
            grams = {*stems, *map(" ".join, pairwise(stems))}
            rows.append(np.unique(np.array([zlib.crc32(gram.encode()) % BUCKETS for gram in grams], dtype=np.int64)))
        return rows

    def cues(self, statement: CommonStatement) -> NDArray[np.float64]:
        """A row for each passage and a column for each kind of cue."""
        kinds = [[compile_cue(patterns) for patterns in kind] for kind in statement.cue_patterns]
        rows = [[any(cue.matches(text) for cue in kind) for kind in kinds] for text in self.texts]
        return np.array(rows, dtype=np.float64).reshape(-1, len(CUE_KINDS))

    def _text(self, sentence: Sentence) -> str:
        spans = [other.span for other in (*lead_ins(self._document, sentence), sentence)]
        return " ".join(" ".join(map(self._document.quote, spans)).lower().split())[-_LONGEST_PASSAGE:]

    def _on_secrecy(self, sentence: Sentence) -> bool:
        headings = self._document.headings(self._document.clause(sentence.clause))
        return bool(_SECRECY.search(" ".join((*headings, self._text(sentence)))))


def word_weight(buckets: NDArray[np.int64]) -> float:
    """Softer than unit length, since the telling words of a long sentence count no less for the rest."""
    return float(max(len(buckets), 20) ** -0.3)


def document_features(cues: NDArray[np.float64], scores: NDArray[np.float64]) -> NDArray[np.float64]:
    """Which kinds of cue the contract has, how likely its best passage is evidence, and a constant."""
    says, suggests, denies, doubts = cues.max(axis=0, initial=0)
    best = np.clip(scores.max(initial=-6), -6, 3) / 2
    return np.array([says, suggests * (1 - says), denies, doubts * (1 - denies), max(says, denies), best, 1.0])
