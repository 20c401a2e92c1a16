"""A GGUF file, loaded: its tensors, vocabulary and metadata."""

import ctypes
import hashlib
import logging
import os
import weakref
from pathlib import Path

import llama_cpp

from clausewise.errors import ModelUnavailableError
from clausewise.inference.options import LoadOptions


class Weights:
    def __init__(self, path: Path, options: LoadOptions) -> None:
        logging.getLogger("llama-cpp-python").setLevel(logging.CRITICAL + 1)
        llama_cpp.llama_backend_init()
        self.path = path
        self.repacked = True if options.repack is None else options.repack
        parameters = llama_cpp.llama_model_default_params()
        parameters.n_gpu_layers = options.gpu_layers
        parameters.use_extra_bufts = self.repacked
        # A mapped file would stay resident beside its repacked copy.
        parameters.load_mode = llama_cpp.LLAMA_LOAD_MODE_NONE if self.repacked else llama_cpp.LLAMA_LOAD_MODE_MMAP
        model = llama_cpp.llama_model_load_from_file(os.fsencode(path), parameters)
        if not model:
            raise ModelUnavailableError(f"llama.cpp cannot load {path}: it is damaged, unsupported or too large")
        weakref.finalize(self, llama_cpp.llama_model_free, model)
        vocabulary = llama_cpp.llama_model_get_vocab(model)
        assert vocabulary is not None
        self.model, self.vocabulary = model, vocabulary
        self.vocabulary_size = llama_cpp.llama_vocab_n_tokens(vocabulary)

    def tokenize(self, text: str, *, special: bool = False) -> list[int]:
        data = text.encode(errors="replace")
        needed = -llama_cpp.llama_tokenize(self.vocabulary, data, len(data), None, 0, False, special) if data else 0
        tokens = (llama_cpp.llama_token * needed)()
        llama_cpp.llama_tokenize(self.vocabulary, data, len(data), tokens, needed, False, special)
        return list(tokens)

    def piece(self, token: int, *, special: bool = False) -> bytes:
        """Possibly part of a character."""
        size = -llama_cpp.llama_token_to_piece(self.vocabulary, token, None, 0, 0, special)
        buffer = ctypes.create_string_buffer(size)
        llama_cpp.llama_token_to_piece(self.vocabulary, token, buffer, size, 0, special)
        return buffer.raw

    def ends_text(self, token: int) -> bool:
        return bool(llama_cpp.llama_vocab_is_eog(self.vocabulary, token))


def fingerprint(path: Path) -> str:
    """A hash of samples from the whole file, since hashing gigabytes would delay every review."""
    size = path.stat().st_size
    digest = hashlib.sha256(str(size).encode())
    with path.open("rb") as file:
        for offset in range(0, size, max(size // 256, 1)):
            file.seek(offset)
            digest.update(file.read(4096))
    return digest.hexdigest()[:16]
