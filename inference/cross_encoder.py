"""Score pairs of texts with a BERT-family classifier, run by llama.cpp."""

import logging
import os
import weakref
from collections.abc import Sequence

import llama_cpp
import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from clausewise.errors import ModelUnavailableError
from clausewise.inference.catalogue import CatalogueModel
from clausewise.inference.download import Announce, pull, tokenizer_path
from clausewise.inference.machine import available_cores

WINDOW_TOKENS = 512


class CrossEncoder:
    def __init__(self, model: CatalogueModel, announce: Announce) -> None:
        self.name = model.name
        path = pull(model, announce)
        logging.getLogger("llama-cpp-python").setLevel(logging.CRITICAL + 1)
        llama_cpp.llama_backend_init()
        weights = llama_cpp.llama_model_load_from_file(os.fsencode(path), llama_cpp.llama_model_default_params())
        if not weights or not tokenizer_path(model).is_file():
            raise ModelUnavailableError(f"{path} is damaged or lacks its tokenizer; delete it to fetch it again")
        weakref.finalize(self, llama_cpp.llama_model_free, weights)
        parameters = llama_cpp.llama_context_default_params()
        parameters.embeddings = True
        parameters.n_ctx = parameters.n_batch = parameters.n_ubatch = WINDOW_TOKENS
        parameters.n_threads = parameters.n_threads_batch = available_cores()
        context = llama_cpp.llama_init_from_model(weights, parameters)
        if not context:
            raise ModelUnavailableError(f"there is not enough memory to run {self.name}")
        weakref.finalize(self, llama_cpp.llama_free, context)
        self._context = context
        self.labels = tuple(
            (llama_cpp.llama_model_cls_label(weights, label) or b"").decode()
            for label in range(llama_cpp.llama_model_n_cls_out(weights))
        )
        self._tokenizer = Tokenizer.from_file(str(tokenizer_path(model))).compile()
        self._frame = self._tokenizer.encode(("", ""), padding=None, truncation=None)
        added = self._tokenizer.added_tokens
        self._special = {id_ for id_, token in added.items() if token.special and "unk" not in token.content.lower()}

    def logits(self, pairs: Sequence[tuple[str, str]]) -> NDArray[np.float32]:
        """A row for each pair and a column for each label. Past the window, the longer text loses its end."""
        logits = np.zeros((len(pairs), len(self.labels)), dtype=np.float32)
        for row, (first, second) in zip(logits, pairs, strict=True):
            ids = self.token_ids(first, second)
            tokens = (llama_cpp.llama_token * len(ids))(*ids)
            if llama_cpp.llama_encode(self._context, llama_cpp.llama_batch_get_one(tokens, len(ids))):
                raise ModelUnavailableError(f"llama.cpp failed to run {self.name}")
            row[:] = np.ctypeslib.as_array(llama_cpp.llama_get_embeddings_seq(self._context, 0), row.shape)
        return logits

    def token_ids(self, first: str, second: str) -> list[int]:
        opening, *between, closing = self._frame.ids
        left, right = self._plain_ids(first), self._plain_ids(second)
        room = WINDOW_TOKENS - len(self._frame.ids)
        left = left[: max(room // 2, room - len(right))]
        # The converted file holds a copy of the vocabulary for each segment.
        shift = self._frame.type_ids[-1] * self._tokenizer.get_vocab_size()
        return [opening, *left, *between, *(id_ + shift for id_ in (*right[: room - len(left)], closing))]

    def _plain_ids(self, text: str) -> list[int]:
        """Some vocabularies hold "</s>" as an ordinary piece too, so asking for plain text is not enough."""
        encoding = self._tokenizer.encode(
            text, add_special_tokens=False, encode_special_tokens=True, padding=None, truncation=None
        )
        return [id_ for id_ in encoding.ids if id_ not in self._special]
