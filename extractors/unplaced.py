"""Raw text to the lines and grids of a format without pages."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from clausewise.document.geometry import Line
from clausewise.extractors.characters import normalise
from clausewise.extractors.source import Grid, GridCell

MAX_COLUMNS = 100  # Word's own limit is 63
_SPACES = re.compile(r"  +")


class _Spellings(dict[int, str]):
    """`normalise` as a table for `str.translate`."""

    def __missing__(self, code: int) -> str:
        self[code] = normalise(chr(code))
        return self[code]


_SPELLINGS = _Spellings()


@dataclass
class LineBuilder:
    """Collects one line's text, with single spaces, noting where it resumes after each tab."""

    length: int = 0
    _pieces: list[str] = field(default_factory=list)
    _cell_starts: list[int] = field(default_factory=lambda: [0])
    _gap: str = ""  # the space or tab that waits for more text

    def add(self, raw: str) -> int | None:
        """Returns where the first visible character went, if there is one."""
        first = None
        for index, part in enumerate(raw.split("\t")):
            spaced = _SPACES.sub(" ", part.translate(_SPELLINGS))
            self._gap = "\t" if index else self._gap
            self._gap = self._gap or (" " if spaced.startswith(" ") else "")
            if text := spaced.strip(" "):
                if self._gap and self.length:
                    self._pieces.append(" ")
                    self.length += 1
                    self._cell_starts += [self.length] if self._gap == "\t" else []
                first = self.length if first is None else first
                self._pieces.append(text)
                self.length += len(text)
                self._gap = " " if spaced.endswith(" ") else ""
        return first

    def line(self, indent: float = 0.0) -> Line:
        return replace(Line.unplaced("".join(self._pieces), indent), cell_starts=tuple(self._cell_starts))


def lines_of(raw: str, indent: float = 0.0) -> list[Line]:
    """The text as one line, or as none if nothing in it shows."""
    builder = LineBuilder()
    return [] if builder.add(raw) is None else [builder.line(indent)]


def grid_of(rows: Sequence[Sequence[Sequence[Line]]], header_rows: int = 0) -> list[Grid | Line]:
    """Rows of unmerged cells as a grid without its empty rows, or as lines if they make no table."""
    header_rows = sum(any(row) for row in rows[:header_rows])
    rows = [row for row in rows if any(row)]
    if not 1 < max(map(len, rows), default=0) <= MAX_COLUMNS:
        return [line for row in rows for cell in row for line in cell]
    cells = (GridCell(y, x, tuple(cell)) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell)
    return [Grid(tuple(cells), header_rows)]
