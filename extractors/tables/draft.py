"""A table while it is being read, and the grid that it becomes."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from clausewise.document.geometry import Line
from clausewise.extractors.source import Grid, GridCell
from clausewise.extractors.tables.pieces import Piece, group_rows

Extent = tuple[float, float]


@dataclass(slots=True)
class Slot:
    rows: range
    columns: range
    pieces: list[Piece]


@dataclass(frozen=True)
class Draft:
    slots: Sequence[Slot]
    columns: Sequence[Extent]
    ruled: bool
    header_rows: int = 0  # if its layout shows them


@dataclass(frozen=True)
class PageGrid(Grid):
    """A grid with what is needed to join it to its continuation."""

    columns: tuple[Extent, ...] = ()
    ruled: bool = False
    # The lines to put back if it turns out to continue no table; empty if it is a table in its own right.
    fallback: tuple[Line, ...] = ()


def make_grid(draft: Draft) -> PageGrid:
    """Without the rows and columns in which no text starts."""
    rows = sorted({slot.rows.start for slot in draft.slots})
    starts = sorted({slot.columns.start for slot in draft.slots})
    ends = [*starts[1:], len(draft.columns)]
    cells = []
    for slot in sorted(draft.slots, key=lambda slot: (slot.rows.start, slot.columns.start)):
        row, column = bisect_left(rows, slot.rows.start), bisect_left(starts, slot.columns.start)
        spans = bisect_left(rows, slot.rows.stop) - row, bisect_left(starts, slot.columns.stop) - column
        cells.append(GridCell(row, column, cell_lines(slot.pieces), *spans))
    widest = {
        slot.columns.start: slot.columns.stop for slot in sorted(draft.slots, key=lambda slot: -len(slot.columns))
    }
    columns = tuple(
        (draft.columns[start][0], draft.columns[min(widest[start], end) - 1][1])
        for start, end in zip(starts, ends, strict=True)
    )
    return PageGrid(tuple(cells), bisect_left(rows, draft.header_rows), columns, draft.ruled)


def cell_lines(pieces: Sequence[Piece]) -> tuple[Line, ...]:
    if len(pieces) == 1:
        return tuple(cut_lines(pieces))
    if all(piece.y1 - piece.y0 > 2 * (piece.x1 - piece.x0) and len(piece.text) > 3 for piece in pieces):
        return tuple(cut_lines(sorted(pieces, key=lambda piece: piece.x0)))  # upright lines follow from the left
    return tuple(cut_lines(piece for row in group_rows(pieces) for piece in row))


def cut_lines(pieces: Iterable[Piece]) -> list[Line]:
    """One line for each run of pieces that are neighbours in the same line."""
    lines = []
    for line, run in groupby(pieces, key=lambda piece: piece.line):
        spans: list[list[int]] = []
        for piece in run:
            if spans and 0 <= piece.start - spans[-1][1] <= 1 and not line.text[spans[-1][1] : piece.start].strip():
                spans[-1][1] = piece.end
            else:
                spans.append([piece.start, piece.end])
        lines += [line if end - start == len(line.text) else line.cut(start, end) for start, end in spans]
    return lines


def text_of(cell: GridCell) -> str:
    return " ".join(line.text for line in cell.lines)


def rows_of(grid: Grid) -> list[list[GridCell]]:
    return [list(cells) for _, cells in groupby(grid.cells, key=lambda cell: cell.row)]
