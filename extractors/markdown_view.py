"""Read rendered Markdown, and the HTML written inside it, as a viewer shows it."""

import re
from dataclasses import dataclass, field, replace

from lxml.etree import _Element as Element

from clausewise.document.geometry import Line
from clausewise.extractors.markdown_structures import Row, list_numbers, table_of
from clausewise.extractors.plain_text import blocks_of
from clausewise.extractors.source import Block, Grid
from clausewise.extractors.unplaced import lines_of
from clausewise.extractors.wrapping import columns, joiner, number_end, runs_on

_HEADINGS = {f"h{level + 1}": level for level in range(6)}
_BLOCKS = {*_HEADINGS, "p", "div", "li", "blockquote", "center", "section", "details", "summary", "dt", "dd", "hr"}
_TASKS = {"[ ] ": "☐ ", "[x] ": "☑ ", "[X] ": "☑ "}
_INVISIBLE = re.compile(
    r"display:none|visibility:(?:hidden|collapse)|opacity:0?(?:\.0\d*)?(?:;|$)|(?:left|top|indent):-\d{3}"
    r"|font-size:(?:0|[0-3](?:\.\d+)?p[xt]|0?\.[0-2]\d*r?em|\d%|0[a-z]+)(?:[;!]|$)|(?<![\w-])color:transparent"
)
_WHITE = r"(?:white|#f{3}\b|#(?:[ef][0-9a-f]){3}\b|rgba?\((?:2[3-5]\d,?){3})"
_WHITE_INK = re.compile(rf"(?<![\w-])color:{_WHITE}")
_DARK_GROUND = re.compile(rf"background(?:-color)?:(?!{_WHITE}|none|transparent|;|$)")
_INDENT = 18.0
_WRAPPED_FROM = 50  # columns
_BREAK, _BOLD = "\r", "\x02"  # marks in the pending text, which normalising removes


@dataclass(frozen=True)
class _Place:
    indent: float = 0.0
    lists: int = 0  # the ordered ones around it
    heading_level: int | None = None
    bold: bool = False
    dark: bool = False


@dataclass
class View:
    hidden: list[str] = field(default_factory=list)
    _struck: int = 0
    _pictures: int = 0
    _blocks: list[Block] = field(default_factory=list)
    _rows: list[Row] | None = None  # of the table being read
    _pending: list[str] = field(default_factory=list)
    _number: tuple[str, int | None] | None = None  # and its level, waiting for the item's first line

    def read(self, element: Element, place: _Place | None = None) -> list[Block]:
        outer, self._blocks = self._blocks, []
        self._visit(element, place or _Place())
        self._flush(place or _Place())
        blocks, self._blocks = self._blocks, outer
        return blocks

    def lines(self, element: Element, place: _Place | None = None) -> list[Line]:
        blocks = self.read(element, place)
        return [line for block in blocks for line in (block.lines if isinstance(block, Grid) else [block])]

    def notices(self) -> list[str]:
        struck = f"Struck-through text ({self._struck} passage{'s' * (self._struck > 1)}) was read as deleted."
        pictures = f"Not read: {self._pictures} picture{'s' * (self._pictures > 1)}."
        return [notice for notice, count in ((struck, self._struck), (pictures, self._pictures)) if count]

    def _visit(self, element: Element, around: _Place) -> None:
        place = self._entered(element, around)
        tag = element.tag
        if place is None:
            return
        if tag in ("br", "img"):
            self._pending += [_BREAK] if tag == "br" else []
            self._pictures += tag == "img"
            return
        if block := tag in _BLOCKS or tag in ("ol", "ul", "table", "pre"):
            self._flush(around)
        if tag == "pre":
            self._blocks += blocks_of("".join(element.itertext()).split("\n"))
        elif tag == "tr" and self._rows is not None:
            self._read_row(element, place, self._rows)
        elif tag == "table":
            rows: list[Row] = []
            outer, self._rows = self._rows, rows
            self._read_content(element, place)  # as in a browser, text outside the cells stands before the table
            self._flush(place)
            self._rows = outer
            self._blocks += table_of(rows)
        else:
            self._read_content(element, place)
        if block:
            self._flush(place)

    def _read_content(self, element: Element, place: _Place) -> None:
        self._write(element.text, place)
        numbers = list_numbers(element) if element.tag in ("ol", "ul") else {}
        for part in element:
            if part in numbers:
                self._number = (numbers[part], place.lists - 1 if element.tag == "ol" else None)
            self._visit(part, place)
            if part in numbers and self._number:  # an empty item still has its number
                self._add("", place)
            self._write(part.tail, place)

    def _read_row(self, row: Element, place: _Place, rows: list[Row]) -> None:
        self._write(row.text, place)
        cells: Row = []
        for cell in row:
            self._flush(place)
            cells.append((cell, self.lines(cell, place)))
            self._write(cell.tail, place)
        rows.append(cells)

    def _entered(self, element: Element, around: _Place) -> _Place | None:
        """None if nothing in the element is live wording."""
        tag = element.tag
        if not isinstance(tag, str):  # a comment
            self.hidden.append(element.text or "")
            return None
        style = f"{element.get('style', '')};color:{element.get('color', '')};background:{element.get('bgcolor', '')}"
        style = re.sub(r"\s", "", style).lower()
        dark = around.dark or bool(_DARK_GROUND.search(style))
        unseen = _INVISIBLE.search(style) or (_WHITE_INK.search(style) and not dark)
        if unseen or tag in ("script", "style", "template") or "hidden" in element.attrib:
            self.hidden += ["".join(element.itertext())] if tag != "style" else []
        elif tag in ("s", "del", "strike") or "line-through" in style:
            self._struck += 1
        else:
            return _Place(
                around.indent + _INDENT * (tag in ("li", "blockquote", "dd")),
                around.lists + (tag == "ol"),
                _HEADINGS.get(tag, around.heading_level),
                around.bold or tag in ("b", "strong", *_HEADINGS),
                dark,
            )
        return None

    def _write(self, text: str | None, place: _Place) -> None:
        if text:
            self._pending.append(re.sub(r"(?m)^(?=[^\n]*\S)", _BOLD, text) if place.bold else text)

    def _flush(self, place: _Place) -> None:
        pending = "".join(self._pending).replace(_BREAK + "\n", _BREAK)
        self._pending = []
        paragraphs: list[list[str]] = []
        before, soft = "", False
        for row, ending in re.findall(r"([^\r\n]*)([\r\n]|$)", pending):
            text = row.replace(_BOLD, "").strip()
            if runs_on(before, text, soft and columns(before) >= _WRAPPED_FROM):
                paragraphs[-1] += (joiner(before, text), text)
            elif text:
                paragraphs.append([row.strip()])
            before, soft = text, ending == "\n"
        for paragraph in paragraphs:
            self._add("".join(paragraph), place)

    def _add(self, text: str, place: _Place) -> None:
        number, level = self._number or ("", None)
        self._number = None
        if number == "•" and text[:4] in _TASKS:
            number, text = "", _TASKS[text[:4]] + text[4:]
        elif number == "•" and (not text or number_end(text.lstrip(_BOLD))):  # "- (a) ..." is only indented
            number = ""
        for line in lines_of(f"{number}\t{text}", place.indent):
            bold = text.startswith(_BOLD)
            self._blocks.append(replace(line, bold=bold, list_level=level, heading_level=place.heading_level))
