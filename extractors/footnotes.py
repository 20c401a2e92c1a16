"""Lift footnotes off a page, so that the sentence above them runs on to the next page unbroken."""

import re
import unicodedata
from dataclasses import replace

from clausewise.document.geometry import Line
from clausewise.extractors.page import Page
from clausewise.extractors.source import Footnote

_RAISED = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_OPENING = re.compile(rf"(?:{_RAISED.pattern}|\d{{1,3}}(?= ?[^\d.,)]))")


def split_footnotes(page: Page) -> tuple[Page, list[Footnote]]:
    """A footnote is small type at the foot of the page, opened by a number that is raised in the text above."""
    called = {_plain(mark): line for line in reversed(page.lines) for mark in _RAISED.findall(line.text, 1)}
    if not called:
        return page, []
    downwards = sorted(page.lines, key=lambda line: line.box.y0)
    marks: dict[int, str] = {}
    for at, line in enumerate(downwards):
        opening = _OPENING.match(line.text)
        caller = called.get(_plain(opening[0])) if opening else None
        if opening and caller and caller.box.y0 < line.box.y0 and _plain(opening[0]) not in marks.values():
            smaller = line.size < caller.size - 0.3
            if smaller or _RAISED.match(line.text):
                marks[at] = _plain(opening[0])
    # Anything in larger type below means that these were notes to a table, and not at the foot at all.
    if not marks or any(line.size > downwards[min(marks)].size + 0.3 for line in downwards[min(marks) :]):
        return page, []
    ends = [*list(marks)[1:], len(downwards)]
    notes = [Footnote(mark, tuple(downwards[at:end])) for (at, mark), end in zip(marks.items(), ends, strict=True)]
    lifted = set(downwards[min(marks) :])
    body = (_without_marks(line, set(marks.values())) for line in page.lines if line not in lifted)
    return replace(page, lines=tuple(body)), notes


def _without_marks(line: Line, marks: set[str]) -> Line:
    spans = [mark.span() for mark in _RAISED.finditer(line.text, 1) if _plain(mark[0]) in marks]
    if not spans:
        return line
    dropped = {at for start, end in spans for at in range(start - (line.text[start - 1] == " "), end)}
    return line.without(dropped)[0]


def _plain(mark: str) -> str:
    return unicodedata.normalize("NFKC", mark)
