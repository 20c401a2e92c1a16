"""A llama.cpp context: one line of tokens in its KV cache, which can be extended, rewound and branched from."""

import ctypes
import weakref
from collections.abc import Sequence
from typing import NamedTuple

import llama_cpp
import numpy as np
from numpy.typing import NDArray

from clausewise.errors import ModelUnavailableError
from clausewise.inference.chat import GenerationError
from clausewise.inference.machine import available_cores
from clausewise.inference.options import LoadOptions
from clausewise.inference.runtime.weights import Weights

Logits = NDArray[np.float32]
Tokens = tuple[int, ...]

MAX_BRANCHES = 32


class _Entry(NamedTuple):
    token: int
    position: int
    sequences: list[int]


class Context:
    def __init__(self, weights: Weights, options: LoadOptions) -> None:
        parameters = llama_cpp.llama_context_default_params()
        parameters.n_ctx = parameters.n_batch = options.context_tokens
        parameters.n_threads = parameters.n_threads_batch = options.threads or available_cores()
        parameters.n_seq_max = MAX_BRANCHES
        parameters.kv_unified = True  # so that branches share the cells of their common opening
        parameters.flash_attn_type = (
            llama_cpp.LLAMA_FLASH_ATTN_TYPE_AUTO
            if options.flash_attention
            else llama_cpp.LLAMA_FLASH_ATTN_TYPE_DISABLED
        )
        context = llama_cpp.llama_init_from_model(weights.model, parameters)
        if not context:
            raise ModelUnavailableError(f"there is not enough memory to run {weights.path}")
        self._batch = llama_cpp.llama_batch_init(options.context_tokens, 0, MAX_BRANCHES)
        weakref.finalize(self, _free, context, self._batch, weights)
        memory = llama_cpp.llama_get_memory(context)
        if not memory:
            raise ModelUnavailableError(f"{weights.path} does not write text; use an instruction-tuned model")
        self._context, self._memory = context, memory
        self._vocabulary_size = weights.vocabulary_size
        self._capacity = options.context_tokens
        self.length = 0

    def extend(self, tokens: Sequence[int], outputs: int = 1) -> list[Logits]:
        """Read `tokens`, and return the logits after each of the last `outputs` of them."""
        entries = [_Entry(token, position, [0]) for position, token in enumerate(tokens, self.length)]
        logits = self._decode(entries, range(len(tokens) - outputs, len(tokens)))
        self.length += len(tokens)
        return logits

    def branch(self, branches: Sequence[Tokens]) -> list[Logits]:
        """The logits after each branch, in one pass that reads a common opening once. The line is left as it was."""
        entries: list[_Entry] = []
        children: dict[tuple[int, int], int] = {}  # by the parent's index and the token
        ends = []
        for sequence, tokens in enumerate(branches):
            index = -1
            for position, token in enumerate(tokens, self.length):
                index = children.setdefault((index, token), len(entries))
                if index == len(entries):
                    entries.append(_Entry(token, position, []))
                entries[index].sequences.append(sequence)
            ends.append(index)
        for sequence in range(1, len(branches)):
            llama_cpp.llama_memory_seq_cp(self._memory, 0, sequence, -1, -1)
        try:
            return self._decode(entries, ends)
        finally:
            for sequence in range(1, len(branches)):
                llama_cpp.llama_memory_seq_rm(self._memory, sequence, -1, -1)
            self.rewind(self.length)

    def rewind(self, length: int) -> None:
        if not length:
            llama_cpp.llama_memory_clear(self._memory, False)
        elif not llama_cpp.llama_memory_seq_rm(self._memory, 0, length, -1):
            raise GenerationError("this model cannot return to an earlier token")
        self.length = length

    def save(self) -> bytearray:
        state = bytearray(llama_cpp.llama_state_seq_get_size(self._context, 0))
        llama_cpp.llama_state_seq_get_data(self._context, _array(state), len(state), 0)
        return state

    def restore(self, state: bytearray, length: int) -> bool:
        """Replace the line by a saved one of `length` tokens, or by nothing if llama.cpp refuses it."""
        self.rewind(0)
        read = llama_cpp.llama_state_seq_set_data(self._context, _array(state), len(state), 0)
        restored = bool(read) and llama_cpp.llama_memory_seq_pos_max(self._memory, 0) == length - 1
        self.rewind(length if restored else 0)
        return restored

    def _decode(self, entries: Sequence[_Entry], outputs: Sequence[int]) -> list[Logits]:
        if self.length + len(entries) > self._capacity:
            raise GenerationError(f"the prompt is longer than the context of {self._capacity} tokens")
        batch = self._batch
        batch.n_tokens = len(entries)
        for index, (token, position, sequences) in enumerate(entries):
            batch.token[index], batch.pos[index], batch.n_seq_id[index] = token, position, len(sequences)
            batch.logits[index] = index in outputs
            for slot, sequence in enumerate(sequences):
                batch.seq_id[index][slot] = sequence
        if status := llama_cpp.llama_decode(self._context, batch):
            raise GenerationError(f"llama.cpp failed to read the prompt (status {status})")
        rows = (llama_cpp.llama_get_logits_ith(self._context, index) for index in outputs)
        return [np.ctypeslib.as_array(row, (self._vocabulary_size,)).copy() for row in rows]


def _array(state: bytearray) -> ctypes.Array[ctypes.c_uint8]:
    return (ctypes.c_uint8 * len(state)).from_buffer(state)


def _free(context: llama_cpp.llama_context_p, batch: llama_cpp.llama_batch, _outlived: Weights) -> None:
    llama_cpp.llama_batch_free(batch)
    llama_cpp.llama_free(context)
