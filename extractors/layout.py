"""A PDF page as typed lines, in the order in which the page draws them."""

import re
from array import array
from typing import Any

import pymupdf

from clausewise.document.geometry import Box, Line
from clausewise.extractors.characters import UNREADABLE, normalise
from clausewise.extractors.drawings import read_drawings
from clausewise.extractors.page import Page

_TEXT_ONLY = pymupdf.TEXT_MEDIABOX_CLIP | pymupdf.TEXT_PRESERVE_WHITESPACE
_BARE_LABEL = re.compile(r"\(?(?:\d{1,3}(?:\.\d{1,3})*|[A-Za-z]{1,4})[.)]|\d{1,2}(?:\.\d{1,3})+")
_CELL_GAP_IN_HEIGHTS = 0.9
_GARBLED_SHARE = 0.2
_SPARSE_CHARACTERS = 1500
_UNMAPPED = re.compile(rf"[{UNREADABLE}\ue000-\uf8ff]")


def read_page(pdf: pymupdf.Document, index: int) -> Page:
    """A page that cannot be decoded comes back with no lines, so that it is reported as unread."""
    try:
        return _read_page(pdf[index], index + 1)
    except Exception:  # MuPDF's errors share no narrower parent
        return Page(index + 1, 0, 0, ())


def _read_page(page: pymupdf.Page, number: int) -> Page:
    turn = page.rotation_matrix if page.rotation else None
    fragments: list[Line] = []
    slanted: list[Line] = []
    for block in page.get_text("rawdict", flags=_TEXT_ONLY)["blocks"]:
        for raw in block.get("lines", ()):
            if fragment := _fragment(raw, number, turn):
                diagonal = min(map(abs, raw["dir"])) > 0.2
                (slanted if diagonal else fragments).append(fragment)
    text = "".join(fragment.text for fragment in fragments)
    if len(_UNMAPPED.findall(text)) > _GARBLED_SHARE * len(text):
        fragments = []  # a font with no map to Unicode
    drawings = page.get_cdrawings()
    # Finding pictures reads the page again, and they matter only where there is little text.
    images = page.get_image_info() if len(text) < _SPARSE_CHARACTERS or not fragments else ()
    rules, fills = read_drawings(drawings, number, turn)
    return Page(
        number=number,
        width=page.rect.width,
        height=page.rect.height,
        lines=tuple(_join(row) for row in _rows(fragments)),
        slanted=tuple(slanted),
        pictures=tuple(Box(number, *pymupdf.Rect(image["bbox"]) * page.rotation_matrix) for image in images),
        shapes=sum(len(drawing["items"]) for drawing in drawings),
        rules=rules,
        fills=fills,
        ruled_grid=_is_ruled(drawings),
    )


def _fragment(raw: dict[str, Any], page: int, turn: pymupdf.Matrix | None) -> Line | None:
    letters: list[str] = []
    edges = array("f")
    cell_starts = [0]
    x0, y0, x1, y1 = pymupdf.Rect(raw["bbox"]) * turn if turn else raw["bbox"]
    across, cell_gap = x1 - x0 > y1 - y0, 1.5 * (y1 - y0)
    bold, right, previous, previous_left = False, x0, " ", x0
    for span in raw["spans"]:
        for glyph in span["chars"]:
            spelling = normalise(glyph["c"])
            left, _, glyph_right, _ = pymupdf.Rect(glyph["bbox"]) * turn if turn else glyph["bbox"]
            if spelling == previous:
                # Spaces collapse, and fake bold prints each character twice in almost the same place.
                if spelling == " " or (across and 0 <= left - previous_left < 0.2 * (glyph_right - left)):
                    continue
            elif not spelling:
                continue
            previous, previous_left = spelling, left
            if spelling != " ":
                if not letters:
                    bold = bool(span["flags"] & pymupdf.TEXT_FONT_BOLD)
                elif left - right > cell_gap:
                    cell_starts.append(len(letters))
                right = glyph_right
            for letter in spelling:
                letters.append(letter)
                edges.append(left)
    text = "".join(letters).rstrip()
    if not text:
        return None
    edges = edges[: len(text)] + array("f", [right if across or len(text) < 4 else edges[0]])
    size = max(raw["spans"], key=lambda span: len(span["chars"]))["size"]
    return Line(text, Box(page, min(edges), y0, max(*edges, right), y1), edges, bold, tuple(cell_starts), size)


def _rows(fragments: list[Line]) -> list[list[Line]]:
    rows: list[list[Line]] = []
    for fragment in fragments:
        last = rows[-1][-1] if rows else None
        if last and _level(last.box, fragment.box) and fragment.box.x0 > last.box.x1 - 2:
            rows[-1].append(fragment)
        elif not (last and last.text == fragment.text and last.box.holds_centre_of(fragment.box)):
            rows.append([fragment])
    # Some writers draw hanging clause numbers apart from their paragraphs.
    for label in [row for row in rows if len(row) == 1 and _BARE_LABEL.fullmatch(row[0].text)]:
        box = label[0].box
        beside = (r for r in rows if r and _level(box, r[0].box) and 0 <= r[0].box.x0 - box.x1 < 80)
        if row := next(beside, None):
            row[:0] = label
            label.clear()
    return [row for row in rows if row]


def _level(one: Box, other: Box) -> bool:
    shared = min(one.y1, other.y1) - max(one.y0, other.y0)
    return shared > 0.5 * min(one.y1 - one.y0, other.y1 - other.y0)


def _join(row: list[Line]) -> Line:
    first = row[0]
    if len(row) == 1:
        return first
    text, edges, cell_starts = first.text, array("f", first.edges), list(first.cell_starts)
    for fragment in row[1:]:
        gap, height = fragment.box.x0 - edges[-1], fragment.box.y1 - fragment.box.y0
        if gap > 0.1 * height:
            text += " "
        else:
            edges.pop()
        own_cell = gap > _CELL_GAP_IN_HEIGHTS * height
        cell_starts += [len(text) + start for start in fragment.cell_starts[0 if own_cell else 1 :]]
        text += fragment.text
        edges.extend(fragment.edges)
    top, bottom = min(line.box.y0 for line in row), max(line.box.y1 for line in row)
    box = Box(first.box.page, first.box.x0, top, row[-1].box.x1, bottom)
    return Line(text, box, edges, first.bold, tuple(cell_starts), row[-1].size)


def _is_ruled(drawings: list[dict[str, Any]]) -> bool:
    """Whether three or more horizontal and vertical rules are drawn: underlining has no verticals."""
    across: set[int] = set()
    down: set[int] = set()
    for drawing in drawings:
        for kind, *shape in drawing["items"]:
            if kind not in ("l", "re"):
                continue
            x0, y0, x1, y1 = shape[0] if kind == "re" else (*shape[0], *shape[1])
            if abs(x1 - x0) > 15:
                across.update((round(y0 / 4), round(y1 / 4)) if "s" in drawing["type"] else (round(y0 / 4),))
            if abs(y1 - y0) > 6 and (abs(x1 - x0) < 3 or "s" in drawing["type"]):
                down.update((round(x0 / 8), round(x1 / 8)))
    return len(across) >= 3 and len(down) >= 3
