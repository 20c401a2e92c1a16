"""Tie each amendment to the one agreement that it cites. Where there is none, or more than one, nothing is guessed."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from clausewise.rules.amendments.identity import Identity

Fit = Literal["number", "date", "renamed", "name", "near"]  # what was cited and agreed, the firmest first
_FIRM: tuple[Fit, ...] = ("number", "date", "renamed", "name")


@dataclass(frozen=True)
class Link:
    base: str | None
    candidates: tuple[str, ...] = ()  # where there is no base: the agreements that it may belong to


def link_amendments(amendments: Mapping[str, Identity], agreements: Iterable[tuple[str, Identity]]) -> dict[str, Link]:
    """Where the parties have changed their names, a linked amendment that cites the same agreement leads to it."""
    links = _match(amendments, agreements)
    left = {key: amendments[key] for key, link in links.items() if not link.base and not link.candidates}
    guides = ((link.base, amendments[key]) for key, link in links.items() if link.base)
    cited = {key: identity for key, identity in left.items() if identity.numbers or identity.dates}
    return links | _match(cited, guides)


def _match(amendments: Mapping[str, Identity], agreements: Iterable[tuple[str, Identity]]) -> dict[str, Link]:
    """The agreements pass by once, and each meets only the amendments that share a number, a date or its parties."""
    waiting: defaultdict[object, list[str]] = defaultdict(list)
    for key, amendment in amendments.items():
        for mark in _marks(amendment):
            waiting[mark].append(key)
    fits: dict[str, dict[Fit, dict[str, None]]] = {key: {} for key in amendments}
    for base, agreement in agreements:
        for key in {key for mark in _marks(agreement) for key in waiting.get(mark, ())}:
            if fit := _fit(amendments[key], agreement):
                fits[key].setdefault(fit, {})[base] = None
    return {key: _link(found) for key, found in fits.items()}


def _link(fits: Mapping[Fit, Collection[str]]) -> Link:
    best = next((tuple(fits[fit]) for fit in _FIRM if fit in fits), ())
    return Link(best[0]) if len(best) == 1 else Link(None, best or tuple(fits.get("near", ())))


def in_order(chain: Mapping[str, Identity]) -> tuple[list[str], bool]:
    """By date, or by number where a date is missing; and whether that settles the order."""
    dated = all(identity.made for identity in chain.values())

    def place(key: str) -> tuple[str, int]:
        return (chain[key].made or "") if dated else "", chain[key].ordinal or 0

    ordered = sorted(chain, key=lambda key: (place(key), chain[key].made or "9", key))
    return ordered, all(_precedes(chain[first], chain[second], dated) for first, second in pairwise(ordered))


def _precedes(first: Identity, second: Identity, dated: bool) -> bool:
    numbered = first.ordinal and second.ordinal and first.ordinal < second.ordinal
    return bool(numbered) or (dated and first.made != second.made)


def _marks(identity: Identity) -> Iterator[object]:
    yield from identity.numbers
    yield from identity.dates
    if len(identity.parties) > 1:
        yield identity.parties


def _fit(amendment: Identity, agreement: Identity) -> Fit | None:
    shared = max(_named(agreement.parties, amendment.opening), _named(amendment.parties, agreement.opening), key=len)
    if amendment.numbers & agreement.numbers:
        if len(shared) != 1:
            return "number" if shared else None
        # A printed form's number is on every contract made from it, so one party is not enough without the date.
        return "renamed" if amendment.dates & agreement.dates else "near"
    both_named = bool(amendment.words and agreement.words)
    alike = both_named and (amendment.words <= agreement.words or agreement.words <= amendment.words)
    if len(shared) < 2:
        return None
    if amendment.numbers and agreement.numbers:
        return "near" if alike and amendment.dates & agreement.dates else None
    if amendment.dates & agreement.dates:
        return "date" if alike or not both_named else "near"
    if amendment.made and agreement.made and amendment.made < agreement.made:
        return None
    if alike and not amendment.dates:
        return "name"
    return "near" if alike or not (amendment.words or amendment.dates) else None


def _named(parties: Iterable[str], opening: str) -> Sequence[str]:
    return [party for party in parties if party in opening]
