"""A small encoder's opinion on whether a clause entails a statement. It knows paraphrase, and little of parties."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from clausewise.agents.verifying.verdict import Chances
from clausewise.errors import ModelUnavailableError
from clausewise.inference.catalogue import ENTAILMENT_MODEL

if TYPE_CHECKING:
    from clausewise.inference.cross_encoder import CrossEncoder

_LABELS = ("entailment", "contradiction", "neutral")


class Entailment:
    """Fetched and loaded at most once, when a statement first needs it."""

    def __init__(self, announce: Callable[[str], None]) -> None:
        self._announce = announce
        self.failure: str | None = None

    def opinion(self, clause: str, statement: str) -> Chances | None:
        if not self._encoder:
            return None
        logits = self._encoder.logits([(clause, statement)])[0]
        odds = np.exp(logits - logits.max())
        entails, contradicts, neither = (float(odds[self._encoder.labels.index(name)] / odds.sum()) for name in _LABELS)
        return entails, contradicts, neither

    @cached_property
    def _encoder(self) -> "CrossEncoder | None":
        from clausewise.inference.cross_encoder import CrossEncoder

        try:
            return CrossEncoder(ENTAILMENT_MODEL, self._announce)
        except ModelUnavailableError as error:
            self.failure = str(error)
            return None
