"""Find where a list ends and the clause that led into it resumes. A proviso there qualifies every item."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import pairwise

from clausewise.document.geometry import Line
from clausewise.extractors.outline.tree import Opening

_INDENT = 5  # points
_UNFINISHED = (",", ";", "，", "；")


def add_tails(roots: Sequence[Opening], lines: Sequence[Line], paragraphs: Sequence[int]) -> None:
    """`paragraphs` are the indexes, in order, of the lines that start one outside a table."""
    finder = _Tails(lines, paragraphs)
    for root, end in zip(roots, (*(root.line for root in roots[1:]), len(lines)), strict=False):
        finder.mark(root, end)


class _Tails:
    def __init__(self, lines: Sequence[Line], paragraphs: Sequence[int]) -> None:
        self._lines = lines
        self._paragraphs = paragraphs

    def mark(self, parent: Opening, end: int) -> None:
        items, parent.children = parent.children, []
        first = 0  # of the list that is running
        for at, item in enumerate(items):
            following = items[at + 1] if at + 1 < len(items) else None
            item_end = following.line if following else end
            parent.children.append(item)
            if self._ends_list(item, following):
                if tail := self._tail(parent, items[first : at + 1], item_end):
                    parent.children.append(Opening(None, tail))
                    item_end = tail
                first = at + 1
            self.mark(item, item_end)

    @staticmethod
    def _ends_list(item: Opening, following: Opening | None) -> bool:
        if not (item.marker and item.marker.number) or item.marker.rank is not None:
            return False
        return not (following and following.marker and following.marker.number > item.marker.number)

    def _tail(self, parent: Opening, items: Sequence[Opening], end: int) -> int | None:
        item = items[-1]
        last = item.last()
        after = self._between(last.line, end)
        if not after or item.marker is None:
            return None
        lines = self._lines
        if not item.column and (item.marker.minor or self._is_introduced(parent, items[0])):
            label_x = lines[item.line].box.x0
            # Where wrapped lines hang under the item's text, its further paragraphs do too.
            wrapped = item.line + 1 < end and not self._starts(item.line + 1)
            text_x = lines[item.line + 1].box.x0 if wrapped else label_x
            edge = max(label_x, min(text_x, label_x + 2 * _INDENT + 1)) - _INDENT
            for index in after:
                if lines[index].box.x0 < edge and self._reads_on(index):
                    return index
        flat = last is item and abs(lines[after[0]].box.x0 - lines[item.line].box.x0) <= _INDENT
        if flat and len(items) > 1 and self._is_introduced(parent, items[0]) and self._reads_on(after[0]):
            one_paragraph_each = not any(self._between(a.line, b.line) for a, b in pairwise(items))
            ending = lines[after[0] - 1].text
            if (
                ending.endswith(_UNFINISHED)
                or lines[after[0]].text[0].islower()
                or (one_paragraph_each and ending.endswith((".", "。")))
            ):
                return after[0]
        return None

    def _is_introduced(self, parent: Opening, first: Opening) -> bool:
        return first.line > parent.line and self._lines[first.line - 1].text.endswith((":", "：", "—", ","))

    def _reads_on(self, index: int) -> bool:
        """Prose, and not an address, a formula, a bullet or what the item itself has just introduced."""
        line = self._lines[index]
        introduced = self._lines[index - 1].text.endswith((":", "："))
        worded = line.text[0].isalpha() or line.text[0] in '(（“"'
        return not introduced and worded and (len(line.text.encode()) > 45 or line.text.endswith((".", "。", ":")))

    def _between(self, start: int, end: int) -> Sequence[int]:
        return self._paragraphs[bisect_right(self._paragraphs, start) : bisect_left(self._paragraphs, end)]

    def _starts(self, index: int) -> bool:
        return bool(self._between(index - 1, index + 1))
