"""Walk a body, header, note or text box in reading order."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from clausewise.extractors.symbols import shown_in
from clausewise.extractors.word.content import Cell, Field, Paragraph, Piece, SetAside, Surroundings, Table
from clausewise.extractors.word.drawings import text_boxes, unread_kind
from clausewise.extractors.word.formatting import ParagraphFormat, RunFormat, paragraph_layer, shading_of
from clausewise.extractors.word.lists import Level, List, Lists
from clausewise.extractors.word.markup import Element, W, child, integer, is_on, name, value
from clausewise.extractors.word.revisions import has_deleted_mark
from clausewise.extractors.word.runs import RunReader, shown_children
from clausewise.extractors.word.styles import Style, Styles

_BLOCKS = ("p", "tbl", "bookmarkStart", "altChunk")
_TICK_BOXES = frozenset("☐☑☒□")


@dataclass
class Story:
    styles: Styles
    lists: Lists
    aside: SetAside
    page: float  # the length of its longer side
    _fields: list[Field] = field(default_factory=list)

    def read(self, parent: Element, around: Surroundings) -> list[Paragraph | Table]:
        blocks: list[Paragraph | Table] = []
        unended = Paragraph()  # whose mark is deleted or hidden, so that the next paragraph goes on with it
        boxes: list[Paragraph | Table] = []
        for element in _within(parent, _BLOCKS):
            tag = name(element)
            if tag == "bookmarkStart":
                unended.pieces.append(Piece("", RunFormat(), bookmark=element.get(W + "name", "").lower()))
            elif tag == "altChunk":
                self.aside.unread["inserted file"] += 1
            elif tag == "tbl":
                blocks += (unended, *boxes, self._read_table(element, around))
                unended, boxes = Paragraph(), []
            elif self._read_paragraph(element, around, unended, boxes):
                blocks += (unended, *boxes)
                unended, boxes = Paragraph(), []
        return [*blocks, unended, *boxes] if unended.pieces or boxes else blocks

    def _read_paragraph(
        self, element: Element, around: Surroundings, paragraph: Paragraph, boxes: list[Paragraph | Table]
    ) -> bool:
        """Add to `paragraph` and to the text boxes that follow it, and say whether it ends here."""
        properties = child(element, "pPr")
        style = self.styles.named(value(properties, "pStyle"), "paragraph")
        form, own_list = self._paragraph_format(properties, style)
        indent = form.left + form.first_line
        around = Surroundings(
            around.backdrop if form.shading is None else form.shading,
            around.run | style.run,
            around.hidden or max(abs(indent), form.frame_offset) > self.page,
        )
        heading_level = form.outline_level if form.outline_level in range(9) else None
        deleted = has_deleted_mark(element)
        only_section_break = child(properties, "sectPr") is not None and child(element, "r") is None
        number = self.lists.advance(*own_list) if own_list and not deleted and not only_section_break else ""

        runs = RunReader(
            self.styles, self.lists, self.aside, self._fields, around, own_list, heading_level or 0, form.ruled_tabs
        )
        runs.read(element)
        for opened in self._fields:  # a field that never ends must not swallow the rest of the document
            opened.in_code = False
        self.aside.hidden.append("".join(runs.hidden))
        for drawing, place in runs.drawings:
            if not place.hidden and (kind := unread_kind(drawing)):
                self.aside.unread[kind] += 1
            for box, inside in text_boxes(drawing, place, self.page):
                boxes += replace(self, _fields=[]).read(box, inside)

        mark = child(properties, "rPr")
        unmarked = self.styles.run_format(mark, around.run).vanished
        run_in = unmarked and any(piece.text.strip() for piece in runs.pieces)  # a heading before a style separator
        if not deleted and paragraph.list_level is None and paragraph.heading_level is None:
            paragraph.indent, paragraph.heading_level = indent, heading_level
            if own_list and number.strip():
                level = own_list[0].levels[own_list[1]]
                look = self.styles.run_format(mark, around.run, ({"vanished": False} if run_in else {}) | level.run)
                # A hidden number has been counted all the same: that is how Word skips numbers.
                if not around.hidden and not look.is_hidden_on(around.backdrop):
                    paragraph.pieces.insert(0, _number_piece(number, level, look))
                    paragraph.list_level = None if level.form == "bullet" else own_list[1]
        paragraph.pieces += [*runs.pieces, Piece(" ", RunFormat())] if run_in else runs.pieces
        return not (deleted or run_in)

    def _paragraph_format(
        self, properties: Element | None, style: Style
    ) -> tuple[ParagraphFormat, tuple[List, int] | None]:
        own = paragraph_layer(properties)
        form = ParagraphFormat(**style.paragraph | own)
        numbered = self.lists.by_id.get(form.list_id)
        if numbered is None:
            return form, None
        level = (numbered.level_of(style.id) or 0) if form.list_level is None else form.list_level
        if level not in numbered.levels:
            return form, None
        style_indent = {} if "list_id" in own else style.own_indent
        form = ParagraphFormat(**style.paragraph | numbered.levels[level].paragraph | style_indent | own)
        return form, (numbered, level)

    def _read_table(self, table: Element, around: Surroundings) -> Table:
        properties = child(table, "tblPr")
        rows = list(_within(table, ("tr",)))
        cells: list[Cell] = []
        above: dict[int, Cell] = {}  # by column, the cells that reach down to the row before
        for y, row in enumerate(rows):
            column = max(integer(value(row, "trPr", "gridBefore")) or 0, 0)
            elements = list(_within(row, ("tc",)))
            reaching: dict[int, Cell] = {}
            behind = (shading_of(row, "tblPrEx"), shading_of(properties))
            for x, element in enumerate(elements):
                span = max(integer(value(element, "tcPr", "gridSpan")) or 1, 1)
                regions = _regions(child(properties, "tblLook"), y, len(rows), x, len(elements))
                run, styled = self.styles.cell_format(value(properties, "tblStyle"), regions)
                shades = (shading_of(element, "tcPr"), *behind, styled)
                backdrop = next(shade for shade in (*shades, around.backdrop) if shade is not None)
                inside = Surroundings(backdrop, run, around.hidden)
                if _continues(element, "vMerge") and column in above:
                    reaching[column] = above[column]
                    above[column].row_span += 1
                    self._read_covered(element)
                elif _continues(element, "hMerge") and x and cells:
                    cells[-1].column_span += span
                    cells[-1].content += self.read(element, inside)
                else:
                    reaching[column] = Cell(y, column, span, self.read(element, inside))
                    cells.append(reaching[column])
                column += span
            above = reaching
        headers = next((y for y, row in enumerate(rows) if not is_on(child(row, "trPr", "tblHeader"))), 0)
        return Table(cells, headers)

    def _read_covered(self, cell: Element) -> None:
        """Word neither shows nor counts what stands in the covered part of a merged cell."""
        self.aside.hidden += ("".join(text.text or "" for text in p.iter(W + "t")) for p in _within(cell, ("p",)))


def _number_piece(number: str, level: Level, look: RunFormat) -> Piece:
    if level.form == "bullet":
        number = shown if (shown := shown_in(look.font, number)) in _TICK_BOXES else "•"
    return Piece((number.upper() if look.capitals else number) + "\t", replace(look, underlined=False))


def _within(parent: Element, tags: tuple[str, ...]) -> Iterator[Element]:
    """The elements of these kinds, looking through content controls and other wrappers."""
    for element in shown_children(parent):
        if name(element) in tags:
            yield element
        elif not name(element).endswith("Pr"):
            yield from _within(element, tags)


def _continues(cell: Element, merge: str) -> bool:
    return child(cell, "tcPr", merge) is not None and value(cell, "tcPr", merge) != "restart"


def _regions(look: Element | None, y: int, rows: int, x: int, columns: int) -> list[str]:
    """The regions of its table's style that a cell lies in."""

    def enabled(option: str, bit: int) -> bool:
        if look is None or look.get(W + option):
            return look is None or look.get(W + option) in ("1", "true", "on")
        bits = value(look) or ""  # the older way to say the same
        return bool(re.fullmatch(r"[0-9A-Fa-f]{1,4}", bits) and int(bits, 16) & bit)

    edges = {
        "firstCol": x == 0 and enabled("firstColumn", 0x80),
        "lastCol": x == columns - 1 and look is not None and enabled("lastColumn", 0x100),
        "firstRow": y == 0 and enabled("firstRow", 0x20),
        "lastRow": y == rows - 1 and look is not None and enabled("lastRow", 0x40),
    }
    return ["wholeTable", *(region for region, inside in edges.items() if inside)]
