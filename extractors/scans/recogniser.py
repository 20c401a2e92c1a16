"""Run the PP-OCR recogniser, which ships inside rapidocr, on one strip of text."""

import os
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[Any]

_HEIGHT = 48
_FRAME = 8  # the model gives one prediction for this many columns


@dataclass(frozen=True)
class Glyph:
    character: str
    x: float  # near its middle
    confidence: float


def recognise(strip: Pixels, squeeze: float = 1.0) -> list[Glyph]:
    """Read dark text on white. Time is proportional to width, so a strip squeezed to half costs half."""
    session, alphabet = _model()
    frames = max(round(strip.shape[1] * _HEIGHT / strip.shape[0] * squeeze / _FRAME), 2)
    shrinking = frames * _FRAME < 0.7 * strip.shape[1]
    scaled = cv2.resize(
        strip, (frames * _FRAME, _HEIGHT), interpolation=cv2.INTER_AREA if shrinking else cv2.INTER_CUBIC
    )
    channel = scaled.astype(np.float32) / 127.5 - 1
    scores = session.run(None, {"x": np.stack([channel] * 3)[None]})[0][0]
    best = scores.argmax(axis=1)
    starts = np.flatnonzero(np.diff(best, prepend=-1))
    step = strip.shape[1] / len(best)
    return [
        Glyph(alphabet[best[start]], float(start + end) / 2 * step, float(scores[start:end, best[start]].max()))
        for start, end in zip(starts, (*starts[1:], len(best)), strict=True)
        if best[start]
    ]


def spell(glyphs: list[Glyph]) -> str:
    return "".join(glyph.character for glyph in glyphs)


def mean_confidence(glyphs: list[Glyph]) -> float:
    return sum(glyph.confidence for glyph in glyphs) / len(glyphs) if glyphs else 0.0


def model_path(name: str) -> Path:
    """Found without importing rapidocr, which is slow to import and downloads what it misses."""
    package = find_spec("rapidocr")
    if not package or not package.origin:
        raise ModuleNotFoundError("rapidocr")
    return Path(package.origin).parent / "models" / name


def threads() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, 8)


@cache
def _model() -> tuple[Any, list[str]]:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # lines are read side by side instead, which scales better
    options.log_severity_level = 3
    session = onnxruntime.InferenceSession(model_path("PP-OCRv6_rec_small.onnx"), options, ["CPUExecutionProvider"])
    characters = session.get_modelmeta().custom_metadata_map["character"].splitlines()
    return session, ["", *characters, " "]
