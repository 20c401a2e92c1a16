"""The names and value types of Word's XML."""

import re

from lxml import etree

Element = etree._Element

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
VAL = W + "val"
_MEASURE = re.compile(r"(-?\d{1,9}(?:\.\d+)?)(pt|in|cm|mm|pc|pi|px|%)?")
_POINTS_IN = {"pt": 1, "in": 72, "cm": 72 / 2.54, "mm": 7.2 / 2.54, "pc": 12, "pi": 12, "px": 0.75}


def name(element: Element) -> str:
    """The tag without its namespace."""
    return str(element.tag).rpartition("}")[2]


def child(parent: Element | None, *path: str) -> Element | None:
    for tag in path:
        parent = None if parent is None else next(parent.iterchildren(W + tag), None)
    return parent


def value(parent: Element | None, *path: str) -> str | None:
    element = child(parent, *path)
    return None if element is None else element.get(VAL)


def integer(text: str | None) -> int | None:
    return int(text) if text and re.fullmatch(r"-?\d{1,9}", text) else None


def points(text: str | None, bare_unit: float = 1 / 20) -> float | None:
    """A length, which has a unit in Strict files and in others is usually a count of twentieths of a point."""
    match = _MEASURE.fullmatch(text or "")
    return float(match[1]) * _POINTS_IN.get(match[2], bare_unit) if match else None


def is_on(switch: Element | None) -> bool:
    return switch is not None and switch.get(VAL) not in ("0", "false", "off")
