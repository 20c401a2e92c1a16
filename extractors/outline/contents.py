"""Find the table of contents, whose entries would otherwise be taken for the clauses they name."""

import re
from collections.abc import Sequence

from clausewise.document.geometry import Line
from clausewise.document.language import Language

_LEADER = re.compile(r"(?:\. ?|[…·_-]){4,} ?\d{1,3}$")
_PAGE_CELL = re.compile(r"\d{1,3}")
_MIN_ENTRIES = 5
_MAX_WRAPPED_LINES = 4


def find_contents(lines: Sequence[Line], language: Language) -> range:
    """The indexes of the lines that make up the table of contents; empty if there is none."""
    front = [line for line in lines if line.box.page <= max(6, lines[-1].box.page // 8)]
    title = next((i for i, line in enumerate(front) if language.structure.contents.fullmatch(line.text)), None)
    entries = [index for index, line in enumerate(front) if _is_entry(line) and index > (title or -1)]
    run = _first_run(entries)
    if title is None:
        numbered = sum(_is_numbered(front[index], language) for index in run)
        return range(run[0], run[-1] + 1) if run and 2 * numbered > len(run) else range(0)
    if run and run[0] - title <= 2 * _MAX_WRAPPED_LINES:
        return range(title, run[-1] + 1)
    return _until_prose(front, title, language)


def is_leader_entry(line: Line) -> bool:
    """Dots that lead to a page number mark an entry wherever it stands, as in an exhibit's own contents."""
    return line.text[-1].isdigit() and bool(_LEADER.search(line.text[-40:]))


def _is_entry(line: Line) -> bool:
    cells = line.cells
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
    width = max(line.box.x1 - line.box.x0 for line in lines)
    for index in range(title + 1, len(lines)):
        line = lines[index]
        if line.box.x1 - line.box.x0 > 0.7 * width and language.meaning.obligation.search(line.text):
            listed = {entry.text.lower() for entry in lines[title : max(index - 3, title)]}
            while index > title + 1 and lines[index - 1].text.lower() in listed:
                index -= 1
            return range(title, index)
    return range(0)


def _is_numbered(line: Line, language: Language) -> bool:
    return any(style.pattern.match(line.text) for style in language.structure.numberings)
