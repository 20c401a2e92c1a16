"""A table that grows page by page: whether a grid continues it, and how the two are sewn together."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from clausewise.document.geometry import Line
from clausewise.extractors.source import GridCell
from clausewise.extractors.tables.draft import Extent, PageGrid, rows_of, text_of
from clausewise.extractors.tables.headers import names_columns, stands_out
from clausewise.extractors.tables.wording import LABEL, TOTAL, is_closed, is_datum, is_figure, is_left_open

_SAME_BORDER = 4.0
_ROWS_COMPARED = 5

Row = list[GridCell]


class RunningTable:
    def __init__(self, first: PageGrid) -> None:
        self.parts = [first]
        self.columns = first.columns
        self.dropped: list[Line] = []
        self._rows = rows_of(first)
        self._page_start = 0  # the first of the rows that the last page added

    def extend(self, grid: PageGrid, *, page_was_full: bool) -> bool:
        """Add the grid if it continues the table, and say whether it did."""
        rows = rows_of(grid)
        repeated = self._repeated(rows)
        places = _match_columns(grid, self.columns, both_ruled=grid.ruled and self.parts[0].ruled)
        if repeated and len(grid.columns) == len(self.columns):
            places = [range(column, column + 1) for column in range(len(self.columns))]
        if not places:
            return False
        body = [[_moved(cell, places) for cell in row] for row in rows[repeated:]]
        if not repeated and (not page_was_full or self._has_own_header(body[0])):
            return False
        if body and self._starts_afresh(body[0]):
            return False
        self.parts.append(grid)
        self.dropped += [line for row in rows[:repeated] for cell in row for line in cell.lines]
        if body and self._is_cut(body[0]):
            self._mend(body.pop(0))
        shift = self._rows[-1][0].row + 1 - body[0][0].row if body else 0
        self._page_start = len(self._rows) if body else self._page_start
        self._rows += [[replace(cell, row=cell.row + shift) for cell in row] for row in body]
        return True

    def grid(self) -> PageGrid:
        first = self.parts[0]
        if len(self.parts) == 1:
            return first
        alone = len(rows_of(first)) == 1 and names_columns(self._rows[0]) and self._has_own_header(self._rows[0])
        header_rows = first.header_rows or int(alone or bool(self.dropped))
        return PageGrid(tuple(cell for row in self._rows for cell in row), header_rows, self.columns, first.ruled)

    def _repeated(self, rows: Sequence[Row]) -> int:
        """How many rows say what the header does. They are compared as a whole, as they may be divided otherwise."""
        count = self.parts[0].header_rows or int(names_columns(self._rows[0]))
        for skipped in range(count):  # a title row is often not repeated
            header = _letters(self._rows[skipped:count])
            for taken in range(1, min(count + 1, len(rows)) + 1):
                if _letters(rows[:taken]) == header:
                    return taken
        return 0

    def _has_own_header(self, row: Row) -> bool:
        """Whether the row differs from the last few as a header would: in its type, or by words over figures."""
        texts = [text_of(cell) for cell in row]
        if len(row) < 2 or not names_columns(row) or any(text[0].islower() for text in texts):
            return False
        recent = self._rows[max(self.parts[0].header_rows, 1, len(self._rows) - _ROWS_COMPARED) :]
        for cell in row:
            above = [other for cells in recent for other in cells if other.column == cell.column]
            if len(above) > 1 and not is_figure(text_of(cell)) and all(is_datum(text_of(other)) for other in above):
                return True
        return stands_out(row, recent)

    def _starts_afresh(self, row: Row) -> bool:
        """Whether the rows' numbers begin again, as in a series of tables that share a header."""
        first = self._rows[min(self.parts[0].header_rows, len(self._rows) - 1)]
        restarts = text_of(row[0]) == text_of(first[0]) != text_of(self._rows[-1][0])
        return restarts and (is_figure(text_of(row[0])) or bool(TOTAL.match(text_of(self._rows[-1][0]))))

    def _is_cut(self, row: Row) -> bool:
        last = {cell.column: text_of(cell) for cell in self._rows[-1]}
        pairs = [(last.get(cell.column, ""), text_of(cell)) for cell in row]
        if len(self._rows) <= self.parts[0].header_rows or any(is_figure(a) and is_figure(b) for a, b in pairs):
            return False
        if any(cell.row_span > 1 for cell in row):
            return False
        running_on = [bool(a) and not is_closed(a) and b[0].islower() for a, b in pairs]
        if row[0].column > self._rows[-1][0].column:
            # Under a merged first cell a new row is blank there too, but it fills the other columns.
            return len(row) < max(len(self.columns) - 1, 2) or any(running_on) or not all(a for a, _ in pairs)
        before, after = pairs[0]
        if LABEL.fullmatch(after) or is_figure(after):
            return False
        left_open = is_left_open(before) and not is_left_open(before + after) and after[0] not in '“"'
        sparse = len(row) < len(last) and not any(is_figure(b) for _, b in pairs)
        return left_open or (running_on[0] and not before[0].islower()) or (row[0].column > 0 and sparse)

    def _mend(self, row: Row) -> None:
        last = self._rows[-1]
        bottom = last[0].row
        for cell in row:
            reaching = (  # a merged cell may have started in an earlier row
                (above, index)
                for above in reversed(self._rows[self._page_start :])
                for index, old in enumerate(above)
                if old.row + old.row_span > bottom and _overlap(old, cell)
            )
            if found := next(reaching, None):
                above, index = found
                above[index] = replace(above[index], lines=above[index].lines + cell.lines)
            else:
                last.append(replace(cell, row=bottom))
        last.sort(key=lambda cell: cell.column)


def _match_columns(grid: PageGrid, columns: Sequence[Extent], *, both_ruled: bool) -> list[range] | None:
    """For each of the grid's columns, the table's that it stands under; None if they do not line up."""
    if both_ruled and len(grid.columns) == len(columns):
        # Facing pages can have different margins.
        pairs = zip(grid.columns, columns, strict=True)
        if all(abs((a[1] - a[0]) - (b[1] - b[0])) < _SAME_BORDER for a, b in pairs):
            return [range(column, column + 1) for column in range(len(columns))]
    places = []
    for left, right in grid.columns:
        shared = [(min(right, end) - max(left, start), min(right - left, end - start)) for start, end in columns]
        under = [index for index, (width, narrower) in enumerate(shared) if width > 0.4 * narrower]
        if not under or (len(under) > 1 and not both_ruled):
            return None
        if both_ruled and max(abs(left - columns[under[0]][0]), abs(right - columns[under[-1]][1])) > 3 * _SAME_BORDER:
            return None
        places.append(range(under[0], under[-1] + 1))
    return places if all(a.stop <= b.start for a, b in pairwise(places)) else None


def _moved(cell: GridCell, places: Sequence[range]) -> GridCell:
    start, stop = places[cell.column].start, places[cell.column + cell.column_span - 1].stop
    return replace(cell, column=start, column_span=stop - start)


def _overlap(one: GridCell, other: GridCell) -> bool:
    return one.column < other.column + other.column_span and other.column < one.column + one.column_span


def _letters(rows: Sequence[Row]) -> list[str]:
    return sorted("".join(text_of(cell) for row in rows for cell in row).replace(" ", "").casefold())
