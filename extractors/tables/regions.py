"""The runs of printed rows that may be a table without borders."""

from collections.abc import Iterator, Sequence

from clausewise.extractors.tables.columns import columns_under, find_columns
from clausewise.extractors.tables.draft import Extent
from clausewise.extractors.tables.pieces import PrintedRow, printed_rows
from clausewise.extractors.tables.prose import find_page_gutter, find_prose_gutter
from clausewise.extractors.tables.ruling import Stroke, between
from clausewise.extractors.tables.wording import CAPTION, LABEL, NOTE, is_datum

_WIDEST_GAP_IN_SIZES = 3.2
_MOST_HEADINGS_IN_A_ROW = 3
_MOST_HEADER_LINES = 6


def find_regions(rows: Sequence[PrintedRow], dividers: Sequence[Stroke]) -> Iterator[list[PrintedRow]]:
    gutter = find_page_gutter(rows)
    for side in _sides(rows, gutter) if gutter else [rows]:
        for region, columns in _runs(side, dividers):
            if not gutter and (beside := find_prose_gutter(region, columns)):
                yield from (part for half in _sides(region, beside) for part, _ in _runs(half, dividers))
            else:
                yield region


def is_ruled_between(above: PrintedRow, below: PrintedRow, extent: Extent, dividers: Sequence[Stroke]) -> bool:
    """Whether rules, or the edges of shading, run along most of the extent between the two rows."""
    left, right = extent
    covered: dict[float, float] = {}
    for y, start, end in between(dividers, above.y, below.y):
        covered[y] = covered.get(y, 0) + max(min(end, right) - max(start, left), 0)
    return max(covered.values(), default=0) > 0.8 * (right - left)


def _sides(rows: Sequence[PrintedRow], gutter: float) -> list[list[PrintedRow]]:
    pieces = [piece for row in rows for piece in row.pieces]
    return [printed_rows(piece for piece in pieces if (piece.x < gutter) == on_left) for on_left in (True, False)]


def _runs(rows: Sequence[PrintedRow], dividers: Sequence[Stroke]) -> Iterator[tuple[list[PrintedRow], list[Extent]]]:
    start = floor = 0
    while start < len(rows):
        end = _grow(rows, start, dividers) if rows[start].is_divided else start + 1
        columns = find_columns(rows[start:end]) if end > start + 1 else []
        if len(columns) > 1:
            floor = max(floor, start - _MOST_HEADER_LINES)
            while start > floor and _heads(rows[start - 1], rows[start], columns, dividers):
                start -= 1
            while end < len(rows) and _trails(rows[end - 1], rows[end], columns, dividers):
                end += 1
            yield list(rows[start:end]), columns
            floor = end
        start = end


def _grow(rows: Sequence[PrintedRow], start: int, dividers: Sequence[Stroke]) -> int:
    """Past the last divided row that keeps to the gutters of those above it."""
    gutters = rows[start].gaps
    left, right = rows[start].phrases[0].x0, rows[start].phrases[-1].x1
    end, headings = start + 1, 0
    for index in range(start + 1, len(rows)):
        row, first = rows[index], rows[index].phrases[0]
        gap = row.y0 - rows[index - 1].y1
        # Rules or shading hold together rows that are set far apart.
        banded = len(row.gaps) == len(gutters) and is_ruled_between(rows[index - 1], row, (left, right), dividers)
        if gap > _WIDEST_GAP_IN_SIZES * (1 + (banded and row.is_divided)) * row.size:
            break
        narrowed = [_narrow(gutter, row) for gutter in gutters]
        crossed = narrowed.count(None)
        if gap > 1.8 * row.size and end > start + 1 and row.is_divided and (crossed or len(row.gaps) > len(gutters)):
            break
        if row.is_divided and 2 * crossed <= len(gutters) - (len(gutters) < 3):
            gutters = [new or old for new, old in zip(narrowed, gutters, strict=True)]
            if len(row.gaps) > len(gutters) and not any(phrase.text[0].islower() for phrase in row.phrases[2:]):
                gutters = row.gaps
            left, right = min(left, first.x0), max(right, row.phrases[-1].x1)
            end, headings = index + 1, 0
        elif row.is_rule:
            continue
        elif row.is_divided or CAPTION.match(first.text) or NOTE.match(first.text):
            break
        elif crossed:  # only a heading within the table may do that
            wide = row.phrases[-1].x1 - first.x0 > 0.7 * (right - left)
            numbered = len(row.phrases) > 1 or LABEL.fullmatch(first.text.partition(" ")[0])
            if wide or numbered or len(gutters) < 2 or first.text.endswith((".", "。")) or headings > 1:
                break
            headings += 1
        elif first.x0 < gutters[0][0] and gap > 0.5 * row.size:
            headings += 1
            if headings > _MOST_HEADINGS_IN_A_ROW or (len(row.phrases) > 1 and row.phrases[-1].x0 < gutters[0][0]):
                break
    return end


def _narrow(gutter: Extent, row: PrintedRow) -> Extent | None:
    """The widest part of the gutter that the row leaves clear."""
    left, right = gutter
    clear = []
    for phrase in row.phrases:
        if phrase.x1 > left and phrase.x0 < right:
            clear.append((left, phrase.x0))
            left = phrase.x1
    widest = max([*clear, (left, right)], key=lambda part: part[1] - part[0])
    return widest if widest[1] - widest[0] > 2 else None


def _heads(row: PrintedRow, below: PrintedRow, columns: Sequence[Extent], dividers: Sequence[Stroke]) -> bool:
    """Whether a row above the first with regular gutters is part of the header."""
    first, last = row.phrases[0], row.phrases[-1]
    whole = columns[0][0], columns[-1][1]
    if below.y0 - row.y1 > 1.5 * row.size or CAPTION.match(first.text) or last.x1 > whole[1] + 4 * row.size:
        return False
    if row.is_rule:
        return True
    has_header = not any(is_datum(phrase.text) for phrase in below.phrases[1:]) and not below.is_rule
    if has_header and len(row.phrases) == 1 and is_ruled_between(row, below, whole, dividers):
        return False
    under = columns_under(first.x0, first.x1, columns)
    if len(row.phrases) > 1:
        return row.is_divided and (under.start > 0 or len(under) == 1)
    if under.start == 0:
        return False
    underlined = is_ruled_between(row, below, (first.x0, first.x1), dividers)
    return (underlined and len(columns) > 2) or (len(under) == 1 and below.y0 - row.y1 < 0.5 * row.size)


def _trails(above: PrintedRow, row: PrintedRow, columns: Sequence[Extent], dividers: Sequence[Stroke]) -> bool:
    """Whether a row under the last divided one is the wrapped end of a cell."""
    first = row.phrases[0]
    under = columns_under(first.x0, row.phrases[-1].x1, columns)
    # A cell of prose may go on with a list, or with its last words after one.
    widest = 1.5 if under.start and columns[under.start][1] - columns[under.start][0] > 20 * row.size else 0.5
    if len(under) > 1 or row.y0 - above.y1 > widest * row.size or row.is_rule:
        return False
    if is_ruled_between(above, row, (columns[0][0], columns[-1][1]), dividers):
        return False
    if under.start and widest > 1:
        return row.phrases[-1].x1 < columns[-1][1] + row.size and not first.pieces[0].line.bold
    return under.start > 0 or first.text[0].islower() or first.text.endswith(("”", '"'))
