"""Separate running headers, footers and page numbers from the body, and find the pages that went unread."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from clausewise.document.geometry import Line
from clausewise.document.language import Language
from clausewise.extractors.page import Page

_MARGIN_LINES = 4
_FILING_STAMP = re.compile(r"Source: .{3,90}, \d{1,2}/\d{1,2}/\d{4}")


def split_furniture(pages: Sequence[Page], language: Language) -> tuple[list[Page], list[Line]]:
    """The pages with only their body lines, and the lines taken out."""
    margins = [_margins(page) for page in pages]
    repeats = Counter(key for top, bottom in margins for key in {_key(line) for line in (*top, *bottom)})
    often = max(3, len(pages) // 3) if len(pages) > 3 else max(len(pages), 2)
    forms = language.structure
    first_header = [line.text for line in margins[0][0]]

    def is_furniture(line: Line) -> bool:
        if _FILING_STAMP.fullmatch(line.text) or forms.page_number.fullmatch(line.text):
            return True
        # "Section 4" and "Exhibit 2" at the head of many pages differ only in their digits too,
        # but an exhibit number that also heads page 1 is the filing's own.
        opens_exhibit = forms.exhibit.fullmatch(line.text) and line.text not in first_header
        opens_clause = any(style.pattern.match(line.text) for style in forms.numberings)
        return repeats[_key(line)] >= often and not (opens_exhibit or opens_clause)

    bodies: list[Page] = []
    furniture: list[Line] = []
    for page, sides in zip(pages, margins, strict=True):
        removed = {id(line) for line in page.lines if _is_stray_page_number(line, page, language)}
        for side in sides:
            for line in side:  # from the edge inwards, stopping at the first line of the body
                if not is_furniture(line):
                    break
                removed.add(id(line))
        bodies.append(replace(page, lines=tuple(line for line in page.lines if id(line) not in removed)))
        furniture += [line for line in page.lines if id(line) in removed] + list(page.slanted)
    return bodies, furniture


def is_unread(page: Page, body: Page) -> bool:
    """Whether the page may show words that are not in its text layer."""
    characters = sum(len(line.text) for line in body.lines)
    if not characters:
        return not page.lines or page.picture_share > 0.02 or page.shapes > 200
    return page.picture_share > 0.3 and characters < 200  # a scan under a typed stamp or caption


def _margins(page: Page) -> tuple[list[Line], list[Line]]:
    downwards = sorted(page.lines, key=lambda line: line.box.y0)
    return downwards[:_MARGIN_LINES], downwards[::-1][:_MARGIN_LINES]


def _key(line: Line) -> str:
    # Only a line's first or last number may vary, as a page number does; table rows vary in more.
    text = line.text.lower()
    return re.sub(r"^\W*\d+|(?<![\d.,$])\d{1,4}(?: ?(?:of|/) ?\d+)?\W*$|(?<=page )\d+", "#", text)


def _is_stray_page_number(line: Line, page: Page, language: Language) -> bool:
    """A centred number on a line of its own, left in mid-page when a filing was repaginated."""
    centred = abs((line.box.x0 + line.box.x1) / 2 - page.width / 2) < 0.04 * page.width
    number = line.text.strip("()[].")
    if not centred or len(line.cell_starts) > 1 or not language.structure.page_number.fullmatch(number):
        return False
    return not any(other is not line and abs(other.box.y0 - line.box.y0) < 4 for other in page.lines)
