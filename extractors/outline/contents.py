"""Find the table of contents, whose entries would otherwise be taken for the clauses they name."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from clausewise.document.geometry import Line
from clausewise.document.language import Language

_LEADER = re.compile(r"(?:\. ?|[…·_-]){4,} ?\d{1,3}$")
_PAGE_CELL = re.compile(r"\d{1,3}")
_TRAILING_PAGE = re.compile(r"(?:\d[\d.]* )?[^.,]{3,90}[^\W\d](?<!(?i:article|section|exhibit|chedule)) \d{1,3}")
_FRONT_LINES = 500
_MIN_ENTRIES = 5
_MAX_WRAPPED_LINES = 4


def find_contents(lines: Sequence[Line], language: Language) -> range:
    """The indexes of the lines that make up the table of contents; empty if there is none."""
    front = lines[: max(_FRONT_LINES, len(lines) // 6)]
    titles = (i for i, line in enumerate(front[:_FRONT_LINES]) if language.structure.contents.fullmatch(line.text))
    title = next(titles, None)
    entries = [i for i, line in enumerate(front) if i > (title or -1) and _is_entry(line, titled=title is not None)]
    run = _first_run(entries)
    if title is None:
        numbered = sum(_is_numbered(front[index], language) for index in run)
        paged = [int(page[0]) for index in run if (page := re.search(r"\d{1,3}$", front[index].text))]
        in_order = 5 * sum(b < a for a, b in pairwise(paged)) <= len(paged)
        return range(run[0], run[-1] + 1) if run and 2 * numbered > len(run) and in_order else range(0)
    if run and run[0] - title <= 2 * _MAX_WRAPPED_LINES:
        return range(title, run[-1] + 1)
    return _until_prose(front, title, language)


def find_later_contents(lines: Sequence[Line], after: int, language: Language) -> Iterator[int]:
    """The lines of an exhibit's own table of contents."""
    for title in range(after, len(lines)):
        if language.structure.contents.fullmatch(lines[title].text):
            stretch = enumerate(lines[title : title + _FRONT_LINES], start=title)
            run = _first_run([index for index, line in stretch if _is_entry(line, titled=True)])
            yield from range(title, run[-1] + 1) if run and run[0] - title <= 2 * _MAX_WRAPPED_LINES else ()


def is_leader_entry(line: Line) -> bool:
    """Dots that lead to a page number mark an entry wherever it stands, as in an exhibit's own contents."""
    return line.text[-1].isdigit() and bool(_LEADER.search(line.text[-40:]))


def _is_entry(line: Line, *, titled: bool) -> bool:
    cells = line.cells
    if titled and _TRAILING_PAGE.fullmatch(line.text):
        return True
    return is_leader_entry(line) or (len(cells) > 1 and bool(_PAGE_CELL.fullmatch(cells[-1])))


def _first_run(entries: list[int]) -> list[int]:
    run: list[int] = []
    for index in entries:
        if run and index - run[-1] > (3 if len(run) >= _MIN_ENTRIES else 1) * _MAX_WRAPPED_LINES:
            if len(run) >= _MIN_ENTRIES:
                break
            run = []
        run.append(index)
    return run if len(run) >= _MIN_ENTRIES else []


def _until_prose(lines: Sequence[Line], title: int, language: Language) -> range:
    """Contents without page numbers end where sentences begin, less the headings just above them."""
    for index in range(title + 1, len(lines)):
        line = lines[index]
        if len(line.text.encode()) > 70 and not line.text.istitle() and language.meaning.obligation.search(line.text):
            listed = {entry.text.lower() for entry in lines[title : max(index - 3, title)]}
            while index > title + 1 and lines[index - 1].text.lower() in listed:
                index -= 1
            return range(title, index)
    return range(0)


def _is_numbered(line: Line, language: Language) -> bool:
    return any(style.pattern.match(line.text) for style in language.structure.numberings)
