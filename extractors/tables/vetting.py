"""Tell a table from the other things that contracts set out in columns."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from clausewise.extractors.tables.draft import PageGrid, rows_of, text_of
from clausewise.extractors.tables.wording import (
    CLAUSE_OPENING,
    CONTENTS,
    HAN,
    LABEL,
    SIGNING,
    is_closed,
    is_figure,
    length,
)

_PROSE = 70  # letters in a cell
_PAGE_NUMBER = re.compile(r"(?:[A-Z]-)?(\d{1,3})|[ivx]{1,4}")
_TICK = re.compile(r"(\d[\d,]{0,9})%?")
_DRAWN_WITH_TYPE = re.compile(r"[|\\]|-{4}")  # a diagram
_LEADER = re.compile(r"(?:\. ?){5}|…{2}")
_FORMULA = re.compile("[∑∏∫\\uf0e5\\uf0d5\\uf0e6-\\uf0fa]")  # with the Symbol font's sums and tall brackets

Rows = Sequence[Sequence[str]]


def is_table(grid: PageGrid) -> bool:
    rows = [[text_of(cell) for cell in row] for row in rows_of(grid)]
    if sum(len(row) > 1 for row in rows) < 2 or len(grid.columns) < 2:
        return False
    if _is_clauses(grid, rows) or _is_bilingual(rows) or _is_signing(grid, rows) or _is_contents(grid, rows):
        return False
    if _is_chart(grid):
        return False
    return _is_filled(grid) if grid.ruled else _is_regular(grid, rows)


def _is_clauses(grid: PageGrid, rows: Rows) -> bool:
    """Numbers hanging beside text, with or without a heading between them, or cells that are whole clauses."""
    if grid.header_rows and len(grid.columns) > 2 and len(rows[grid.header_rows - 1]) > 1:
        return False
    in_clauses = numbered = 0
    for row in rows:
        words = [text for text in row if not LABEL.fullmatch(text)]
        prose = bool(words) and (length(words[-1]) > _PROSE or is_closed(words[-1]))
        hanging = len(row) > 1 and any(map(LABEL.fullmatch, row[:-1])) and not is_figure(row[-1])
        headed = grid.header_rows and grid.ruled
        if (hanging and ((len(words) == 1 and not headed) or (len(words) <= 2 and prose))) or (
            prose and CLAUSE_OPENING.match(words[-1]) and length(words[-1]) > _PROSE
        ):
            numbered += 1
            in_clauses += sum(map(len, row))
    return 2 * numbered >= len(rows) or in_clauses > 0.4 * sum(len(text) for row in rows for text in row)


def _is_bilingual(rows: Rows) -> bool:
    """Each row says the same in two languages, and most of it in sentences."""
    pairs = [words for row in rows if len(words := [text for text in row if not LABEL.fullmatch(text)]) == 2]
    translated = [pair for pair in pairs if bool(HAN.search(pair[0])) != bool(HAN.search(pair[1]))]
    return 2 * len(translated) > len(rows) and any(min(map(length, pair)) > 40 for pair in translated)


def _is_signing(grid: PageGrid, rows: Rows) -> bool:
    marked = [sum(any(SIGNING.match(line.text) for line in cell.lines) for cell in row) for row in rows_of(grid)]
    if grid.ruled:  # a cover sheet has an address or two among its terms
        return 2 * sum(count > 1 for count in marked) >= len(rows)
    figures = sum(is_figure(row[-1]) for row in rows)
    return any(marked) and (4 * sum(map(bool, marked)) >= len(rows) or (max(marked) > 1 and 2 * figures < len(rows)))


def _is_contents(grid: PageGrid, rows: Rows) -> bool:
    """Titles, each followed by a page number no smaller than the last."""
    entries = [row for row in rows if len(row) > 1 and _PAGE_NUMBER.fullmatch(row[-1])]
    titled = all(sum(not LABEL.fullmatch(text) for text in row[:-1]) <= 2 for row in entries)
    if not titled or len(entries) < 0.6 * sum(len(row) > 1 for row in rows):
        return False
    if any(CONTENTS.fullmatch(text) for row in rows[:2] for text in row):
        return True
    pages = [int(row[-1]) for row in entries if row[-1].isdecimal()]
    rising = sum(before > after for before, after in pairwise(pages)) <= (len(pages) + 5) // 10
    numbered = sum(bool(LABEL.match(row[0]) or _LEADER.search(row[-2])) for row in entries)
    worded = 2 * sum(is_figure(row[-2]) for row in entries) < len(entries)
    if not rising or not worded or (grid.header_rows and not _PAGE_NUMBER.fullmatch(rows[0][-1])):
        return False
    return 2 * numbered > len(entries) or len(entries) > 4


def _is_chart(grid: PageGrid) -> bool:
    """An axis counts down in equal steps, and the labels beside it are scattered."""
    squares = (grid.cells[-1].row + 1) * len(grid.columns)
    if len(grid.cells) > 0.7 * squares:
        return False
    ticks: defaultdict[int, list[int]] = defaultdict(list)
    for cell in grid.cells:
        ticks[cell.column] += (
            int(tick[1].replace(",", "")) for line in cell.lines if (tick := _TICK.fullmatch(line.text))
        )
    for column in ticks.values():
        steps = {above - below for above, below in pairwise(column)}
        if len(column) > 3 and len(steps) == 1 and column[-1] <= 2 * min(steps) and min(steps) > 1:
            return True
    return False


def _is_filled(grid: PageGrid) -> bool:
    """A diagram's boxes hold a few scattered labels."""
    squares = (grid.cells[-1].row + 1) * len(grid.columns)
    return grid.header_rows > 0 or sum(cell.row_span * cell.column_span for cell in grid.cells) > 0.4 * squares


def _is_regular(grid: PageGrid, rows: Rows) -> bool:
    """With no borders to vouch for it, a table needs figures or a header, or entries that line up row after row."""
    body = [row for row in rows[grid.header_rows :] if len(row) > 1]
    texts = [text for row in rows for text in row]
    if not body or 2 * len(body) < len(rows) - grid.header_rows or any(map(_FORMULA.search, texts)):
        return False
    if 4 * sum(bool(_DRAWN_WITH_TYPE.search(text)) for text in texts) > len(texts):
        return False
    if len(grid.columns) < 3 and not any(character.isalpha() for text in texts for character in text):
        return False
    # A number with words after it may be a clause's, in the second column of a page.
    with_figures = sum(any(_is_value(row, index) for index in range(1, len(row))) for row in body)
    fragments = sum(text[0].islower() or text[-1] in ",，、" for row in rows for text in row[:-1])
    if 2 * with_figures > len(body):
        return (len(body) > 1 or (len(grid.columns) > 2 and not fragments)) and not _is_form(rows)
    long_stubs = sum(length(row[0]) > _PROSE for row in body)
    spanning = sum(cell.column_span > 1 for cell in grid.cells if cell.row >= grid.header_rows)
    size = grid.cells[0].lines[0].size
    gutter = max(after[0] - before[1] for before, after in pairwise(grid.columns))
    if 4 * max(fragments, spanning) > len(body) or (2 * long_stubs >= len(body) and not grid.header_rows):
        return False
    return len(body) + bool(grid.header_rows) >= 3 and gutter > 0.6 * size and not _is_form(rows)


def _is_value(row: Sequence[str], index: int) -> bool:
    hangs = index + 1 < len(row) and LABEL.fullmatch(row[index]) and length(row[index + 1]) > 20
    return is_figure(row[index]) and not hangs


def _is_form(rows: Rows) -> bool:
    """Sentences with blanks to fill in have gaps, after which the sentence goes on to its end."""
    broken = sum(
        len(row) > 1 and length(row[-1]) < 40 and row[-1][-1] in "。；：" and row[0][-1] != "：" for row in rows
    )
    return 2 * broken >= len(rows)
