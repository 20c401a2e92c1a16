"""Find which way up a page lies, by trying to read a little of it each way."""

from dataclasses import dataclass

import numpy as np

from clausewise.extractors.scans.cleaning import find_skew, ink_of, lies_sideways, small_print, turn
from clausewise.extractors.scans.marks import Marks, sort_marks
from clausewise.extractors.scans.recogniser import Glyph, Pixels, mean_confidence, spell
from clausewise.extractors.scans.rows import find_rows
from clausewise.extractors.scans.spelling import HAN
from clausewise.extractors.scans.strips import Strip, cut_strip

_MOST_ROWS = 400  # more than this is a photograph or noise
_PROBED_ROWS, _PROBED_HEIGHTS = 4, 9
_PLAINLY_UPRIGHT = 0.95
_CLEARLY_BETTER = 0.06
_ENOUGH_LETTERS = 12


@dataclass(frozen=True)
class Sheet:
    """A page turned one way, and cut into rows."""

    marks: Marks
    strips: list[Strip]
    back: Pixels  # the matrix that undoes the turn
    legibility: float
    chinese: bool


def stand_upright(grey: Pixels) -> Sheet:
    letters = small_print(grey)
    quarters = (1, 3, 0, 2) if lies_sideways(letters) else (0, 2, 1, 3)
    sheets = (_turned(grey, 90 * quarter + find_skew(np.rot90(letters, quarter))) for quarter in quarters)
    best = next(sheets)
    while best.legibility < _PLAINLY_UPRIGHT and best.marks.letters.any() and (sheet := next(sheets, None)):
        if sheet.legibility > best.legibility + _CLEARLY_BETTER:
            best = sheet
    return best


def _turned(grey: Pixels, degrees: float) -> Sheet:
    grey, back = turn(grey, degrees)
    marks = sort_marks(grey, ink_of(grey))
    rows = find_rows(marks)
    ink = marks.letters.copy()
    for seal in marks.seals:
        ink[seal.slices] = grey[seal.slices] < 165
    clean = marks.erase_strokes(grey)
    strips = [cut_strip(clean, ink, row, marks.down) for row in rows] if len(rows) <= _MOST_ROWS else []
    sample = _sample(strips)
    # A few marks can pass for letters whichever way up they are.
    legibility = mean_confidence(sample) * (0.7 + 0.3 * min(len(sample) / _ENOUGH_LETTERS, 1))
    return Sheet(marks, strips, back, legibility, 2 * len(HAN.findall(spell(sample))) > len(sample))


def _sample(strips: list[Strip]) -> list[Glyph]:
    """The letters that start a few of the longer rows, spread over the page."""
    longest = max((strip.length for strip in strips), default=0)
    longer = [strip for strip in strips if strip.length >= 0.4 * longest]
    sample: list[Glyph] = []
    for strip in longer[:: len(longer) // _PROBED_ROWS + 1]:
        right = strip.columns[min(_PROBED_HEIGHTS * strip.height, len(strip.columns) - 1)]
        sample += [glyph for glyph in strip.read(4.2, right=right + 1) if glyph.character.isalnum()]
        if len(sample) >= _ENOUGH_LETTERS and mean_confidence(sample) > 0.99:
            break
    return sample
