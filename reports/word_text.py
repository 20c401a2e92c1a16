"""A Word file opened for editing, and its text with each character tied to the element that holds it."""

import io
import re
from bisect import bisect_right
from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path

from docx.opc.constants import CONTENT_TYPE
from docx.oxml import OxmlElement
from docx.package import Package
from docx.parts.document import DocumentPart

from clausewise.document.geometry import Span
from clausewise.errors import ClausewiseError
from clausewise.extractors.word.markup import Element, W, child, is_on, name

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_NOT_XML = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def open_word(path: Path) -> DocumentPart:
    """The file must have been read already, which checks its size and its XML."""
    try:
        main = Package.open(io.BytesIO(path.read_bytes())).main_document_part
    except Exception:  # zipfile, lxml and python-docx share no narrower parent
        main = None
    if not isinstance(main, DocumentPart) or main.content_type != CONTENT_TYPE.WML_DOCUMENT_MAIN:
        raise ClausewiseError(
            f"{path.name} is a template, has macros, is Strict Open XML or lacks a part, and cannot be edited; "
            "save it as a Word Document (.docx) first"
        )
    return main


def saved(main: DocumentPart) -> bytes:
    file = io.BytesIO()
    main.save(file)
    return file.getvalue()


def element(tag: str, *children: Element, **attributes: str) -> Element:
    made: Element = OxmlElement(f"w:{tag}", {W + key: value for key, value in attributes.items()})
    made.extend(children)
    return made


def set_text(holder: Element, text: str) -> Element:
    holder.text = _NOT_XML.sub(" ", text)
    holder.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")
    return holder


def parent_of(inner: Element) -> Element:
    parent = inner.getparent()
    assert parent is not None
    return parent


def remove(unwanted: Element) -> None:
    parent_of(unwanted).remove(unwanted)


class WordText:
    """A part's text with tracked changes accepted: a paragraph to a line, and text boxes after their paragraph."""

    def __init__(self, root: Element, *, with_unshown: bool = False) -> None:
        """`with_unshown` takes in hidden runs, and the second copy of each text box that older programs show."""
        self._with_unshown = with_unshown
        self._starts: list[int] = []
        self._holders: list[Element] = []
        self._ends: list[int] = []
        pieces, length = [], 0
        for holder, text in self._within(root):
            if holder is not None and text:
                self._starts.append(length)
                self._ends.append(length + len(text))
                self._holders.append(holder)
            pieces.append(text)
            length += len(text)
        self.text = "".join(pieces)

    def holders(self, span: Span) -> list[tuple[Element, Span]]:
        """Each element that holds some of the span, and which of its characters."""
        found = []
        for index in range(bisect_right(self._ends, span.start), len(self._starts)):
            start, end = self._starts[index], self._ends[index]
            if start >= span.end:
                break
            found.append((self._holders[index], Span(max(span.start, start) - start, min(span.end, end) - start)))
        return found

    def runs(self, span: Span) -> list[Element]:
        """The runs that hold the span and nothing else, split from their neighbours as needed."""
        self._split(span.start)
        self._split(span.end)
        return list(dict.fromkeys(parent_of(holder) for holder, _ in self.holders(span)))

    def _split(self, at: int) -> None:
        index = bisect_right(self._starts, at) - 1
        if index < 0:
            return
        holder, start, end = self._holders[index], self._starts[index], self._ends[index]
        if start < at < end:
            text = holder.text or ""
            rest = set_text(element("t"), text[at - start :])
            set_text(holder, text[: at - start]).addnext(rest)
            self._starts.insert(index + 1, at)
            self._ends.insert(index, at)
            self._holders.insert(index + 1, rest)
            _start_run_at(rest)
        elif at == start:
            _start_run_at(holder)

    def _within(self, parent: Element) -> Iterator[tuple[Element | None, str]]:
        for inner in parent:
            if name(inner) == "p":
                boxes: list[Element] = []
                yield from self._inline(inner, boxes)
                yield None, "\n"
                for box in boxes:
                    yield from self._within(box)
            elif self._is_read(inner):
                yield from self._within(inner)

    def _inline(self, parent: Element, boxes: list[Element]) -> Iterator[tuple[Element | None, str]]:
        for inner in filter(self._is_read, parent):
            tag = name(inner)
            if tag == "t":
                yield inner, inner.text or ""
            elif tag in _CHARACTERS:
                yield inner, _CHARACTERS[tag]
            elif tag == "txbxContent":
                boxes.append(inner)
            else:
                yield from self._inline(inner, boxes)

    def _is_read(self, inner: Element) -> bool:
        tag = name(inner)
        if tag in ("del", "moveFrom", "pPr", "rPr", "sdtPr"):
            return False
        return self._with_unshown or not (tag == "Fallback" or (tag == "r" and is_on(child(inner, "rPr", "vanish"))))


def _start_run_at(holder: Element) -> None:
    run = parent_of(holder)
    if run.tag == W + "r" and any(name(earlier) != "rPr" for earlier in holder.itersiblings(preceding=True)):
        run.addnext(element("r", *map(deepcopy, run.findall(W + "rPr")), holder, *list(holder.itersiblings())))
