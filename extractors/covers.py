"""Where a page paints over its own text, or sets it on a ground that may swallow it."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
import pymupdf
from numpy.typing import NDArray

from clausewise.extractors.fragments import Corners, RawGlyph

_GRID_CELLS = 400
_AROUND_LETTERS = 3  # points that a font's box leaves empty
_THINNEST = 3
_DARK, _WHITE = 0.6, 0.95
_MOST_WHITE_OUTS = 200

Painted = tuple[int, Corners]  # with its place in the order of painting


class Covers:
    """Kept on a coarse grid, so that the cost does not grow with the product of covers and words."""

    def __init__(
        self,
        page: pymupdf.Page,
        texts: Sequence[Painted],
        pictures: Sequence[Painted],
        drawings: Sequence[dict[str, Any]],
    ) -> None:
        self._page = page
        self._grid = _GRID_CELLS / max(page.rect.width, page.rect.height)
        fills = [drawing for drawing in drawings if drawing.get("fill") and min(_sides(drawing["rect"])) > _THINNEST]
        strokes = [
            (d["seqno"], _widened(d["rect"], d["width"] / 2)) for d in drawings if (d.get("width") or 0) > _THINNEST
        ]
        first_text = texts[0][0] if texts else 0
        late = [fill for fill in fills if fill["seqno"] > first_text]
        grounds = [box for _, box in (*pictures, *strokes)] + [f["rect"] for f in fills if max(f["fill"]) < _DARK]
        self._doubtful, over_text = self._mark(texts, [(fill["seqno"], fill["rect"]) for fill in late], grounds)
        self._white_outs = [
            (fill["seqno"], fill["rect"])
            for fill in late
            if fill["seqno"] in over_text and min(fill["fill"]) > _WHITE and fill["fill_opacity"] == 1
            if len(fill["items"]) <= 4 and all(item[0] != "c" for item in fill["items"])
        ][:_MOST_WHITE_OUTS]

    def may_hide(self, box: Corners) -> bool:
        return self._doubtful is not None and bool(self._doubtful[self._cells(box, _AROUND_LETTERS)].any())

    def whites_out(self, word: Sequence[RawGlyph]) -> bool:
        """A picture of the page cannot tell, since a correction may be typed over the white."""
        for glyph in word if self._white_outs else ():
            x, y = (glyph["bbox"][0] + glyph["bbox"][2]) / 2, (glyph["bbox"][1] + glyph["bbox"][3]) / 2
            over = [order for order, (x0, y0, x1, y1) in self._white_outs if x0 < x < x1 and y0 + 2 < y < y1 - 2]
            if over and self._last_painted.get(_identity(glyph["c"], glyph["origin"]), max(over)) < max(over):
                return True
        return False

    @cached_property
    def _last_painted(self) -> dict[tuple[str, int, int], int]:
        return {
            _identity(chr(code), origin): span["seqno"]
            for span in self._page.get_texttrace()
            for code, _, origin, _ in span["chars"]
            if code > ord(" ")
        }

    def _mark(
        self, texts: Sequence[Painted], covers: Sequence[Painted], grounds: Sequence[Corners]
    ) -> tuple[NDArray[np.bool_] | None, set[int]]:
        """The doubtful cells, and the covers that lie over earlier text."""
        over_text: set[int] = set()
        if not covers and not grounds:
            return None, over_text
        written, doubtful = np.zeros((2, _GRID_CELLS, _GRID_CELLS), dtype=np.bool_)
        of_text = {order for order, _ in texts}
        for order, box in sorted((*texts, *covers), key=lambda item: item[0]) if covers else ():
            if order in of_text:
                written[self._cells(box, _AROUND_LETTERS)] = True
            elif (under := written[self._cells(box, 0)]).any():
                doubtful[self._cells(box, 0)] |= under
                over_text.add(order)
        for box in grounds:
            doubtful[self._cells(box, 0)] = True
        return doubtful, over_text

    def _cells(self, box: Corners, inset: float) -> tuple[slice, slice]:
        inset = min(inset, min(_sides(box)) / 3)
        x0, y0 = (max(int((value + inset) * self._grid), 0) for value in box[:2])
        x1, y1 = (max(int((value - inset) * self._grid) + 1, 0) for value in box[2:])
        return slice(y0, y1), slice(x0, x1)


def _identity(character: str, origin: tuple[float, float]) -> tuple[str, int, int]:
    return character, round(origin[0] * 10), round(origin[1] * 10)


def _sides(box: Corners) -> tuple[float, float]:
    return box[2] - box[0], box[3] - box[1]


def _widened(box: Corners, by: float) -> Corners:
    return box[0] - by, box[1] - by, box[2] + by, box[3] + by
