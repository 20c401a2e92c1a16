"""Score how well a passage answers a question."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from clausewise.inference.catalogue import ENGLISH_RERANKER, RERANKER, CatalogueModel
from clausewise.inference.cross_encoder import CrossEncoder
from clausewise.inference.download import Announce, pull


class Reranker:
    """English pairs go to a model that is twice as fast. Both are fetched now, and loaded when first needed."""

    def __init__(self, announce: Announce) -> None:
        self._announce = announce
        self._loaded: dict[CatalogueModel, CrossEncoder] = {}
        for model in (ENGLISH_RERANKER, RERANKER):
            pull(model, announce)

    def relevance(self, question: str, passages: Sequence[str], *, english: bool) -> NDArray[np.float32]:
        model = ENGLISH_RERANKER if english else RERANKER
        if model not in self._loaded:
            self._loaded[model] = CrossEncoder(model, self._announce)
        return self._loaded[model].logits([(question, passage) for passage in passages])[:, 0]
