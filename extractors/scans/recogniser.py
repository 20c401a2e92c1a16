"""Run the PP-OCR recogniser, which ships inside rapidocr, on one strip of text."""

import os
from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from clausewise.extractors.scans.low_model import lowered
from clausewise.settings import load_settings

Pixels = NDArray[Any]

_PROVIDERS = ["CPUExecutionProvider"]
_LOADING = Lock()
_FRAME = 8  # the model gives one prediction for this many columns


class Glyph(NamedTuple):
    character: str
    x: float  # near its middle
    confidence: float

    def spelt(self, character: str) -> "Glyph":
        return self if character == self.character else Glyph(character, self.x, self.confidence)


def recognise(strip: Pixels, density: float, *, closely: bool = False) -> list[Glyph]:
    """Read dark text on white, with `density` predictions along each length of the strip that equals its height.

    Time is proportional to the density. The model was trained at 6, and running text needs under 4.
    """
    with _LOADING:
        session, alphabet, height = _model(closely)
    width = max(round(strip.shape[1] / strip.shape[0] * density), 2) * _FRAME
    method = cv2.INTER_AREA if width < 0.7 * strip.shape[1] else cv2.INTER_CUBIC
    channel = cv2.resize(strip, (width, height), interpolation=method).astype(np.float32) / 127.5 - 1
    scores = session.run(None, {"x": np.stack([channel] * 3)[None]})[0][0]
    step = strip.shape[1] / len(scores)
    return [Glyph(alphabet[letter], frame * step, confidence) for letter, frame, confidence in _decode(scores)]


def _decode(scores: Pixels) -> Iterator[tuple[int, float, float]]:
    """Each letter, its place and its confidence. Class 0 is "nothing here", and the last is the space.

    A letter that was nearly read in the pause before another, such as a faint decimal point, counts against that one.
    """
    best = scores.argmax(axis=1)
    starts = np.flatnonzero(np.diff(best, prepend=-1)).tolist()
    space = scores.shape[1] - 1
    previous, pause_start = 0, 0
    for start, end in pairwise([*starts, len(best)]):
        if letter := int(best[start]):
            pause = scores[pause_start:start, list({0, space, previous, letter})].sum(axis=1)
            yield letter, (start + end) / 2, float(pause.min(initial=scores[start:end, letter].max()))
            previous, pause_start = letter, end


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
    return load_settings().ocr_threads or min(cores, 8)


@cache
def _model(closely: bool) -> tuple[Any, list[str], int]:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # rows are read side by side instead, which scales better
    options.log_severity_level = 3
    model = model_path("PP-OCRv6_rec_small.onnx").read_bytes()
    session = onnxruntime.InferenceSession(model if closely else lowered(model) or model, options, _PROVIDERS)
    characters = session.get_modelmeta().custom_metadata_map["character"].split("\n")
    return session, ["", *filter(None, characters), " "], session.get_inputs()[0].shape[2]
