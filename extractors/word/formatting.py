"""The formatting that matters to a reader, as Word's properties state it."""

import re
from dataclasses import dataclass
from typing import Any

from clausewise.extractors.word.markup import VAL, Element, W, child, integer, is_on, name, points, value

# What one layer of formatting (a style, a list level, the element itself) sets, by the field it sets.
Layer = dict[str, Any]

TOGGLES = {"b": "bold", "caps": "capitals", "strike": "struck", "dstrike": "double_struck", "vanish": "vanished"}
WHITE = 1.0
_SMALLEST_LEGIBLE_POINTS = 4
_LEAST_VISIBLE_CONTRAST = 0.1
_HIGHLIGHTS = {"black": 0.0, "white": WHITE, "none": None, "yellow": 0.89, "lightGray": 0.75}


@dataclass(frozen=True)
class RunFormat:
    bold: bool = False
    capitals: bool = False
    struck: bool = False
    double_struck: bool = False
    vanished: bool = False
    underlined: bool = False
    raised: bool = False
    font: str = ""
    size: float = 10.0
    width: float = 1.0  # of the characters, as a share of their normal width
    ink: float | None = None  # lightness from 0 to 1; None is automatic, which contrasts with any shading
    shading: float | None = None
    highlight: float | None = None

    def is_hidden_on(self, backdrop: float) -> bool:
        if self.vanished or self.size * min(self.width, 1) < _SMALLEST_LEGIBLE_POINTS:
            return True
        if self.ink is None:
            return self.highlight == 0  # blacked out
        behind = next(shade for shade in (self.highlight, self.shading, backdrop) if shade is not None)
        return abs(self.ink - behind) < _LEAST_VISIBLE_CONTRAST


@dataclass(frozen=True)
class ParagraphFormat:
    list_id: int = 0
    list_level: int | None = None
    outline_level: int = 9  # body text
    left: float = 0.0
    first_line: float = 0.0
    frame_offset: float = 0.0
    shading: float | None = None
    ruled_tabs: bool = False  # a tab draws a line to write on


def run_layer(properties: Element | None) -> Layer:
    layer: Layer = {}
    for element in () if properties is None else properties:
        tag, setting = name(element), element.get(VAL)
        if tag in TOGGLES:
            layer[TOGGLES[tag]] = is_on(element)
        elif tag == "sz" and (size := points(setting, 1 / 2)) is not None:
            layer["size"] = size
        elif tag == "rFonts" and (font := element.get(W + "ascii")):
            layer["font"] = font
        elif tag == "color":
            layer["ink"] = _themed(element, "themeColor", "themeShade", setting)
        elif tag == "u":
            layer["underlined"] = setting != "none"
        elif tag == "shd":
            layer["shading"] = shading(element)
        elif tag == "highlight":
            layer["highlight"] = _HIGHLIGHTS.get(setting or "none", 0.5)
        elif tag == "vertAlign":
            layer["raised"] = setting == "superscript"
        elif tag == "w":
            layer["width"] = points(setting, 1 / 100) or 1.0
    return layer


def paragraph_layer(properties: Element | None) -> Layer:
    layer: Layer = {}
    for element in () if properties is None else properties:
        tag = name(element)
        if tag == "numPr":
            layer |= {"list_id": integer(value(element, "numId")), "list_level": integer(value(element, "ilvl"))}
        elif tag == "ind":
            hanging = points(element.get(W + "hanging"))
            layer["left"] = points(element.get(W + "left") or element.get(W + "start"))
            layer["first_line"] = -hanging if hanging else points(element.get(W + "firstLine"))
        elif tag == "outlineLvl":
            layer["outline_level"] = integer(element.get(VAL))
        elif tag == "shd":
            layer["shading"] = shading(element)
        elif tag == "framePr":
            layer["frame_offset"] = max(abs(points(element.get(W + axis)) or 0) for axis in "xy")
        elif tag == "tabs":
            layer["ruled_tabs"] = all(tab.get(W + "leader") == "underscore" for tab in element) and len(element) > 0
    return {key: setting for key, setting in layer.items() if setting is not None}


def shading_of(parent: Element | None, *path: str) -> float | None:
    element = child(parent, *path, "shd")
    return None if element is None else shading(element)


def shading(element: Element) -> float | None:
    """The lightness of a fill with a pattern over it; None if there is neither."""
    fill = _themed(element, "themeFill", "themeFillShade", element.get(W + "fill"))
    pattern = element.get(VAL, "")
    cover = 1.0 if pattern == "solid" else (integer(pattern.removeprefix("pct")) or 0) / 100
    if not cover:
        return None if pattern == "nil" else fill
    return cover * (lightness(element.get(W + "color")) or 0) + (1 - cover) * (WHITE if fill is None else fill)


def lightness(colour: str | None) -> float | None:
    if not colour or not re.fullmatch(r"[0-9a-fA-F]{6}", colour):
        return WHITE if colour == "white" else None
    red, green, blue = bytes.fromhex(colour)
    return (0.299 * red + 0.587 * green + 0.114 * blue) / 255


def _themed(element: Element, theme: str, darkened: str, colour: str | None) -> float | None:
    """A theme colour overrules the colour written beside it."""
    paper = element.get(W + theme) in ("background1", "light1") and not element.get(W + darkened)
    return WHITE if paper else lightness(colour)
