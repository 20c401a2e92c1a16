"""Put the values typed into a PDF form where they stand in its sentences."""

from array import array
from collections.abc import Iterator, Sequence

import pymupdf

from clausewise.document.geometry import Box, Line
from clausewise.extractors.characters import normalise
from clausewise.extractors.rows import is_level, join_fragments

_TICK_BOXES = (pymupdf.mupdf.PDF_WIDGET_TYPE_CHECKBOX, pymupdf.mupdf.PDF_WIDGET_TYPE_RADIOBUTTON)
_UNDER_A_FIELD = " _.□☐"
_UNSEEN = pymupdf.mupdf.PDF_ANNOT_IS_HIDDEN | pymupdf.mupdf.PDF_ANNOT_IS_NO_VIEW


def fill_in_fields(page: pymupdf.Page, fragments: list[Line], turn: pymupdf.Matrix | None) -> list[Line]:
    """MuPDF draws the values after the rest of the page. Each takes the place of the blank that it covers."""
    for area, tick, typed in _fields(page, turn):
        values = [line for line in fragments if _lies_in(line, area) and line.text.strip(_UNDER_A_FIELD)]
        fragments = [line for line in fragments if line not in values]
        cut_off = values and sum(len(line.text.split()) for line in values) < len(typed.split())
        if tick or cut_off:  # a value longer than its box shows only by scrolling, and binds all the same
            values = [_spread(tick or typed, values[0].box if cut_off else area)]
        for value in values:
            _insert(value, area, fragments)
    return fragments


def _fields(page: pymupdf.Page, turn: pymupdf.Matrix | None) -> Iterator[tuple[Box, str, str]]:
    """Each field's area, a tick box's state, and a text field's value. Text typed over the page counts as a field."""
    number = page.number + 1
    for widget in page.widgets() if page.first_widget else ():
        ticked = "☐" if widget.field_value in ("Off", "", None, False) else "☑"
        shown = widget.field_type in _TICK_BOXES and widget.field_display in (0, 2)
        typed = widget.field_value if widget.field_type == pymupdf.mupdf.PDF_WIDGET_TYPE_TEXT else ""
        yield Box(number, *widget.rect * (turn or pymupdf.Identity)), ticked if shown else "", typed
    for note in page.annots([pymupdf.mupdf.PDF_ANNOT_FREE_TEXT]) if page.first_annot else ():
        if not note.flags & _UNSEEN:
            yield Box(number, *note.rect * (turn or pymupdf.Identity)), "", ""


def _spread(text: str, box: Box) -> Line:
    text = " ".join("".join(map(normalise, text)).split())
    edges = array("f", (box.x0 + box.width * at / len(text) for at in range(len(text) + 1)))
    return Line(text, box, edges, size=0.8 * box.height)


def _lies_in(line: Line, area: Box) -> bool:
    return area.holds_centre_of(line.box) and line.box.x0 > area.x0 - 3 and line.box.x1 < area.x1 + line.box.height


def _insert(value: Line, area: Box, fragments: list[Line]) -> None:
    beside = [at for at, line in enumerate(fragments) if is_level(line.box, value.box)]
    if not beside:
        below = (at for at, line in enumerate(fragments) if line.box.y0 > value.box.y0)
        fragments.insert(next(below, len(fragments)), value)
        return
    at = min(beside, key=lambda at: max(fragments[at].box.x0 - area.x1, area.x0 - fragments[at].box.x1))
    pieces = sorted((*_around(fragments[at], area), value), key=lambda line: line.box.x0)
    joined = join_fragments(pieces)
    # The room left over in a blank is no gap between columns.
    fragments[at] = Line(joined.text, joined.box, joined.edges, joined.bold, size=joined.size)


def _around(line: Line, area: Box) -> Sequence[Line]:
    """The line's words before and after the field, without the blank."""
    middle = sum(edge < (area.x0 + area.x1) / 2 for edge in line.edges[:-1])
    end, start = len(line.text[:middle].rstrip(" _□☐")), len(line.text) - len(line.text[middle:].lstrip(" _□☐"))
    return [line.cut(*part) for part in ((0, end), (start, len(line.text))) if part[0] < part[1]]
