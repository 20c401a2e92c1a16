"""A page's vector drawings as rules and shaded rectangles."""

from collections.abc import Iterator, Sequence
from typing import Any

import pymupdf

from clausewise.document.geometry import Box

_THICKEST_RULE = 3
_WHITE = 0.98
_FILLS_SEARCHED = 200  # for one under a white rule, which is drawn soon after it

Corners = tuple[float, float, float, float]


def read_drawings(
    drawings: list[dict[str, Any]], page: int, turn: pymupdf.Matrix | None
) -> tuple[tuple[Box, ...], tuple[Box, ...]]:
    """Only what can be seen: word processors paint white boxes behind words, and white borders round layout cells."""
    rules: list[Box] = []
    fills: list[Box] = []
    shade = None
    for drawing in drawings:
        stroked = "s" in drawing["type"] and drawing.get("stroke_opacity") != 0
        filled = "f" in drawing["type"] and drawing.get("fill_opacity") != 0
        tinted = filled and not _is_white(drawing.get("fill"))
        inked = stroked and not _is_white(drawing.get("color"))
        for corners in _shapes(drawing["items"], stroked) if stroked or filled else ():
            xa, ya, xb, yb = pymupdf.Rect(corners) * turn if turn else corners
            x0, y0, x1, y1 = min(xa, xb), min(ya, yb), max(xa, xb), max(ya, yb)
            box = Box(page, x0, y0, x1, y1)
            if min(x1 - x0, y1 - y0) <= _THICKEST_RULE:
                if inked or tinted or any(_touches(fill, box) for fill in fills[: -_FILLS_SEARCHED - 1 : -1]):
                    rules.append(box)
                continue
            # Word shades a cell, then each line in it again.
            if tinted and not (fills and shade == drawing.get("fill") and fills[-1].holds_centre_of(box)):
                fills.append(box)
                shade = drawing.get("fill")
            if inked or (stroked and tinted):
                sides = ((x0, y0, x1, y0), (x0, y1, x1, y1), (x0, y0, x0, y1), (x1, y0, x1, y1))
                rules += [Box(page, *side) for side in sides]
    return tuple(rules), tuple(fills)


def _shapes(items: Sequence[Any], stroked: bool) -> Iterator[Corners]:
    """Rectangles, and lines that run across or down. A filled outline of four lines is its rectangle."""
    if not stroked and 3 <= len(items) <= 4 and all(item[0] == "l" for item in items):
        xs, ys = zip(*(point for item in items for point in item[1:]), strict=True)
        if sum(_is_straight(*item[1:]) for item in items) >= 2:
            yield min(xs), min(ys), max(xs), max(ys)
        return
    for kind, *shape in items:
        if kind == "re":
            yield shape[0]
        elif kind == "qu" and _is_straight(shape[0][0], shape[0][1]):
            yield (*shape[0][0], *shape[0][3])
        elif kind == "l" and _is_straight(*shape):
            yield (*shape[0], *shape[1])


def _is_straight(start: Sequence[float], end: Sequence[float]) -> bool:
    return min(abs(start[0] - end[0]), abs(start[1] - end[1])) < 1


def _is_white(colour: Sequence[float] | None) -> bool:
    return bool(colour) and min(colour or ()) > _WHITE


def _touches(fill: Box, rule: Box) -> bool:
    return fill.x0 - 1 < rule.x1 and rule.x0 < fill.x1 + 1 and fill.y0 - 1 < rule.y1 and rule.y0 < fill.y1 + 1
