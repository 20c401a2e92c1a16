"""What a reader of any format hands on: the body in reading order, and all that was set aside."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from clausewise.document.geometry import Box, Line, Turn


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

    @cached_property
    def box(self) -> Box:
        """Around its text on its first page."""
        boxes = [line.box for line in self.lines if line.box.page == self.cells[0].lines[0].box.page]
        return Box.around(boxes)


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
    translation: Sequence[Line] = ()  # the other column of a bilingual contract
    turns: Mapping[int, Turn] = field(default_factory=dict)  # for each page that was turned to be read
