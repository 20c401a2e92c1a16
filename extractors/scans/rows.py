"""Find the printed rows of a level page from its ink alone.

A neural detector costs more than a second a page and skips lone clause numbers. This accounts for every mark.
"""

from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from clausewise.extractors.scans.recogniser import Pixels


class Area(NamedTuple):
    """A rectangle in pixels."""

    x0: int
    y0: int
    x1: int
    y1: int

    @property
    def width(self) -> int:
        return self.x1 - self.x0

    @property
    def height(self) -> int:
        return self.y1 - self.y0

    @property
    def slices(self) -> tuple[slice, slice]:
        return slice(max(self.y0, 0), self.y1), slice(max(self.x0, 0), self.x1)

    def union(self, other: "Area") -> "Area":
        return Area(min(self.x0, other.x0), min(self.y0, other.y0), max(self.x1, other.x1), max(self.y1, other.y1))

    def gap_to(self, other: "Area") -> int:
        return max(self.x0, other.x0) - min(self.x1, other.x1)

    def shared_height(self, other: "Area") -> int:
        return min(self.y1, other.y1) - max(self.y0, other.y0)


@dataclass(frozen=True)
class Marks:
    """A page's ink, sorted by what it is."""

    letters: Pixels
    letter_height: int
    across: list[Area]  # straight strokes: borders, underlining, striking out
    down: list[Area]
    figures: list[Area]  # seals, signatures and drawings
    strokes: Pixels

    def erase_strokes(self, grey: Pixels) -> Pixels:
        """Without the strokes that run down, which would be read as 1, I or |."""
        return cv2.max(grey, self.strokes * 255)


def areas_of(mask: Pixels) -> list[Area]:
    stats = cv2.connectedComponentsWithStats(mask)[2]
    return [Area(x, y, x + width, y + height) for x, y, width, height, _ in stats[1:].tolist()]


def runs_of(flags: Pixels) -> list[list[int]]:
    """The start and end of each run of true values."""
    runs: list[list[int]] = np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2).tolist()
    return runs


def opened(mask: Pixels, height: float, width: float) -> Pixels:
    """Only the ink that a rectangle of this size fits inside."""
    kernel = np.ones((int(height) | 1, int(width) | 1), np.uint8)
    return cv2.morphologyEx(mask, cv2.MORPH_OPEN, kernel, borderValue=0)


def grown(mask: Pixels, height: int, width: int) -> Pixels:
    return cv2.dilate(mask, np.ones((height, width), np.uint8))


def sort_marks(grey: Pixels, ink: Pixels) -> Marks:
    height = letter_height(ink)
    faint = (grey < 205).astype(np.uint8)
    solid = grown(opened(ink, 0.6 * height, 0.6 * height), 5, 5)
    across = (opened(ink, 1, 3 * height) | opened(faint, 1, 14 * height)) & ~solid
    down = opened(faint, 3.5 * height, 1) & ~solid
    letters: Pixels = ink & ~grown(across | down, 3, 3)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(letters)
    widths, heights, inked = stats[:, 2], stats[:, 3], stats[:, 4]
    is_figure = (heights > 7 * height) | ((heights > 3.2 * height) & (inked < 0.15 * widths * heights))
    is_figure[0] = False
    if is_figure.any():
        letters[is_figure[np.asarray(labels, np.int32)]] = 0
    figures = [Area(x, y, x + width, y + tall) for x, y, width, tall, _ in stats[is_figure].tolist()]
    return Marks(letters, height, areas_of(across), areas_of(down), figures, grown(down, 1, 3))


def letter_height(ink: Pixels) -> int:
    """Between the heights of small and capital letters in the body text."""
    stats = cv2.connectedComponentsWithStats(ink)[2][1:]
    heights = stats[(stats[:, 3] > 6) & (stats[:, 3] < 150) & (stats[:, 4] > 20), 3]
    return int(np.percentile(heights, 70)) if len(heights) > 5 else 20


def find_rows(marks: Marks) -> list[list[Area]]:
    """From top to bottom, each row as its runs of text from left to right."""
    height = marks.letter_height
    smeared = cv2.morphologyEx(marks.letters, cv2.MORPH_CLOSE, np.ones((1, int(1.2 * height) | 1), np.uint8))
    pieces = [piece for area in areas_of(smeared) for piece in _split(area, marks.letters, smeared, height)]
    rows: list[list[Area]] = []
    at_level: dict[int, list[list[Area]]] = {}
    for piece in sorted(pieces, key=lambda piece: (piece.height < 0.6 * height, -piece.width)):
        level = (piece.y0 + piece.y1) // (2 * height)
        near = [row for step in range(-2, 3) for row in at_level.get(level + step, ())]
        row = max(near, key=lambda row: _fit(piece, row, height), default=None)
        if row is not None and _fit(piece, row, height) > 0.5:
            row.append(piece)
        elif piece.height >= 0.55 * height and (piece.width > 3 or piece.height > 0.8 * height):
            rows.append([piece])
            at_level.setdefault(level, []).append(rows[-1])
    rows.sort(key=lambda row: row[0].y0 + row[0].y1)
    return [_merge(row, height) for row in rows]


def _split(area: Area, letters: Pixels, smeared: Pixels, height: int) -> list[Area]:
    """Part lines that touch, at the level with least ink between them."""
    if area.height < 2.1 * height:
        return [area]
    profile = np.convolve(letters[area.slices].sum(axis=1), np.ones(3), "same")
    lesser_peak = np.minimum(np.maximum.accumulate(profile), np.maximum.accumulate(profile[::-1])[::-1])
    margin = max(int(0.7 * height), 1)
    depth = (profile / (lesser_peak + 1))[margin:-margin]
    if depth.min() > 0.25:
        return [area]
    cut = area.y0 + margin + int(depth.argmin())
    parts = []
    for half in (area._replace(y1=cut), area._replace(y0=cut + 1)):
        for x0, y0, x1, y1 in areas_of(smeared[half.slices]):
            part = Area(half.x0 + x0, half.y0 + y0, half.x0 + x1, half.y0 + y1)
            parts += _split(part, letters, smeared, height)
    return parts


def _fit(piece: Area, row: list[Area], height: int) -> float:
    """Over a half if the piece belongs in the row."""
    nearest = min((area for area in row if area.height >= 0.55 * height), key=piece.gap_to)
    gap, shared = piece.gap_to(nearest), piece.shared_height(nearest)
    if piece.height < 0.6 * height:  # a dot, a dash or a stroke of a Chinese character, unless it is a speck
        reach = 6 * height if piece.width > 0.5 * height else height
        if piece.width > 0.25 * height and abs(piece.y0 + piece.y1 - nearest.y0 - nearest.y1) < 0.6 * height:
            reach = 30 * height
        return (shared + 0.25 * height) / piece.height if gap < reach and shared > -2 else 0
    if max(piece.height, nearest.height) > 2.5 * min(piece.height, nearest.height) and gap > 0:
        return 0
    return shared / min(piece.height, nearest.height)


def _merge(row: list[Area], height: int) -> list[Area]:
    merged: list[Area] = []
    for area in sorted(row):
        if merged and area.gap_to(merged[-1]) < 1.2 * height:
            merged[-1] = merged[-1].union(area)
        else:
            merged.append(area)
    return merged
