"""Comments and tracked changes in a Word document. Rejecting the changes gives back the text as it was."""

import datetime
import itertools
from copy import deepcopy

from docx.parts.document import DocumentPart

from clausewise.extractors.word.markup import Element, W, child, integer, name
from clausewise.reports.markup.notes import AUTHOR
from clausewise.reports.word_text import element, parent_of, remove, set_text

_LOOK = ("rFonts", "color", "sz", "szCs", "lang")  # in the schema's order; not emphasis, which belongs to its words
_PLAIN_PARENTS = ("p", "ins", "smartTag")
_INSERTED = (W + "ins", W + "moveTo")


class Editor:
    def __init__(self, main: DocumentPart, opening: list[Element]) -> None:
        """A comment that has no place of its own goes on the `opening` runs."""
        self._main = main
        self._opening = opening or [element("r")]
        if not opening:
            next(main.element.iter(W + "p")).extend(self._opening)
        taken = (integer(inner.get(W + "id")) or 0 for inner in main.element.iter(W + "*"))
        self._ids = itertools.count(max(taken, default=0) + 100_000)  # clear of those in headers and notes too
        self._date = datetime.datetime.now(datetime.UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        self._in_fields = _runs_in_fields(main.element)
        self._last_added: dict[Element, Element] = {}

    def comment(self, runs: list[Element], lines: list[str]) -> None:
        """Word allows comments in the body only, so one on a text box goes on the run that holds the box."""
        first, last = (_outside_boxes((runs or self._opening)[end]) for end in (0, -1))
        comment = self._main.comments.add_comment("\n".join(lines), author=AUTHOR, initials="CW")
        comment.paragraphs[0].runs[-1].bold = len(lines) > 1 or None
        number = str(comment.comment_id)
        _outside_changes(first).addprevious(element("commentRangeStart", id=number))
        end = element("commentRangeEnd", id=number)
        _outside_changes(last).addnext(end)
        end.addnext(element("r", element("commentReference", id=number)))

    def replace(self, runs: list[Element], words: str) -> list[Element]:
        """Nothing is done to words that a field, a link or a content control supplies, or that are in a text box."""
        if not all(self._is_plain(run) for run in runs):
            return []
        for run in runs:
            deletion = self._change("del")
            run.addprevious(deletion)
            deletion.append(run)
            for text in run.findall(W + "t"):
                run.replace(text, set_text(element("delText"), text.text or ""))
        look = [deepcopy(own) for own in runs[0].findall(W + "rPr")]
        for earlier_change in (change for own in look for change in own.findall(W + "rPrChange")):
            remove(earlier_change)
        added = element("r", *look, set_text(element("t"), words))
        if (theirs := parent_of(deletion)).tag == W + "ins":  # one insertion cannot stand inside another
            if rest := list(deletion.itersiblings()):
                theirs.addnext(element("ins", *rest, **_attributes(theirs) | {"id": str(next(self._ids))}))
            deletion = theirs
        deletion.addnext(self._change("ins", added))
        return [added]

    def add_sentence(self, last_run: Element, text: str) -> list[Element]:
        """At the end of that run's paragraph."""
        return self._append(last_run, [_run_like(last_run, text)])

    def add_paragraph(self, last_run: Element, heading: str, text: str) -> list[Element]:
        """After that run's paragraph, and without a number, so that the numbers and references after it stand."""
        if _outside_boxes(last_run) is not last_run:
            return []
        runs = [_run_like(last_run, heading, bold=True)] * bool(heading)
        runs.append(_run_like(last_run, text if heading else text.lstrip()))
        above = _paragraph_of(last_run)
        following = next(above.itersiblings(W + "p", W + "tbl", W + "sdt"), None)
        # A rejected paragraph is merged into the next. Where there is none, an empty one would be left behind.
        if following is None or following.tag != W + "p" or child(above, "pPr", "sectPr") is not None:
            # The tab keeps a justified line from being stretched to the break.
            self._append(last_run, [element("r", element("tab"), element("br"), element("br"))])
            return self._append(last_run, runs)
        paragraph = element("p", self._unnumbered(above), self._change("ins", *runs))
        self._last_added.get(above, above).addnext(paragraph)
        self._last_added[above] = paragraph
        return runs

    def _append(self, last_run: Element, runs: list[Element]) -> list[Element]:
        if _outside_boxes(last_run) is not last_run:
            return []
        paragraph = _paragraph_of(last_run)
        page_break = paragraph.find(f"{W}r[last()]/{W}br[@{W}type='page']")
        insertion = self._change("ins", *runs)
        if page_break is not None and parent_of(page_break).find(W + "t") is None:
            parent_of(page_break).addprevious(insertion)
        else:
            paragraph.append(insertion)
        return runs

    def _unnumbered(self, model: Element) -> Element:
        def kept(*tags: str) -> list[Element]:
            return [deepcopy(own) for tag in tags if (own := child(model, "pPr", tag)) is not None]

        no_number = element("numPr", element("ilvl", val="0"), element("numId", val="0"))
        indent = kept("ind") if child(model, "pPr", "numPr") is None else []
        mark = element("rPr", self._change("ins"))
        return element("pPr", *kept("pStyle"), no_number, *kept("spacing"), *indent, *kept("jc"), mark)

    def _is_plain(self, run: Element) -> bool:
        only_words = all(name(inner) in ("rPr", "t", "noBreakHyphen", "lastRenderedPageBreak") for inner in run)
        wrappers = itertools.takewhile(lambda outer: outer.tag != W + "p", run.iterancestors())
        free = all(name(outer) in _PLAIN_PARENTS for outer in wrappers) and run not in self._in_fields
        return only_words and free and _outside_boxes(run) is run

    def _change(self, kind: str, *runs: Element) -> Element:
        return element(kind, *runs, id=str(next(self._ids)), author=AUTHOR, date=self._date)


def _run_like(model: Element, text: str, *, bold: bool = False) -> Element:
    look = [deepcopy(own) for tag in _LOOK if (own := child(model, "rPr", tag)) is not None]
    look.insert(sum(name(own) == "rFonts" for own in look), element("b", val=str(int(bold))))
    return element("r", element("rPr", *look), set_text(element("t"), text))


def _runs_in_fields(root: Element) -> set[Element]:
    depth, inside = 0, set()
    for run in root.iter(W + "r"):
        for mark in run.iterchildren(W + "fldChar"):
            depth = max(depth + {"begin": 1, "end": -1}.get(mark.get(W + "fldCharType", ""), 0), 0)
        if depth:
            inside.add(run)
    return inside


def _attributes(change: Element) -> dict[str, str]:
    return {key.removeprefix(W): value for key, value in change.items() if key.startswith(W)}


def _paragraph_of(run: Element) -> Element:
    return next(run.iterancestors(W + "p"))


def _outside_boxes(run: Element) -> Element:
    return [run, *run.iterancestors(W + "r")][-1]


def _outside_changes(run: Element) -> Element:
    """A comment's marks inside a tracked change would go when that is accepted or rejected."""
    return [run, *run.iterancestors(W + "del", *_INSERTED)][-1]
