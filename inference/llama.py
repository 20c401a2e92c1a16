"""A GGUF chat model run by llama.cpp: greedy decoding under a JSON schema, with prompt prefixes cached."""

import codecs
import ctypes
import hashlib
import json
import logging
import re
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import llama_cpp
import numpy as np
from llama_cpp.llama_chat_format import Jinja2ChatFormatter
from llama_cpp.llama_grammar import json_schema_to_gbnf
from numpy.typing import NDArray

from clausewise.errors import ModelUnavailableError
from clausewise.inference.chat import Completion, GenerationError, Message
from clausewise.inference.machine import available_cores
from clausewise.inference.options import LoadOptions

_MAX_ANSWER_TOKENS = 48
_CACHED_PREFIXES = 4
_SLOT = re.compile("\ue000(\\d+)\ue001")
_CANDIDATE = np.dtype([("id", np.int32), ("logit", np.float32), ("p", np.float32)])


class LlamaModel:
    def __init__(self, path: Path, name: str, options: LoadOptions | None = None) -> None:
        self.options = options = options or LoadOptions()
        self.name = name
        self.fingerprint = _fingerprint(path)
        try:
            self._llama = llama_cpp.Llama(
                str(path),
                n_ctx=options.context_tokens,
                n_threads=options.threads or available_cores(),
                n_threads_batch=options.threads or available_cores(),
                n_gpu_layers=options.gpu_layers,
                flash_attn=options.flash_attention,
                # Weights are repacked for the vector unit; a mapped file would keep both copies resident.
                use_mmap=False,
                verbose=False,
            )
        except Exception as error:  # the binding raises ValueError, or whatever a broken template does
            raise ModelUnavailableError(f"llama.cpp cannot load {path}: {error}") from None
        logging.getLogger("llama-cpp-python").setLevel(logging.CRITICAL + 1)
        template = self._llama.metadata.get("tokenizer.chat_template")
        if not template:
            raise ModelUnavailableError(f"{path} has no chat template; use an instruction-tuned model")
        self._template = Jinja2ChatFormatter(
            template,
            eos_token=self._token_text(self._llama.token_eos()),
            bos_token=self._token_text(self._llama.token_bos()),
        )
        self._prefix_states: dict[tuple[int, ...], ctypes.Array[ctypes.c_uint8]] = {}
        self._loaded_prefix: tuple[int, ...] = ()

    def count_tokens(self, text: str) -> int:
        return len(self._tokenize(text, special=False))

    def complete(self, prefix: Sequence[Message], question: str, schema: dict[str, Any]) -> Completion:
        shared, own = self._fitting_prompt(prefix, question, _MAX_ANSWER_TOKENS)
        started = time.perf_counter()
        try:
            reused = self._enter_prefix(shared)
            self._llama.eval(own)
            prompt_read = time.perf_counter()
            pieces = self._decode(schema)
        except RuntimeError as error:
            self._loaded_prefix = ()
            raise GenerationError(str(error)) from None
        return Completion(
            pieces=pieces,
            prompt_tokens=len(shared) + len(own) - reused,
            reused_tokens=reused,
            prompt_seconds=prompt_read - started,
            decode_seconds=time.perf_counter() - prompt_read,
        )

    def write(self, prefix: Sequence[Message], request: str, max_tokens: int) -> Iterator[str]:
        shared, own = self._fitting_prompt(prefix, request, max_tokens)
        vocabulary = llama_cpp.llama_model_get_vocab(self._llama.model)
        assert vocabulary is not None
        decoder = codecs.getincrementaldecoder("utf-8")("replace")
        try:
            self._enter_prefix(shared)
            for _ in range(max_tokens):
                self._llama.eval(own)
                own = [int(self._last_logits().argmax())]
                if llama_cpp.llama_vocab_is_eog(vocabulary, own[0]):
                    return
                yield decoder.decode(self._llama.detokenize(own))
        except RuntimeError as error:
            self._loaded_prefix = ()
            raise GenerationError(str(error)) from None
        raise GenerationError(f"the text had not ended after {max_tokens} tokens")

    def prompt_tokens(self, prefix: Sequence[Message], question: str) -> tuple[tuple[int, ...], list[int]]:
        """The tokens before the question, and from it on.

        The template is filled with placeholders and the messages are tokenized apart from it, so that
        `<|im_end|>` inside a contract stays text.
        """
        messages = [*prefix, Message("user", question)]
        slots: Any = [{"role": m.role, "content": f"\ue000{i}\ue001"} for i, m in enumerate(messages)]
        try:
            parts = _SLOT.split(self._template(messages=slots).prompt)
        except Exception as error:  # a template is the model's own code
            raise GenerationError(f"the model's chat template failed: {error}") from None
        tokens: list[int] = []
        boundary = 0
        for position, part in enumerate(parts):
            if position % 2 == 0:
                tokens += self._tokenize(part, special=True)
                continue
            if int(part) == len(prefix):
                boundary = len(tokens)
            tokens += self._tokenize(messages[int(part)].content, special=False)
        return tuple(tokens[:boundary]), tokens[boundary:]

    def _fitting_prompt(self, prefix: Sequence[Message], question: str, room: int) -> tuple[tuple[int, ...], list[int]]:
        shared, own = self.prompt_tokens(prefix, question)
        if len(shared) + len(own) + room > self.options.context_tokens:
            raise GenerationError(f"the prompt is longer than the context of {self.options.context_tokens} tokens")
        return shared, own

    def _last_logits(self) -> NDArray[np.float32]:
        return np.ctypeslib.as_array(llama_cpp.llama_get_logits_ith(self._llama.ctx, -1), (self._llama.n_vocab(),))

    def _enter_prefix(self, tokens: tuple[int, ...]) -> int:
        """Leave exactly `tokens` in the KV cache, and return how many did not have to be read."""
        context = self._llama.ctx
        if tokens != self._loaded_prefix:
            self._loaded_prefix = tokens
            self._llama.reset()
            llama_cpp.llama_memory_clear(llama_cpp.llama_get_memory(context), False)
            state = self._prefix_states.get(tokens)
            if state is None or not llama_cpp.llama_state_seq_set_data(context, state, len(state), 0):
                self._llama.eval(tokens)
                self._save_prefix(tokens)
                return 0
        self._llama.n_tokens = len(tokens)  # the next eval drops whatever follows
        return len(tokens)

    def _save_prefix(self, tokens: tuple[int, ...]) -> None:
        if len(self._prefix_states) >= _CACHED_PREFIXES:
            del self._prefix_states[next(iter(self._prefix_states))]
        state = (ctypes.c_uint8 * llama_cpp.llama_state_seq_get_size(self._llama.ctx, 0))()
        llama_cpp.llama_state_seq_get_data(self._llama.ctx, state, len(state), 0)
        self._prefix_states[tokens] = state

    def _decode(self, schema: dict[str, Any]) -> tuple[tuple[str, float], ...]:
        vocabulary = llama_cpp.llama_model_get_vocab(self._llama.model)
        assert vocabulary is not None
        rules = json_schema_to_gbnf(json.dumps(schema))
        grammar = llama_cpp.llama_sampler_init_grammar(vocabulary, rules.encode(), b"root")
        if not grammar:
            raise RuntimeError("llama.cpp rejected the answer's grammar")
        decoder = codecs.getincrementaldecoder("utf-8")("replace")  # a token may be part of a character
        pieces: list[tuple[str, float]] = []
        try:
            for _ in range(_MAX_ANSWER_TOKENS):
                token, probability = self._likeliest_allowed(grammar)
                if llama_cpp.llama_vocab_is_eog(vocabulary, token):
                    break
                pieces.append((decoder.decode(self._llama.detokenize([token])), probability))
                if _is_json("".join(piece for piece, _ in pieces)):
                    break
                llama_cpp.llama_sampler_accept(grammar, token)
                self._llama.eval([token])
        finally:
            llama_cpp.llama_sampler_free(grammar)
        return tuple(pieces)

    def _likeliest_allowed(self, grammar: Any) -> tuple[int, float]:
        size = self._llama.n_vocab()
        candidates = np.zeros(size, dtype=_CANDIDATE)
        candidates["id"] = np.arange(size)
        candidates["logit"] = self._last_logits()
        array = llama_cpp.llama_token_data_array(
            data=candidates.ctypes.data_as(llama_cpp.llama_token_data_p), size=size, selected=-1, sorted=False
        )
        llama_cpp.llama_sampler_apply(grammar, ctypes.byref(array))
        logits = candidates["logit"]
        best = int(logits.argmax())
        if not np.isfinite(logits[best]):
            raise RuntimeError("no token of this model fits the answer's grammar")
        return int(candidates["id"][best]), float(1 / np.exp(logits - logits[best]).sum())

    def _tokenize(self, text: str, *, special: bool) -> list[int]:
        return self._llama.tokenize(text.encode(errors="replace"), add_bos=False, special=special)

    def _token_text(self, token: int) -> str:
        return self._llama.detokenize([token], special=True).decode(errors="replace") if token >= 0 else ""


def _is_json(text: str) -> bool:
    try:
        json.loads(text)
    except ValueError:
        return False
    return True


def _fingerprint(path: Path) -> str:
    """A hash of samples from the whole file, since hashing gigabytes would delay every review."""
    size = path.stat().st_size
    digest = hashlib.sha256(str(size).encode())
    with path.open("rb") as file:
        for offset in range(0, size, max(size // 256, 1)):
            file.seek(offset)
            digest.update(file.read(4096))
    return digest.hexdigest()[:16]
