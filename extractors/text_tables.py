"""Find the tables in plain text: columns set apart by tabs, by bars or by spaces that line up."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby

from clausewise.extractors.source import Block
from clausewise.extractors.unplaced import grid_of, lines_of
from clausewise.extractors.wrapping import columns, is_closed, number_end

_RULE = re.compile(r"[-=+|:\s\u2500-\u257f]+")
_BAR = re.compile(r"[|│]")
_CELL = re.compile(r"\S+(?: \S+)*")
_WIDEST_ROW = 250  # of a table lined up with spaces
_Rows = list[list[str]]


def is_rule(row: str) -> bool:
    """A line drawn with characters. Underscores are not one: they are a blank to fill in."""
    return len(row.strip()) > 2 and bool(_RULE.fullmatch(row))


def find_tables(rows: Sequence[str]) -> Iterator[tuple[range, list[Block]]]:
    drawn = ((index, row) for index, row in enumerate(rows) if not is_rule(row))
    for split, group in groupby(drawn, lambda numbered: _separator(numbered[1])):
        indexes, texts = zip(*group, strict=True)
        if split and len(texts) > 1 and _is_table(cells := _SPLITTERS[split](texts)):
            ruled = indexes[1] - indexes[0] > 1
            lines = [[lines_of(cell) for cell in row] for row in cells]
            yield range(indexes[0], indexes[-1] + 1), grid_of(lines, header_rows=int(ruled))


def _separator(row: str) -> str | None:
    if _BAR.search(row):
        return "bars"
    if "\t" in row.strip():
        return "tabs"
    return "spaces" if len(row) < _WIDEST_ROW and len(_CELL.findall(row)) > 1 else None


def _split_at_bars(rows: Sequence[str]) -> _Rows:
    return [[cell.strip() for cell in _BAR.split(re.sub(r"^[|│]|[|│]$", "", row.strip()))] for row in rows]


def _split_at_tabs(rows: Sequence[str]) -> _Rows:
    cells = [[cell.strip() for cell in row.split("\t")] for row in rows]
    aligned = len(set(map(len, cells))) == 1 and any(row[0] for row in cells)
    # Where the counts differ, tabs were typed until the columns looked right.
    return cells if aligned else [[cell for cell in row if cell] for row in cells]


def _split_at_gutters(rows: Sequence[str]) -> _Rows:
    """A gutter is a run of columns that no row writes in."""
    placed = [[(columns(row[: cell.start()]), cell[0]) for cell in _CELL.finditer(row)] for row in rows]
    starts: list[int] = []
    reach = -1
    for start, text in sorted(cell for row in placed for cell in row):
        starts += [start] if start > reach else []
        reach = max(reach, start + columns(text))
    cells = [[""] * len(starts) for _ in rows]
    for row, written in zip(cells, placed, strict=True):
        for start, text in written:
            column = bisect_right(starts, start) - 1
            row[column] = f"{row[column]} {text}".strip()
    # Justified prose has wide spaces too, but most of them fall inside what would be a cell.
    kept = sum(bool(cell) for row in cells for cell in row)
    return cells if kept >= 0.8 * sum(map(len, placed)) and len(starts) + len(rows) > 4 else []


_SPLITTERS = {"bars": _split_at_bars, "tabs": _split_at_tabs, "spaces": _split_at_gutters}


def _is_table(rows: _Rows) -> bool:
    if not rows or min(map(len, rows)) < 2 or max(map(len, rows)) > 2 * min(map(len, rows)):
        return False
    first = rows[0][0]
    starts_with_clause = bool(first) and (number_end(first) > 0 or first in "•·*-")
    prose = len(rows[0]) == 2 or any(is_closed(row[-1]) for row in rows)
    pages = [int(row[-1]) for row in rows if row[-1].isdecimal() and len(row[-1]) < 4]
    contents = len(pages) == len(rows) > 2 and pages == sorted(pages) and any(number_end(row[0]) for row in rows)
    numbered = sum(bool(row[0]) and number_end(row[0]) == len(row[0]) for row in rows)
    under_heading = len(rows[0]) == 2 and numbered and is_closed(rows[-1][-1])
    return not (contents or under_heading or (starts_with_clause and prose))
