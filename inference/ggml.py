"""The parts of ggml, llama.cpp's tensor library, that its Python binding leaves out."""

import ctypes
import logging
import time
from collections.abc import Callable
from ctypes import c_bool, c_char_p, c_int, c_int64, c_size_t, c_void_p
from functools import cache
from pathlib import Path
from typing import Any

import llama_cpp
import numpy as np
from llama_cpp._ctypes_extensions import load_shared_library

from clausewise.errors import ModelUnavailableError

_GPU_KINDS = (1, 2)  # with memory of its own, and integrated
_WIDTH, _ROWS, _TOKENS = 2048, 512, 64
_TRIES = 12


class Tensor(ctypes.Structure):
    """The opening fields of `ggml_tensor`."""

    _fields_ = (
        ("type", c_int),
        ("buffer", c_void_p),
        ("shape", c_int64 * 4),
        ("strides", c_size_t * 4),
        ("operation", c_int),
        ("parameters", ctypes.c_int32 * 16),
        ("flags", ctypes.c_int32),
        ("sources", c_void_p * 2),
    )


class _Arena(ctypes.Structure):
    _fields_ = (("size", c_size_t), ("memory", c_void_p), ("no_alloc", c_bool))


@cache
def function(name: str, result: Any, *arguments: Any) -> Callable[..., Any]:
    for part in ("ggml-base", "ggml", "ggml-cpu"):
        if found := getattr(_library(part), name, None):
            found.restype, found.argtypes = result, arguments
            return found  # type: ignore[no-any-return]
    raise ModelUnavailableError(f"this build of llama.cpp has no {name}; install llama-cpp-python again")


def start_quietly() -> None:
    logging.getLogger("llama-cpp-python").setLevel(logging.CRITICAL + 1)
    llama_cpp.llama_backend_init()


def gpus() -> list[tuple[str, int]]:
    """The name and free megabytes of each graphics processor that this build can use."""
    start_quietly()
    found = []
    for number in range(function("ggml_backend_dev_count", c_size_t)()):
        device = function("ggml_backend_dev_get", c_void_p, c_size_t)(number)
        if function("ggml_backend_dev_type", c_int, c_void_p)(device) in _GPU_KINDS:
            free, total = c_size_t(), c_size_t()
            measure = function("ggml_backend_dev_memory", None, c_void_p, c_void_p, c_void_p)
            measure(device, ctypes.byref(free), ctypes.byref(total))
            name = function("ggml_backend_dev_description", c_char_p, c_void_p)(device)
            found.append((name.decode(errors="replace"), free.value // 10**6))
    return found


def measure_gigaflops() -> float:
    """One core's speed on a product of 8-bit matrices. In processor time, which waiting does not lengthen."""
    start_quietly()
    arena = function("ggml_init", c_void_p, _Arena)(_Arena(16 * 2**20, None, False))

    def zeros(kind: int, rows: int) -> Any:
        matrix = function("ggml_new_tensor_2d", c_void_p, c_void_p, c_int, c_int64, c_int64)(arena, kind, _WIDTH, rows)
        return function("ggml_set_zero", c_void_p, c_void_p)(matrix)

    try:
        multiply = function("ggml_mul_mat", c_void_p, c_void_p, c_void_p, c_void_p)
        product = multiply(arena, zeros(llama_cpp.GGML_TYPE_Q8_0, _ROWS), zeros(llama_cpp.GGML_TYPE_F32, _TOKENS))
        graph = function("ggml_new_graph", c_void_p, c_void_p)(arena)
        function("ggml_build_forward_expand", None, c_void_p, c_void_p)(graph, product)
        moments = [time.thread_time()]
        for _ in range(_TRIES):
            function("ggml_graph_compute_with_ctx", c_int, c_void_p, c_void_p, c_int)(arena, graph, 1)
            moments.append(time.thread_time())
    finally:
        function("ggml_free", None, c_void_p)(arena)
    # Windows counts processor time in steps longer than one product.
    seconds = float(np.median(np.diff(moments))) or max(moments[-1] - moments[0], 0.001) / _TRIES
    return 2 * _WIDTH * _ROWS * _TOKENS / seconds / 1e9


@cache
def _library(name: str) -> object:
    try:
        return load_shared_library(name, Path(llama_cpp.llama_cpp._base_path))
    except FileNotFoundError:  # a build may have one processor library for each instruction set instead
        return None
