"""Spans of a document's text, and the places on its pages that they come from."""

import math
from bisect import bisect_right
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

Turn = tuple[float, ...]  # quarter turns and a scan's skew, as the six numbers of a PDF matrix
_MOST_DRIFT = 2  # points that a sloping line may rise within one box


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
    """A rectangle in points from the top left of the page as displayed. Pages count from 1.

    In a format without pages the page is 0, and only `x0`, the indent, means anything.
    """

    page: int
    x0: float
    y0: float
    x1: float
    y1: float

    @classmethod
    def around(cls, boxes: Sequence["Box"]) -> "Box":
        x0, y0 = min(box.x0 for box in boxes), min(box.y0 for box in boxes)
        return cls(boxes[0].page, x0, y0, max(box.x1 for box in boxes), max(box.y1 for box in boxes))

    @property
    def width(self) -> float:
        return self.x1 - self.x0

    @property
    def height(self) -> float:
        return self.y1 - self.y0

    def gap_to(self, other: "Box") -> float:
        """The clear height between the two; negative where they are level."""
        return max(self.y0, other.y0) - min(self.y1, other.y1)

    def turned(self, turn: Turn) -> "Box":
        a, b, c, d, e, f = turn
        corners = [(x, y) for x in (self.x0, self.x1) for y in (self.y0, self.y1)]
        xs, ys = [a * x + c * y + e for x, y in corners], [b * x + d * y + f for x, y in corners]
        return Box(self.page, min(xs), min(ys), max(xs), max(ys))

    def holds_centre_of(self, other: "Box") -> bool:
        x, y = (other.x0 + other.x1) / 2, (other.y0 + other.y1) / 2
        return self.page == other.page and self.x0 <= x <= self.x1 and self.y0 <= y <= self.y1


@dataclass(frozen=True, eq=False)
class Line:
    """One printed row of normalised text or, in a format without pages, one paragraph."""

    text: str
    box: Box
    edges: Sequence[float]  # the left edge of each character, then the right edge of the last
    bold: bool = False  # of the first character
    cell_starts: tuple[int, ...] = (0,)  # where the text resumes after a gap wider than a word space
    size: float = 0.0  # of the type, in points; 0 if unknown
    confidence: Sequence[float] = ()  # for each character, from 0 to 1, if it was read from a picture
    list_level: int | None = None  # from 0, if the file itself says that a list's number starts the text
    heading_level: int | None = None  # from 0, if the file itself calls this a heading

    @classmethod
    def unplaced(cls, text: str, indent: float = 0.0) -> "Line":
        """A paragraph of a format without pages."""
        return cls(text, Box(0, indent, 0, indent, 0), ())

    def cut(self, start: int, end: int) -> "Line":
        """The characters from `start` to `end`, less the spaces around them. They must not all be spaces."""
        piece = self.text[start:end]
        start, end = start + len(piece) - len(piece.lstrip()), start + len(piece.rstrip())
        edges = self.edges[start : end + 1]
        return replace(
            self,
            text=self.text[start:end],
            box=replace(self.box, x0=edges[0], x1=edges[-1]) if edges and edges[0] < edges[-1] else self.box,
            edges=edges,
            cell_starts=(0, *(at - start for at in self.cell_starts if start < at < end)),
            confidence=self.confidence[start:end],
        )

    def without(self, dropped: Collection[int]) -> list["Line"]:
        """The line less the characters at those positions; nothing, if only spaces would remain."""
        kept: list[int] = []
        for at, character in enumerate(self.text):
            if at not in dropped and (character != " " or (kept and self.text[kept[-1]] != " ")):
                kept.append(at)
        if not kept:
            return []
        rest = replace(
            self,
            text="".join(self.text[at] for at in kept),
            edges=[self.edges[at] for at in (*kept, kept[-1] + 1)],
            cell_starts=(0, *(position for position, at in enumerate(kept) if position and at in self.cell_starts)),
            confidence=[self.confidence[at] for at in kept] if self.confidence else (),
        )
        return [rest.cut(0, len(kept))]

    @property
    def cells(self) -> list[str]:
        ends = (*self.cell_starts[1:], len(self.text))
        return [self.text[start:end].strip() for start, end in zip(self.cell_starts, ends, strict=True)]


@dataclass(frozen=True)
class PageMap:
    """Where each line starts in the text, which is enough to place any span on its pages."""

    starts: Sequence[int]
    lines: Sequence[Line]
    turns: Mapping[int, Turn] = field(default_factory=dict)  # for each page that was turned to be read

    def page_at(self, offset: int) -> int | None:
        return self.lines[self._line_at(offset)].box.page or None

    def boxes(self, span: Span) -> list[Box]:
        boxes: list[Box] = []
        for index in range(self._line_at(span.start), self._line_at(span.end - 1) + 1):
            line, start = self.lines[index], self.starts[index]
            first, last = max(span.start - start, 0), min(span.end - start, len(line.text))
            if first < last and line.box.page:
                left, right = sorted((line.edges[first], line.edges[last]))
                if left == right:  # upright text, whose characters share their left edge
                    left, right = line.box.x0, line.box.x1
                boxes += map(self.as_displayed, self._in_steps(replace(line.box, x0=left, x1=right)))
        return boxes

    def as_displayed(self, box: Box) -> Box:
        box = box.turned(self.turns[box.page]) if box.page in self.turns else box
        return Box(box.page, *(round(value, 1) for value in (box.x0, box.y0, box.x1, box.y1)))

    def _in_steps(self, box: Box) -> list[Box]:
        """On a skewed scan, one level box around a line would take in its neighbours."""
        slope = min(map(abs, self.turns.get(box.page, (1, 0))[:2]))
        count = max(math.ceil(box.width * slope / _MOST_DRIFT), 1)
        edges = [box.x0 + box.width * step / count for step in range(count)]
        return [replace(box, x0=x0, x1=x1) for x0, x1 in pairwise((*edges, box.x1))]

    def _line_at(self, offset: int) -> int:
        return max(bisect_right(self.starts, offset) - 1, 0)
