"""A page's drawn rules as long strokes, and the frames that crossing strokes make."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from clausewise.document.geometry import Box

_SAME_PLACE = 3.0  # also makes one stroke of a double border
_REACH = 3.0  # how far short of a crossing a stroke may stop
_SHORTEST = 6.0
_MOST_CROSSINGS = 40_000  # more make a drawing, not a table


class Stroke(NamedTuple):
    at: float  # its y if it runs across, its x if it runs down
    start: float
    end: float


@dataclass(frozen=True)
class Frame:
    across: Sequence[Stroke]
    down: Sequence[Stroke]
    xs: Sequence[float]  # the borders of its columns, with the outer ones even if they are not drawn
    ys: Sequence[float]

    def with_floors(self, floors: Iterable[float]) -> "Frame":
        """With a stroke from side to side at each height that has none."""
        added = [y for y in floors if not between(self.across, y - _SAME_PLACE, y + _SAME_PLACE)]
        across = sorted([*self.across, *(Stroke(y, self.xs[0], self.xs[-1]) for y in added)])
        return Frame(across, self.down, self.xs, sorted([*self.ys, *added]))

    @property
    def is_plot(self) -> bool:
        """Whether its strokes crowd too close for any text to stand between them, as a plotted line's do."""
        return sum(third - first < 3 * _SAME_PLACE for first, third in zip(self.xs, self.xs[2:], strict=False)) > 8


def find_strokes(rules: Iterable[Box]) -> tuple[list[Stroke], list[Stroke]]:
    """Those that run across, from the top, and those that run down, from the left."""
    across, down = [], []
    for box in rules:
        width, height = box.x1 - box.x0, box.y1 - box.y0
        if width >= height:
            across.append(Stroke((box.y0 + box.y1) / 2, box.x0, box.x1))
        if height >= width:
            down.append(Stroke((box.x0 + box.x1) / 2, box.y0, box.y1))
    return merge_strokes(across), merge_strokes(down)


def merge_strokes(segments: Iterable[Stroke]) -> list[Stroke]:
    levels: list[list[Stroke]] = []
    for segment in sorted(segments):
        if levels and segment.at - levels[-1][0].at <= _SAME_PLACE:
            levels[-1].append(segment)
        else:
            levels.append([segment])
    strokes = []
    for level in levels:
        at = (level[0].at + level[-1].at) / 2
        extents = sorted((start, end) for _, start, end in level)
        first, last = extents[0]
        for start, end in extents:
            if start > last + _REACH:
                strokes.append(Stroke(at, first, last))
                first = start
            last = max(last, end)
        strokes.append(Stroke(at, first, last))
    return [stroke for stroke in strokes if stroke.end - stroke.start >= _SHORTEST]


def between(strokes: Sequence[Stroke], low: float, high: float) -> Sequence[Stroke]:
    return strokes[bisect_left(strokes, (low,)) : bisect_right(strokes, (high,))]


def find_frames(across: Sequence[Stroke], down: Sequence[Stroke]) -> list[Frame]:
    """Largest first, so that a table nested in a cell is read as that cell's text."""
    parents = list(range(len(across) + len(down)))

    def root(index: int) -> int:
        while parents[index] != index:
            parents[index] = parents[parents[index]]
            index = parents[index]
        return index

    crossings = 0
    for index, (x, top, bottom) in enumerate(down, start=len(across)):
        for other in range(bisect_left(across, (top - _REACH,)), bisect_right(across, (bottom + _REACH,))):
            if across[other].start - _REACH <= x <= across[other].end + _REACH:
                parents[root(other)] = root(index)
                crossings += 1
        if crossings > _MOST_CROSSINGS:
            return []
    groups: defaultdict[int, tuple[list[Stroke], list[Stroke]]] = defaultdict(lambda: ([], []))
    for index, stroke in enumerate((*across, *down)):
        groups[root(index)][index >= len(across)].append(stroke)
    frames = [
        Frame(level, upright, _borders(upright, level), _borders(level, upright))
        for level, upright in groups.values()
        if level and upright
    ]
    divided = [frame for frame in frames if len(frame.xs) > 2 and len(frame.ys) > 1]
    return sorted(divided, key=lambda frame: (frame.xs[0] - frame.xs[-1]) * (frame.ys[-1] - frame.ys[0]))


def _borders(strokes: Sequence[Stroke], crossing: Sequence[Stroke]) -> list[float]:
    places = sorted({stroke.at for stroke in strokes})
    first, last = min(stroke.start for stroke in crossing), max(stroke.end for stroke in crossing)
    return [first] * (first < places[0] - _SHORTEST) + places + [last] * (last > places[-1] + _SHORTEST)
