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
from clausewise.extractors.page_numbers import is_announced, stray_page_numbers

_MARGIN_LINES = 7
_MIN_REPEATS = 3
_SURE_REPEATS = 5
_MOST_ON_A_PAGE = 2.5
_FILING_STAMP = re.compile(r"Source: .{3,90}, \d{1,2}/\d{1,2}/\d{4}")
# Only a line's first or last number may vary, as a page number does; table rows vary in more.
_COUNTER = re.compile(
    r"^\W*\d+(?![.,]\d)|(?<![\d.,$])\d{1,4}(?: ?(?:of|/) ?\d+)?\W*$|(?<=page )\d+|(?<=第) ?\d+(?= ?页)"
)
_NAMED_FIGURE = re.compile(r"(?!(?i:page))\D{3,40}[:：] ?[\d,.]+")
_CLOSING_MARKS = frozenset("。；，：")  # what is left of a sentence after a blank that fills its line
_HEAD = 55  # points
_NUMBER = re.compile(r"\d{1,4}")
_LONE_NUMBER = re.compile(r"(?<= )\d{1,4}(?= )")


@dataclass(frozen=True)
class _Margin:
    page: Page
    lines: Sequence[Line]  # from the seam inwards
    at_edge: bool


def states_terms(text: str, language: Language) -> bool:
    """Whether it gives a price, a rate or a period. Those are terms, on however many pages they stand."""
    values = language.values
    figures = (match for form in (values.duration, *values.money, *values.rates) for match in form.finditer(text))
    return any(map(str.isdigit, text)) and any(figures) and not any(date.search(text) for date in values.dates)


def split_furniture(pages: Sequence[Page], language: Language) -> tuple[list[Page], list[Line]]:
    """The pages with only their body lines, and the lines taken out."""
    removed = {*stray_page_numbers(pages, language), *(line for page in pages for line in _side_notes(page))}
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
        self._language = language
        self._counting: dict[str, bool] = {}
        self._pages = len(pages)
        self._heights = {page.number: page.height for page in pages}
        self._first_header = [line.text for line in margins[0].lines[:4]] if margins else []
        self._at_seams: defaultdict[str, list[Line]] = defaultdict(list)
        for line in dict.fromkeys(line for margin in margins for line in margin.lines):
            for key in _keys(line):
                self._at_seams[key].append(line)
        at_seams = {line for lines in self._at_seams.values() for line in lines}
        self._anywhere = Counter(line.text for page in pages for line in page.lines)
        self._same_text = Counter(line.text for line in at_seams)

    def count(self, line: Line) -> int:
        """How often it recurs as furniture does; 0 if it does not."""
        alike = max((self._at_seams[key] for key in _keys(line) if self._keeps_count(key)), key=len, default=[])
        pages = len({other.box.page for other in alike})
        if pages < min(_MIN_REPEATS, max(self._pages, 2)) or self._opens_part(line) or line.text in _CLOSING_MARKS:
            return 0
        figure = _NAMED_FIGURE.fullmatch(line.text) and _HEAD < line.box.y0 < self._heights[line.box.page] - 2 * _HEAD
        if figure or (states_terms(line.text, self._language) and not self._forms.legend.search(line.text)):
            return 0
        if pages < _SURE_REPEATS and sum(abs(other.box.y0 - line.box.y0) < 2 for other in alike) < 2:
            return len(alike) if self._forms.legend.search(line.text) or 2 * len(alike) > self._pages + 4 else 0
        if 2 * self._same_text[line.text] < self._anywhere[line.text]:
            return 0
        # The same promise may close each of several one-page orders.
        if (
            self._language.meaning.modal.search(line.text)
            and not self._forms.legend.search(line.text)
            and len(line.text) > 45
        ):
            return len(alike) if len(alike) >= max(_SURE_REPEATS, 0.9 * self._pages) else 0
        if len(alike) >= max(_MIN_REPEATS, self._pages // 3) or len(alike) >= self._pages:
            return len(alike)
        # One exhibit's own header is on neighbouring pages, in one place. A legend is only ever at a seam.
        level = {o.box.page for o in alike if abs(o.box.page - line.box.page) <= 4 and abs(o.box.y0 - line.box.y0) < 2}
        legend = len(alike) >= _SURE_REPEATS and self._same_text[line.text] >= 0.9 * self._anywhere[line.text]
        legend = legend and (5 * pages > self._pages or bool(self._forms.legend.search(line.text)))
        numbered = len({other.text for other in alike}) == len(alike)
        one_piece = len(line.cell_starts) == 1 or numbered
        return len(alike) if (len(level) >= _MIN_REPEATS and one_piece) or (legend and len(line.text) > 12) else 0

    def _keeps_count(self, key: str) -> bool:
        """Whether the lines that share a key are the same, or count up by one as pages do and rows of data do not."""
        if key not in self._counting:
            lines = sorted(self._at_seams[key], key=lambda line: (line.box.page, line.box.y0))
            numbers = [[int(number) for number in _NUMBER.findall(line.text)] for line in lines]
            steps = [sum(b) - sum(a) for a, b in pairwise(numbers)]
            counts = sum(0 < step <= 2 for step in steps) >= 0.7 * len(steps)
            once_a_page = len(lines) <= _MOST_ON_A_PAGE * len({line.box.page for line in lines})
            self._counting[key] = sum(not step for step in steps) >= 0.9 * len(steps) or (counts and once_a_page)
        return self._counting[key]

    def _opens_part(self, line: Line) -> bool:
        """ "Section 4" and "Exhibit 2" at the head of many pages differ only in their digits too."""
        if self._forms.exhibit.match(line.text) and not any(mark in line.text.lower() for mark in ("page", "页")):
            return line.text not in self._first_header  # one that also heads page 1 is the filing's own
        if self._forms.signature_line.match(line.text):
            return True
        if self._forms.contents.fullmatch(line.text):  # on most pages it is a web page's link back to the top
            return self._anywhere[line.text] < min(self._pages, _SURE_REPEATS + 1)
        numbered = any(style.pattern.match(line.text) for style in self._forms.numberings if style.name != "1")
        return numbered and self._same_text[line.text] < _MIN_REPEATS


def _furniture_in(margin: _Margin, repeats: _Repeats, language: Language) -> list[Line]:
    run: list[Line] = []
    certain = 0  # how many of them are furniture whatever follows
    for line, inner in zip(margin.lines[:_MARGIN_LINES], (*margin.lines[1:], None), strict=False):
        number = language.structure.page_number.fullmatch(line.text) and len(line.cell_starts) == 1
        number = number and not (inner and inner.box.y0 < line.box.y0 and is_announced(line, inner))
        if _FILING_STAMP.fullmatch(line.text) or (number and margin.at_edge and not margin.page.is_ruled_in(line)):
            certain = len(run) + 1
        elif not (count := repeats.count(line)) or _is_table_row(line, inner, margin.page):
            break
        elif count >= _SURE_REPEATS:
            certain = len(run) + 1
        run.append(line)
        # Wording that recurs by chance runs on into its paragraph, and furniture does not.
        if inner is None or line.box.gap_to(inner.box) > 0.35 * line.box.height or abs(line.size - inner.size) > 0.4:
            certain = len(run)
    return run[:certain]


def _margins(page: Page, taken: set[Line]) -> Iterator[_Margin]:
    downwards = sorted((line for line in page.lines if line not in taken), key=lambda line: line.box.y0)
    yield _Margin(page, downwards[: _MARGIN_LINES + 1], at_edge=True)
    yield _Margin(page, downwards[::-1][: _MARGIN_LINES + 1], at_edge=True)
    seams = {round(line.box.y0) for line in page.lines if line in taken}
    rules = {
        round(rule.y0 / 6) * 6 for rule in page.rules if rule.width > 0.7 * page.width and 0 < rule.y0 < page.height
    }
    for seam in sorted(seams | (rules if len(rules) <= 4 else set()))[:10]:
        above = sum(line.box.y0 + line.box.y1 < 2 * seam for line in downwards)
        yield _Margin(page, downwards[above : above + _MARGIN_LINES + 1], at_edge=False)
        yield _Margin(page, downwards[:above][::-1][: _MARGIN_LINES + 1], at_edge=False)


def _keys(line: Line) -> set[str]:
    """What stays the same from page to page. A number in mid-line may vary if it keeps step with the pages."""
    text = line.text.lower()
    numbers = list(_LONE_NUMBER.finditer(text))[:4]
    in_step = (f"{text[: n.start()]}#{int(n[0]) - line.box.page}{text[n.end() :]}" for n in numbers)
    return {key.replace(" ", "") for key in (text, _COUNTER.sub("#", text), *in_step)}


def _is_table_row(line: Line, inner: Line | None, page: Page) -> bool:
    """A header is repeated on each page, and a row may be, but the table needs them."""
    if inner is None or line.box.gap_to(inner.box) > 1.5 * line.box.height:
        return False
    cells = [sum(len(o.cell_starts) for o in page.lines if o.box.gap_to(row.box) < -2) for row in (line, inner)]
    return (cells[0] > 1 and cells[1] > 2) or page.is_ruled_in(line)


def _side_notes(page: Page) -> list[Line]:
    """Stamps that run up the margin, outside everything that runs across."""
    across = [line.box for line in page.lines if line.edges[0] < line.edges[-1]]
    if len(across) < 8 or len(across) == len(page.lines):
        return []
    left, right = min(box.x0 for box in across), max(box.x1 for box in across)
    upright = [line for line in page.lines if line.edges[0] == line.edges[-1]]
    return [line for line in upright if line.box.x1 < min(left, 40) or line.box.x0 > max(right, page.width - 40)]
