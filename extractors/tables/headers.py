"""How many of a table's rows are its header."""

import re
from collections.abc import Sequence

from clausewise.document.geometry import Box
from clausewise.extractors.source import Grid, GridCell
from clausewise.extractors.tables.draft import rows_of, text_of
from clausewise.extractors.tables.wording import CURRENCY, is_closed, is_datum, length

_NAME_AND_VALUE = re.compile(r"^[^(（]+[:：] ?\S")
_MOST_HEADER_ROWS = 4
_LONGEST_HEADER = 80


def count_header_rows(grid: Grid, fills: Sequence[Box] = ()) -> int:
    rows = rows_of(grid)
    first = next((index for index, row in enumerate(rows[:2]) if len(row) > 1), 0)  # a title may stand over it
    top, body = rows[first], rows[first + 1 :]
    if not body or _has_sentences(top) or any(_NAME_AND_VALUE.search(text_of(cell)) for cell in top):
        return 0
    later = [row[-1] for row in body[:4]]
    shaded = _is_shaded(top[-1], fills) and sum(_is_shaded(cell, fills) for cell in later) <= len(later) // 2
    # With two columns the first row is as likely a name and its value, unless figures fill the rest.
    wide = (
        sum(cell.column_span for cell in top) > 2
        and len(top) > 1
        and not any(text_of(cell).endswith((":", "：")) for cell in top[::2])
    )
    likely = shaded or wide or top[0].column or all(is_datum(text_of(cell)) for cell in later)
    emphatic = stands_out(top, body[:4]) and not any(CURRENCY.match(text_of(cell)) for cell in top)
    if not ((likely and names_columns(top)) or (emphatic and (len(top) > 2 or names_columns(top)))):
        return 0
    count = first + 1
    while count < min(_MOST_HEADER_ROWS, len(rows) - 1):
        tall = any(cell.row + cell.row_span > count for row in rows[:count] for cell in row)
        grouping = any(cell.column_span > 1 for cell in rows[count - 1]) and len(rows[count]) > len(rows[count - 1])
        if not (tall or (grouping and names_columns(rows[count]))):
            break
        count += 1
    return count


def names_columns(row: Sequence[GridCell]) -> bool:
    """Whether the cells could be headers, being neither figures nor sentences."""
    return not _has_sentences(row) and not any(is_datum(text_of(cell)) for cell in row)


def stands_out(row: Sequence[GridCell], others: Sequence[Sequence[GridCell]]) -> bool:
    """In bold or in capitals, where the others are not. Only a line's first character is known to be bold."""
    if all(cell.lines[0].bold for cell in row) and 2 * sum(other[0].lines[0].bold for other in others) < len(others):
        return True
    capitals = [all(text_of(cell).isupper() for cell in cells) for cells in (row, *others)]
    return capitals[0] and len(capitals) > 1 and not any(capitals[1:])


def _has_sentences(row: Sequence[GridCell]) -> bool:
    texts = [text_of(cell) for cell in row]
    return any(length(text) > _LONGEST_HEADER or (is_closed(text) and length(text) > 30) for text in texts)


def _is_shaded(cell: GridCell, fills: Sequence[Box]) -> bool:
    return any(fill.holds_centre_of(cell.lines[0].box) for fill in fills)
