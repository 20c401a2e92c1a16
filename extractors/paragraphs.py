"""Decide from the layout where paragraphs begin, and join lines into the document's one text."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise
from statistics import median

from clausewise.document.geometry import Line, PageMap
from clausewise.document.language import Language
from clausewise.extractors.characters import is_chinese

_NARROWEST_COLUMN_IN_HEIGHTS = 20
_WORD_END = re.compile(r" |(?<=[\u4e00-\u9fff])")  # Chinese wraps after any character
CLOSED_LINE = re.compile(r"(?:[.:;!?。：；！？][”\"’)）\]]*|[;,] (?:and|or|and/or)|\*\])$")
_OPEN_LINE = re.compile(r"(?:,| (?:a|an|and|any|as|at|by|for|from|in|its|of|on|or|such|that|the|this|to|under|with))$")


def find_breaks(lines: Sequence[Line]) -> set[int]:
    """The indexes of lines that the layout sets apart from the line before."""
    steps = [b.box.y0 - a.box.y0 for a, b in pairwise(lines) if a.box.page == b.box.page and b.box.y0 > a.box.y0]
    leading = median(sorted(steps)[: len(steps) * 2 // 3 + 1]) if steps else 0
    rights: defaultdict[int, list[float]] = defaultdict(list)
    for line in lines:
        rights[line.box.page].append(line.box.x1)

    breaks = {0}
    for index, (before, line) in enumerate(pairwise(lines), start=1):
        same_page = before.box.page == line.box.page
        height = before.box.y1 - before.box.y0
        spaced = same_page and line.box.y0 - before.box.y0 > max(1.3 * leading, 1.25 * height)
        # The column's right edge, taken from the lines around, so that two columns each have their own.
        nearby = [other.box.x1 for other in lines[max(index - 5, 0) : index + 4] if other.box.x0 < before.box.x1]
        first_word = line.edges[len(_WORD_END.split(line.text[:12])[0])] - line.edges[0]
        # Where the lines around do not wrap at one edge, they are all short and show no edge at all.
        wrapped = sum(max(nearby) - right < height for right in nearby) > 3
        right_edge = max([*nearby, 0 if wrapped else before.box.x0 + _NARROWEST_COLUMN_IN_HEIGHTS * height])
        had_room = right_edge - before.box.x1 > first_word + 3 * height
        centred_page_end = not same_page and before.box.x1 < 0.7 * max(rights[before.box.page])
        unfinished = line.text[0].islower() or (
            line.text[0] != "(" and _OPEN_LINE.search(before.text[-30:]) and len(before.text) > 50
        )
        seam = not same_page or line.box.y0 - before.box.y0 > 2.6 * leading
        unfinished = unfinished or (seam and _breaks_off(lines, index, breaks))
        runs_on = unfinished and not CLOSED_LINE.search(before.text[-20:])
        in_columns = _is_table_row(before) or _is_table_row(line)
        restyled = abs(line.size - before.size) > 0.1 * line.size or (line.bold and not same_page and not before.bold)
        if (spaced or had_room or centred_page_end or in_columns or restyled) and not runs_on:
            breaks.add(index)
    return breaks


def _breaks_off(lines: Sequence[Line], index: int, breaks: set[int]) -> bool:
    """Whether a wrapped paragraph stops in mid-sentence at a page's end, and plain prose follows."""
    before, line = lines[index - 1], lines[index]
    wrapped = index - 1 not in breaks or (len(before.text) > 70 and not before.text.istitle())
    alike = line.bold == before.bold and abs(line.size - before.size) < 0.5 and len(line.cell_starts) == 1
    same_case = line.text.isupper() == before.text.isupper()
    prose = len(line.text.encode()) > 45 or bool(CLOSED_LINE.search(line.text))
    worded = before.text[-1].isalpha() or before.text[-1] in ",，、"
    return wrapped and alike and same_case and prose and worded and line.text[0].isalpha()


def join_lines(lines: Sequence[Line], separators: Mapping[int, str | None], language: Language) -> tuple[str, PageMap]:
    pieces: list[str] = []
    starts: list[int] = []
    length = 0
    for index, line in enumerate(lines):
        separator = "" if not index else separators.get(index) or _joiner(lines[index - 1], line, language)
        starts.append(length + len(separator))
        pieces += (separator, line.text)
        length += len(separator) + len(line.text)
    return "".join(pieces), PageMap(starts, lines)


def _joiner(before: Line, line: Line, language: Language) -> str:
    if before.text.endswith("-") and before.text[-2:-1].isalnum():
        return ""  # the hyphen stays: "non-" + "exclusive" is far commoner here than a split word
    ends = (before.text[-1], line.text[0])
    if all(is_chinese(character) for character in ends):
        return ""
    english = not any(map(is_chinese, before.text[-10:] + line.text[:10])) or "".join(ends).encode().isalpha()
    return " " if english else language.structure.joiner


def _is_table_row(line: Line) -> bool:
    """Justified text has wide gaps too, but between single words."""
    cells = line.cells
    return len(cells) > 2 and sum(cell.isalpha() and cell.islower() for cell in cells) < 2
