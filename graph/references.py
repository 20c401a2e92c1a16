"""Resolve each mention of a clause or an exhibit to what it names."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from clausewise.document.contract import Clause, Document
from clausewise.document.geometry import Span
from clausewise.graph.definitions import find_definitions
from clausewise.graph.flaws import Flaw, Flaws
from clausewise.graph.identity import read_identity
from clausewise.graph.lookup import Lookup
from clausewise.graph.mentions import Item, Mention, find_mentions
from clausewise.graph.numbering import Numbering
from clausewise.graph.relatives import follow_relative
from clausewise.graph.subjects import Subjects

Status = Literal["resolved", "external", "broken", "ambiguous"]
_TITLE_WITHIN = 400
_SCATTERED = 3  # top-level clauses; one that is lost takes all its parts with it
_FAILING = 0.2  # of the numbers cited


@dataclass(frozen=True)
class Reference:
    span: Span
    source: str
    status: Status  # the worst of its items'
    targets: tuple[str, ...]  # of the items that are not broken
    relative: bool = False  # it has no number, or one that means something only where it stands
    own: bool = False  # it leads only to the clause that it stands in, or to one that holds that
    passage: Span | None = None  # the sentence or paragraph meant, where that is less than a clause
    flaws: tuple[Flaw, ...] = ()


def find_references(document: Document) -> list[Reference]:
    mentions = find_mentions(document)
    resolver = _Resolver(document, mentions)
    resolved = [(mention, reference) for mention in mentions if (reference := resolver.resolve(mention))]
    references = [reference for _, reference in resolved]
    return [_doubted(reference) for reference in references] if _many_fail(resolved) else references


def _many_fail(resolved: Sequence[tuple[Mention, Reference]]) -> bool:
    """Then the copy does not print its own numbers, or they are another document's: no drafter slips so often."""
    inward = [(m, r) for m, r in resolved if m.unit != "exhibit" and r.status != "external" and not r.relative]
    cited = {item.name: item.levels[0].numeral for mention, _ in inward for item in mention.items}
    missing = {flaw.name for _, reference in inward for flaw in reference.flaws if flaw.kind == "missing"}
    return len({cited[name] for name in missing}) >= _SCATTERED and len(missing) >= _FAILING * len(cited)


def _doubted(reference: Reference) -> Reference:
    flaws = tuple(Flaw("unprinted", flaw.name) if flaw.kind == "missing" else flaw for flaw in reference.flaws)
    doubtful = flaws and all(flaw.kind == "unprinted" for flaw in flaws)
    return replace(reference, flaws=flaws, status="ambiguous" if doubtful else reference.status)


class _Resolver:
    def __init__(self, document: Document, mentions: Sequence[Mention]) -> None:
        self._document = document
        self._forms = document.language.references
        self._numbering = Numbering(document)
        self._lookup = Lookup(self._numbering, mentions)
        self._subjects = Subjects(self._numbering)
        self._flaws = Flaws(self._numbering, self._subjects)
        self._identity = read_identity(document)
        own_words = Counter(m.word for m in mentions if m.direction == "this" and m.unit not in ("exhibit", "part"))
        self._own_word = max(own_words, key=own_words.__getitem__, default=None)

    def resolve(self, mention: Mention) -> Reference | None:
        source = self._document.clause_at(mention.span.start)
        if not mention.items:
            found = follow_relative(self._numbering, mention, source)
            if not found:
                return None
            own = found[0].span.contains(mention.span) and not found[1]
            return Reference(mention.span, source.id, "resolved", (found[0].id,), True, own, found[1])
        if self._is_title(mention, source):
            return None
        if self._is_elsewhere(mention, source):
            return Reference(mention.span, source.id, "external", ()) if mention.word else None
        reference = self._follow(mention, source)
        guessed = not mention.word or mention.unit == "part"  # "Part 11" is as often a regulation's or a product's
        return None if guessed and not reference.targets else reference

    def _follow(self, mention: Mention, source: Clause) -> Reference:
        targets: list[Clause] = []
        flaws: list[Flaw] = []
        statuses: set[Status] = set()
        for item in mention.items:
            found = self._find(mention, item, source)
            flaw = self._flaws.find(mention, item, found)
            status: Status = "resolved" if len(found) == 1 else "ambiguous"
            if flaw:
                status = "broken" if found else self._status_of_missing(mention, item, source)
                flaws += [flaw] * (status == "broken")
            elif item.closes_range and targets and len(found) == 1:
                targets += self._numbering.between(targets[-1], found[0])
            targets += found * (not flaw)
            statuses.add(status)
        order: tuple[Status, ...] = ("broken", "ambiguous", "resolved", "external")
        return Reference(
            span=mention.span,
            source=source.id,
            status=next(status for status in order if status in statuses),
            targets=tuple(dict.fromkeys(target.id for target in targets)),
            relative=mention.items[0].local and not (mention.inside and mention.inside.items),
            own=bool(targets) and all(target.span.contains(mention.span) for target in targets),
            flaws=tuple(flaws),
        )

    def _find(self, mention: Mention, item: Item, source: Clause) -> list[Clause]:
        found = self._find_as_worded(mention, item, source)
        if not found and mention.inside and mention.maybe_inside:
            return self._find_as_worded(replace(mention, inside=None), item, source)
        return found

    def _find_as_worded(self, mention: Mention, item: Item, source: Clause) -> list[Clause]:
        lookup, inside = self._lookup, self._inside(mention, source)
        if mention.unit == "exhibit":
            return lookup.exhibit(mention, item, source)
        if mention.inside and mention.inside.items and not inside:
            return []
        if mention.unit == "recital":
            return lookup.recital(item)
        if mention.unit == "part" and (parts := lookup.part(item, source, inside)):
            return parts
        named = inside if mention.definition or (mention.inside and mention.inside.items) else None
        if item.local:
            return lookup.items.below(named, item.levels) if named else lookup.items.nearby(mention, item, source)
        if mention.unit == "part":
            return lookup.items.below(inside, item.levels) if inside else []
        undotted = len(item.levels) == 1 or not item.levels[1].numeral.isdecimal() or item.levels[1].bracketed
        in_list = undotted and mention.unit != "section" and mention.direction in ("above", "below")
        if in_list and mention.unit == "paragraph" and (near := lookup.items.nearby(mention, item, source)):
            return near
        readings = filter(None, lookup.rooted(item, source, inside, main=self._means_main_body(mention, source)))
        found = next(readings, [])
        if item.caption and found and not self._subjects.fits_caption(found[0], item.caption):
            found = next((other for other in readings if self._subjects.fits_caption(other[0], item.caption)), found)
        if len(found) > 1:
            found = [clause for clause in found if clause.span.contains(mention.span)] or found
        found = found or lookup.unplaced(item, source, inside)
        may_be_listed = undotted and not named and not lookup.falls_in_sequence(item, source)
        return found or (lookup.items.nearby(mention, item, source) if may_be_listed else [])

    def _inside(self, mention: Mention, source: Clause) -> Clause | None:
        if mention.definition:
            return self._defining_clauses.get(mention.definition)
        outer = mention.inside
        if outer and outer.items:
            return next(iter(self._find(outer, outer.items[0], source)), None)
        found = outer and follow_relative(self._numbering, outer, source)
        return found[0] if found else None

    @cached_property
    def _defining_clauses(self) -> dict[str, Clause]:
        return {d.term: self._document.clause(d.clause) for d in find_definitions(self._document)}

    def _status_of_missing(self, mention: Mention, item: Item, source: Clause) -> Status:
        text, start = self._document.text, mention.span.start
        if mention.unit == "exhibit":
            foreign = bool(self._forms.qualified.search(text, max(start - 40, 0), start))
        else:
            foreign = bool(self._forms.statute_number.match(mention.items[0].levels[0].numeral))
        borrowed = self._identity.dependent and not mention.direction and mention.word != self._own_word
        amended = self._identity.amends and mention.direction != "here"
        if foreign or ((borrowed or amended) and not self._names_this_document(mention)):
            return "external"
        # It may be on a page that went unread, in an exhibit that is itself missing, or in a list described in words.
        outer_missing = mention.inside and mention.inside.items and not self._inside(mention, source)
        vague = item.local and not mention.direction and not mention.inside
        unseen = mention.unit != "exhibit" and self._lookup.may_be_unseen(mention, item, source)
        return "ambiguous" if self._document.unread_pages or outer_missing or vague or unseen else "broken"

    def _names_this_document(self, mention: Mention) -> bool:
        """As "of this Amendment" does. The new wording that an amendment quotes says "this Agreement"."""
        words = (mention.owner or "").split() if mention.owner_is_this else []
        return any(self._forms.dependent_name.search(word.rstrip(".")) for word in words)

    def _is_title(self, mention: Mention, source: Clause) -> bool:
        """Its own clause's label, or a line to itself such as a filing's exhibit number."""
        text, span = self._document.text, mention.span
        if span.start == source.span.start and source.kind in ("numbered", "exhibit"):
            return True
        alone = text[max(span.start - 1, 0) : span.start] in ("", "\n") and text[span.end : span.end + 1] in ("", "\n")
        filing = mention.unit == "exhibit" and span.start < _TITLE_WITHIN and source.kind in ("cover", "preamble")
        return alone or (filing and not self._lookup.exhibit(mention, mention.items[0], source))

    def _is_elsewhere(self, mention: Mention, source: Clause) -> bool:
        identity, owner = self._identity, mention.owner
        if mention.inside and mention.inside.items:
            return self._is_elsewhere(mention.inside, source)
        if owner is None or mention.inside:
            # An amendment's own clauses are few, and it points at them; any other number is the amended contract's.
            own = mention.direction or mention.inside or mention.unit == "exhibit" or mention.items[0].local
            return identity.amends and not own
        if mention.owner_is_this:
            return identity.amends and bool(self._forms.whole_contract.match(owner))
        if self._forms.whole_contract.match(owner):
            return identity.dependent
        return owner.lower().strip("《》.") not in identity.names

    def _means_main_body(self, mention: Mention, source: Clause) -> bool:
        """In an exhibit, "of the Agreement" leads out of it, unless the exhibit is an agreement itself."""
        exhibit = self._numbering.attachment_of(source)
        if not exhibit or exhibit.kind != "exhibit" or not self._forms.whole_contract.match(mention.owner or ""):
            return False
        opening = exhibit.span.start, min(exhibit.span.start + 1500, exhibit.span.end)
        return not (mention.owner_is_this and self._forms.made_between.search(self._document.text, *opening))
