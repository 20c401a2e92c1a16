"""Read what one paragraph's runs show, setting aside what is hidden, struck out or drawn."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from clausewise.extractors.symbols import shown_in, symbol
from clausewise.extractors.word.content import Field, NoteCall, Piece, SetAside, Surroundings
from clausewise.extractors.word.equations import linear
from clausewise.extractors.word.fields import drawn_text, referred_bookmark
from clausewise.extractors.word.formatting import RunFormat
from clausewise.extractors.word.lists import List, Lists
from clausewise.extractors.word.markup import Element, W, child, name
from clausewise.extractors.word.styles import Styles

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_DEEPEST_FIELD = 20  # as in Word


def shown_children(parent: Element) -> Iterator[Element]:
    """Of content that is stored twice, for newer and older programs, only the first form."""
    for element in parent:
        if name(element) == "AlternateContent":
            for form in element[:1]:
                yield from shown_children(form)
        else:
            yield element


@dataclass
class RunReader:
    styles: Styles
    lists: Lists
    aside: SetAside
    fields: list[Field]  # those open, which outlast the paragraph
    around: Surroundings
    own_list: tuple[List, int] | None
    heading_level: int
    ruled_tabs: bool
    pieces: list[Piece] = field(default_factory=list)
    drawings: list[tuple[Element, Surroundings]] = field(default_factory=list)
    hidden: list[str] = field(default_factory=list)
    _striking: bool = False

    def read(self, parent: Element) -> None:
        for element in shown_children(parent):
            tag = name(element)
            if tag == "r":
                self._read_run(element)
            elif tag == "bookmarkStart":
                self.pieces.append(Piece("", RunFormat(), bookmark=element.get(W + "name", "").lower()))
            elif tag == "fldSimple":
                self.fields.append(Field(element.get(W + "instr", "")))
                self._start_result()
                self.read(element)
                self._end_field(self.styles.run_format(None, self.around.run))
            elif tag == "oMath":
                self._show(
                    linear(element), self.styles.run_format(next(element.iter(W + "rPr"), None), self.around.run)
                )
            elif tag not in ("pPr", "sdtPr", "rt"):  # links, content controls, insertions and so on only wrap runs
                self.read(element)

    def _read_run(self, run: Element) -> None:
        form = self.styles.run_format(child(run, "rPr"), self.around.run)
        for element in shown_children(run):
            tag = name(element)
            if tag == "t":
                self._show(shown_in(form.font, (element.text or "").replace("\n", " ")), form)
            elif tag in _CHARACTERS:
                self._show(_CHARACTERS[tag], replace(form, underlined=True) if self.ruled_tabs else form)
            elif tag == "sym":
                self._show(symbol(element.get(W + "font", ""), element.get(W + "char", "")), form)
            elif tag == "instrText" and self.fields:
                self.fields[-1].code = (self.fields[-1].code + (element.text or ""))[:1000]
            elif tag == "fldChar":
                self._read_field_mark(element, form)
            elif tag in ("drawing", "pict", "object"):
                self.drawings.append(
                    (element, replace(self.around, run={}, hidden=self.around.hidden or form.vanished))
                )
            elif tag == "ruby":
                self.read(element)
            elif tag in ("footnoteReference", "endnoteReference"):
                own = element.get(W + "customMarkFollows") in ("1", "true", "on")
                mark = ("".join(run.itertext()).strip() or "*") if own else None
                unseen = self._is_hidden(form) or form.struck or form.double_struck
                self.aside.notes.append(
                    NoteCall(tag.removesuffix("Reference"), element.get(W + "id", ""), mark, unseen)
                )
                if own:
                    return

    def _read_field_mark(self, mark: Element, form: RunFormat) -> None:
        kind = mark.get(W + "fldCharType")
        if kind == "begin":
            self.fields.append(Field(form_data=child(mark, "ffData")))
            del self.fields[:-_DEEPEST_FIELD]
        elif kind == "separate" and self.fields:
            self._start_result()
        elif kind == "end":
            self._end_field(form)

    def _start_result(self) -> None:
        self.fields[-1].in_code = False
        self.fields[-1].bookmark = referred_bookmark(self.fields[-1].code)

    def _end_field(self, form: RunFormat) -> None:
        if self.fields and not (ended := self.fields.pop()).has_result:
            text = drawn_text(ended, self.lists, self.own_list, self.heading_level)
            if not (self._is_hidden(form) and "LISTNUM" in ended.code):  # the usual way to reset a list
                self._show(text, form)

    def _is_hidden(self, form: RunFormat) -> bool:
        return self.around.hidden or form.is_hidden_on(self.around.backdrop)

    def _show(self, text: str, form: RunFormat) -> None:
        if not text or any(opened.in_code for opened in self.fields):
            return
        words = not text.isspace()
        reference = None
        for opened in self.fields:
            opened.has_result |= words
            reference = opened if opened.bookmark else reference
        if self._is_hidden(form) and (words or form.vanished):
            self.hidden.append(text)
            if not form.vanished:  # it still takes up room
                self.pieces.append(Piece(" ", RunFormat()))
            return
        if self.hidden and self.hidden[-1] != " ":
            self.hidden.append(" ")
        struck = form.struck or form.double_struck
        if words:
            self.aside.struck_passages += struck and not self._striking
            self._striking = struck
        if not (struck and words):
            text = text.upper() if form.capitals else text
            text = text.translate(_RAISED) if form.raised and text.strip().isdecimal() else text
            self.pieces.append(Piece(text, replace(form, underlined=False) if struck else form, reference))
