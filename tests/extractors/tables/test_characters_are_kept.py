from collections import Counter

import pymupdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from clausewise.document.geometry import Box, Line
from clausewise.extractors.layout import read_page
from clausewise.extractors.page import Page
from clausewise.extractors.source import Grid
from clausewise.extractors.tables.finding import find_tables
from clausewise.extractors.tables.joining import join_tables

WORDS = [
    "",
    "$",
    "12",
    "4.5%",
    "(a)",
    "1.",
    "Fee",
    "Late fee",
    "and so on",
    "Total",
    "单价",
    "[***]",
    "•",
    "-----",
    "“X",
]
XS = (50, 150, 250, 350, 450)


def placed(lines):
    """Each character, with where it is printed."""
    return Counter(
        (letter, line.box.page, line.box.y0, edge)
        for line in lines
        for letter, edge in zip(line.text, line.edges, strict=False)
        if letter != " "
    )


def check(pages):
    blocks, dropped = join_tables([block for page in pages for block in find_tables(page)])
    kept = [line for block in blocks for line in (block.lines if isinstance(block, Grid) else [block])]
    assert placed(kept + dropped) == placed(line for page in pages for line in page.lines)
    for grid in (block for block in blocks if isinstance(block, Grid)):
        starts = [(cell.row, cell.column) for cell in grid.cells]
        squares = [
            (cell.row + down, cell.column + across)
            for cell in grid.cells
            for down in range(cell.row_span)
            for across in range(cell.column_span)
        ]
        assert starts == sorted(starts) and set(starts) <= set(squares) and len(set(squares)) == len(squares)


def make_line(number, y, cells):
    text, edges, starts = "", [], []
    for x, words in cells:
        if text:
            text += " "
            x = max(x, edges[-1] + 3)
        starts.append(len(text))
        text += words
        edges += [x + 5 * index for index in range(len(words) + 1)]
    return Line(text, Box(number, edges[0], y, edges[-1], y + 11), edges, cell_starts=tuple(starts), size=10)


@st.composite
def pages(draw, number):
    lines, rules, y = [], [], 50
    ruled = draw(st.booleans())
    for _ in range(draw(st.integers(0, 7))):
        step = draw(st.sampled_from([6, 12, 12, 20, 50]))
        cells = [(x + draw(st.sampled_from([3, 3, 3, 40, 80])), draw(st.sampled_from(WORDS))) for x in XS[:-1]]
        cells = [cell for cell in cells if cell[1]]
        groups = [cells] if cells and draw(st.booleans()) else [[cell] for cell in cells]
        lines += [make_line(number, y, group) for group in groups]
        if ruled:
            sides = [Box(number, x, y, x, y + step) for x in XS] + [Box(number, x, y, x + 100, y) for x in XS[:-1]]
            rules += [side for side in sides if draw(st.integers(0, 4)) < 4]
        y += step
    return Page(number, 500, 800, tuple(lines), rules=tuple(rules))


@settings(max_examples=150)
@given(st.tuples(pages(1), pages(2), pages(3)))
def test_no_character_is_lost_doubled_or_moved_and_no_cells_overlap(document):
    check(document)


@pytest.mark.parametrize(("folder", "pattern"), [("field", "chicago*.pdf"), ("icdar2013", "eu-0[01]*.pdf")])
def test_nor_in_real_files(data_set, folder, pattern):
    for path in sorted(data_set(folder).glob(pattern)):
        with pymupdf.open(path) as pdf:
            check([read_page(pdf, index) for index in range(pdf.page_count)])
