"""Rectangles and masks in pixels."""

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
