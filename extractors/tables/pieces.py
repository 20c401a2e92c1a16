"""Lines cut at their wide gaps, and gathered into the rows in which they are printed."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from clausewise.document.geometry import Line
from clausewise.extractors.tables.wording import BULLET, CURRENCY, LABEL, are_cells, is_figure

_SPACE = re.compile(" ")
_GAP_IN_SIZES = 0.7
_LEADER = re.compile(r"[. …·]{2,}")
_DRAWN_WITH_TYPE = re.compile(r"(?:- )?[-_=]{4,}(?: [-_=]{2,})*")


@dataclass(slots=True, eq=False)
class Piece:
    """Characters of one line that no wide gap divides."""

    line: Line
    start: int
    end: int
    text: str
    x0: float
    x1: float
    y0: float
    y1: float

    @classmethod
    def of(cls, line: Line, start: int, end: int) -> "Piece":
        start += line.text[start] == " "
        end -= line.text[end - 1] == " "
        x0, x1 = line.edges[start], line.edges[end]
        if x1 <= x0 or (end - start > 2 and line.edges[end - 1] <= x0):  # upright text, or right to left
            whole = end - start == len(line.text)
            x0, x1 = (line.box.x0, line.box.x1) if whole else (x0, x0 + (line.size or 1))
        return cls(line, start, end, line.text[start:end], x0, x1, line.box.y0, line.box.y1)

    @property
    def x(self) -> float:
        return (self.x0 + self.x1) / 2

    @property
    def y(self) -> float:
        return (self.y0 + self.y1) / 2

    @property
    def size(self) -> float:
        return self.line.size or 0.85 * (self.y1 - self.y0)

    def split_at(self, x: float, slack: float) -> "list[Piece]":
        """In two, if a new word starts about there. Chinese has no spaces, so any character starts one."""
        edges, text = self.line.edges, self.line.text
        for at in range(self.start + 1, self.end):
            spaced = text[at - 1] == " " or (text[at] != " " and not text[at - 1 : at + 1].isascii())
            if spaced and edges[at] >= x - slack and edges[at - 1] <= x + slack:
                return [Piece.of(self.line, self.start, at), Piece.of(self.line, at, self.end)]
        return [self]


@dataclass(slots=True, eq=False)
class Phrase:
    """Pieces on one printed row that must share a cell, such as "$" and its amount."""

    pieces: list[Piece]
    text: str
    x0: float
    x1: float


@dataclass(slots=True, eq=False)
class PrintedRow:
    phrases: list[Phrase]  # from the left
    y0: float
    y1: float
    size: float

    @property
    def y(self) -> float:
        return (self.y0 + self.y1) / 2

    @property
    def pieces(self) -> list[Piece]:
        return [piece for phrase in self.phrases for piece in phrase.pieces]

    @property
    def gaps(self) -> list[tuple[float, float]]:
        return [(left.x1, right.x0) for left, right in pairwise(self.phrases)]

    @property
    def is_divided(self) -> bool:
        return are_cells([phrase.text for phrase in self.phrases])

    @property
    def is_rule(self) -> bool:
        """Whether it is a typewriter's border: a row of dashes."""
        return all(_DRAWN_WITH_TYPE.fullmatch(phrase.text) for phrase in self.phrases)


def split_line(line: Line) -> list[Piece]:
    text, edges = line.text, line.edges
    size = line.size or 0.85 * line.box.height
    spaces = [space.start() for space in _SPACE.finditer(text, 1, len(text) - 1)]
    narrowest = _GAP_IN_SIZES * size
    # Monospaced type has wide spaces of its own, so a gap must also outdo the character before it.
    starts = {
        at + 1
        for at in spaces
        if (gap := edges[at + 1] - edges[at]) > narrowest and gap > min(1.5 * (edges[at] - edges[at - 1]), size)
    }
    if len(starts) > 2 and _is_justified(line, spaces):
        starts = set()
    else:
        starts.update(line.cell_starts)
    cuts = sorted({0, *starts, len(text)})
    return [Piece.of(line, start, end) for start, end in pairwise(cuts) if text[start:end].strip()]


def group_rows(pieces: Iterable[Piece]) -> list[list[Piece]]:
    """From the top, and each from the left."""
    rows: list[list[Piece]] = []
    for piece in sorted(pieces, key=lambda piece: piece.y0 + piece.y1):
        if rows and piece.y - rows[-1][0].y < 0.45 * max(piece.size, rows[-1][0].size):
            rows[-1].append(piece)
        else:
            rows.append([piece])
    return [sorted(row, key=lambda piece: piece.x0) for row in rows]


def printed_rows(pieces: Iterable[Piece], borders: Sequence[float] = ()) -> list[PrintedRow]:
    rows = []
    for row in group_rows(pieces):
        phrases: list[Phrase] = []
        for piece in row:
            if phrases and _belongs_with(last := phrases[-1], piece, borders):
                last.pieces.append(piece)
                last.text, last.x1 = f"{last.text} {piece.text}", max(last.x1, piece.x1)
            else:
                phrases.append(Phrase([piece], piece.text, piece.x0, piece.x1))
        main = max(row, key=lambda piece: len(piece.text))
        rows.append(PrintedRow(phrases, main.y0, main.y1, main.size))
    return rows


def _belongs_with(phrase: Phrase, piece: Piece, borders: Sequence[float]) -> bool:
    if CURRENCY.fullmatch(phrase.text):
        return is_figure(piece.text)
    if piece.text in ("%", ")", ")%", "%)"):
        return is_figure(phrase.text)
    gap = piece.x0 - phrase.x1
    if BULLET.fullmatch(phrase.text):
        return gap < 4 * piece.size and not BULLET.fullmatch(piece.text)
    if LABEL.fullmatch(phrase.text) and phrase.text.endswith(")") and not is_figure(phrase.text):
        return gap < 3 * piece.size and not is_figure(piece.text)
    if _LEADER.fullmatch(piece.text):
        return len(piece.text) > 4
    return gap < 0.4 * piece.size and not any(phrase.x1 - 2 < x < piece.x0 + 2 for x in borders)


def _is_justified(line: Line, spaces: Sequence[int]) -> bool:
    """Stretched to the margin, a line has wide gaps, but all alike and between ordinary words."""
    gaps = sorted(line.edges[at + 1] - line.edges[at] for at in spaces[1:])
    return gaps[-1] < 1.5 * gaps[0] and sum(word[:1].islower() for word in line.text.split()) > 1
