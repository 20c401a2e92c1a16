"""Take the page breaks out of a text that was once printed, with the numbers and running lines beside them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from clausewise.document.chinese import CHINESE
from clausewise.document.english import ENGLISH
from clausewise.extractors.wrapping import is_closed, number_end

FORM_FEED = "\f"
_PAGE_MARK = re.compile(r"(?i)\f|<PAGE>\s*\d*")
_FILING_TAGS = re.compile(
    r"(?:</?(?:TABLE|CAPTION|S|C|FN|TEXT|DOCUMENT)>\s*)+|<(?:TYPE|SEQUENCE|FILENAME|DESCRIPTION)>.*"
)
_PLAINLY_A_PAGE = re.compile(r"(?i)page|页|^[-–—].*[-–—]$")
_DIGITS = re.compile(r"\d+")
_LONGEST_PAGE_NUMBER = 30
_SHORTEST_PAGE = 12  # lines
_MARGIN_LINES = 3
_RUNNING_FROM = 3  # pages


def split_pages(rows: Sequence[str]) -> tuple[list[str], list[str]]:
    """The rows, with a form feed in place of each that was taken out, and those taken out."""
    rows = [piece for row in rows for piece in (re.split("(\f)", row) if FORM_FEED in row else [row])]
    texts = [row if row == FORM_FEED else row.strip() for row in rows]
    numbers = {index for index, text in enumerate(texts) if _is_page_number(text)}
    breaks = {index for index, text in enumerate(texts) if _PAGE_MARK.fullmatch(text)}
    breaks |= {index for index in numbers if _PLAINLY_A_PAGE.search(texts[index])}
    breaks |= set(_counting_up(sorted(numbers), texts))
    sides = [list(_beside(index, step, texts, breaks)) for index in sorted(breaks) for step in (-1, 1)]
    repeats = Counter(texts[index] for index in {index for side in sides for index in side})

    removed = breaks | {index for index, text in enumerate(texts) if _FILING_TAGS.fullmatch(text)}
    for side in sides:
        for index in side:  # from the break outwards, stopping at the first line of the body
            text = texts[index]
            running = repeats[text] >= max(_RUNNING_FROM, len(breaks) / 6) and not (is_closed(text) or number_end(text))
            if index not in numbers and not running:
                break
            removed.add(index)
    return [FORM_FEED if index in removed else row for index, row in enumerate(rows)], [
        rows[i] for i in sorted(removed)
    ]


def _is_page_number(text: str) -> bool:
    short = 0 < len(text) < _LONGEST_PAGE_NUMBER
    return short and any(language.structure.page_number.fullmatch(text) for language in (ENGLISH, CHINESE))


def _counting_up(numbers: list[int], texts: list[str]) -> Iterator[int]:
    """Bare numbers are page numbers when they stand apart and count up, a page from each other."""
    apart = [
        (index, int(digits[0]))
        for index in numbers
        if not any(texts[index - 1 : index] + texts[index + 1 : index + 2]) and (digits := _DIGITS.search(texts[index]))
    ]
    steps = [(a, b) for (a, first), (b, second) in pairwise(apart) if second == first + 1]
    if (
        all(b - a >= _SHORTEST_PAGE for a, b in steps)
        or len(steps) > 2 * sum(b - a < _SHORTEST_PAGE for a, b in steps) + 3
    ):
        yield from (index for step in steps for index in step)


def _beside(index: int, step: int, texts: list[str], breaks: set[int]) -> Iterator[int]:
    found = 0
    while 0 <= (index := index + step) < len(texts) and index not in breaks and found < _MARGIN_LINES:
        if texts[index]:
            found += 1
            yield index
