"""One row of a level page as a `Line`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from clausewise.document.geometry import Box, Line
from clausewise.extractors.characters import UNREADABLE
from clausewise.extractors.scans.areas import Area
from clausewise.extractors.scans.marking import mark_blanks, mark_blots, mark_sealed, split_struck
from clausewise.extractors.scans.numbers import check_numbers
from clausewise.extractors.scans.recogniser import Glyph, mean_confidence, spell
from clausewise.extractors.scans.rereading import check_label, check_words
from clausewise.extractors.scans.spelling import HAN, drop_loose_spaces, respace, respell
from clausewise.extractors.scans.strips import Strip, boundaries

_PREDICTIONS_A_STEM = 1.22  # the fewest at which no letters are lost
_DENSITIES = (3.1, 4.4)
_CHINESE_DENSITY = 2.5
_SHORT = 2.5  # in heights
LEGIBLE = 0.8  # mean confidence
_HOPELESS, _CLEAR = 0.5, 0.97  # between these a second reading is worth its time
_CELL_GAP_IN_HEIGHTS = 1.3


@dataclass(frozen=True)
class RowReading:
    area: Area
    length: float  # of its print, in heights
    live: Line | None = None  # in pixels
    struck: tuple[Line, ...] = ()
    legible: bool = True


def read_row(
    strip: Strip, underlines: Sequence[Area] = (), seals: Sequence[Area] = (), *, chinese: bool = False
) -> RowReading:
    seals = [seal for seal in seals if seal.shared_height(strip.area) > 0 > seal.gap_to(strip.area)]
    glyphs = _first_reading(strip, chinese)
    if strip.length < _SHORT or _HOPELESS < mean_confidence(_in_the_clear(glyphs, seals)) < _CLEAR:
        glyphs = max(glyphs, strip.read(5, margin=0.08), key=mean_confidence)
    glyphs, struck, live = split_struck(respace(respell(glyphs), strip), strip)
    removed = tuple(line for run in struck if (line := _line(run, strip)))
    if struck and not spell(glyphs).strip(" .,;"):
        return RowReading(strip.area, strip.length, struck=removed)
    if mean_confidence(_in_the_clear(glyphs, seals)) < LEGIBLE:
        return RowReading(strip.area, strip.length, legible=False)
    glyphs = check_numbers(check_label(check_words(glyphs, live), live), live)
    glyphs = mark_sealed(glyphs, seals) if seals else mark_blots(glyphs, live)
    empty = [stroke for stroke in underlines if not any(stroke.x0 < g.x < stroke.x1 for run in struck for g in run)]
    return RowReading(strip.area, strip.length, _line(mark_blanks(glyphs, strip, empty), strip), removed)


def _first_reading(strip: Strip, chinese: bool) -> list[Glyph]:
    """Chinese characters are twice as wide as letters, so a row of them needs fewer predictions."""
    if chinese and strip.length > _SHORT:
        glyphs = strip.read(_CHINESE_DENSITY)
        if HAN.search(spell(glyphs)) and not re.search("[A-Za-z]{3}", spell(glyphs)):
            return glyphs
    return strip.read(_density(strip))


def _density(strip: Strip) -> float:
    """Narrow type needs more predictions than wide type, and its stems stand closer."""
    stems = np.sort(strip.stems)[-max(strip.height // 3, 1) :].mean()
    return float(np.clip(_PREDICTIONS_A_STEM * stems / strip.length, *_DENSITIES)) if strip.length > _SHORT else 4.5


def _in_the_clear(glyphs: list[Glyph], seals: Sequence[Area]) -> list[Glyph]:
    printed = [glyph for glyph in glyphs if glyph.character not in " _"]
    return [glyph for glyph in printed if not any(seal.x0 < glyph.x < seal.x1 for seal in seals)] or printed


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
        if glyph.character == text[-1] == "_":
            start = end = glyph.x
        own_cell = end - start > _CELL_GAP_IN_HEIGHTS * height or strip.has_wall(start, end)
        opens_quote = glyph.character == "“" and text.isascii() and text[-1] not in "(["
        if own_cell or opens_quote or id(glyph) in spaced:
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
    cover = strip.stems[1:-1]
    if HAN.search(text):
        body = np.flatnonzero(cover >= 0.2 * cover.max())
        size = int(np.ptp(body) + 1) / 0.9
        return top + int(body[-1]) - 0.1 * size, size
    descends = any(letter in "gjpqyQ()[],;/$§_" for letter in text)
    rises = any(letter not in "acegmnopqrsuvwxyz.,;:-_" for letter in text)
    dense = np.flatnonzero(cover[: round(0.9 * height)] > 0.4 * cover.max())
    rise = max(int(dense[-1]) + 1, 0.7 * height) if descends and len(dense) else height
    return top + rise, rise / (0.72 if rises else 0.5)
