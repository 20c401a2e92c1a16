"""A table whose cells are spans of the document's text."""

from dataclasses import dataclass

from clausewise.document.geometry import Span


@dataclass(frozen=True)
class Cell:
    row: int
    column: int
    span: Span
    row_span: int = 1
    column_span: int = 1


@dataclass(frozen=True)
class Table:
    """In the text a row is a paragraph, with a tab between its cells."""

    pages: tuple[int, ...]
    rows: tuple[tuple[str, ...], ...]  # a merged cell's text stands once, at its top left
    span: Span
    cells: tuple[Cell, ...]  # those with text, in reading order
    header_rows: int
