"""Cut a row out of the page as one strip, with its wide gaps closed up, and read it."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import cv2
import numpy as np

from clausewise.extractors.scans.areas import Area, runs_of
from clausewise.extractors.scans.recogniser import Glyph, Pixels, recognise

_WIDEST_GAP = 0.45  # in heights of the strip


@dataclass(frozen=True)
class Strip:
    pixels: Pixels
    columns: Pixels  # where on the page each column of pixels stands
    gaps: list[list[int]]  # the start and end on the page of each run of columns without ink
    area: Area
    walls: tuple[int, ...] = ()  # where table borders cross it

    @property
    def height(self) -> int:
        return int(self.pixels.shape[0])

    @property
    def length(self) -> float:
        """In heights."""
        return len(self.columns) / self.height

    @property
    def stems(self) -> Pixels:
        """How many strokes each level of the strip crosses."""
        ink = self.pixels < 150
        crossings: Pixels = (ink[:, 1:] & ~ink[:, :-1]).sum(axis=1)
        return crossings

    def read(self, density: float, left: float = 0, right: float = np.inf, margin: float = 0) -> list[Glyph]:
        """The glyphs between two places on the page, placed on the page. With a margin it is read closely."""
        start, end = np.searchsorted(self.columns, (left, right))
        above, beside = round(margin * self.height), self.height // 4
        pixels = np.pad(self.pixels[:, start:end], ((above, above), (beside, beside)), constant_values=255)
        last = len(self.columns) - 1
        return [
            Glyph(character, float(self.columns[min(max(start + round(x) - beside, 0), last)]), confidence)
            for character, x, confidence in recognise(pixels, density, closely=margin > 0)
        ]

    def has_wall(self, left: float, right: float) -> bool:
        return any(left <= wall <= right for wall in self.walls)

    def without(self, left: float, right: float) -> "Strip":
        pixels = self.pixels.copy()
        pixels[:, (left <= self.columns) & (self.columns <= right)] = 255
        return replace(self, pixels=pixels)


def cut_strip(grey: Pixels, letters: Pixels, row: list[Area], borders: Sequence[Area] = ()) -> Strip:
    main = max(row, key=lambda area: area.width)
    bands = [_band(grey, letters, area, main) for area in row]
    height = max(len(pixels) for pixels, _ in bands)
    whole = Area(row[0].x0, main.y0, row[-1].x1, main.y1)
    canvas = np.full((height, whole.width), 255, np.uint8)
    inked = np.zeros(whole.width, bool)
    for area, (pixels, ink) in zip(row, bands, strict=True):
        place = slice(area.x0 - whole.x0, area.x1 - whole.x0)
        canvas[:, place], inked[place] = cv2.resize(pixels, (area.width, height)), ink
    gaps = runs_of(~inked)
    kept = np.ones(whole.width, bool)
    half = max(round(_WIDEST_GAP * height / 2), 1)
    for start, end in gaps:
        if end - start > 2 * half:
            kept[start + half : end - half] = False
            canvas[:, start + 2 : end - 2] = 255  # or a stub of underlining is read as a dash
    columns = np.flatnonzero(kept) + whole.x0
    walls = tuple((border.x0 + border.x1) // 2 for border in borders if border.shared_height(whole) > height / 2)
    return Strip(canvas[:, kept], columns, [[start + whole.x0, end + whole.x0] for start, end in gaps], whole, walls)


def _band(grey: Pixels, letters: Pixels, area: Area, main: Area) -> tuple[Pixels, Pixels]:
    """The area's pixels, and which of its columns have ink."""
    inked = letters[area.slices].sum(axis=0) > 0
    if area.width > 12 * area.height and (curve := _curve(letters[area.slices])) is not None:
        offsets, height = curve
        xs, ys = np.meshgrid(np.arange(area.x0, area.x1), np.arange(-1, height + 1) + area.y0)
        return cv2.remap(grey, xs.astype(np.float32), (ys + offsets).astype(np.float32), cv2.INTER_CUBIC), inked
    y0, y1 = area.y0, area.y1
    if area.height < main.height:  # or "one" would be blown up into "ONE", and a dash into a block
        y0 = min(max(main.y0, y1 - main.height), y0)
        y1 = y0 + main.height
    return grey[Area(area.x0, y0 - 1, area.x1, y1 + 1).slices], inked


def _curve(ink: Pixels) -> tuple[Pixels, int] | None:
    """Where a line that bends or slopes, as in a photograph, has its top in each column, and its true height."""
    height, width = ink.shape
    ys, xs = np.nonzero(ink)
    if len(xs) < width:
        return None
    fit = np.polynomial.Polynomial.fit(xs, ys, 2)
    offsets = fit(np.arange(width))
    level = ys - offsets[xs]
    straightened = int(np.ptp(level)) + 1
    return (offsets + level.min(), straightened) if straightened < height - 2 else None


def boundaries(glyphs: list[Glyph], strip: Strip) -> list[tuple[float, float]]:
    """Between each two glyphs, where the first ends and the second begins: the widest gap there, if any."""
    middles = [(start + end) / 2 for start, end in strip.gaps]
    found = []
    for before, after in pairwise(glyphs):
        first, last = bisect_left(middles, before.x), bisect_left(middles, after.x)
        middle = (before.x + after.x) / 2
        start, end = max(strip.gaps[first:last], key=lambda gap: gap[1] - gap[0], default=(middle, middle))
        found.append((float(start), float(end)))
    return found
