"""Tell the text that a reader sees from text that is white, tiny, painted over or off the page.

Cheap signs pick out the suspects. Only a page that has one is rendered, and the picture decides.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import groupby
from typing import Any, Literal

import numpy as np
import pymupdf
from numpy.typing import NDArray

from clausewise.extractors.fragments import Corners, RawGlyph, RawLine, RawSpan, raw_lines

Look = Literal["shown", "hidden", "blacked out"]

_SMALLEST_LEGIBLE = 2.5  # points
_SMALL, _SMALL_AGAINST_USUAL = 4.1, 0.42
_MIN_CONTRAST = 24  # of 255
_LIGHT, _DARK = 150, 90
_LONGEST_RENDERED_SIDE = 1400
_GRID_CELLS = 400
_AROUND_LETTERS = 3  # points that a font's box leaves empty
_PAINTED = pymupdf.mupdf.FZ_STEXT_FILLED | pymupdf.mupdf.FZ_STEXT_STROKED
_BLACKED_OUT = "███"


def is_faint(span: RawSpan) -> bool:
    return span["alpha"] < 160 or _grey(span["color"]) > _LIGHT


class Visibility:
    def __init__(
        self,
        page: pymupdf.Page,
        painted: Sequence[tuple[str, Corners]],
        drawings: Sequence[dict[str, Any]],
        usual_size: float,
    ) -> None:
        self._page = page
        self._frame = page.rect * page.derotation_matrix
        self._tiny = max(_SMALLEST_LEGIBLE, min(_SMALL, _SMALL_AGAINST_USUAL * usual_size))
        self._texts = [(order, box) for order, (kind, box) in enumerate(painted) if kind.endswith("text")]
        pictures = [(order, box) for order, (kind, box) in enumerate(painted) if kind == "fill-image"]
        fills = [d for d in drawings if d.get("fill") and min(_sides(d["rect"])) > 3]
        self._grid = _GRID_CELLS / max(self._frame.width, self._frame.height)
        self._doubtful = self._find_doubtful(pictures, fills)
        # A scan's invisible OCR layer stands for the ink beneath it. Beside painted text it stands for nothing.
        unpainted = sum(kind == "ignore-text" for kind, _ in painted)
        picture_area = sum(abs(pymupdf.Rect(box) & self._frame) for _, box in pictures)
        self.earlier_ocr = bool(unpainted) and picture_area > 0.5 * abs(self._frame)

    def split(self, lines: Sequence[RawLine]) -> tuple[list[RawLine], list[RawLine]]:
        """The lines as a reader sees them, and what was taken out."""
        if self.earlier_ocr:
            spans = [span for line in lines for span in line["spans"]]
            self.earlier_ocr = sum(len(s["chars"]) * (1 if _is_unpainted(s) else -1) for s in spans) > 0
        shown: list[RawLine] = []
        hidden: list[RawLine] = []
        for line in lines:
            if not any(self._is_suspect(span) for span in line["spans"]):
                shown.append(line)
                continue
            seen, unseen = zip(*map(self._split_span, line["spans"]), strict=True)
            for spans_of_look, kept in ((seen, shown), (unseen, hidden)):
                if parts := [span for span in spans_of_look if span["chars"]]:
                    kept.append(RawLine(spans=parts, bbox=line["bbox"], dir=line["dir"]))
        return shown, hidden + self._off_the_page()

    def _find_doubtful(
        self, pictures: Sequence[tuple[int, Corners]], fills: Sequence[dict[str, Any]]
    ) -> NDArray[np.bool_] | None:
        """On a coarse grid: where something is painted over text, and where the ground is dark."""
        first_text = self._texts[0][0] if self._texts else 0
        covers = [cover for cover in (*pictures, *((f["seqno"], f["rect"]) for f in fills)) if cover[0] > first_text]
        dark = [fill["rect"] for fill in fills if max(fill["fill"]) * 255 < _LIGHT]
        if not covers and not dark:
            return None
        written, doubtful = np.zeros((2, _GRID_CELLS, _GRID_CELLS), dtype=np.bool_)
        texts = {order for order, _ in self._texts}
        for order, box in sorted((*self._texts, *covers), key=lambda item: item[0]):
            if order in texts:
                written[self._cells(box, _AROUND_LETTERS)] = True
            else:
                doubtful[self._cells(box, 0)] |= written[self._cells(box, 0)]
        for box in dark:
            doubtful[self._cells(box, 0)] = True
        return doubtful if doubtful.any() else None

    def _cells(self, box: Corners, inset: float) -> tuple[slice, slice]:
        inset = min(inset, min(_sides(box)) / 3)
        x0, y0 = (max(int((value + inset) * self._grid), 0) for value in box[:2])
        x1, y1 = (max(int((value - inset) * self._grid) + 1, 0) for value in box[2:])
        return slice(y0, y1), slice(x0, x1)

    def _is_suspect(self, span: RawSpan) -> bool:
        if span["size"] < self._tiny or (span["color"] and is_faint(span)) or span["alpha"] < 160:
            return True
        in_doubt = self._doubtful is not None and self._doubtful[self._cells(span["bbox"], _AROUND_LETTERS)].any()
        return bool(in_doubt) or _is_unpainted(span)

    def _split_span(self, span: RawSpan) -> tuple[RawSpan, RawSpan]:
        seen, unseen = span.copy(), span.copy()
        seen["chars"], unseen["chars"] = [], []
        for look, words in groupby(self._looks(span), key=lambda word: word[0]):
            glyphs = [glyph for _, word in words for glyph in word]
            (seen if look == "shown" else unseen)["chars"] += glyphs
            if look == "blacked out":
                area = (*glyphs[0]["bbox"][:2], *glyphs[-1]["bbox"][2:])
                seen["chars"] += [RawGlyph(c=letter, bbox=area) for letter in _BLACKED_OUT]
            if look != "shown" and glyphs[-1]["c"].isspace():
                seen["chars"].append(glyphs[-1])
        return seen, unseen

    def _looks(self, span: RawSpan) -> list[tuple[Look, list[RawGlyph]]]:
        if not self._is_suspect(span):
            return [("shown", span["chars"])]
        if span["size"] < self._tiny or (_is_unpainted(span) and not self.earlier_ocr):
            return [("hidden", span["chars"])]
        return [(self._look(word, span), word) for word in _words(span["chars"])]

    def _look(self, word: Sequence[RawGlyph], span: RawSpan) -> Look:
        inked = [glyph for glyph in word if glyph["c"].isalnum()]
        if not inked:  # punctuation leaves too little ink to judge by, so it goes with its whole span
            inked = [glyph for glyph in span["chars"] if not glyph["c"].isspace()]
        area = pymupdf.Rect(*inked[0]["bbox"]) | inked[-1]["bbox"] if inked else pymupdf.Rect()
        margin = 0.2 * span["size"]  # a cover is seldom as tall as the font's own box
        if any(glyph["c"].isalnum() for glyph in inked):
            area += (margin / 2, margin, -margin / 2, -margin)
        pixels, matrix = self._picture
        x0, y0, x1, y1 = (max(value, 0) for value in (area * matrix).irect)
        shades = pixels[y0:y1, x0:x1].flatten()
        if not shades.size:
            return "shown"
        shades.sort()
        background = int(shades[shades.size // 2])
        if int(shades[-1]) - int(shades[0]) < _MIN_CONTRAST:
            return "blacked out" if background < _DARK else "hidden"
        # White text laid over other text or a pale picture: there is ink here, but not its own.
        ink = _grey(span["color"]) * span["alpha"] / 255 + background * (1 - span["alpha"] / 255)
        blends_in = background > _LIGHT and abs(ink - background) < _MIN_CONTRAST and not _is_unpainted(span)
        on_dark = shades[shades.size // 3] < _LIGHT  # heavy white type can fill more than half of its own box
        return "hidden" if blends_in and not on_dark else "shown"

    @cached_property
    def _picture(self) -> tuple[NDArray[np.uint8], pymupdf.Matrix]:
        scale = min(1.5, _LONGEST_RENDERED_SIDE / max(self._frame.width, self._frame.height))
        zoom = pymupdf.Matrix(scale, scale)
        picture = self._page.get_pixmap(matrix=zoom, colorspace=pymupdf.csGRAY)
        pixels = np.frombuffer(picture.samples, np.uint8).reshape(picture.height, picture.stride)
        return pixels, self._page.rotation_matrix * zoom

    def _off_the_page(self) -> list[RawLine]:
        x0, y0, x1, y1 = self._frame
        if all(box[0] > x0 - 5 and box[1] > y0 - 5 and box[2] < x1 + 5 and box[3] < y1 + 5 for _, box in self._texts):
            return []
        off: list[RawLine] = []
        for line in raw_lines(self._page, clipped=False):
            for span in line["spans"]:
                span["chars"] = [glyph for glyph in span["chars"] if not _touch(glyph["bbox"], (x0, y0, x1, y1))]
            if spans := [span for span in line["spans"] if span["chars"]]:
                off.append(RawLine(spans=spans, bbox=line["bbox"], dir=line["dir"]))
        return off


def _words(glyphs: Sequence[RawGlyph]) -> list[list[RawGlyph]]:
    """Each with the spaces after it. A Chinese character is a word."""
    words: list[list[RawGlyph]] = []
    for glyph in glyphs:
        before = words[-1][-1]["c"] if words else ""
        new_word = before.isspace() or (glyph["c"].isalnum() and max(before, glyph["c"]) > "\u2e7f")
        if not words or (new_word and not glyph["c"].isspace()):
            words.append([])
        words[-1].append(glyph)
    return words


def _is_unpainted(span: RawSpan) -> bool:
    return not span["alpha"] or not span["char_flags"] & _PAINTED


def _grey(colour: int) -> float:
    return 0.3 * (colour >> 16 & 255) + 0.59 * (colour >> 8 & 255) + 0.11 * (colour & 255)


def _sides(box: Corners) -> tuple[float, float]:
    return box[2] - box[0], box[3] - box[1]


def _touch(one: Corners, other: Corners) -> bool:
    return one[0] <= other[2] and other[0] <= one[2] and one[1] <= other[3] and other[1] <= one[3]
