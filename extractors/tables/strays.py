"""Rows that a page break has parted from their table, too few to be seen as a table on their own page."""

from collections.abc import Iterable, Sequence

from clausewise.document.geometry import Line
from clausewise.extractors.tables.borderless import read_body
from clausewise.extractors.tables.columns import columns_under
from clausewise.extractors.tables.draft import Extent, PageGrid, make_grid
from clausewise.extractors.tables.pieces import Phrase, PrintedRow, printed_rows, split_line
from clausewise.extractors.tables.wording import CAPTION, SIGNING

_WIDEST_GAP_IN_SIZES = 2.5


def read_strays(
    lines: Sequence[Line], columns: Sequence[Extent], *, at_foot: bool = False
) -> tuple[PageGrid, int] | None:
    """The grid that the first lines make (or the last, at the foot of a page), and how many lines it takes."""
    rows = printed_rows(piece for line in lines for piece in split_line(line))
    taken = _fitting(reversed(rows) if at_foot else rows, columns)
    held = {piece.line for row in taken for piece in row.pieces}
    run = lines[len(lines) - len(held) :] if at_foot else lines[: len(held)]
    whole = sum(len(split_line(line)) for line in held) == sum(len(row.pieces) for row in taken)
    if not taken or held != set(run) or not whole:
        return None
    return make_grid(read_body(taken[::-1] if at_foot else taken, columns)), len(held)


def _fitting(rows: Iterable[PrintedRow], columns: Sequence[Extent]) -> list[PrintedRow]:
    taken: list[PrintedRow] = []
    for row in rows:
        step = abs(row.y - taken[-1].y) / row.size - 1 if taken else 0
        first = row.phrases[0]
        under = {columns_under(phrase.x0, phrase.x1, columns).start for phrase in row.phrases}
        wrapped = step < 0.6 and (0 not in under or first.text[0].islower())
        if step > _WIDEST_GAP_IN_SIZES or not (wrapped or (row.is_divided and len(under) > 1)):
            break
        if row.is_rule or CAPTION.match(first.text) or SIGNING.match(first.text):
            break
        if not all(_is_aligned(phrase, columns, row.size) for phrase in row.phrases):
            break
        taken.append(row)
    return taken


def _is_aligned(phrase: Phrase, columns: Sequence[Extent], slack: float) -> bool:
    under = columns_under(phrase.x0, phrase.x1, columns)
    left, right = columns[under.start]
    offsets = (phrase.x0 - left, phrase.x1 - right, (phrase.x0 + phrase.x1 - left - right) / 2)
    return len(under) == 1 and (left <= phrase.x0 <= phrase.x1 <= right or min(map(abs, offsets)) < slack / 2)
