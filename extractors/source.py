"""What a reader of any format hands on: the body in reading order, and all that was set aside."""

from collections.abc import Sequence
from dataclasses import dataclass

from clausewise.document.geometry import Line


@dataclass(frozen=True)
class GridCell:
    row: int
    column: int
    lines: tuple[Line, ...]  # never empty: a cell with no text is left out
    row_span: int = 1
    column_span: int = 1


@dataclass(frozen=True)
class Grid:
    """A table that has not yet been given its place in the text."""

    cells: tuple[GridCell, ...]  # by row, then by column
    header_rows: int = 0

    @property
    def lines(self) -> list[Line]:
        return [line for cell in self.cells for line in cell.lines]


Block = Line | Grid


@dataclass(frozen=True)
class Footnote:
    mark: str
    lines: tuple[Line, ...]  # starting with the mark


@dataclass(frozen=True)
class FieldReference:
    """A cross-reference that the file itself records, as Word's REF fields do."""

    line: Line
    start: int  # within the line
    end: int
    target: Line | None  # None when what it pointed to has been deleted


@dataclass(frozen=True)
class Source:
    blocks: Sequence[Block]
    pages: int = 0  # 0 for a format without pages, in which each line is a whole paragraph
    footnotes: Sequence[Footnote] = ()
    furniture: Sequence[Line] = ()
    hidden: Sequence[Line] = ()
    field_references: Sequence[FieldReference] = ()
    unread_pages: Sequence[int] = ()
    warnings: Sequence[str] = ()
