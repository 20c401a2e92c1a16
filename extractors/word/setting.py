"""Set paragraphs as lines and tables as grids, and tie each cross-reference to the line of its bookmark."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from clausewise.document.geometry import Line
from clausewise.extractors.source import Block, FieldReference, Grid, GridCell
from clausewise.extractors.unplaced import MAX_COLUMNS, LineBuilder
from clausewise.extractors.word.content import BLANK, Field, Paragraph, Piece, Table
from clausewise.extractors.word.tables import paragraphs_in, unwrapped
from clausewise.extractors.wrapping import joiner, runs_on

_FEW_BOOKMARKS = 2


@dataclass
class Setter:
    _bookmarks: dict[str, Line] = field(default_factory=dict)
    _waiting: list[str] = field(default_factory=list)  # bookmarks that belong to the next line with text
    _references: list[tuple[Line, int, int, str]] = field(default_factory=list)

    def blocks(self, content: Sequence[Paragraph | Table]) -> Iterator[Block]:
        for block in content:
            if isinstance(block, Paragraph):
                yield from self._set(block)
            elif (laid_out := unwrapped(block)) is not None:
                yield from self.blocks(laid_out)
            else:
                yield from self._grid(block)

    def lines(self, content: Sequence[Paragraph | Table]) -> tuple[Line, ...]:
        return tuple(line for paragraph in paragraphs_in(content) for line in self._set(paragraph))

    def references(self) -> list[FieldReference]:
        """Where most bookmarks are gone, a program has stripped them, and their absence says nothing of the clauses."""
        wanted = {bookmark for *_, bookmark in self._references}
        stripped = len(wanted - self._bookmarks.keys()) > max(len(wanted) / 2, _FEW_BOOKMARKS)
        return [
            FieldReference(line, start, end, self._bookmarks.get(bookmark))
            for line, start, end, bookmark in self._references
            if bookmark in self._bookmarks or not stripped
        ]

    def _grid(self, table: Table) -> Sequence[Block]:
        filled = [(cell, lines) for cell in table.cells if (lines := self.lines(cell.content))]
        rows = sorted({cell.row for cell, _ in filled})
        # Rows whose edges do not quite line up leave slivers of columns, in which no cell starts.
        columns = sorted({cell.column for cell in table.cells})
        if not filled or len(columns) > MAX_COLUMNS:
            return [line for _, lines in filled for line in lines]
        cells = []
        for cell, lines in filled:
            y, x = bisect_left(rows, cell.row), bisect_left(columns, cell.column)
            bottom, right = (
                bisect_left(rows, cell.row + cell.row_span),
                bisect_left(columns, cell.column + cell.column_span),
            )
            cells.append(GridCell(y, x, lines, bottom - y, right - x))
        return [Grid(tuple(cells), bisect_left(rows, table.header_rows))]

    def _set(self, paragraph: Paragraph) -> Iterator[Line]:
        list_level, heading_level = paragraph.list_level, paragraph.heading_level
        for pieces in _split_at_breaks(_with_blanks(paragraph.pieces)):
            builder, first = LineBuilder(), None
            spans: dict[Field, tuple[int, int]] = {}
            for piece in pieces:
                self._waiting += [piece.bookmark] if piece.bookmark else []
                if (start := builder.add(piece.text)) is not None:
                    first = first or piece.format
                    if piece.reference:
                        spans[piece.reference] = (spans.get(piece.reference, (start,))[0], builder.length)
            line = builder.line(paragraph.indent)
            if first is None or line.text == "•":
                continue
            line = replace(line, bold=first.bold, size=first.size, list_level=list_level, heading_level=heading_level)
            list_level = heading_level = None
            for bookmark in self._waiting:
                self._bookmarks.setdefault(bookmark, line)
            self._waiting.clear()
            self._references += ((line, *span, reference.bookmark or "") for reference, span in spans.items())
            yield line


def _with_blanks(pieces: list[Piece]) -> Iterator[Piece]:
    """Underlined spaces are a blank that was never filled in, and must not collapse to one space."""
    for underlined, group in groupby((piece for piece in pieces if piece.text), _is_underlined):
        stretch = list(group)
        text = "".join(piece.text for piece in stretch)
        if underlined and text.isspace() and text != " ":
            yield Piece(BLANK, stretch[0].format)
        else:
            yield from stretch
    yield from (piece for piece in pieces if piece.bookmark)


def _is_underlined(piece: Piece) -> bool:
    return piece.format.underlined and piece.text != "\n"


def _split_at_breaks(pieces: Iterator[Piece]) -> list[list[Piece]]:
    rows: list[list[Piece]] = [[]]
    bookmarks: list[Piece] = []
    for piece in pieces:
        if piece.text == "\n":
            rows.append([])
        else:
            (bookmarks if piece.bookmark else rows[-1]).append(piece)
    lines: list[list[Piece]] = [bookmarks]
    before = ""
    for row in rows:
        text = Paragraph(row).text
        if runs_on(before, text):
            lines[-1] += (Piece(joiner(before, text), row[0].format), *row)
        else:
            lines.append(row)
        before = text
    return lines
