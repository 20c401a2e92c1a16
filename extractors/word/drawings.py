"""What a picture, shape or embedded object holds, and whether a reader would see it."""

import re
from collections.abc import Iterator
from dataclasses import replace

from clausewise.extractors.word.content import Surroundings
from clausewise.extractors.word.formatting import WHITE, lightness
from clausewise.extractors.word.markup import Element, W, name, points

_POINTS_IN_EMU = 1 / 12_700
_SIZEABLE_SQUARE_POINTS = 25_000  # about a fifteenth of a page's text area, which is more than a logo or a signature
_UNKNOWN_COLOUR = 0.5
_CSS_LENGTH = re.compile(r"(?<![\w-])(width|height|margin-left|margin-top):\s*([^;\s]+)")


def text_boxes(drawing: Element, around: Surroundings, page: float) -> Iterator[tuple[Element, Surroundings]]:
    """Each outermost text box. `page` is the length of the page's longer side."""
    width, height, x, y = _geometry(drawing)
    off_page = max(x, y) > page or min(x + width, y + height) < -page
    switched_off = any(
        element.get("hidden") in ("1", "true") or "visibility:hidden" in element.get("style", "")
        for element in (*drawing, *drawing.iterfind("*/{*}docPr"))
    )
    hidden = around.hidden or off_page or switched_off
    for box in _outermost_boxes(drawing):
        fill = _fill(box)
        yield box, replace(around, backdrop=around.backdrop if fill is None else fill, hidden=hidden)


def unread_kind(drawing: Element) -> str | None:
    """What to call it if it may show words that are not read."""
    if drawing.find(".//{*}OLEObject") is not None or drawing.find(f".//{W}objectEmbed") is not None:
        return "embedded object"
    if drawing.find(".//{*}chart") is not None or drawing.find(".//{*}relIds") is not None:
        return "chart or diagram"
    if drawing.find(".//{*}blip") is None and drawing.find(".//{*}imagedata") is None:
        return None
    width, height, _, _ = _geometry(drawing)
    # A pasted clause is wide even when it is not tall.
    return "picture" if width * height > _SIZEABLE_SQUARE_POINTS or (width > 300 and height > 10) else None


def _outermost_boxes(parent: Element) -> Iterator[Element]:
    for element in parent:
        if name(element) == "txbxContent":
            yield element
        else:
            yield from _outermost_boxes(element)


def _geometry(drawing: Element) -> tuple[float, ...]:
    """Width, height and the offsets across and down, in points."""
    if (extent := drawing.find("*/{*}extent")) is not None:
        offsets = (drawing.findtext(f"*/{{*}}position{axis}/{{*}}posOffset") for axis in "HV")
        return tuple(points(length, _POINTS_IN_EMU) or 0 for length in (extent.get("cx"), extent.get("cy"), *offsets))
    style = dict(_CSS_LENGTH.findall(";".join(shape.get("style", "") for shape in drawing)))
    return tuple(points(style.get(side), 0.75) or 0 for side in ("width", "height", "margin-left", "margin-top"))


def _fill(box: Element) -> float | None:
    shape = [*box.iterancestors()][1]
    if shape.find("{*}spPr") is None:  # the older kind of shape, which is white unless it says otherwise
        colour = shape.get("fillcolor", "white").lstrip("#").partition(" ")[0]
        shade = lightness("".join(digit * 2 for digit in colour) if len(colour) == 3 else colour)
        return None if shape.get("filled") in ("f", "false") else _UNKNOWN_COLOUR if shade is None else shade
    if shape.find("{*}spPr/{*}noFill") is not None:
        return None
    paths = ("{*}spPr/{*}solidFill/*", "{*}spPr/{*}gradFill", "{*}spPr/{*}blipFill", "{*}style/{*}fillRef/*")
    paint = next((found for path in paths if (found := shape.find(path)) is not None), None)
    if paint is None:
        return None
    shade = WHITE if paint.get("val") in ("bg1", "lt1", "window") and not len(paint) else lightness(paint.get("val"))
    return _UNKNOWN_COLOUR if shade is None else shade
