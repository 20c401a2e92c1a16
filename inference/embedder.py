"""Sentence embeddings for English and Chinese, run by llama.cpp."""

import logging
import os
import weakref
from collections.abc import Sequence

import llama_cpp
import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from clausewise.errors import ModelUnavailableError
from clausewise.inference.catalogue import EMBEDDING_MODEL
from clausewise.inference.download import Announce, pull, tokenizer_path
from clausewise.inference.machine import available_cores

_WINDOW_TOKENS = 256


class Embedder:
    name = EMBEDDING_MODEL.name

    def __init__(self, announce: Announce) -> None:
        path = pull(EMBEDDING_MODEL, announce)
        logging.getLogger("llama-cpp-python").setLevel(logging.CRITICAL + 1)
        llama_cpp.llama_backend_init()
        model = llama_cpp.llama_model_load_from_file(os.fsencode(path), llama_cpp.llama_model_default_params())
        if not model or not tokenizer_path(EMBEDDING_MODEL).is_file():
            raise ModelUnavailableError(f"{path} is damaged or lacks its tokenizer; delete it to fetch it again")
        parameters = llama_cpp.llama_context_default_params()
        parameters.embeddings = True
        parameters.n_ctx = parameters.n_batch = parameters.n_ubatch = _WINDOW_TOKENS
        parameters.n_threads = parameters.n_threads_batch = available_cores()
        context = llama_cpp.llama_init_from_model(model, parameters)
        if not context:
            raise ModelUnavailableError(f"there is not enough memory to run {self.name}")
        weakref.finalize(self, llama_cpp.llama_model_free, model)
        weakref.finalize(self, llama_cpp.llama_free, context)
        self._context = context
        self.dimensions = llama_cpp.llama_model_n_embd(model)
        self._tokenizer = Tokenizer.from_file(str(tokenizer_path(EMBEDDING_MODEL))).compile()

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """One unit vector a text. A text longer than the window is averaged over windows, never cut."""
        vectors = np.zeros((len(texts), self.dimensions), dtype=np.float32)
        for vector, text in zip(vectors, texts, strict=True):
            encoding = self._tokenizer.encode(text, padding=None, truncation=None, encode_special_tokens=True)
            opening, *body, closing = encoding.ids
            for start in range(0, max(len(body), 1), _WINDOW_TOKENS - 2):
                window = [opening, *body[start : start + _WINDOW_TOKENS - 2], closing]
                vector += len(window) * self._mean_pooled(window)
            vector /= np.linalg.norm(vector)
        return vectors

    def _mean_pooled(self, ids: list[int]) -> NDArray[np.float32]:
        tokens = (llama_cpp.llama_token * len(ids))(*ids)
        if llama_cpp.llama_encode(self._context, llama_cpp.llama_batch_get_one(tokens, len(ids))):
            raise ModelUnavailableError(f"llama.cpp failed to run {self.name}")
        return np.ctypeslib.as_array(llama_cpp.llama_get_embeddings_seq(self._context, 0), (self.dimensions,))
