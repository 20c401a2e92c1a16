"""Follow one cited number to the clauses that bear it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from clausewise.document.contract import Clause
from clausewise.document.forms.values import REDACTED
from clausewise.graph.list_items import MOST_RIVALS, ListItems, leading_number
from clausewise.graph.mentions import Item, Level, Mention
from clausewise.graph.numbering import Number, Numbering, Series, exhibit_name, value_of

_LONGER_THAN_A_LIST = 4000  # characters
_REDACTED_TO_END = re.compile(rf"(?:{REDACTED})[.;\s]*$")


class Lookup:
    """Each method gives no clause if there is none, and several if it cannot tell which is meant."""

    def __init__(self, numbering: Numbering, mentions: Sequence[Mention]) -> None:
        self._numbering = numbering
        self._document = numbering.document
        self.items = ListItems(numbering, mentions)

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
        return [inner for exhibit in whole for inner in self.items.below(exhibit, item.levels[1:]) or [exhibit]]

    def part(self, item: Item, source: Clause, inside: Clause | None) -> list[Clause]:
        found = [part for part in self._parts if self.items.bears(part, item.levels[0])]
        holders = [inside] if inside else self._document.lineage(source)
        near = ([part for part in found if holder.span.contains(part.span)] for holder in holders)
        found = next(filter(None, near), [] if inside else [part for part in found if not part.parent] or found)
        return [clause for part in found for clause in self.items.below(part, item.levels[1:])]

    def recital(self, item: Item) -> list[Clause]:
        recitals = [clause for clause in self._numbering.children[None] if clause.kind == "recitals"][:1]
        return [clause for whole in recitals for clause in self.items.below(whole, item.levels)]

    def rooted(self, item: Item, source: Clause, inside: Clause | None, *, main: bool) -> Iterator[list[Clause]]:
        """What the number would mean in each place where it might be meant, the likeliest first."""
        number = leading_number(item.levels)
        for group in self._visible(source, inside, number, main=main):
            for length in range(len(number), 0, -1):
                wanted = number[:length]
                heads = [clause for series in group for clause in series.by_number.get(wanted, [])]
                if heads := [head for head in heads if self._counts_alike(head, item.levels[0])]:
                    yield [
                        clause
                        for head in heads[:MOST_RIVALS]
                        for clause in self.items.below(head, item.levels[length:])
                    ]
                    break
            else:  # where 4.1 and 4.2 stand under no heading of their own, they are Section 4
                if len(item.levels) == 1:
                    yield [c for series in group[:1] for c in series.by_number.get((*number, 1), ())][:1]
        if inside:
            yield self.items.below(inside, item.levels)
            yield [inside] if len(item.levels) == 1 and self.items.inline(item.levels[0], inside.span) else []

    def unplaced(self, item: Item, source: Clause, inside: Clause | None) -> list[Clause]:
        """The clause in whose text the number is printed as a label, where the outline has missed it."""
        number = leading_number(item.levels)
        homes = (None, self._numbering.attachment_of(inside or source))
        for offset in self._numbering.unplaced.get(number, ())[:MOST_RIVALS]:
            holder = self._document.clause_at(offset)
            if not self.items.is_cited(offset) and self._numbering.attachment_of(holder) in homes:
                top = next((c for c in self._document.lineage(holder)[::-1] if c.id in self._numbering.series_of), None)
                in_place = 0 < number[0] - top.number[0] <= 3 if top else holder.kind != "signatures"
                if len(number) > 1 or in_place:
                    return [holder]
        return []

    def may_be_unseen(self, mention: Mention, item: Item, source: Clause) -> bool:
        """Whether a clause that was not found may be there all the same, unnumbered, oddly numbered or redacted."""
        numbering, first = self._numbering, item.levels[0]
        if mention.unit == "recital":
            return not any(c.kind == "recitals" and numbering.children[c.id] for c in numbering.children[None])
        if item.local:
            return False
        counts_paragraphs = mention.unit == "paragraph" and mention.inside and mention.inside.unit == "section"
        if not numbering.with_number or not value_of(first.numeral) or (counts_paragraphs and len(item.levels) == 1):
            return True
        if item.name[-1].isalpha() and f"\n{item.name}." in self._document.text:  # 7A, put in after 7
            return True
        for length in range(len(item.levels) - 1, 0, -1):
            outer = replace(item, levels=item.levels[:length])
            if holders := next(filter(None, self.rooted(outer, source, None, main=False)), None):
                end = next((c.span.start for c in numbering.children[holders[0].id]), holders[0].span.end)
                return bool(_REDACTED_TO_END.search(self._document.text, holders[0].span.start, end))
        return False

    def falls_in_sequence(self, item: Item, source: Clause) -> bool:
        """Whether the clauses around the source are numbered as the item is, so that it can only mean one of them."""
        numbering, first = self._numbering, item.levels[0]
        own = (numbering.series_of[c.id] for c in self._document.lineage(source) if c.id in numbering.series_of)
        series, value = next(own, None), value_of(first.numeral)
        if not series or not value or first.bracketed:
            return False
        beside = (c for step in (-1, 1) for c in series.by_number.get((value + step,), ()))
        return any(numbering.labels[c.id].numeral.isdecimal() == first.numeral.isdecimal() for c in beside)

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
            largest = sorted(runs[:MOST_RIVALS], key=lambda run: -run.size)[:1]
            yield from ([run] for run in dict.fromkeys((*(run for run in own if run.owner is owner), *largest)))
            if owner is home or inside:  # parts, or articles, through which the numbers run on
                rivals = numbering.with_number.get(number, [])[:MOST_RIVALS]
                held = [
                    c
                    for c in rivals
                    if (inside.span.contains(c.span) if inside else numbering.attachment_of(c) is home)
                ]
                others = dict.fromkeys(numbering.series_of[c.id] for c in held)
                yield [
                    run for run in others if run.owner is not owner or len(number) > 1 or run.size > _LONGER_THAN_A_LIST
                ]

    def _counts_alike(self, clause: Clause, level: Level) -> bool:
        """Section 2 is not paragraph B, though each is the second."""
        label = self._numbering.labels[clause.id]
        return self.items.bears(clause, level) and (level.bracketed or not label.bracketed or label.numeral.isdecimal())

    @cached_property
    def _parts(self) -> list[Clause]:
        return [clause for clause in self._document.clauses if self._numbering.is_part(clause)]
