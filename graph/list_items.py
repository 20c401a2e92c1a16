"""Find an item such as "(b)" in a list, whether the list is set out in paragraphs or runs on in a sentence."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from clausewise.document import numerals
from clausewise.document.contract import Clause
from clausewise.document.geometry import Span
from clausewise.graph.mentions import Item, Level, Mention
from clausewise.graph.numbering import Number, Numbering, value_of

_LABEL_END = re.compile(r"[.)）、](?:(?<=[)）])|(?<=\s\w.)|(?<=\s[\divx]{2}.)|(?<=\s[ivx]{3}.))")
_INLINE_LABEL = re.compile(r"(?:[(（] ?(\w{1,6}) ?[)）]|(?<=\s)([A-Za-z]|[ivx]{2,4}|\d\d?)[.)）、])$")
MOST_RIVALS = 50  # of the clauses with one number, only so many are weighed


class ListItems:
    def __init__(self, numbering: Numbering, mentions: Sequence[Mention]) -> None:
        self._numbering = numbering
        self._document = numbering.document
        self._cited = [item.span for mention in mentions for item in mention.items]
        self._by_numeral: dict[str, dict[object, list[Clause]]] = {}

    def nearby(self, mention: Mention, item: Item, source: Clause) -> list[Clause]:
        """In the nearest list that has such an item: first one whose numerals are printed the same way."""
        first, rest, at = item.levels[0], item.levels[1:], mention.span.start
        lineage = self._document.lineage(source)
        if mention.direction == "this" and (own := [c for c in lineage if self.bears(c, item.levels[-1])]):
            return own[:1]

        def side(whole: Span) -> Span:
            start = at if mention.direction == "below" else whole.start
            return Span(start, at if mention.direction == "above" else whole.end)

        for exact in (True, False):
            for holder in lineage:
                span = side(holder.span)
                listed = [c for c in self._items(holder, first) if span.start <= c.span.start < span.end]
                listed = [c for c in listed if not exact or self._looks_like(c, first)]
                if found := [clause for head in listed for clause in self.below(head, rest)]:
                    return [min(found, key=lambda clause: abs(clause.span.start - at))]
                if holder is source and first.bracketed and self.inline(first, span):
                    return [source]
            tops = self._numbering.with_number.get(leading_number([first]), [])[:MOST_RIVALS]
            tops = [c for c in tops if self._looks_like(c, first) and c.parent == lineage[-1].parent]
            if tops and (first.bracketed or self._numbering.labels[tops[0].id].unit):
                return self.below(tops[0], rest)
        for holder in lineage if first.bracketed else ():
            if offsets := self.inline(first, side(holder.span)):
                return [self._document.clause_at(min(offsets, key=lambda offset: abs(offset - at)))]
        return []

    def below(self, clause: Clause, levels: Sequence[Level]) -> list[Clause]:
        """An item of a list that runs on in a sentence is no clause, so the clause that prints it stands for it."""
        if not levels:
            return [clause]
        items = self._items(clause, levels[0])[:MOST_RIVALS]
        items = [item for item in items if self._looks_like(item, levels[0])] or items
        if found := [inner for item in items for inner in self.below(item, levels[1:])]:
            return found
        if not items and all(self.inline(level, clause.span) for level in levels):
            own = self._room_for(clause, levels[0])
            places = self.inline(levels[0], own) if levels[0].bracketed or not levels[0].numeral.isdecimal() else []
            if places:
                return [self._document.clause_at(places[0]) if len(places) == 1 else clause]
        counted = self._document.language.references.unnumbered_paragraphs and not self._numbering.children[clause.id]
        paragraphs = self._document.text.count("\n", clause.body_start, clause.span.end) + 1 if counted else 0
        return [clause] if 0 < (value_of(levels[0].numeral) or 0) <= paragraphs else []

    def inline(self, level: Level, span: Span) -> list[int]:
        """Where the numeral is printed as a label within the span."""
        offsets = self._inline_labels.get(level.numeral.lower(), [])
        first = bisect_left(offsets, span.start)
        return offsets[first : min(bisect_left(offsets, span.end), first + MOST_RIVALS)]

    def _room_for(self, clause: Clause, level: Level) -> Span:
        """Where a lettered item that the outline missed would stand: between the letters around it."""
        start, end = clause.span.start + 1, clause.span.end
        letter = numerals.read_letter(level.numeral) if level.numeral not in ("i", "ii", "iii", "v", "x") else None
        for child in self._numbering.children[clause.id] if letter else ():
            label = self._numbering.labels.get(child.id)
            alike = label and label.numeral.islower() == level.numeral.islower()
            if letter and label and alike and (numerals.read_letter(label.numeral),) == child.number:
                if child.number[0] > letter:
                    return Span(start, child.span.start)
                start = child.span.start
        return Span(start, end)

    def _items(self, parent: Clause, level: Level) -> list[Clause]:
        if parent.id not in self._by_numeral:
            index = self._by_numeral[parent.id] = {}
            children = self._numbering.children
            for child in (
                c for top in children[parent.id] for c in (children[top.id] if top.kind == "headed" else [top])
            ):
                if label := self._numbering.labels.get(child.id):
                    counted = len(child.number) > 1 or value_of(label.numeral) == child.number[-1]
                    for key in (label.numeral.lower(), child.number[-1] if counted else None):
                        index.setdefault(key if len(child.number) == 1 or isinstance(key, int) else None, []).append(
                            child
                        )
        index = self._by_numeral[parent.id]
        value = None if level.bracketed and level.numeral.isupper() else value_of(level.numeral)
        return index.get(level.numeral.lower()) or index.get(value or -1, [])

    def bears(self, clause: Clause, level: Level) -> bool:
        label = self._numbering.labels.get(clause.id)
        return bool(
            label
            and (
                label.numeral.lower() == level.numeral.lower()
                or (value_of(level.numeral) or -1) == value_of(label.numeral)
            )
        )

    def _looks_like(self, clause: Clause, level: Level) -> bool:
        label = self._numbering.labels[clause.id]
        return (label.numeral, label.bracketed, len(clause.number)) == (level.numeral, level.bracketed, 1)

    def is_cited(self, offset: int) -> bool:
        at = bisect_left(self._cited, offset + 1, key=lambda span: span.start) - 1
        return at >= 0 and offset < self._cited[at].end

    @cached_property
    def _inline_labels(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        text = self._document.text
        for end in _LABEL_END.finditer(text):
            match = _INLINE_LABEL.search(text, max(end.end() - 8, 0), end.end())
            if match and not self.is_cited(match.start()):
                found[(match[1] or match[2]).lower()].append(match.start())
        return found


def leading_number(levels: Sequence[Level]) -> Number:
    """(12, 2) for 12.2(b), and (1, 3) for A.3."""
    number = [value_of(levels[0].numeral) or numerals.read_letter(levels[0].numeral) or 0]
    for level in levels[1:]:
        if level.bracketed or not level.numeral.isdecimal():
            break
        number.append(int(level.numeral))
    return tuple(number)
