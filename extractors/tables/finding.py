"""Find a page's tables: first those in a frame of rules, then those that only alignment shows."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from clausewise.document.geometry import Line
from clausewise.extractors.page import Page
from clausewise.extractors.source import Block
from clausewise.extractors.tables.borderless import read_rows
from clausewise.extractors.tables.draft import Draft, PageGrid, cut_lines, make_grid
from clausewise.extractors.tables.headers import count_header_rows
from clausewise.extractors.tables.pieces import Piece, printed_rows, split_line
from clausewise.extractors.tables.regions import find_regions
from clausewise.extractors.tables.ruled import cut_at_borders, is_under_ruled, read_frame, unruled_floors
from clausewise.extractors.tables.ruling import Frame, Stroke, between, find_frames, find_strokes, merge_strokes
from clausewise.extractors.tables.vetting import is_table
from clausewise.extractors.tables.wording import are_cells

_AXIS_LABELS = 25.0  # how far outside a plot they stand
_MARGIN_LINES = 2  # of a running header or footer that was not recognised


@dataclass(frozen=True)
class _Found:
    grid: PageGrid
    pieces: Sequence[Piece]
    rest: Sequence[Piece] = ()  # of the page


def find_tables(page: Page) -> list[Block]:
    """The page's lines, with those of each table replaced by its grid.

    A frame at the head or foot of the page that is no table by itself is kept too, for `join_tables` to settle.
    """
    across, down = find_strokes(page.rules)
    frames = find_frames(across, down) if down else []
    if not frames and not _has_columns(page.lines):
        return list(page.lines)
    edges = (Stroke(y, fill.x0, fill.x1) for fill in page.fills for y in (fill.y0, fill.y1))
    dividers = merge_strokes([*across, *edges])
    loose: Sequence[Piece] = [piece for line in page.lines for piece in split_line(line)]
    found: list[_Found] = []
    doubtful: list[Frame] = []
    for frame in frames:
        if frame.is_plot:
            loose = [piece for piece in loose if not _holds(frame, piece, _AXIS_LABELS)]
        elif table := _read_frame(page, frame, loose, dividers):
            if is_table(table.grid):
                found.append(table)
                loose = table.rest
            elif _may_be_part(page, frame):
                doubtful.append(frame)
    for frame in doubtful:
        holds_table = any(_holds(frame, table.pieces[0]) for table in found)
        if not holds_table and (table := _read_frame(page, frame, loose, dividers)):
            found.append(_with_fallback(table, page))
            loose = table.rest
    found += _read_loose(page, loose, dividers)
    return _substitute(page.lines, found)


def _has_columns(lines: Sequence[Line]) -> bool:
    """A quick look, which spares most pages of prose the rest."""
    divided = sum(are_cells(line.cells) for line in lines if len(line.cell_starts) > 1)
    middles = sorted((line.box.y0 + line.box.y1) / 2 for line in lines)
    return divided + sum(below - above < 4 for above, below in pairwise(middles)) > 1


def _holds(frame: Frame, piece: Piece, margin: float = 0) -> bool:
    return (
        frame.ys[0] - margin < piece.y < frame.ys[-1] + margin
        and frame.xs[0] - margin < piece.x < frame.xs[-1] + margin
    )


def _read_frame(page: Page, frame: Frame, loose: Sequence[Piece], dividers: Sequence[Stroke]) -> _Found | None:
    parts = cut_at_borders([piece for piece in loose if _holds(frame, piece)], frame)
    draft = read_frame(frame, [part for part in parts if _holds(frame, part)]) if parts else None
    if not draft:
        return None
    if is_under_ruled(draft):
        inner = between(dividers, frame.ys[0] + 4, frame.ys[-1] - 4)
        shading = [y for y, start, end in inner if start < frame.xs[0] + 4 and end > frame.xs[-1] - 4]
        shaded = read_frame(frame.with_floors(shading), _pieces(draft)) or draft
        aligned = is_under_ruled(shaded) and read_rows(printed_rows(_pieces(draft), frame.xs), dividers, framed=True)
        draft = aligned or shaded
    elif floors := unruled_floors(draft):
        draft = read_frame(frame.with_floors(floors), _pieces(draft)) or draft
    used = set(pieces := _pieces(draft))
    rest = [piece for piece in loose if not _holds(frame, piece)] + [part for part in parts if part not in used]
    return _Found(_with_header(draft, page), pieces, rest)


def _may_be_part(page: Page, frame: Frame) -> bool:
    """Whether the frame is at the head or foot of the page, and divided from top to bottom."""
    middles = [(line.box.y0 + line.box.y1) / 2 for line in page.lines]
    outside = min(sum(y < frame.ys[0] for y in middles), sum(y > frame.ys[-1] for y in middles))
    height = frame.ys[-1] - frame.ys[0]
    divided = any(frame.xs[0] < x < frame.xs[-1] and end - start > 0.9 * height for x, start, end in frame.down)
    return outside <= _MARGIN_LINES and divided


def _with_fallback(table: _Found, page: Page) -> _Found:
    order = {line: index for index, line in enumerate(page.lines)}
    lines = cut_lines(sorted(table.pieces, key=lambda piece: (order[piece.line], piece.start)))
    return replace(table, grid=replace(table.grid, fallback=tuple(lines)))


def _read_loose(page: Page, pieces: Sequence[Piece], dividers: Sequence[Stroke]) -> Iterator[_Found]:
    for rows in find_regions(printed_rows(pieces), dividers):
        if (draft := read_rows(rows, dividers)) and is_table(grid := _with_header(draft, page)):
            yield _Found(grid, _pieces(draft))


def _with_header(draft: Draft, page: Page) -> PageGrid:
    grid = make_grid(draft)
    return grid if grid.header_rows else replace(grid, header_rows=count_header_rows(grid, page.fills))


def _pieces(draft: Draft) -> list[Piece]:
    return [piece for slot in draft.slots for piece in slot.pieces]


def _substitute(lines: Sequence[Line], found: Sequence[_Found]) -> list[Block]:
    """Each grid stands where its first line did. What a line has outside every table stays a line."""
    taken: defaultdict[Line, list[tuple[int, int, int]]] = defaultdict(list)
    for index, table in enumerate(found):
        for piece in table.pieces:
            taken[piece.line].append((piece.start, piece.end, index))
    blocks: list[Block] = []
    placed: set[int] = set()
    for line in lines:
        position = 0
        for start, end, index in sorted(taken.get(line, ())):
            if line.text[position:start].strip():
                blocks.append(line.cut(position, start))
            if index not in placed:
                placed.add(index)
                blocks.append(found[index].grid)
            position = end
        if line.text[position:].strip():
            blocks.append(line.cut(position, len(line.text)) if position else line)
    return blocks
