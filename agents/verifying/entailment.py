"""A small encoder's opinion on whether a clause entails a statement. It knows paraphrase, and little of parties."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from clausewise.agents.verifying.verdict import Chances
from clausewise.errors import ModelUnavailableError
from clausewise.inference.catalogue import CatalogueModel

if TYPE_CHECKING:
    from clausewise.inference.cross_encoder import CrossEncoder

ENTAILMENT_MODEL = CatalogueModel(
    name="nli-minilm",
    repository="cross-encoder/nli-MiniLM2-L6-H768",
    revision="b95119ce93d3e065de6214e38cd4a97b0f2f2c6d",
    weights="model.safetensors",
    quantization="Q8_0",
    download_megabytes=329,
    languages=("en",),
    sha256="ec9c5b6a08b60d7a01b465c7ed44b496244dfd1bed3274c95875a74cea89ab35",
)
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
