"""Join tables that run on over a page break."""

from collections.abc import Sequence
from itertools import groupby, takewhile

from clausewise.document.geometry import Line
from clausewise.extractors.source import Block
from clausewise.extractors.tables.draft import PageGrid
from clausewise.extractors.tables.stitching import RunningTable
from clausewise.extractors.tables.strays import read_strays
from clausewise.extractors.tables.vetting import is_table
from clausewise.extractors.tables.wording import CAPTION, CONTINUED, LABEL, is_closed

_MOST_LINES_BETWEEN = 4
_FULL_PAGE = 0.6  # of the way down to the document's lowest line; a tall row can leave the rest blank

Item = Block | RunningTable


def join_tables(blocks: Sequence[Block]) -> tuple[list[Block], list[Line]]:
    """The blocks with each continued table as one grid, and the repeated header lines that were dropped."""
    if not any(isinstance(block, PageGrid) for block in blocks):
        return list(blocks), []
    lowest = max(map(_bottom, blocks))
    items: list[Item] = []
    before: list[Block] = []
    for number, on_page in groupby(blocks, key=_page):
        page = list(on_page)
        rest = page
        if before and _page(before[0]) == number - 1:
            full = max(map(_bottom, before)) > _FULL_PAGE * lowest
            rest = _carry_over(items, before, page, full)
        items += [RunningTable(block) if isinstance(block, PageGrid) else block for block in rest]
        before = page

    joined: list[Block] = []
    dropped: list[Line] = []
    for item in items:
        if not isinstance(item, RunningTable):
            joined.append(item)
        elif _stands(item):
            joined.append(item.grid())
            dropped += item.dropped
        else:
            joined += [block for part in item.parts for block in part.fallback or (part,)]
    return joined, dropped


def _carry_over(items: list[Item], before: Sequence[Block], page: list[Block], full: bool) -> list[Block]:
    """Add what continues the last page's table to it, and return the rest of the page."""
    foot = _leading_lines(items[: -len(before) - 1 : -1])[::-1]
    head = _leading_lines(page)
    grid = next((block for block in page[len(head) : len(head) + 1] if isinstance(block, PageGrid)), None)
    table = items[-len(foot) - 1] if len(foot) < len(before) else None
    said = any(CONTINUED.search(line.text) for line in (*foot[-1:], *head[:_MOST_LINES_BETWEEN]))
    if isinstance(table, RunningTable) and _are_asides(foot, table):
        seen = {block.text for block in before if isinstance(block, Line)}
        skipped = list(takewhile(lambda line: line.text in seen or CONTINUED.search(line.text), head))
        if grid and len(head) <= _MOST_LINES_BETWEEN and (said or len(skipped) == len(head)):
            if table.extend(grid, page_was_full=full or said):
                return [*head, *page[len(head) + 1 :]]
        elif not foot and (strays := read_strays(head, table.columns)):
            count = strays[1]
            if _is_firm(table) and table.extend(strays[0], page_was_full=full):
                if grid and count == len(head) and table.extend(grid, page_was_full=True):
                    count += 1
                return page[count:]
    elif grid and foot and not (head or grid.fallback):
        strays = read_strays(foot, grid.columns, at_foot=True)
        if strays and len(strays[0].columns) == len(grid.columns):
            table = RunningTable(strays[0])
            if table.extend(grid, page_was_full=full):
                items[-strays[1] :] = [table]
                return page[1:]
    return page


def _are_asides(lines: Sequence[Line], table: RunningTable) -> bool:
    """Whether the lines under a table are only a footer or footnotes, and so do not end it."""
    last = table.parts[-1].cells[-1].lines[-1]
    return len(lines) <= _MOST_LINES_BETWEEN and all(
        CONTINUED.search(line.text)
        or line.size < 0.9 * last.size
        or not (
            is_closed(line.text)
            or line.bold
            or len(line.text) > 12
            or CAPTION.match(line.text)
            or LABEL.match(line.text)
        )
        for line in lines
    )


def _is_firm(table: RunningTable) -> bool:
    return not all(part.fallback for part in table.parts)


def _stands(table: RunningTable) -> bool:
    """Frames that were no table by themselves must make one together with the rest."""
    if not any(part.fallback for part in table.parts):
        return True
    return len(table.parts) > 1 and is_table(table.grid())


def _leading_lines(items: Sequence[Item]) -> list[Line]:
    return [item for item in takewhile(lambda item: isinstance(item, Line), items) if isinstance(item, Line)]


def _page(block: Block) -> int:
    return (block if isinstance(block, Line) else block.cells[0].lines[0]).box.page


def _bottom(block: Block) -> float:
    return block.box.y1 if isinstance(block, Line) else max(cell.lines[-1].box.y1 for cell in block.cells)
