"""Judge what a cited number was found to name."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from clausewise.document.contract import Clause
from clausewise.graph.mentions import Item, Mention
from clausewise.graph.numbering import Numbering
from clausewise.graph.subjects import Subjects

FlawKind = Literal["missing", "missing_exhibit", "reserved", "caption", "subject", "own_number", "stale", "unprinted"]


@dataclass(frozen=True)
class Flaw:
    """Why one item of a mention is broken."""

    kind: FlawKind
    name: str  # as cited: "Exhibit C", "9.4"
    meant: str | None = None  # the id of the clause that was probably meant


class Flaws:
    def __init__(self, numbering: Numbering, subjects: Subjects) -> None:
        self._numbering = numbering
        self._document = numbering.document
        self._subjects = subjects
        self._recorded = sorted(numbering.document.recorded_references, key=lambda field: field.span)

    def find(self, mention: Mention, item: Item, found: Sequence[Clause]) -> Flaw | None:
        name = item.name
        if mention.unit == "exhibit":
            title = self._document.text[mention.span.start : mention.items[0].span.start].strip('“"') + name
            title = title.replace("s ", " ", 1) if len(mention.items) > 1 else title
            return None if found else Flaw("missing_exhibit", title)
        if not found:
            meant = self._subjects.headed(item.caption)
            return Flaw("missing", name, meant[0].id if len(meant) == 1 else None)
        if len(found) == 1 and (recorded := self._recorded_instead(item, found[0])):
            return Flaw("stale", name, recorded.id)
        if len(found) > 1 or found[0].span.contains(mention.span):
            return None
        if self._numbering.is_reserved(found[0]):
            return Flaw("reserved", name)
        if mention.direction == "this" and item is mention.items[0] and (own := self._own_instead(mention, found[0])):
            return Flaw("own_number", name, own.id)
        if item.caption:
            other = self._subjects.miscaptioned(found[0], item.caption)
            return Flaw("caption", name, other.id) if other else None
        other = self._subjects.mistaken(found[0], mention) if len(mention.items) == 1 and not mention.inside else None
        return Flaw("subject", name, other.id) if other else None

    def _own_instead(self, mention: Mention, cited: Clause) -> Clause | None:
        """Where "this Section 8" stands in Section 9."""
        series = self._numbering.series_of
        lineage = self._document.lineage(self._document.clause_at(mention.span.start))
        peers = (c for c in lineage if cited.id in series and series.get(c.id) is series[cited.id])
        return next((c for c in peers if len(c.number) == len(cited.number) and c.number != cited.number), None)

    def _recorded_instead(self, item: Item, cited: Clause) -> Clause | None:
        """Word keeps a field's last number on show until someone updates it, but knows where the field leads."""
        at = bisect_left(self._recorded, item.span.start, key=lambda field: field.span.start)
        field = self._recorded[at] if at < len(self._recorded) else None
        if field is None or field.target is None or field.span != item.span:
            return None
        target = self._document.clause_at(field.target)
        related = target.span.overlaps(cited.span) or target.number == cited.number
        return target if target.number and not related else None
