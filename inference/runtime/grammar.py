"""Greedy decoding under a JSON schema."""

import codecs
import ctypes
import json
from typing import Any

import llama_cpp
import numpy as np
from llama_cpp.llama_grammar import json_schema_to_gbnf

from clausewise.inference.chat import GenerationError
from clausewise.inference.runtime.context import Context, Logits
from clausewise.inference.runtime.weights import Weights

MAX_JSON_TOKENS = 48
_CANDIDATE = np.dtype([("id", np.int32), ("logit", np.float32), ("p", np.float32)])


def decode_json(
    weights: Weights, context: Context, logits: Logits, schema: dict[str, Any]
) -> tuple[tuple[str, float], ...]:
    """Each token's text and its probability among those allowed, starting from the prompt's last `logits`."""
    rules = json_schema_to_gbnf(json.dumps(schema))
    grammar = llama_cpp.llama_sampler_init_grammar(weights.vocabulary, rules.encode(), b"root")
    if not grammar:
        raise GenerationError("llama.cpp rejected the answer's grammar")
    decoder = codecs.getincrementaldecoder("utf-8")("replace")  # a token may be part of a character
    pieces: list[tuple[str, float]] = []
    try:
        for _ in range(MAX_JSON_TOKENS):
            token, probability = _likeliest_allowed(grammar, logits)
            if weights.ends_text(token):
                break
            pieces.append((decoder.decode(weights.piece(token)), probability))
            if _is_json("".join(piece for piece, _ in pieces)):
                break
            llama_cpp.llama_sampler_accept(grammar, token)
            [logits] = context.extend([token])
    finally:
        llama_cpp.llama_sampler_free(grammar)
    return tuple(pieces)


def _likeliest_allowed(grammar: Any, logits: Logits) -> tuple[int, float]:
    candidates = np.zeros(len(logits), dtype=_CANDIDATE)
    candidates["id"] = np.arange(len(logits))
    candidates["logit"] = logits
    array = llama_cpp.llama_token_data_array(
        data=candidates.ctypes.data_as(llama_cpp.llama_token_data_p), size=len(logits), selected=-1, sorted=False
    )
    llama_cpp.llama_sampler_apply(grammar, ctypes.byref(array))
    allowed = candidates["logit"]
    best = int(allowed.argmax())
    if not np.isfinite(allowed[best]):
        raise GenerationError("no token of this model fits the answer's grammar")
    return int(candidates["id"][best]), float(1 / np.exp(allowed - allowed[best]).sum())


def _is_json(text: str) -> bool:
    try:
        json.loads(text)
    except ValueError:
        return False
    return True
