"""A table whose cells are spans of the document's text."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from clausewise.document.geometry import Span


@dataclass(frozen=True)
class Cell:
    row: int
    column: int
    span: Span
    row_span: int = 1
    column_span: int = 1

    @property
    def columns(self) -> range:
        return range(self.column, self.column + self.column_span)


@dataclass(frozen=True)
class Table:
    """In the text a row is a paragraph, with a tab between its cells."""

    pages: tuple[int, ...]
    rows: tuple[tuple[str, ...], ...]  # a merged cell's text stands once, at its top left
    span: Span
    cells: tuple[Cell, ...]  # those with text, in reading order
    header_rows: int

    def text(self, cell: Cell) -> str:
        return self.rows[cell.row][cell.column]

    def cells_in(self, span: Span) -> tuple[Cell, ...]:
        """The cells that overlap the span."""
        first = bisect_right(self.cells, span.start, key=lambda cell: cell.span.end)
        return self.cells[first : bisect_left(self.cells, span.end, key=lambda cell: cell.span.start)]

    def row(self, row: int) -> list[Cell]:
        """From the left, with the merged cells that reach down into it."""
        return self._rows.get(row, [])

    def headers(self, cell: Cell) -> list[Cell]:
        """Those over a cell of the body, from the top. One that spans the whole table is a title, not a header."""
        if cell.row < self.header_rows or (cell.column_span == len(self.rows[0]) > 1):
            return []
        return self._headers.get(cell.column, [])

    def heading(self, cell: Cell) -> str:
        return " ".join(map(self.text, self.headers(cell)))

    @cached_property
    def _rows(self) -> dict[int, list[Cell]]:
        rows: dict[int, list[Cell]] = {}
        for cell in sorted(self.cells, key=lambda cell: cell.column):
            for row in range(cell.row, cell.row + cell.row_span):
                rows.setdefault(row, []).append(cell)
        return rows

    @cached_property
    def _headers(self) -> dict[int, list[Cell]]:
        headers: dict[int, list[Cell]] = {}
        for cell in self.cells:
            if cell.row < self.header_rows and not cell.column_span == len(self.rows[0]) > 1:
                for column in cell.columns:
                    headers.setdefault(column, []).append(cell)
        return headers


def table_at(tables: Sequence[Table], offset: int) -> Table | None:
    """The tables must be in reading order."""
    index = bisect_right(tables, offset, key=lambda table: table.span.start) - 1
    return tables[index] if index >= 0 and offset < tables[index].span.end else None
