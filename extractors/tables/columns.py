"""The columns that the white space between printed rows' phrases marks out."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import pairwise

from clausewise.extractors.tables.draft import Extent
from clausewise.extractors.tables.pieces import Phrase, Piece, PrintedRow
from clausewise.extractors.tables.wording import is_figure

_SPANNING_SHARE = 0.4  # of the rows on either side of a gutter, the most that may run across it


def find_columns(rows: Sequence[PrintedRow]) -> list[Extent]:
    divided = [row for row in rows if len(row.phrases) > 1]
    if not divided:
        return []
    gutters = _gutters(divided)
    middles = [(left + right) / 2 for left, right in gutters]
    # A header and the figures under it can miss each other, but then no row has text under both.
    filled = [{bisect_right(middles, (phrase.x0 + phrase.x1) / 2) for phrase in row.phrases} for row in divided]
    users = [{index for index, columns in enumerate(filled) if column in columns} for column in range(len(gutters) + 1)]
    kept: list[Extent] = []
    merged = users[0]
    for index, (gutter, following) in enumerate(zip(gutters, users[1:], strict=True)):
        width = gutter[1] - gutter[0]
        nearer_next = index + 1 < len(gutters) and gutters[index + 1][1] - gutters[index + 1][0] < width
        if merged & following or (nearer_next and not following & users[index + 2]):
            kept.append(gutter)
            merged = following
        else:
            merged = merged | following
    left, right = min(row.phrases[0].x0 for row in rows), max(row.phrases[-1].x1 for row in divided)
    edges = [left, *(edge for gutter in kept for edge in gutter), right]
    return list(zip(edges[::2], edges[1::2], strict=True))


def columns_under(x0: float, x1: float, columns: Sequence[Extent]) -> range:
    """Those that the stretch reaches into, or the nearest if it lies in a gutter."""
    first = bisect_right(columns, x0 + 1, key=lambda column: column[1])
    stop = bisect_left(columns, x1 - 1, key=lambda column: column[0])
    if first < stop:
        return range(first, stop)
    if first == len(columns) or (first and x0 - columns[first - 1][1] < columns[first][0] - x1):
        first -= 1
    return range(first, first + 1)


def part_figures(phrase: Phrase, columns: Sequence[Extent]) -> list[Phrase]:
    """Wide figures in neighbouring columns can be a mere word space apart."""
    under = columns_under(phrase.x0, phrase.x1, columns)
    if len(under) == 1 or len(phrase.pieces) > 1 or not is_figure(phrase.text.rpartition(" ")[2]):
        return [phrase]
    parts: list[Piece] = list(phrase.pieces)
    for column in under[1:]:
        left, right = columns[column - 1][1], columns[column][0]
        parts[-1:] = parts[-1].split_at((left + right) / 2, (right - left) / 2 + 1)
    if not all(is_figure(part.text) for part in parts[1:]):
        return [phrase]
    return [Phrase([part], part.text, part.x0, part.x1) for part in parts]


def _gutters(rows: Sequence[PrintedRow]) -> list[Extent]:
    """The valleys in the number of rows that have text at each distance from the left."""
    steps = sorted(step for row in rows for phrase in row.phrases for step in ((phrase.x0, 1), (phrase.x1, -1)))
    gutters: list[Extent] = []
    depth = peak = 0
    valley: tuple[int, Extent] | None = None
    for (x, change), (following, _) in pairwise(steps):
        depth += change
        if following - x < 0.01:
            continue
        if valley and depth and valley[0] <= _SPANNING_SHARE * depth:
            gutters.append(valley[1])
            valley, peak = None, depth
        elif depth <= _SPANNING_SHARE * peak and following - x > 1 and (not valley or depth < valley[0]):
            valley = depth, (x, following)
        peak = max(peak, depth)
    return gutters
