"""Quantize a GGUF file with llama.cpp."""

import ctypes
import logging
import os
from pathlib import Path

import llama_cpp

from clausewise.errors import ModelUnavailableError
from clausewise.inference.machine import available_cores


def quantize(source: Path, target: Path, quantization: str) -> None:
    logging.getLogger("llama-cpp-python").setLevel(logging.CRITICAL + 1)
    parameters = llama_cpp.llama_model_quantize_default_params()
    parameters.ftype = getattr(llama_cpp, f"LLAMA_FTYPE_MOSTLY_{quantization}")
    parameters.nthread = available_cores()
    if llama_cpp.llama_model_quantize(os.fsencode(source), os.fsencode(target), ctypes.byref(parameters)):
        raise ModelUnavailableError(f"llama.cpp could not write {target}; check that the disk has room")
