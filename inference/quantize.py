"""Quantize a GGUF file with llama.cpp, sparing the weights that matter most on a given text."""

import ctypes
import os
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

import llama_cpp
import numpy as np
from numpy.typing import NDArray

from clausewise.errors import ModelUnavailableError
from clausewise.inference.ggml import start_quietly
from clausewise.inference.machine import available_cores
from clausewise.inference.tracing import Product, text_reader

# For each weight matrix, the mean square of each of its inputs.
Importance = Mapping[str, NDArray[np.float32]]

# A mixture is a form, and the tensors that get a finer one.
_MIXTURES = {"MIXED": ("Q4_K_S", {rb"\.attn_": llama_cpp.GGML_TYPE_Q6_K})}


def measure_importance(source: Path, windows: Sequence[Sequence[int]], threads: int) -> Importance:
    sums: dict[str, NDArray[np.float64]] = {}
    tokens: Counter[str] = Counter()

    def add(product: Product) -> None:
        sums[product.weight] = sums.get(product.weight, 0) + np.square(product.inputs, dtype=np.float64).sum(axis=0)
        tokens[product.weight] += len(product.inputs)

    with text_reader(source, threads, add) as reader:
        for window in windows:
            reader.read(window)
    return {name: (total / tokens[name]).astype(np.float32) for name, total in sums.items()}


def quantize(source: Path, target: Path, quantization: str, importance: Importance | None = None) -> None:
    start_quietly()
    form, finer = _MIXTURES.get(quantization, (quantization, {}))
    parameters = llama_cpp.llama_model_quantize_default_params()
    parameters.ftype = getattr(llama_cpp, f"LLAMA_FTYPE_MOSTLY_{form}")
    parameters.nthread = available_cores()
    overrides = [llama_cpp.llama_model_tensor_override(*override) for override in finer.items()]
    entries = [
        llama_cpp.llama_model_imatrix_data(name.encode(), np.ctypeslib.as_ctypes(values), len(values))
        for name, values in (importance or {}).items()
    ]
    # Each array has room for one more entry, which is left empty to end it.
    if overrides:
        parameters.tt_overrides = (llama_cpp.llama_model_tensor_override * (len(overrides) + 1))(*overrides)
    if entries:
        parameters.imatrix = (llama_cpp.llama_model_imatrix_data * (len(entries) + 1))(*entries)
    if llama_cpp.llama_model_quantize(os.fsencode(source), os.fsencode(target), ctypes.byref(parameters)):
        raise ModelUnavailableError(f"llama.cpp could not write {target}; check that the disk has room")
