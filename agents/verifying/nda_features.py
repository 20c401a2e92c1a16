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
from clausewise.document.geometry import Span
from clausewise.graph.lists import lead_ins

BUCKETS = 1 << 15
CUE_FEATURES = 5  # the first so many of a document's features
_WORD = re.compile(r"[a-z]+")
_SECRECY = re.compile(
    r"(?i)confiden(?!tial treatment|tial portion)|non-?\s?disclos|secre(?:t|cy)\b"
    r"|(?:proprietary|non-?public) information|(?:evaluation|review) materials?"
    r"|(?:receiving|disclosing) party|disclose?[eo]r\b|(?-i:\b(?:the|such) Information\b)"
)
_TITLE = re.compile(
    r"(?i)non-?\s?disclosure|confidentiality|secrecy|confidential disclosure|data (?:use|sharing)|\bNDA\b"
)
_SPLIT_WORD = re.compile(r"\b([a-z]+)- ?([a-z]+)")
_ABBREVIATION = re.compile(r"(\b(?:inc|ltd|co|corp|etc|[a-z])|\d(?=\.\d))\.")  # cues stop at a full stop
_LONGEST_HEADING = 60
_TITLE_CHARACTERS = 600
_LONGEST_PASSAGE = 4000
_NDA_SHARE = 0.14  # of sentences that speak of secrecy
_TITLED_SHARE = 0.04
_REPRESENTATIVES = re.compile(r"representatives?\b")
_DEFINES_THEM = re.compile(r"representatives?[\"”’':]* (?:shall )?(?:mean|include)|representatives?[,.]?[\"”’')]")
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
        self._words = set(_WORD.findall(document.text.lower()))
        self._cues: dict[str, NDArray[np.float64]] = {}
        texts = [_SPLIT_WORD.sub(self._rejoined, self._text(sentence)) for sentence in self.sentences]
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
        if statement.key not in self._cues:
            kinds = [[compile_cue(patterns) for patterns in kind] for kind in statement.cue_patterns]
            rows = [[any(cue.matches(text) for cue in kind) for kind in kinds] for text in self.texts]
            self._cues[statement.key] = np.array(rows, dtype=np.float64).reshape(-1, len(CUE_KINDS))
        return self._cues[statement.key]

    def _rejoined(self, split: re.Match[str]) -> str:
        return split[1] + split[2] if split[1] + split[2] in self._words else split[0]

    def _text(self, sentence: Sentence) -> str:
        document = self._document
        spans = [other.span for other in (*lead_ins(document, sentence), sentence)]
        # A page break or a wrapped line can leave the start of a sentence behind.
        before = document.sentences_in(Span(max(spans[0].start - 3, 0), spans[0].start))
        if before and document.quote(before[0].span)[-1] not in ".!?" and len(before[0].span) > _LONGEST_HEADING:
            spans.insert(0, before[0].span)
        words = " ".join(" ".join(map(document.quote, spans)).lower().split())
        return _ABBREVIATION.sub(r"\1", words)[-_LONGEST_PASSAGE:]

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
