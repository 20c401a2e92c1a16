"""Tell a table of data from one that only lays text out on the page."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from clausewise.extractors.word.content import Cell, Paragraph, Piece, Table
from clausewise.extractors.word.formatting import RunFormat
from clausewise.extractors.wrapping import columns, is_closed, number_end

_INDENT_OF_A_COLUMN = 36.0
_PROSE_COLUMNS = 80  # a cell this long holds a clause, not an entry


def paragraphs_in(content: Sequence[Paragraph | Table]) -> Iterator[Paragraph]:
    """A table within a cell reads row by row, each row of short cells on one line."""
    for block in content:
        if isinstance(block, Paragraph):
            yield block
            continue
        for row in _rows(block):
            cells = [list(paragraphs_in(cell.content)) for cell in row]
            if all(sum(bool(paragraph.text) for paragraph in cell) <= 1 for cell in cells):
                yield _joined([paragraph for cell in cells for paragraph in cell])
            else:
                yield from (paragraph for cell in cells for paragraph in cell)


def unwrapped(table: Table) -> list[Paragraph | Table] | None:
    """The content of a table that has one column or only lays out numbered clauses; otherwise None."""
    rows = [[(cell, text) for cell in row if (text := _text(cell))] for row in _rows(table)]
    rows = [row for row in rows if row]
    if all(len(row) == 1 for row in _rows(table)) or len({cell.column for row in rows for cell, _ in row}) < 2:
        return [block for cell in table.cells for block in cell.content]
    if not _lays_out_clauses([[text for _, text in row] for row in rows], headed=bool(table.header_rows)):
        return None
    blocks: list[Paragraph | Table] = []
    for row in rows:
        numbers: list[Paragraph] = []
        shift = _INDENT_OF_A_COLUMN * min(row[0][0].column, 8)
        for cell, text in row:
            if _is_number(text) and cell is not row[-1][0]:
                numbers += paragraphs_in(cell.content)
                continue
            for block in cell.content:
                if isinstance(block, Table):
                    blocks += (_joined(numbers), block)
                    numbers = []
                elif numbers and not block.text:
                    numbers.append(block)
                else:
                    paragraph = _joined([*numbers, block])
                    blocks.append(replace(paragraph, indent=paragraph.indent + shift))
                    numbers = []
    return blocks


def _lays_out_clauses(rows: list[list[str]], *, headed: bool) -> bool:
    numbered = [row for row in rows if _is_number(row[0]) or number_end(row[0])]
    texts = [[text for text in row if not _is_number(text)] for row in rows]
    # "No." and "Item" head a list of items, unless all that stands under them is one sentence after another.
    captioned = headed or (len(rows[0]) > 1 and rows[0] not in numbered[:1])
    sentences = len(rows) > 4 and all(len(row) == 1 and is_closed(row[0]) for row in texts[1:])
    if (captioned and not sentences) or 3 * len(numbered) < len(rows) or max(map(len, texts)) > 2:
        return False
    prose = sum(is_closed(row[-1]) or columns(row[-1]) > _PROSE_COLUMNS for row in rows)
    # With two cells of text in a row, one is a side heading or a translation, or else this is a table of terms.
    return prose * (3 if max(map(len, texts)) == 1 else 1.5) >= len(rows)


def _is_number(text: str) -> bool:
    return number_end(text) == len(text) or (text.isdecimal() and len(text) < 3)


def _rows(table: Table) -> list[list[Cell]]:
    return [list(row) for _, row in groupby(table.cells, lambda cell: cell.row)]


def _text(cell: Cell) -> str:
    return " ".join(paragraph.text for paragraph in paragraphs_in(cell.content)).strip()


def _joined(paragraphs: list[Paragraph]) -> Paragraph:
    first = next((paragraph for paragraph in paragraphs if paragraph.text), Paragraph())
    tab = Piece("\t", RunFormat())
    return replace(first, pieces=[piece for paragraph in paragraphs for piece in (*paragraph.pieces, tab)])
