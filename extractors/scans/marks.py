"""Sort a page's ink into letters, straight strokes, seals and other figures."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from clausewise.extractors.scans.areas import Area, areas_of, grown, opened
from clausewise.extractors.scans.recogniser import Pixels

_LARGEST_SEAL = 700  # pixels


@dataclass(frozen=True)
class Marks:
    """A page's ink, sorted by what it is."""

    letters: Pixels
    letter_height: int
    across: list[Area]  # straight strokes: borders, underlining, striking out
    down: list[Area]
    figures: list[Area]  # seals, signatures and drawings
    seals: list[Area]
    smears: list[Area]  # figures dense and wide enough to hide lines of print
    strokes: Pixels

    def erase_strokes(self, grey: Pixels) -> Pixels:
        """Without the strokes that run down, which would be read as 1, I or |."""
        return cv2.max(grey, self.strokes * 255)


def sort_marks(grey: Pixels, ink: Pixels) -> Marks:
    _, labels, stats, _ = cv2.connectedComponentsWithStats(ink)
    height = _letter_height(stats[1:])
    seals = [ring for area, own in _tall(labels, stats, 5 * height) if (ring := _ring(area, own))]
    faint = (grey < 205).astype(np.uint8)
    thin = 1 - grown(opened(ink, 0.6 * height, 0.6 * height), 5, 5)
    for seal in seals:
        thin[seal.slices] = 0
    long = opened(faint, 1, 14 * height)
    bars = grown(opened(long, 1.15 * height, 1), 5, 5)  # as tall as print, so they may hide some
    across = (opened(ink, 1, 3 * height) & thin) | (long & ~bars)
    down = opened(faint, 3.5 * height, 1) & thin
    letters: Pixels = ink & ~grown(across | down, 3, 3)
    # A letter that a stroke cut in two is joined up again.
    letters |= cv2.morphologyEx(letters, cv2.MORPH_CLOSE, np.ones((9, 1), np.uint8)) & grown(across, 3, 3) & ink
    sealed = np.zeros_like(ink)
    for x0, y0, x1, y1 in seals:  # a seal's own lettering would run the rows under it together
        cv2.ellipse(sealed, (((x0 + x1) / 2, (y0 + y1) / 2), (x1 - x0 + 6, y1 - y0 + 6), 0), 1, cv2.FILLED)
    letters &= ~sealed
    figures, smears = list(seals), []
    for area, own in _tall(*cv2.connectedComponentsWithStats(letters)[1:3], 3.2 * height):
        if area.height > 7 * height or own.mean() < 0.15:
            figures.append(area)
            letters[area.slices][own] = 0
            if own.mean() > 0.4 and area.width > 15 * height:
                smears.append(area)
    return Marks(letters, height, areas_of(across), areas_of(down), figures, seals, smears, grown(down, 1, 3))


def _tall(labels: Pixels, stats: Pixels, least: float) -> Iterator[tuple[Area, Pixels]]:
    """Each tall piece of ink, and which pixels of its area are its own."""
    for label in np.flatnonzero(stats[1:, cv2.CC_STAT_HEIGHT] > least) + 1:
        x, y, width, height, _ = stats[label].tolist()
        area = Area(x, y, x + width, y + height)
        yield area, labels[area.slices] == label


def _ring(area: Area, own: Pixels) -> Area | None:
    """The circle or oval within a figure, less any letters that touch it from outside."""
    if area.width < 0.5 * area.height or area.height > _LARGEST_SEAL:
        return None
    figure = own.astype(np.uint8)
    outlines, _ = cv2.findContours(grown(figure, 3, 3), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    filled = cv2.drawContours(np.zeros_like(figure), outlines, -1, 1, cv2.FILLED)
    radius = min(figure.shape) / 5
    depth = cv2.distanceTransform(np.pad(filled, 1), cv2.DIST_L2, 5)[1:-1, 1:-1]
    x, y, width, height = cv2.boundingRect((depth > radius).astype(np.uint8))
    ring = Area(round(x - radius), round(y - radius), round(x + width + radius), round(y + height + radius))
    rim = np.zeros_like(figure)
    cv2.ellipse(rim, ((x + width / 2, y + height / 2), (ring.width - 8, ring.height - 8), 0), 1)
    round_ = width and cv2.mean(grown(figure, 11, 11), rim)[0] > 0.8 and own.mean() < 0.5
    return Area(area.x0 + ring.x0, area.y0 + ring.y0, area.x0 + ring.x1, area.y0 + ring.y1) if round_ else None


def _letter_height(stats: Pixels) -> int:
    """Between the heights of small and capital letters in the body text."""
    heights = stats[(stats[:, 3] > 6) & (stats[:, 3] < 150) & (stats[:, 4] > 20), 3]
    return int(np.percentile(heights, 70)) if len(heights) > 5 else 20
