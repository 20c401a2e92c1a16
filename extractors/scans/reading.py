"""Read a picture: clean it, stand it upright, find its rows and recognise them."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from statistics import median

import numpy as np
import pymupdf

from clausewise.document.geometry import Box, Line
from clausewise.extractors.scans.areas import Area, areas_of
from clausewise.extractors.scans.cleaning import whiten
from clausewise.extractors.scans.lines import RowReading, lost_line, read_row
from clausewise.extractors.scans.marks import Marks
from clausewise.extractors.scans.recogniser import Pixels, threads
from clausewise.extractors.scans.strips import cut_strip
from clausewise.extractors.scans.transcript import Transcript
from clausewise.extractors.scans.upright import stand_upright

_LEAST_PRINT = 3000  # pixels of ink, about four words
_FULL_LINE_IN_HEIGHTS, _FULL_LINE_IN_LETTERS = 16, 35
_HOPELESS = 0.6


def transcribe(pixmap: pymupdf.Pixmap) -> Transcript:
    """In the pixels of the picture turned upright. Sizes assume about 200 dpi."""
    sheet = stand_upright(whiten(_pixels(pixmap)))
    marks = sheet.marks
    if sheet.legibility < _HOPELESS:
        unread = _is_black(pixmap) or _inner_ink(marks) > _LEAST_PRINT or _is_mostly_figures(marks)
        return Transcript(pixmap.width, pixmap.height, unread=unread, marked=not unread and bool(_inner_figures(marks)))
    underlines = [stroke for stroke in marks.across if not any(_touch(stroke, other) for other in marks.down)]
    with ThreadPoolExecutor(threads()) as pool:
        readings = list(
            pool.map(partial(read_row, underlines=underlines, seals=marks.seals, chinese=sheet.chinese), sheet.strips)
        )
    return Transcript(
        width=marks.letters.shape[1],
        height=marks.letters.shape[0],
        lines=_steadied([line for reading in readings if (line := _line_of(reading, marks))]),
        struck=tuple(line for reading in readings for line in reading.struck),
        rules=tuple(Box(0, *stroke) for stroke in (*marks.across, *marks.down)),
        back=tuple(sheet.back.T.ravel().tolist()),
        unread=_has_lost_print(readings, marks) or _is_mostly_figures(marks),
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
    return read_row(cut_strip(grey, ink, [area])).live


def _pixels(pixmap: pymupdf.Pixmap) -> Pixels:
    return np.frombuffer(pixmap.samples_mv, np.uint8).reshape(pixmap.height, pixmap.width, 3)


def _is_black(pixmap: pymupdf.Pixmap) -> bool:
    return bool(_pixels(pixmap)[::8, ::8].mean() < 60)


def _touch(across: Area, down: Area) -> bool:
    return across.gap_to(down) < 6 and across.shared_height(down) > -6


def _is_lost_line(reading: RowReading, marks: Marks) -> bool:
    """Handwriting is illegible too, but is made of far fewer pieces than print."""
    if reading.legible:
        return False
    pieces = sum(piece.height > marks.letter_height / 2 for piece in areas_of(marks.letters[reading.area.slices]))
    return reading.length > _FULL_LINE_IN_HEIGHTS or pieces > _FULL_LINE_IN_LETTERS


def _line_of(reading: RowReading, marks: Marks) -> Line | None:
    return lost_line(reading.area) if _is_lost_line(reading, marks) else reading.live


def _inner_figures(marks: Marks) -> list[Area]:
    """Those at the very edge are the scanner's shadow, or the desk in a photograph."""
    height, width = marks.letters.shape
    margin = 0.02 * width
    return [a for a in marks.figures if min(a.x0, a.y0, width - a.x1, height - a.y1) > margin]


def _inner_ink(marks: Marks) -> int:
    margin = marks.letters.shape[1] // 30 + 1
    return int(np.count_nonzero(marks.letters[margin:-margin, margin:-margin]))


def _has_lost_print(readings: list[RowReading], marks: Marks) -> bool:
    """A whole line, or much of the page in smaller pieces, or a smear across the lines."""
    lost = sum(reading.area.width * reading.area.height for reading in readings if not reading.legible)
    read = sum(reading.area.width * reading.area.height for reading in readings if reading.legible)
    smears = [area for area in _inner_figures(marks) if area in marks.smears]
    return (
        any(_is_lost_line(reading, marks) for reading in readings)
        or lost > max(read, 10 * _LEAST_PRINT)
        or bool(smears)
    )


def _is_mostly_figures(marks: Marks) -> bool:
    return sum(area.width * area.height for area in _inner_figures(marks)) > 0.2 * marks.letters.size


def _has_other_marks(readings: list[RowReading], marks: Marks) -> bool:
    """Outside the header and footer, where they would be a logo or initials."""
    unread = [reading.area for reading in readings if not reading.legible]
    height = marks.letters.shape[0]
    return any(
        area.width > 2 * marks.letter_height and area.y1 > 0.1 * height and area.y0 < 0.9 * height
        for area in (*unread, *_inner_figures(marks))
    )


def _steadied(lines: list[Line]) -> tuple[Line, ...]:
    """Lines of nearly the body's size are given exactly that size."""
    body = median([line.size for line in lines if line.size] or [0])

    def steady(line: Line) -> Line:
        if not 0.85 * body < line.size < 1.12 * body:
            return line
        baseline = line.box.y0 + 0.9 * line.size
        return replace(line, size=body, box=replace(line.box, y0=baseline - 0.9 * body, y1=baseline + 0.22 * body))

    return tuple(map(steady, lines))
