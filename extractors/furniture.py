"""Separate running headers, footers, legends and page numbers from the body.

Furniture grows inwards from seams: a page's top and bottom, and the places in mid-page where an earlier
pagination left its page number or rule.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from clausewise.document.geometry import Line
from clausewise.document.language import Language
from clausewise.extractors.page import Page

_MARGIN_LINES = 7
_MIN_REPEATS = 3
_LEGEND_CHARACTERS = 60
_FILING_STAMP = re.compile(r"Source: .{3,90}, \d{1,2}/\d{1,2}/\d{4}")
# Only a line's first or last number may vary, as a page number does; table rows vary in more.
_COUNTER = re.compile(
    r"^\W*\d+(?![.,]\d)|(?<![\d.,$])\d{1,4}(?: ?(?:of|/) ?\d+)?\W*$|(?<=page )\d+|(?<=第) ?\d+(?= ?页)"
)
_LONE_NUMBER = re.compile(r"(?<= )\d{1,4}(?= )")


@dataclass(frozen=True)
class _Margin:
    page: Page
    lines: Sequence[Line]  # from the seam inwards
    at_edge: bool


def split_furniture(pages: Sequence[Page], language: Language) -> tuple[list[Page], list[Line]]:
    """The pages with only their body lines, and the lines taken out."""
    removed = {line for page in pages for line in (*_stray_page_numbers(page, language), *_side_notes(page))}
    margins = [margin for page in pages for margin in _margins(page, removed)]
    repeats = _Repeats(pages, margins, language)
    for margin in margins:
        removed.update(_furniture_in(margin, repeats, language))
    bodies = [replace(page, lines=tuple(line for line in page.lines if line not in removed)) for page in pages]
    return bodies, [line for page in pages for line in (*filter(removed.__contains__, page.lines), *page.slanted)]


class _Repeats:
    """Which lines recur at the seams, and seldom anywhere else."""

    def __init__(self, pages: Sequence[Page], margins: Sequence[_Margin], language: Language) -> None:
        self._forms = language.structure
        self._pages = len(pages)
        self._first_header = [line.text for line in margins[0].lines[:4]] if margins else []
        self._at_seams: defaultdict[str, list[Line]] = defaultdict(list)
        for line in dict.fromkeys(line for margin in margins for line in margin.lines):
            for key in _keys(line):
                self._at_seams[key].append(line)
        at_seams = {line for lines in self._at_seams.values() for line in lines}
        self._anywhere = Counter(line.text for page in pages for line in page.lines)
        self._same_text = Counter(line.text for line in at_seams)

    def is_running(self, line: Line) -> bool:
        alike = max((self._at_seams[key] for key in _keys(line)), key=len)
        if len(alike) < min(_MIN_REPEATS, max(self._pages, 2)) or self._opens_clause(line):
            return False
        if 2 * self._same_text[line.text] < self._anywhere[line.text]:
            return False
        if len(alike) >= max(_MIN_REPEATS, self._pages // 3) or len(alike) >= self._pages:
            return True
        # One exhibit's own header: on neighbouring pages, and in one place.
        near = [other for other in alike if abs(other.box.page - line.box.page) <= 4]
        level = {other.box.page for other in near if abs(other.box.y0 - line.box.y0) < 2}
        return len(level) >= _MIN_REPEATS or (len(line.text) > _LEGEND_CHARACTERS and len(near) >= 4)

    def _opens_clause(self, line: Line) -> bool:
        """ "Section 4" and "Exhibit 2" at the head of many pages differ only in their digits too."""
        if self._forms.exhibit.match(line.text) and not any(mark in line.text.lower() for mark in ("page", "页")):
            return line.text not in self._first_header  # one that also heads page 1 is the filing's own
        numbered = any(style.pattern.match(line.text) for style in self._forms.numberings if style.name != "1")
        return numbered and self._same_text[line.text] < _MIN_REPEATS


def _furniture_in(margin: _Margin, repeats: _Repeats, language: Language) -> list[Line]:
    run: list[Line] = []
    certain = 0  # how many of them are furniture whatever follows
    for line, inner in pairwise((*margin.lines, None)):
        if line is None:
            break
        number = language.structure.page_number.fullmatch(line.text) and len(line.cell_starts) == 1
        if _FILING_STAMP.fullmatch(line.text) or (number and margin.at_edge and not _is_ruled_in(line, margin.page)):
            certain = len(run) + 1
        elif not repeats.is_running(line) or _is_table_header(line, inner, margin.page):
            break
        run.append(line)
        # Wording that recurs by chance runs on into its paragraph, and furniture does not.
        if inner is None or _gap(line, inner) > 0.35 * line.box.height or abs(line.size - inner.size) > 0.4:
            certain = len(run)
    return run[:certain]


def _margins(page: Page, taken: set[Line]) -> Iterator[_Margin]:
    downwards = sorted((line for line in page.lines if line not in taken), key=lambda line: line.box.y0)
    yield _Margin(page, downwards[: _MARGIN_LINES + 1], at_edge=True)
    yield _Margin(page, downwards[::-1][: _MARGIN_LINES + 1], at_edge=True)
    seams = {round(line.box.y0) for line in page.lines if line in taken}
    rules = {round(rule.y0 / 6) * 6 for rule in page.rules if rule.width > 0.7 * page.width}
    for seam in sorted(seams | (rules if len(rules) <= 4 else set()))[:10]:
        above = sum(line.box.y0 + line.box.y1 < 2 * seam for line in downwards)
        yield _Margin(page, downwards[above : above + _MARGIN_LINES + 1], at_edge=False)
        yield _Margin(page, downwards[:above][::-1][: _MARGIN_LINES + 1], at_edge=False)


def _keys(line: Line) -> set[str]:
    """What stays the same from page to page. A number in mid-line may vary if it keeps step with the pages."""
    text = line.text.lower()
    numbers = list(_LONE_NUMBER.finditer(text))[:4]
    in_step = (f"{text[: n.start()]}#{int(n[0]) - line.box.page}{text[n.end() :]}" for n in numbers)
    return {key.replace(" ", "") for key in (_COUNTER.sub("#", text), *in_step)}


def _gap(one: Line, other: Line) -> float:
    return max(one.box.y0, other.box.y0) - min(one.box.y1, other.box.y1)


def _is_ruled_in(line: Line, page: Page) -> bool:
    """Whether it stands in a table's cell. A border round the whole page is not one."""
    middle = (line.box.y0 + line.box.y1) / 2
    sides = {round(r.x0 / 5) for r in page.rules if r.y0 < middle < r.y1 and r.width < 3 and r.height > 5}
    return len(sides) > 2


def _is_table_header(line: Line, inner: Line | None, page: Page) -> bool:
    """Repeated on each page, but the table needs it."""
    if inner is None or inner.box.y0 < line.box.y0 or _gap(line, inner) > 1.5 * line.box.height:
        return False
    return min(len(line.cell_starts), len(inner.cell_starts)) > 2 or _is_ruled_in(line, page)


def _stray_page_numbers(page: Page, language: Language) -> Iterator[Line]:
    """Numbers on a line of their own, left in mid-page when a filing was repaginated."""
    short = [line for line in page.lines if len(line.text) < 20 and len(line.cell_starts) == 1]
    numbers = [line for line in short if language.structure.page_number.fullmatch(line.text.strip("()[]."))]
    for line in numbers if len(numbers) < 12 else ():
        centred = abs((line.box.x0 + line.box.x1) / 2 - page.width / 2) < 0.04 * page.width
        dressed = not line.text.strip("()[].").isalnum() and not line.text[-2:-1].isalpha()  # "-7-", "Page 7"
        plainly = dressed and (line.text[0] == line.text[-1] or line.text[:4].isalpha())
        nearest = min((_gap(line, other) for other in page.lines if other is not line), default=line.box.height)
        over_rule = any(r.width > 0.7 * page.width and 0 < r.y0 - line.box.y1 < 20 for r in page.rules[:12])
        apart = nearest > 0.5 * line.box.height and line.text.isalnum()
        if (centred or plainly or (over_rule and apart)) and nearest > -2 and not _is_ruled_in(line, page):
            yield line


def _side_notes(page: Page) -> list[Line]:
    """Stamps that run up the margin, outside everything that runs across."""
    across = [line.box for line in page.lines if line.edges[0] < line.edges[-1]]
    if len(across) < 8 or len(across) == len(page.lines):
        return []
    left, right = min(box.x0 for box in across), max(box.x1 for box in across)
    upright = [line for line in page.lines if line.edges[0] == line.edges[-1]]
    return [line for line in upright if line.box.x1 < min(left, 40) or line.box.x0 > max(right, page.width - 40)]
