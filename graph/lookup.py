"""Follow one cited number to the clauses that bear it."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from clausewise.document import numerals
from clausewise.document.contract import Clause
from clausewise.document.geometry import Span
from clausewise.graph.mentions import Item, Level, Mention
from clausewise.graph.numbering import Number, Numbering, Series, exhibit_name, value_of

_INLINE_LABEL = re.compile(r"[(（] ?(\w{1,6}) ?[)）]|(?<=\s)([A-Za-z]|[ivx]{2,4}|\d\d?)[.)）、]")
_LONGER_THAN_A_LIST = 4000  # characters
_MOST_RIVALS = 50  # of the clauses with one number, only so many are weighed


class Lookup:
    """Each method gives no clause if there is none, and several if it cannot tell which is meant."""

    def __init__(self, numbering: Numbering, mentions: Sequence[Mention]) -> None:
        self._numbering = numbering
        self._document = numbering.document
        self._cited = [item.span for mention in mentions for item in mention.items]
        self._by_numeral: dict[str, dict[object, list[Clause]]] = {}

    def exhibit(self, mention: Mention, item: Item, source: Clause) -> list[Clause]:
        name = exhibit_name(mention.word, self._document.quote(item.span))
        exhibits = self._numbering.exhibits
        # "Exhibit A-1" may be a part of Exhibit A, and "Exhibit A" may come as.
        for spelling in (name, f"{name}.1", f"{name}.a"):
            if found := exhibits.get(spelling):
                home = self._document.lineage(source)[-1].span
                return ([c for c in found if home.contains(c.span)] or [c for c in found if not c.parent] or found)[:1]
            if (offset := self._numbering.unplaced_exhibits.get(spelling)) is not None:
                return [self._document.clause_at(offset)]
        whole = exhibits.get(name.partition(".")[0], [])[:1]
        return [inner for exhibit in whole for inner in self.below(exhibit, item.levels[1:]) or [exhibit]]

    def part(self, item: Item, source: Clause, inside: Clause | None) -> list[Clause]:
        found = [part for part in self._parts if self._bears(part, item.levels[0])]
        holders = [inside] if inside else self._document.lineage(source)
        near = ([part for part in found if holder.span.contains(part.span)] for holder in holders)
        found = next(filter(None, near), [] if inside else [part for part in found if not part.parent] or found)
        return [clause for part in found for clause in self.below(part, item.levels[1:])]

    def recital(self, item: Item) -> list[Clause]:
        recitals = [clause for clause in self._numbering.children[None] if clause.kind == "recitals"][:1]
        return [clause for whole in recitals for clause in self.below(whole, item.levels)]

    def rooted(self, item: Item, source: Clause, inside: Clause | None, *, main: bool) -> Iterator[list[Clause]]:
        """What the number would mean in each place where it might be meant, the likeliest first."""
        number = _leading_number(item.levels)
        for group in self._visible(source, inside, number, main=main):
            for length in range(len(number), 0, -1):
                wanted = number[:length]
                heads = [clause for series in group for clause in series.by_number.get(wanted, [])]
                if heads := [head for head in heads if self._counts_alike(head, item.levels[0])]:
                    yield [clause for head in heads[:_MOST_RIVALS] for clause in self.below(head, item.levels[length:])]
                    break
            else:  # where 4.1 and 4.2 stand under no heading of their own, they are Section 4
                if len(item.levels) == 1:
                    yield [c for series in group[:1] for c in series.by_number.get((*number, 1), ())][:1]
        if inside:
            yield self.below(inside, item.levels)
            yield [inside] if len(item.levels) == 1 and self.inline(item.levels[0], inside.span) else []

    def unplaced(self, item: Item, source: Clause, inside: Clause | None) -> list[Clause]:
        """The clause in whose text the number is printed as a label, where the outline has missed it."""
        number = _leading_number(item.levels)
        homes = (None, self._numbering.attachment_of(inside or source))
        for offset in self._numbering.unplaced.get(number, ())[:_MOST_RIVALS]:
            holder = self._document.clause_at(offset)
            if not self._is_cited(offset) and self._numbering.attachment_of(holder) in homes:
                top = next((c for c in self._document.lineage(holder)[::-1] if c.id in self._numbering.series_of), None)
                if len(number) > 1 or top is None or 0 < number[0] - top.number[0] <= 3:
                    return [holder]
        return []

    def nearby(self, mention: Mention, item: Item, source: Clause) -> list[Clause]:
        """In the nearest list that has such an item: first one whose numerals are printed the same way."""
        first, rest, at = item.levels[0], item.levels[1:], mention.span.start
        lineage = self._document.lineage(source)
        if mention.direction == "this" and (own := [c for c in lineage if self._bears(c, item.levels[-1])]):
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
            tops = self._numbering.with_number.get(_leading_number([first]), [])[:_MOST_RIVALS]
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
        items = self._items(clause, levels[0])[:_MOST_RIVALS]
        items = [item for item in items if self._looks_like(item, levels[0])] or items
        if found := [inner for item in items for inner in self.below(item, levels[1:])]:
            return found
        if not items and all(self.inline(level, clause.span) for level in levels):
            own = Span(clause.span.start + 1, clause.span.end)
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
        return offsets[first : min(bisect_left(offsets, span.end), first + _MOST_RIVALS)]

    def _visible(self, source: Clause, inside: Clause | None, number: Number, *, main: bool) -> Iterator[list[Series]]:
        numbering = self._numbering
        lineage = self._document.lineage(source)
        home = None if main else numbering.attachment_of(inside or source)
        owners: list[Clause | None] = [inside] if inside else [None] if main else [*lineage, None]
        own = [numbering.series_of[c.id] for c in lineage if c.id in numbering.series_of]
        if inside and inside.id in numbering.series_of and number[:1] == inside.number[:1] and len(number) > 1:
            yield [numbering.series_of[inside.id]]
        for owner in owners:
            runs = numbering.series.get(owner.id if owner else None, [])
            largest = sorted(runs[:_MOST_RIVALS], key=lambda run: -run.size)[:1]
            yield from ([run] for run in dict.fromkeys((*(run for run in own if run.owner is owner), *largest)))
            if owner is home or inside:  # parts, or articles, through which the numbers run on
                rivals = numbering.with_number.get(number, [])[:_MOST_RIVALS]
                held = [
                    c
                    for c in rivals
                    if (inside.span.contains(c.span) if inside else numbering.attachment_of(c) is home)
                ]
                others = dict.fromkeys(numbering.series_of[c.id] for c in held)
                yield [
                    run for run in others if run.owner is not owner or len(number) > 1 or run.size > _LONGER_THAN_A_LIST
                ]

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

    def _bears(self, clause: Clause, level: Level) -> bool:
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

    def _counts_alike(self, clause: Clause, level: Level) -> bool:
        """Section 2 is not paragraph B, though each is the second."""
        label = self._numbering.labels[clause.id]
        return self._bears(clause, level) and (level.bracketed or not label.bracketed or label.numeral.isdecimal())

    def _is_cited(self, offset: int) -> bool:
        at = bisect_left(self._cited, offset + 1, key=lambda span: span.start) - 1
        return at >= 0 and offset < self._cited[at].end

    @cached_property
    def _parts(self) -> list[Clause]:
        return [clause for clause in self._document.clauses if self._numbering.is_part(clause)]

    @cached_property
    def _inline_labels(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for match in _INLINE_LABEL.finditer(self._document.text):
            if not self._is_cited(match.start()):
                found[(match[1] or match[2]).lower()].append(match.start())
        return found


def _leading_number(levels: Sequence[Level]) -> Number:
    """(12, 2) for 12.2(b), and (1, 3) for A.3."""
    number = [value_of(levels[0].numeral) or numerals.read_letter(levels[0].numeral) or 0]
    for level in levels[1:]:
        if level.bracketed or not level.numeral.isdecimal():
            break
        number.append(int(level.numeral))
    return tuple(number)
