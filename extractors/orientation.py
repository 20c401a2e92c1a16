"""Find which way a page's text runs, so that sideways and vertical pages are read as if upright."""

from collections import Counter
from collections.abc import Sequence

import pymupdf

from clausewise.extractors.fragments import RawLine

_DEGREES_TO_UPRIGHT = {(1, 0): 0, (0, -1): 90, (-1, 0): 180, (0, 1): 270}
_MIN_TURNED_CHARACTERS = 40  # fewer are a stamp or a caption
_MIN_STACKED = 3


def upright_turn(page: pymupdf.Page, lines: Sequence[RawLine]) -> pymupdf.Matrix | None:
    """From the page's own coordinates to those in which most of its text runs from left to right."""
    directions: Counter[int] = Counter({page.rotation: _MIN_TURNED_CHARACTERS})
    for line in lines:
        degrees = _DEGREES_TO_UPRIGHT.get((round(line["dir"][0]), round(line["dir"][1])), page.rotation)
        directions[degrees] += sum(len(span["chars"]) for span in line["spans"])
    ((degrees, _),) = directions.most_common(1)
    if not degrees:
        return None
    turn = pymupdf.Matrix(degrees)
    frame = page.rect * page.derotation_matrix * turn
    return pymupdf.Matrix(turn * pymupdf.Matrix(1, 0, 0, 1, -frame.x0, -frame.y0))


def join_stacked(lines: Sequence[RawLine]) -> list[RawLine]:
    """Vertical Chinese is often drawn as one upright character under another: make each stack one line."""
    stacks: list[list[RawLine]] = []
    for line in lines:
        if stacks and _is_lone(line) and _is_lone(stacks[-1][-1]) and _is_under(line, stacks[-1][-1]):
            stacks[-1].append(line)
        else:
            stacks.append([line])
    joined: list[RawLine] = []
    for stack in stacks:
        if len(stack) < _MIN_STACKED:
            joined += stack
            continue
        corners = (*stack[0]["bbox"][:2], stack[0]["bbox"][2], stack[-1]["bbox"][3])
        span = stack[0]["spans"][0].copy()
        span["chars"] = [line["spans"][0]["chars"][0] for line in stack]
        joined.append(RawLine(spans=[span], bbox=corners, dir=(0, 1)))
    return joined


def _is_lone(line: RawLine) -> bool:
    glyphs = line["spans"][0]["chars"]
    if len(glyphs) > 2 or not glyphs or glyphs[0]["c"] < "\u3001":
        return False
    return len("".join(glyph["c"] for span in line["spans"] for glyph in span["chars"]).strip()) == 1


def _is_under(line: RawLine, above: RawLine) -> bool:
    size = line["spans"][0]["size"]
    return abs(line["bbox"][0] - above["bbox"][0]) < 0.7 * size and 0 < line["bbox"][1] - above["bbox"][1] < 3 * size
