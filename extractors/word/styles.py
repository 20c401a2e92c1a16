"""Resolve formatting through the document's defaults and its chains of styles."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from clausewise.extractors.word.formatting import TOGGLES, Layer, RunFormat, paragraph_layer, run_layer, shading_of
from clausewise.extractors.word.markup import Element, W, child, value

_LONGEST_CHAIN = 30  # which also ends a style that is based on itself
_HEADING = re.compile(r"(?i)heading ([1-9])")


@dataclass
class Style:
    id: str = ""
    paragraph: Layer = field(default_factory=dict)
    run: Layer = field(default_factory=dict)
    own_indent: Layer = field(default_factory=dict)  # set with or after its list, whose indent it then overrules
    table_regions: dict[str, tuple[Layer, float | None]] = field(default_factory=dict)  # run formatting and shading


class Styles:
    def __init__(self, root: Element) -> None:
        self._elements = {style.get(W + "styleId", ""): style for style in root.iter(W + "style")}
        self._defaults = {
            style.get(W + "type"): name
            for name, style in self._elements.items()
            if style.get(W + "default") in ("1", "true", "on")
        }
        self._default_run = run_layer(child(root, "docDefaults", "rPrDefault", "rPr"))
        self._resolved: dict[str, Style] = {}

    def named(self, name: str | None, kind: str) -> Style:
        if name is None or name not in self._elements:
            name = self._defaults.get(kind, "")
        if name not in self._resolved:
            self._resolved[name] = self._resolve(name)
        return self._resolved[name]

    def run_format(self, properties: Element | None, inherited: Layer, overrides: Layer | None = None) -> RunFormat:
        """`inherited` is what the table and the paragraph's style set."""
        layer = self._default_run | inherited
        if name := value(properties, "rStyle"):
            # Bold in a character style turns off the bold of a paragraph style, and so for the other toggles.
            for key, setting in self.named(name, "character").run.items():
                layer[key] = setting != inherited.get(key, False) if key in TOGGLES.values() else setting
        return RunFormat(**layer | run_layer(properties) | (overrides or {}))

    def cell_format(self, name: str | None, regions: Sequence[str]) -> tuple[Layer, float | None]:
        """What a table's style gives a cell that lies in these regions, of which the last counts most."""
        run: Layer = {}
        shade = None
        for region in regions:
            region_run, region_shade = self.named(name, "table").table_regions.get(region, ({}, None))
            run, shade = run | region_run, shade if region_shade is None else region_shade
        return run, shade

    def _resolve(self, name: str) -> Style:
        style = Style(name)
        chain: list[Element] = []
        while name in self._elements and len(chain) < _LONGEST_CHAIN:
            chain.append(self._elements[name])
            name = value(chain[-1], "basedOn") or "\0"
        for element in reversed(chain):
            layer = paragraph_layer(child(element, "pPr"))
            if heading := _HEADING.fullmatch(value(element, "name") or ""):
                layer.setdefault("outline_level", int(heading[1]) - 1)
            indent: Layer = {key: layer[key] for key in ("left", "first_line") if key in layer}
            style.own_indent = indent if "list_id" in layer else style.own_indent | indent
            style.paragraph |= layer
            style.run |= run_layer(child(element, "rPr"))
            for region in (element, *element.iterchildren(W + "tblStylePr")):
                kind = "wholeTable" if region is element else region.get(W + "type", "")
                run, shade = style.table_regions.get(kind, ({}, None))
                shades = (shading_of(region, "tcPr"), shading_of(region, "tblPr"), shade)
                shade = next((found for found in shades if found is not None), None)
                style.table_regions[kind] = (run | run_layer(child(region, "rPr")), shade)
        return style
