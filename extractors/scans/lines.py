"""One row of a level page as a `Line`."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from clausewise.document.geometry import Box, Line
from clausewise.extractors.characters import UNREADABLE
from clausewise.extractors.scans.marking import mark_blanks, mark_blots, split_struck
from clausewise.extractors.scans.numbers import check_numbers
from clausewise.extractors.scans.recogniser import Glyph, mean_confidence, spell
from clausewise.extractors.scans.rows import Area
from clausewise.extractors.scans.spelling import HAN, drop_loose_spaces, respace, respell
from clausewise.extractors.scans.strips import Strip, boundaries

SQUEEZE = 0.56  # the narrowest at which the recogniser loses no letters of ordinary type
LEGIBLE = 0.8  # mean confidence
_CLEAR = 0.97
_CELL_GAP_IN_HEIGHTS = 1.3


@dataclass(frozen=True)
class RowReading:
    area: Area
    live: Line | None = None  # in pixels
    struck: tuple[Line, ...] = ()
    legible: bool = True


def read_row(strip: Strip, across: list[Area]) -> RowReading:
    glyphs = strip.read(SQUEEZE if strip.pixels.shape[1] > 5 * strip.height else 0.9)
    if mean_confidence(glyphs) < _CLEAR:
        glyphs = max(glyphs, strip.read(0.85, margin=0.08), key=mean_confidence)
    glyphs, struck = split_struck(respace(respell(glyphs), strip), strip)
    printed = [glyph for glyph in glyphs if glyph.character != " "]
    if not struck and mean_confidence(printed) < LEGIBLE:
        return RowReading(strip.area, legible=False)
    glyphs = mark_blanks(mark_blots(check_numbers(glyphs, strip), strip), strip, across)
    return RowReading(strip.area, _line(glyphs, strip), tuple(filter(None, (_line(run, strip) for run in struck))))


def lost_line(area: Area) -> Line:
    """Stands in the text for a line that could not be read, so that its neighbours do not close over it."""
    return Line(UNREADABLE * 3, Box(0, *area), np.linspace(area.x0, area.x1, 4).tolist(), confidence=(0.0,) * 3)


def _line(glyphs: list[Glyph], strip: Strip) -> Line | None:
    glyphs = drop_loose_spaces(respell(glyphs))
    printed = [glyph for glyph in glyphs if glyph.character != " "]
    if not printed:
        return None
    spaced = {id(after) for before, after in pairwise(glyphs) if before.character == " "}
    height, area = strip.height, strip.area
    first, last = printed[0], printed[-1]
    text, confidence, cell_starts = first.character, [first.confidence], [0]
    edges = [area.x0 if 0 <= first.x - area.x0 < height else first.x - 0.3 * height]
    for glyph, (start, end) in zip(printed[1:], boundaries(printed, strip), strict=True):
        own_cell = end - start > _CELL_GAP_IN_HEIGHTS * height
        if own_cell or id(glyph) in spaced:
            text += " "
            edges.append(start)
            confidence.append(1.0)
        if own_cell:
            cell_starts.append(len(text))
        text += glyph.character
        edges.append(end)
        confidence.append(glyph.confidence)
    edges.append(area.x1 if 0 <= area.x1 - last.x < height else last.x + 0.3 * height)
    edges = np.maximum.accumulate(edges).tolist()
    baseline, size = _baseline_and_size(strip, spell(printed))
    box = Box(0, edges[0], baseline - 0.9 * size, edges[-1], baseline + 0.22 * size)
    return Line(text, box, edges, cell_starts=tuple(cell_starts), size=size, confidence=confidence)


def _baseline_and_size(strip: Strip, text: str) -> tuple[float, float]:
    """From the type, not from the ink, whose height depends on which letters the line happens to hold."""
    height = strip.height - 2
    top = (strip.area.y0 + strip.area.y1 - height) / 2
    if HAN.search(text):
        return top + 0.88 * height, height / 0.95
    cover = (strip.pixels[1:-1] < 128).sum(axis=1)
    descends = any(letter in "gjpqyQ()[],;/$§_" for letter in text)
    rises = any(letter not in "acegmnopqrsuvwxyz.,;:-_" for letter in text)
    dense = np.flatnonzero(cover[: round(0.9 * height)] > 0.4 * cover.max())
    rise = max(int(dense[-1]) + 1, 0.7 * height) if descends and len(dense) else height
    return top + rise, rise / (0.72 if rises else 0.5)
