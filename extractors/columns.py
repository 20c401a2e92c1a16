"""Put a page's blocks in reading order: column by column where it has columns, else as drawn."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from clausewise.document.geometry import Box, Line
from clausewise.extractors.rows import join_rows
from clausewise.extractors.source import Block

_MIN_FULL_LINES = 4
_MIN_PROSE_BYTES = 22
_NARROWEST_COLUMN = 0.2  # of the width of the page's text
_MOST_BLOCKS_TO_MEND = 400


@dataclass(frozen=True)
class Band:
    """A stretch of a page from side to side."""

    columns: Sequence[Sequence[Block]]


def read_bands(blocks: Sequence[Block]) -> list[Band]:
    gutter = _find_gutter(blocks)
    bands = list(_bands(blocks, gutter)) if gutter is not None else []
    return bands if any(len(band.columns) > 1 for band in bands) else [Band([_mend_order(blocks)])]


def _find_gutter(blocks: Sequence[Block]) -> float | None:
    """The x at which most lines of prose end with prose to their right."""
    lines = [block for block in blocks if isinstance(block, Line)]
    if len(lines) < _MIN_FULL_LINES:
        return None
    whole = Box.around([line.box for line in lines])
    narrowest = _NARROWEST_COLUMN * whole.width
    pieces = [piece for line in lines for piece in _pieces(line)]
    prose = [piece.box for piece in pieces if _is_prose(piece, narrowest)]
    starts = Counter(round(box.x0 / 4) * 4 for box in prose if box.x0 > whole.x0 + narrowest)
    for start, _ in starts.most_common(2):
        left = [box for box in prose if box.x1 < start + 2]
        if len(left) < _MIN_FULL_LINES or sum(box.x0 > start - 50 for box in prose) < _MIN_FULL_LINES:
            continue
        # Hanging numbers stand between the left column's edge and the right column's prose.
        edges = sorted({round(box.x1) + 2 for box in left})[-12:]
        return min(edges, key=lambda x: (sum(piece.box.x0 < x < piece.box.x1 for piece in pieces), -x))
    return None


def _bands(blocks: Sequence[Block], gutter: float) -> Iterator[Band]:
    beside: list[Block] = []
    for block in sorted(blocks, key=lambda block: block.box.y0):
        parts = _pieces(block) if isinstance(block, Line) else [block]
        if any(part.box.x0 < gutter < part.box.x1 for part in parts):
            yield from _split(beside, gutter)
            yield Band([[block]])
            beside = []
        else:
            beside.append(block)
    yield from _split(beside, gutter)


def _split(blocks: Sequence[Block], gutter: float) -> Iterator[Band]:
    left: list[Block] = []
    right: list[Block] = []
    for block in blocks:
        if isinstance(block, Line) and block.box.x0 < gutter < block.box.x1:
            cut = next(at for at in block.cell_starts if block.edges[at] >= gutter)
            left.append(block.cut(0, cut))
            right.append(block.cut(cut, len(block.text)))
        else:
            (left if block.box.x0 < gutter else right).append(block)
    if _is_column(left) and _is_column(right):
        further = read_bands(right)
        yield Band([left, *further[0].columns] if len(further) == 1 else [left, right])
    elif blocks:
        yield Band([_rejoin(blocks)])


def _is_column(blocks: Sequence[Block]) -> bool:
    """Whether several lines of prose run to its right edge, as wrapped lines do."""
    lines = [block for block in blocks if isinstance(block, Line)]
    if not lines:
        return False
    whole = Box.around([line.box for line in lines])
    full = [
        line for line in lines if line.box.x1 > whole.x1 - 0.15 * whole.width and _is_prose(line, 0.5 * whole.width)
    ]
    return len(full) >= max(_MIN_FULL_LINES - 1, len(lines) / 5)


def _rejoin(blocks: Sequence[Block]) -> Sequence[Block]:
    lines = [block for block in blocks if isinstance(block, Line)]
    return join_rows(lines) if len(lines) == len(blocks) else blocks


def _pieces(line: Line) -> list[Line]:
    if len(line.cell_starts) == 1:
        return [line]
    ends = (*line.cell_starts[1:], len(line.text))
    return [line.cut(start, end) for start, end in zip(line.cell_starts, ends, strict=True)]


def _is_prose(line: Line, narrowest: float) -> bool:
    return line.box.width > narrowest and len(line.text.encode()) >= _MIN_PROSE_BYTES and "___" not in line.text


def _mend_order(blocks: Sequence[Block]) -> list[Block]:
    """A block drawn late, such as a text box, moves up to stand before the first one that is under it."""
    if len(blocks) > _MOST_BLOCKS_TO_MEND:
        return sorted(blocks, key=lambda block: block.box.y0)
    ordered: list[int] = []
    lowest = float("-inf")
    for index, block in enumerate(blocks):
        ordered.insert(_place(index, ordered, blocks) if block.box.y1 - 3 < lowest else len(ordered), index)
        lowest = max(lowest, block.box.y0)
    return [blocks[index] for index in ordered]


def _place(index: int, ordered: Sequence[int], blocks: Sequence[Block]) -> int:
    """After every block above it, and otherwise before the first that is under it."""
    box = blocks[index].box
    boxes = [blocks[other].box for other in ordered]
    in_line = [at for at, other in enumerate(boxes) if other.x0 < box.x1 and box.x0 < other.x1]
    above = max((at for at in in_line if boxes[at].y0 < box.y0), default=-1)
    place = next((at for at in in_line if at > above and boxes[at].y0 > box.y1 - 3), len(ordered))
    # A footer drawn first stays last, even where a short line does not reach over it.
    while 0 <= above < place - 1 and ordered[place - 1] < ordered[above] and boxes[place - 1].y0 > box.y1:
        place -= 1
    return place
