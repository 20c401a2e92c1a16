"""Find the table of contents, whose entries would otherwise be taken for the clauses they name."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from clausewise.document.geometry import Line
from clausewise.document.language import Language
from clausewise.extractors.outline.markers import read_numbers

_LEADER = re.compile(r"(?:\. ?|[…·_-]){4,} ?\d{1,3}$")
_PAGE_CELL = re.compile(r"\d{1,3}")
_TRAILING_PAGE = re.compile(r"(?:\d[\d.]* )?[^.]{3,90}[^\W\d](?<!(?i:article|section|exhibit|chedule)) \d{1,3}")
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
        return range(run[0], run[-1] + 1) if 2 * numbered > len(run) and _come_again(lines, run) else range(0)
    if run and run[0] - title <= 2 * _MAX_WRAPPED_LINES:
        return range(title, _end_of_entries(front, run[-1], language))
    return _until_prose(front, title, language)


def find_later_contents(lines: Sequence[Line], after: int, language: Language) -> Iterator[int]:
    """The lines of an exhibit's own table of contents."""
    titles = [at for at in range(after, len(lines)) if language.structure.contents.fullmatch(lines[at].text)]
    for title, end in pairwise((*titles, len(lines))):
        stretch = enumerate(lines[title : min(title + _FRONT_LINES, end)], start=title)
        run = _first_run([index for index, line in stretch if _is_entry(line, titled=True)])
        yield from range(title, run[-1] + 1) if run and run[0] - title <= 2 * _MAX_WRAPPED_LINES else ()


def _is_leader_entry(line: Line) -> bool:
    return line.text[-1].isdigit() and bool(_LEADER.search(line.text[-40:]))


def _is_entry(line: Line, *, titled: bool) -> bool:
    cells = line.cells
    if _TRAILING_PAGE.fullmatch(line.text) or (titled and _PAGE_CELL.fullmatch(line.text)):
        return True
    return _is_leader_entry(line) or (len(cells) > 1 and bool(_PAGE_CELL.fullmatch(cells[-1])))


def _first_run(entries: list[int]) -> list[int]:
    run: list[int] = []
    for index in entries:
        if run and index - run[-1] > (3 if len(run) >= _MIN_ENTRIES else 1) * _MAX_WRAPPED_LINES:
            if len(run) >= _MIN_ENTRIES:
                break
            run = []
        run.append(index)
    return run if len(run) >= _MIN_ENTRIES else []


def _end_of_entries(lines: Sequence[Line], last: int, language: Language) -> int:
    """The last few entries may have lost their page numbers. They still count on, where the body starts again at 1."""
    for index in range(last + 1, len(lines)):
        numbers = [marker.number for marker in read_numbers(lines[index], language)]
        short = len(lines[index].text) < 60 and not lines[index].text.endswith((".", "。"))
        if not (numbers and short and numbers[0][0] > 2):
            return index
    return len(lines)


def _come_again(lines: Sequence[Line], run: Sequence[int]) -> bool:
    """Whether the entries are repeated further on as headings, which the items of a price list are not."""
    later = "\n".join(_letters(line.text[:100]) for line in lines[run[-1] + 1 :])
    return 2 * sum(_letters(lines[index].text)[:25] in later for index in run[:10]) > len(run[:10])


def _until_prose(lines: Sequence[Line], title: int, language: Language) -> range:
    """Contents without page numbers end at their last numbered entry before a repeat or a sentence."""
    listed: set[str] = set()
    last = title
    for index in range(title + 1, len(lines)):
        text = lines[index].text
        words = text.split()
        lower_case = sum(word.islower() and len(word) > 3 for word in words)
        sentence = (
            text.endswith(("。", "，")) or lower_case > 6 or (len(words) > 4 and text.endswith(".") and lower_case > 1)
        )
        is_entry = _is_numbered(lines[index], language) or language.structure.exhibit.match(text)
        repeated = is_entry and text.lower().rstrip(".") in listed
        if sentence or repeated or (lower_case > 1 and language.meaning.obligation.search(text) and len(text) > 70):
            return range(title, last + 1) if last > title else range(title, title + 1)
        if is_entry:
            listed.add(text.lower().rstrip("."))
            last = index
    return range(0)


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text.lower()))


def _is_numbered(line: Line, language: Language) -> bool:
    return any(style.pattern.match(line.text) for style in language.structure.numberings)
