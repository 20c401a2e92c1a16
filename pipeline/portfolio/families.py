"""Each agreement with its amendments."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import PurePath

from clausewise.pipeline.portfolio.shelf import Shelf
from clausewise.rules.amendments.identity import Identity, identify_agreement, identify_amendment, is_amendment
from clausewise.rules.amendments.linking import Link, in_order, link_amendments

_MOST_NAMED = 3


@dataclass(frozen=True)
class Member:
    sha256: str
    made: str | None


@dataclass(frozen=True)
class Family:
    base: str
    amendments: tuple[Member, ...] = ()
    in_known_order: bool = True
    orphan: Member | None = None  # the base itself, if it is an amendment that could not be linked
    notices: tuple[str, ...] = ()


def find_families(shelf: Shelf) -> list[Family]:
    """In the order of their paths."""
    amendments = {
        opening.sha256: identify_amendment(opening.text, opening.language, shelf.fields(opening.sha256))
        for opening in shelf.openings()
        if is_amendment(opening.text, opening.language)
    }
    agreements = (
        (opening.sha256, identify_agreement(opening.text, opening.language, shelf.fields(opening.sha256)))
        for opening in (shelf.openings() if amendments else ())
        if opening.sha256 not in amendments
    )
    links = link_amendments(amendments, agreements)
    chains: defaultdict[str, dict[str, Identity]] = defaultdict(dict)
    notices: defaultdict[str, list[str]] = defaultdict(list)
    for sha256, link in links.items():
        if link.base:
            chains[link.base][sha256] = amendments[sha256]
            continue
        notices[sha256].append(_why_unlinked(shelf, amendments[sha256], link))
        for candidate in link.candidates:
            name = _name(shelf, sha256)
            notices[candidate].append(f"{name} may amend it, but could not be linked; its changes are not shown.")
    families = []
    for sha256 in shelf.files:
        if sha256 in links and links[sha256].base:
            continue
        chain = chains.get(sha256, {})
        order, known = in_order(chain)
        members = tuple(Member(key, chain[key].made) for key in order)
        orphan = Member(sha256, amendments[sha256].made) if sha256 in amendments else None
        families.append(Family(sha256, members, known, orphan, (*notices.get(sha256, ()), *_gaps(chain))))
    return families


def _why_unlinked(shelf: Shelf, amendment: Identity, link: Link) -> str:
    if link.candidates:
        names = ", ".join(_name(shelf, candidate) for candidate in link.candidates[:_MOST_NAMED])
        more = f" and {len(link.candidates) - _MOST_NAMED} more" * (len(link.candidates) > _MOST_NAMED)
        return f"An amendment, not linked: what it cites does not single out one agreement. It may amend {names}{more}."
    cited = ", ".join(filter(None, (amendment.name, *sorted(amendment.numbers), *sorted(amendment.dates)[:1])))
    return f"An amendment, not linked: its agreement{f' ({cited})' if cited else ''} was not found in the archive."


def _gaps(chain: dict[str, Identity]) -> list[str]:
    numbers = {identity.ordinal for identity in chain.values() if identity.ordinal}
    missing = sorted(set(range(1, max(numbers, default=0))) - numbers)
    if len(chain) >= max(numbers, default=0):  # a first amendment seldom calls itself the first
        return []
    return [f"Not found in the archive: amendment {', '.join(map(str, missing))}. The terms shown may be out of date."]


def _name(shelf: Shelf, sha256: str) -> str:
    return PurePath(shelf.files[sha256][0]).name
