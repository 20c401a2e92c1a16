"""A page's vector drawings as rules and shaded rectangles."""

from typing import Any

import pymupdf

from clausewise.document.geometry import Box

_THICKEST_RULE = 3


def read_drawings(
    drawings: list[dict[str, Any]], page: int, turn: pymupdf.Matrix | None
) -> tuple[tuple[Box, ...], tuple[Box, ...]]:
    rules: list[Box] = []
    fills: list[Box] = []
    for drawing in drawings:
        for kind, *shape in drawing["items"]:
            if kind not in ("l", "re"):
                continue
            corners = shape[0] if kind == "re" else (*shape[0], *shape[1])
            xa, ya, xb, yb = pymupdf.Rect(corners) * turn if turn else corners
            x0, y0, x1, y1 = min(xa, xb), min(ya, yb), max(xa, xb), max(ya, yb)
            if min(x1 - x0, y1 - y0) <= _THICKEST_RULE:
                rules.append(Box(page, x0, y0, x1, y1))
            elif kind == "re" and "s" in drawing["type"]:
                sides = ((x0, y0, x1, y0), (x0, y1, x1, y1), (x0, y0, x0, y1), (x1, y0, x1, y1))
                rules += [Box(page, *side) for side in sides]
            elif kind == "re":
                fills.append(Box(page, x0, y0, x1, y1))
    return tuple(rules), tuple(fills)
