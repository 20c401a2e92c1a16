"""Read a picture: clean it, stand it upright, find its rows and recognise them."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from statistics import median

import numpy as np
import pymupdf

from clausewise.document.geometry import Box, Line
from clausewise.extractors.scans.cleaning import find_skew, ink_of, turn, whiten
from clausewise.extractors.scans.lines import LEGIBLE, RowReading, lost_line, read_row
from clausewise.extractors.scans.recogniser import Pixels, mean_confidence, threads
from clausewise.extractors.scans.rows import Area, Marks, find_rows, sort_marks
from clausewise.extractors.scans.strips import Strip, cut_strip
from clausewise.extractors.scans.transcript import Transcript

_MOST_ROWS = 400  # more than this is a photograph or noise
_PROBED_ROWS, _PROBED_HEIGHTS = 3, 8
_PLAINLY_UPRIGHT = 0.93
_FULL_LINE_IN_HEIGHTS = 16
_HOPELESS = 0.6


def transcribe(pixmap: pymupdf.Pixmap) -> Transcript:
    """In the pixels of the picture turned upright. Sizes assume about 200 dpi."""
    white = whiten(_pixels(pixmap))
    best = None
    for quarter in (0, 180, 90, 270):
        grey, back = turn(white, quarter + find_skew(ink_of(np.ascontiguousarray(np.rot90(white, quarter // 90)))))
        marks = sort_marks(grey, ink_of(grey))
        rows = find_rows(marks)
        clean = marks.erase_strokes(grey)
        strips = [cut_strip(clean, marks.letters, row) for row in rows] if len(rows) <= _MOST_ROWS else []
        score = _probe(strips)
        if best is None or score > best[0] + 0.05:
            best = (score, strips, marks, back, bool(rows))
        if score > _PLAINLY_UPRIGHT or not marks.letters.any():
            break
    assert best
    score, strips, marks, back, has_rows = best
    height, width = marks.letters.shape
    if score < _HOPELESS:
        unread = (has_rows and marks.letters.mean() > 0.002) or _is_mostly_figures(marks)
        return Transcript(pixmap.width, pixmap.height, unread=unread)
    borders = [stroke for stroke in marks.across if any(_touch(stroke, other) for other in marks.down)]
    underlines = [stroke for stroke in marks.across if stroke not in borders]
    with ThreadPoolExecutor(threads()) as pool:
        readings = list(pool.map(lambda strip: read_row(strip, underlines), strips))
    return Transcript(
        width=width,
        height=height,
        lines=_steadied([line for reading in readings if (line := _line_of(reading))]),
        struck=tuple(line for reading in readings for line in reading.struck),
        rules=tuple(Box(0, *stroke) for stroke in (*marks.across, *marks.down)),
        back=tuple(back.T.ravel().tolist()),
        unread=any(map(_is_lost_line, readings)) or _is_mostly_figures(marks),
        marked=_has_other_marks(readings, marks),
    )


def transcribe_label(pixmap: pymupdf.Pixmap) -> Line | None:
    """A picture that holds a few characters and nothing else."""
    grey = np.pad(_pixels(pixmap).min(axis=2), 12, constant_values=255)
    ink = (grey < 165).astype(np.uint8)
    ys, xs = np.nonzero(ink)
    if not len(xs) or len(xs) > 0.6 * pixmap.width * pixmap.height:  # empty, or a bullet
        return None
    area = Area(int(xs.min()), int(ys.min()) - 4, int(xs.max()) + 1, int(ys.max()) + 5)
    return read_row(cut_strip(grey, ink, [area]), []).live


def _pixels(pixmap: pymupdf.Pixmap) -> Pixels:
    return np.frombuffer(pixmap.samples_mv, np.uint8).reshape(pixmap.height, pixmap.width, 3)


def _probe(strips: list[Strip]) -> float:
    """How well the start of the longest few rows reads."""
    longest = sorted(strips, key=lambda strip: -strip.pixels.shape[1] / strip.height)[:_PROBED_ROWS]
    scores: list[float] = []
    for strip in longest:
        right = strip.columns[min(_PROBED_HEIGHTS * strip.height, len(strip.columns) - 1)]
        glyphs = strip.read(0.7, right=right + 1)
        words = [glyph for glyph in glyphs if glyph.character.isalnum()]
        scores.append(mean_confidence(words) * (1 if len(words) > 2 else LEGIBLE))
        if len(words) > 5 and scores[-1] > 0.99:
            return scores[-1]
    return sum(scores) / len(scores) if scores else 0.0


def _touch(across: Area, down: Area) -> bool:
    return across.gap_to(down) < 6 and across.shared_height(down) > -6


def _is_lost_line(reading: RowReading) -> bool:
    return not reading.legible and reading.area.width > _FULL_LINE_IN_HEIGHTS * reading.area.height


def _line_of(reading: RowReading) -> Line | None:
    return lost_line(reading.area) if _is_lost_line(reading) else reading.live


def _inner_figures(marks: Marks) -> list[Area]:
    """Those at the very edge are the scanner's shadow, or the desk in a photograph."""
    height, width = marks.letters.shape
    margin = 0.02 * width
    return [a for a in marks.figures if min(a.x0, a.y0, width - a.x1, height - a.y1) > margin]


def _is_mostly_figures(marks: Marks) -> bool:
    return sum(area.width * area.height for area in _inner_figures(marks)) > 0.2 * marks.letters.size


def _has_other_marks(readings: list[RowReading], marks: Marks) -> bool:
    unread = (reading.area for reading in readings if not reading.legible)
    return bool(_inner_figures(marks)) or any(area.width > 2 * marks.letter_height for area in unread)


def _steadied(lines: list[Line]) -> tuple[Line, ...]:
    """Lines of nearly the body's size are given exactly that size."""
    body = median([line.size for line in lines if line.size] or [0])

    def steady(line: Line) -> Line:
        if not 0.85 * body < line.size < 1.12 * body:
            return line
        baseline = line.box.y0 + 0.9 * line.size
        return replace(line, size=body, box=replace(line.box, y0=baseline - 0.9 * body, y1=baseline + 0.22 * body))

    return tuple(map(steady, lines))
