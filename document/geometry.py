"""Spans of a document's text, and the places on its pages that they come from."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, order=True)
class Span:
    start: int
    end: int

    def __len__(self) -> int:
        return self.end - self.start

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end

    def contains(self, other: "Span") -> bool:
        return self.start <= other.start and other.end <= self.end


@dataclass(frozen=True)
class Box:
    """A rectangle in points from the top left of the page as displayed. Pages count from 1."""

    page: int
    x0: float
    y0: float
    x1: float
    y1: float

    def holds_centre_of(self, other: "Box") -> bool:
        x, y = (other.x0 + other.x1) / 2, (other.y0 + other.y1) / 2
        return self.page == other.page and self.x0 <= x <= self.x1 and self.y0 <= y <= self.y1


@dataclass(frozen=True)
class Line:
    """One printed row of normalised text."""

    text: str
    box: Box
    edges: Sequence[float]  # the left edge of each character, then the right edge of the last
    bold: bool = False  # of the first character
    cell_starts: tuple[int, ...] = (0,)  # where the text resumes after a gap wider than a word space

    @property
    def cells(self) -> list[str]:
        ends = (*self.cell_starts[1:], len(self.text))
        return [self.text[start:end].strip() for start, end in zip(self.cell_starts, ends, strict=True)]


@dataclass(frozen=True)
class PageMap:
    """Where each line starts in the text, which is enough to place any span on its pages."""

    starts: Sequence[int]
    lines: Sequence[Line]

    def page_at(self, offset: int) -> int:
        return self.lines[self._line_at(offset)].box.page

    def boxes(self, span: Span) -> list[Box]:
        boxes = []
        for index in range(self._line_at(span.start), self._line_at(span.end - 1) + 1):
            line, start = self.lines[index], self.starts[index]
            first, last = max(span.start - start, 0), min(span.end - start, len(line.text))
            if first < last:
                left, right = sorted((line.edges[first], line.edges[last]))
                if left == right:  # upright text, whose characters share their left edge
                    left, right = line.box.x0, line.box.x1
                corners = (round(value, 1) for value in (left, line.box.y0, right, line.box.y1))
                boxes.append(Box(line.box.page, *corners))
        return boxes

    def _line_at(self, offset: int) -> int:
        return max(bisect_right(self.starts, offset) - 1, 0)
