"""Read the text inside a frame of rules. A missing border merges cells."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, product

from clausewise.extractors.tables.draft import Draft, Slot
from clausewise.extractors.tables.pieces import Piece, group_rows, printed_rows
from clausewise.extractors.tables.ruling import Frame, Stroke, between
from clausewise.extractors.tables.wording import CAPTION, CURRENCY, LABEL, NOTE, is_datum, is_figure

_MOST_SQUARES = 20_000


def cut_at_borders(pieces: Sequence[Piece], frame: Frame) -> list[Piece]:
    """Cells can stand closer than any gap that would divide a line."""
    done, waiting = [], list(pieces)
    while waiting:
        piece = waiting.pop()
        crossing = [x for x, top, bottom in between(frame.down, piece.x0 + 2, piece.x1 - 2) if top < piece.y < bottom]
        slack = 0.5 * piece.size if piece.line.confidence else 1.0  # OCR places characters only roughly
        parts = next((parts for x in crossing if len(parts := piece.split_at(x, slack)) > 1), None)
        if parts:
            waiting += parts
        else:
            done.append(piece)
    return done


def read_frame(frame: Frame, pieces: Sequence[Piece]) -> Draft | None:
    """The pieces must lie within the frame."""
    xs, ys = frame.xs, frame.ys
    if len(xs) * len(ys) > _MOST_SQUARES:
        return None
    areas = _areas(frame)
    held: defaultdict[tuple[range, range], list[Piece]] = defaultdict(list)
    for piece in pieces:
        held[areas[bisect_right(ys, piece.y) - 1, bisect_right(xs, piece.x) - 1]].append(piece)
    slots = [
        part
        for area, inside in held.items()
        for strip in _divide_across(Slot(*area, inside), xs)
        for part in _divide_down(strip, ys)
    ]
    slots = _without_title_and_notes(sorted(slots, key=lambda slot: (slot.rows.start, slot.columns.start)))
    return Draft(slots, list(pairwise(xs)), ruled=True) if slots else None


def is_under_ruled(draft: Draft) -> bool:
    """Whether rules go round whole groups of rows or columns, which only the text can divide."""
    stacks: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)  # lines, and those that are figures
    paired: Counter[int] = Counter()
    lines: Counter[int] = Counter()
    for slot in draft.slots:
        rows = printed_rows(slot.pieces) if len(slot.pieces) > 1 else ()
        lines[slot.columns.start] += len(rows) or 1
        paired[slot.columns.start] += sum(_holds_two_cells([p.text for p in row.phrases]) for row in rows)
        stacks[slot.rows.start].append((len(rows), sum(is_datum(row.phrases[-1].text) for row in rows)))
    if any(count >= 3 and 2 * count > lines[column] for column, count in paired.items()):
        return True
    stacked = [
        most
        for stub, *others in stacks.values()
        if others and 2 <= (most := max(figures for _, figures in others)) <= stub[0]
    ]
    return sum(stacked) >= 3 and sum(stacked) > 0.7 * len(stacks)


def unruled_floors(draft: Draft) -> list[float]:
    """Where, within one ruled row, every cell starts anew after a blank line."""
    floors = []
    rows = [list(in_row) for _, in_row in groupby(draft.slots, key=lambda slot: slot.rows.start)]
    for slots in rows[1:]:  # a header may be spaced out so
        if len(slots) < 2 or len(slots[0].pieces) < 2:
            continue
        lines = group_rows(piece for slot in slots for piece in slot.pieces)
        owners = {piece: index for index, slot in enumerate(slots) for piece in slot.pieces}
        for above, below in pairwise(lines):
            complete = len({owners[piece] for piece in below}) == len(slots)
            if complete and below[0].y - above[0].y > 1.9 * below[0].size and not below[0].text[0].islower():
                floors.append((above[0].y + below[0].y) / 2)
    return floors


def _holds_two_cells(texts: Sequence[str]) -> bool:
    return len(texts) > 1 and is_figure(texts[-1]) and (is_figure(texts[0]) or not LABEL.fullmatch(texts[0]))


def _areas(frame: Frame) -> dict[tuple[int, int], tuple[range, range]]:
    """For each square of the frame, the rows and columns of the rectangle that no stroke divides from it."""
    height, width = len(frame.ys) - 1, len(frame.xs) - 1
    walls, floors = _drawn(frame.down, frame.xs, frame.ys), _drawn(frame.across, frame.ys, frame.xs)
    areas: dict[tuple[int, int], tuple[range, range]] = {}
    for row, column in product(range(height), range(width)):
        if (row, column) in areas:
            continue
        right, bottom = column + 1, row + 1
        while right < width and (right, row) not in walls and (row, right) not in areas:
            right += 1
        columns = range(column, right)
        while bottom < height and not any(
            (bottom, at) in floors or (at > column and (at, bottom) in walls) for at in columns
        ):
            bottom += 1
        areas |= dict.fromkeys(product(range(row, bottom), columns), (range(row, bottom), columns))
    return areas


def _drawn(strokes: Sequence[Stroke], places: Sequence[float], others: Sequence[float]) -> set[tuple[int, int]]:
    """Each border that is drawn, with each of the squares along it whose middle it passes."""
    middles = [(low + high) / 2 for low, high in pairwise(others)]
    return {
        (bisect_left(places, at), square)
        for at, start, end in strokes
        for square in range(bisect_left(middles, start), bisect_right(middles, end))
    }


def _divide_across(slot: Slot, xs: Sequence[float]) -> Iterator[Slot]:
    """Text that keeps to the columns is not merged just because the borders are drawn only in other rows."""
    start, pieces = slot.columns.start, slot.pieces
    for column in slot.columns[1:]:
        left = [piece for piece in pieces if piece.x1 <= xs[column] + 1]
        right = [piece for piece in pieces if piece.x1 > xs[column] + 1]
        hanging = all(CURRENCY.fullmatch(piece.text) or LABEL.fullmatch(piece.text) for piece in left)
        if left and right and min(piece.x0 for piece in right) >= xs[column] - 1:
            if hanging and not (is_figure(left[0].text) and is_figure(right[0].text)):
                continue
            yield Slot(slot.rows, range(start, column), left)
            start, pieces = column, right
    if start > slot.columns.start:
        start = max(start, bisect_right(xs, min(piece.x0 for piece in pieces) + 1) - 1)
    yield Slot(slot.rows, range(min(start, slot.columns[-1]), slot.columns.stop), pieces)


def _divide_down(slot: Slot, ys: Sequence[float]) -> list[Slot]:
    """Likewise entries that each stand alone in one of the rows that are ruled beside them."""
    if len(slot.rows) == 1 or len(slot.pieces) == 1:
        return [slot]
    lines = group_rows(slot.pieces)
    rows = [bisect_right(ys, line[0].y) - 1 for line in lines]
    apart = len(lines) > 1 and len(set(rows)) == len(lines) and not any(line[0].text[0].islower() for line in lines)
    if apart and (len(lines) == len(slot.rows) > 2 or all(is_datum(line[0].text) for line in lines)):
        return [Slot(range(row, row + 1), slot.columns, line) for row, line in zip(rows, lines, strict=True)]
    return [slot]


def _without_title_and_notes(slots: list[Slot]) -> list[Slot]:
    """Some frames take these in, each in a row of its own."""
    in_row = Counter(slot.rows.start for slot in slots)

    def stands_alone(slot: Slot) -> bool:
        return in_row[slot.rows.start] == 1 and len(slot.columns) > 1

    if slots and stands_alone(slots[0]) and CAPTION.match(group_rows(slots[0].pieces)[0][0].text):
        slots = slots[1:]
    if slots and stands_alone(slots[-1]) and any(NOTE.match(piece.text) for piece in slots[-1].pieces):
        slots = slots[:-1]
    return slots
