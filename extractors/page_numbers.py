"""Page numbers on a line of their own in mid-page, left there when a filing was repaginated."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from clausewise.document.geometry import Box, Line
from clausewise.document.language import Language
from clausewise.extractors.page import Page

_MOST_OLD_PAGES = 3  # to each of the present ones
_MOST_ON_A_PAGE = 12  # more are a column of figures
_SHORTEST_OLD_PAGE = 200  # points


def stray_page_numbers(pages: Sequence[Page], language: Language) -> Iterator[Line]:
    unsure: defaultdict[int, list[Line]] = defaultdict(list)
    for page in pages:
        for line in _lone_numbers(page, language):
            above = max((o for o in page.lines if o.box.y0 < line.box.y0), key=lambda o: o.box.y0, default=None)
            too_high = line.text.isdecimal() and int(line.text) > _MOST_OLD_PAGES * len(pages) + 5
            doubtful = too_high or (above is not None and is_announced(line, above))
            if (_is_centred(line, page) and not doubtful) or _is_dressed(line):
                yield line
            elif line.text.isdecimal():
                unsure[int(line.text)].append(line)
    # A bare figure at the side is one only if it counts on, a page's length after the last.
    for value, lines in unsure.items():
        for line in lines:
            neighbours = (other for step in (-1, 1) for other in unsure.get(value + step, ())[:50])
            if any(_is_a_page_apart(line.box, other.box) for other in neighbours):
                yield line


def is_announced(number: Line, above: Line) -> bool:
    """Whether it is the figure that the line just above it promises, being nothing like this page's number."""
    far_off = number.text.isdecimal() and int(number.text) > _MOST_OLD_PAGES * number.box.page + 2
    return far_off and above.text.endswith((":", "：")) and above.box.gap_to(number.box) < 4 * number.box.height


def _lone_numbers(page: Page, language: Language) -> list[Line]:
    short = [line for line in page.lines if len(line.text) < 20 and len(line.cell_starts) == 1]
    numbers = [line for line in short if language.structure.page_number.fullmatch(line.text.strip("()[]."))]
    if len(numbers) > _MOST_ON_A_PAGE:
        return []
    alone = [line for line in numbers if all(line.box.gap_to(o.box) > -2 for o in page.lines if o is not line)]
    return [line for line in alone if not page.is_ruled_in(line)]


def _is_centred(line: Line, page: Page) -> bool:
    """On the page, or on text that fills only part of it."""
    text = Box.around([other.box for other in page.lines])
    middles = (page.width / 2, (text.x0 + text.x1) / 2) if text.width > 0.4 * page.width else (page.width / 2,)
    return any(abs((line.box.x0 + line.box.x1) / 2 - middle) < 0.04 * page.width for middle in middles)


def _is_dressed(line: Line) -> bool:
    """As in "-7-" and "Page 7"."""
    dashed = line.text[0] == line.text[-1] and not line.text[0].isalnum()
    return dashed or (line.text[0].isalpha() and len(line.text) > 3 and " " in line.text and "-" not in line.text)


def _is_a_page_apart(one: Box, other: Box) -> bool:
    pages = abs(one.page - other.page)
    return abs(one.x1 - other.x1) < 15 and (0 < pages <= 2 or (not pages and one.gap_to(other) > _SHORTEST_OLD_PAGE))
