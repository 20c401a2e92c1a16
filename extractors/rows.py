"""Join the fragments that stand side by side into printed rows."""

import re
from array import array
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from clausewise.document.geometry import Box, Line
from clausewise.extractors.characters import SUPERSCRIPT_DIGITS

_BARE_LABEL = re.compile(r"\(?(?:\d{1,3}(?:\.\d{1,3})*|[A-Za-z]{1,4})[.)]|\d{1,2}(?:\.\d{1,3})+|[•·▪]")
_CELL_GAP_IN_HEIGHTS = 0.9
_TOUCHING_IN_HEIGHTS = 0.45
_HANGING_INDENT = 80
_BAND = 8  # points; rows are looked up by the band of their centre


def join_rows(fragments: Sequence[Line]) -> list[Line]:
    """Draw order is kept, since it is nearly always reading order. A fragment drawn out of turn joins its row."""
    rows: list[list[Line]] = []
    for fragment in fragments:
        last = rows[-1][-1] if rows else None
        if last and is_level(last.box, fragment.box) and fragment.box.x0 > last.box.x1 - 2 and _runs_across(last):
            rows[-1].append(fragment)
        elif not (last and _is_reprint(fragment, last)):
            rows.append([fragment])
    bands: defaultdict[int, list[list[Line]]] = defaultdict(list)
    for row in rows:
        band = int(row[0].box.y0 + row[0].box.y1) // 2 // _BAND
        for other in (*bands[band - 1][-8:], *bands[band][-8:], *bands[band + 1][-8:]):
            if other and is_level(other[0].box, row[0].box) and _belong_together(other, row):
                # The longer part holds the row's place in the order.
                host, guest = sorted((other, row), key=lambda part: -sum(len(line.text) for line in part))
                own = [line for line in guest if not any(_is_reprint(line, held) for held in host)]
                host[:] = sorted((*host, *own), key=lambda line: line.box.x0)
                guest.clear()
                if not row:
                    break
        bands[band].append(row)
    return [join_fragments(row) for row in rows if row]


def is_level(one: Box, other: Box) -> bool:
    shared = min(one.y1, other.y1) - max(one.y0, other.y0)
    return shared > 0.5 * min(one.height, other.height)


def join_fragments(row: Sequence[Line]) -> Line:
    first = row[0]
    if len(row) == 1:
        return first
    main = max(row, key=lambda line: len(line.text))
    text, edges, cell_starts = "", array("f"), [0]
    for fragment in row:
        if text:
            gap = fragment.box.x0 - edges[-1]
            if gap > 0.1 * fragment.box.height or (gap < -1 and _BARE_LABEL.fullmatch(text)):
                text += " "
            else:
                edges.pop()
            if gap > _CELL_GAP_IN_HEIGHTS * fragment.box.height:
                cell_starts.append(len(text))
        cell_starts += [len(text) + start for start in fragment.cell_starts[1:]]
        raised = fragment.size < 0.85 * main.size and fragment.box.y1 < main.box.y1 - 0.25 * main.size
        text += fragment.text.translate(SUPERSCRIPT_DIGITS) if raised and fragment.text.isdecimal() else fragment.text
        edges.extend(fragment.edges)
    top, bottom = min(line.box.y0 for line in row), max(line.box.y1 for line in row)
    box = Box(first.box.page, first.box.x0, top, max(line.box.x1 for line in row), bottom)
    return replace(first, text=text, box=box, edges=edges, cell_starts=tuple(cell_starts), size=main.size)


def _belong_together(one: Sequence[Line], other: Sequence[Line]) -> bool:
    """A hanging number beside its paragraph, or words that touch, as when a bold phrase is drawn last."""
    if not (_runs_across(one[0]) and _runs_across(other[0])):
        return False
    left, right = sorted((one, other), key=lambda row: row[0].box.x0)
    if len(left) == 1 and _BARE_LABEL.fullmatch(left[0].text):
        # A number too wide for its indent runs into the first letter.
        return -left[0].box.height / 2 <= right[0].box.x0 - left[0].box.x1 < _HANGING_INDENT
    if all(any(_is_reprint(line, held) for held in one) for line in other):
        return True
    gaps = [max(a.box.x0, b.box.x0) - min(a.box.x1, b.box.x1) for a in left for b in right]
    return -2 < min(gaps) < _TOUCHING_IN_HEIGHTS * left[0].box.height


def _is_reprint(line: Line, other: Line) -> bool:
    return line.text == other.text and other.box.holds_centre_of(line.box)


def _runs_across(line: Line) -> bool:
    return line.edges[0] < line.edges[-1]
