"""Who the parties are, what the contract calls them, and which of them the user is."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from clausewise.document.chinese import CHINESE
from clausewise.document.contract import Document
from clausewise.document.english import ENGLISH
from clausewise.document.forms.values import PLACEHOLDER
from clausewise.document.geometry import Span
from clausewise.errors import UnknownPartyError

Side = Literal["buyer", "supplier"]

_OPENING_CHARACTERS = 9000
_INTRODUCTION_CHARACTERS = 1800
_MAX_PARTIES = 12
_MIN_MENTIONS_AS_SUBJECT = 3
_UNNAMED = re.compile(rf"(?:{PLACEHOLDER}|\W)*")


@dataclass(frozen=True)
class Party:
    name: str | None  # the legal name; None where it is blank, redacted or never given
    aliases: tuple[str, ...]
    span: Span
    side: Side | None = None
    introduced: bool = True  # listed as a party, rather than inferred from the text

    @property
    def label(self) -> str:
        """What the contract usually calls it."""
        return next((alias for alias in self.aliases if not alias.islower()), self.name or self.aliases[0])

    @property
    def description(self) -> str:
        return f"{self.name} ({self.label})" if self.name and self.name != self.label else self.label


def find_parties(document: Document) -> list[Party]:
    contents = [clause.span for clause in document.clauses if clause.kind == "contents"]
    opening = Span(0, min(len(document.text), _OPENING_CHARACTERS + sum(map(len, contents))))
    introduced = [
        _merge(_introduced(document, match.end()))
        for match in document.language.parties.introductions.finditer(document.text, opening.start, opening.end)
        if not any(span.start <= match.start() < span.end for span in contents)
    ]
    readings = [
        _merge(_labelled(document, opening)),
        *introduced,
        _merge(_aliased_entities(document, opening)),
    ]
    subjects = _subjects(document)
    parties = max(readings, key=lambda reading: _plausibility(reading, subjects))
    parties = [_with_short_name(party, parties, subjects) for party in parties[:_MAX_PARTIES]]
    parties = [replace(p, aliases=tuple(sorted(p.aliases, key=lambda a: -subjects[a.casefold()]))) for p in parties]
    # Beyond two, a bare name that is no company and never acts is more likely part of an address.
    company = document.language.parties.company
    real = [party for party in parties if party.aliases or company.match(party.name or "")]
    parties = real or parties[:2] if len(parties) > 2 else parties
    return _with_sides(_with_unintroduced(document, parties, subjects))


def match_party(name: str, parties: Sequence[Party], file: str) -> Party:
    """The party that a role, a defined name or part of a legal name picks out, in any case."""
    wanted = _comparable(name).removeprefix("the ")
    names = {party: [_comparable(text) for text in (party.name or "", *party.aliases)] for party in parties}
    for found in (
        [party for party in parties if wanted in names[party]],
        [party for party in parties if any(f" {wanted} " in f" {text} " for text in names[party])],
        [party for party in parties if party.side and party.side == _side_named(name)],
        [party for party in parties if any(wanted in text for text in names[party])],
    ):
        if wanted and len(found) == 1:
            return found[0]
        if wanted and found:
            raise UnknownPartyError(f"{name!r} could be {' or '.join(p.description for p in found)}; name one")
    if not parties:
        raise UnknownPartyError(f"no parties could be identified in {file}; review it without --party")
    listed = "; ".join(party.description for party in parties)
    raise UnknownPartyError(f"{name!r} is not a party to {file}; the parties found are: {listed}")


def _introduced(document: Document, start: int) -> Iterator[Party]:
    """The parties listed after "between": each is a name, a description, and its aliases in brackets."""
    forms, text = document.language.parties, document.text
    limit = min(start + _INTRODUCTION_CHARACTERS, len(text))
    stop = forms.introduction_end.search(text, start, limit)
    end = stop.start() if stop else limit
    for alias in (*forms.alias.finditer(text, start, end), None):
        listed_until = alias.start() if alias else end
        if full_stop := _list_end(document, start - 1, listed_until):
            alias, listed_until = None, full_stop
        starts = [start, *(joint.end() for joint in forms.separator.finditer(text, start, listed_until))]
        names = [*{n.start("name"): n for at in starts if (n := _name_at(document, at, listed_until))}.values()]
        for name in names:
            own = _aliases(document, alias) if alias and name is names[-1] else ()
            yield _party(name["name"], own, Span(name.start("name"), alias.end() if alias and own else name.end()))
        if not alias:
            return
        start = alias.end()


def _list_end(document: Document, start: int, end: int) -> int | None:
    """Where the sentence that lists the parties ends, if it does before `end`."""
    forms = document.language
    for stop in forms.parties.list_end.finditer(document.text, start, end):
        if not forms.parties.separator.match(document.text, stop.end() - 1):
            return stop.start() + 1
    return None


def _name_at(document: Document, start: int, end: int) -> re.Match[str] | None:
    forms = document.language.parties
    name = forms.legal_name.match(document.text, start, end)
    return name if name and not forms.not_a_name.match(name["name"]) else None


def _aliases(document: Document, match: re.Match[str]) -> tuple[str, ...]:
    forms = document.language.parties
    items = [match["unquoted"]] if match["unquoted"] else forms.alias_item.findall(match[0])
    return tuple(item.strip() for item in items if item.strip() and not forms.not_an_alias.search(item))


def _labelled(document: Document, opening: Span) -> Iterator[Party]:
    forms = document.language.parties
    for match in forms.labelled.finditer(document.text, opening.start, opening.end):
        groups = match.groupdict()
        if not any(forms.not_a_name.match(text) for text in (match["name"], groups.get("alias") or "")):
            aliases = tuple(filter(None, (groups.get("short"), match["role"], groups.get("alias"))))
            yield _party(match["name"], aliases, Span(*match.span()))


def _aliased_entities(document: Document, opening: Span) -> Iterator[Party]:
    """Companies given an alias near the start, for letters and forms that never say "between"."""
    forms, text = document.language.parties, document.text
    start = opening.start
    for alias in forms.alias.finditer(text, opening.start, opening.end // 3 + 1000):
        name = forms.company.search(text, max(start, alias.start() - 220), alias.start())
        if name and (aliases := _aliases(document, alias)):
            yield replace(_party(name["name"], aliases, Span(name.start("name"), alias.end())), introduced=False)
        start = alias.end()


def _party(name: str, aliases: tuple[str, ...], span: Span) -> Party:
    return Party(None if _UNNAMED.fullmatch(name) else name.strip(" ,"), aliases, span)


def _merge(parties: Iterator[Party]) -> list[Party]:
    """A cover page and the preamble name the same parties twice."""
    merged: list[Party] = []
    for party in parties:
        for index, known in enumerate(merged):
            same_name = party.name and known.name and _comparable(party.name) == _comparable(known.name)
            if same_name or (party.aliases[:1] or (party.name,))[0] in known.aliases:
                aliases = tuple(dict.fromkeys((*known.aliases, *party.aliases)))
                merged[index] = replace(known if known.name else party, aliases=aliases)
                break
        else:
            if party.name or party.aliases:
                merged.append(party)
    return merged


def _subjects(document: Document) -> Counter[str]:
    """How often each name stands before "shall" or its like: the parties are who the contract binds."""
    forms = document.language.parties
    return Counter(
        match[1].casefold()
        for match in forms.subject.finditer(document.text)
        if not forms.not_a_subject.search(match[1])
    )


def _plausibility(parties: list[Party], subjects: Counter[str]) -> tuple[int, int, int]:
    acting = sum(any(subjects[alias.casefold()] for alias in party.aliases) for party in parties)
    return min(acting, 2), min(len(parties), 2), min(sum(bool(party.aliases) for party in parties), 2)


def _with_short_name(party: Party, parties: list[Party], subjects: Counter[str]) -> Party:
    """A contract may call "Acme Tools Ltd" just "Acme" without saying so."""
    words = (party.name or "").replace(",", "").split()
    others = [text.casefold() for other in parties if other is not party for text in (other.name or "", *other.aliases)]
    for short in (" ".join(words[:2]), " ".join(words[:1])):
        known = short.casefold() in map(str.casefold, party.aliases)
        if subjects[short.casefold()] and not known and not any(short.casefold() in other for other in others):
            return replace(party, aliases=(*party.aliases, short))
    return party


def _with_unintroduced(document: Document, parties: list[Party], subjects: Counter[str]) -> list[Party]:
    """Standard terms speak of "Customer" and "Provider" and never introduce them."""
    known = {text.casefold() for party in parties for text in (party.name or "", *party.aliases)}
    added = list(parties)
    for subject, count in subjects.most_common(3):
        is_new = not any(subject in text or text in subject for text in known if text)
        if len(added) < 2 and count >= _MIN_MENTIONS_AS_SUBJECT and is_new:
            mentions = document.language.parties.subject.finditer(document.text)
            first = next(mention for mention in mentions if mention[1].casefold() == subject)
            added.append(Party(None, (first[1],), Span(*first.span(1)), introduced=False))
    return added


def _with_sides(parties: list[Party]) -> list[Party]:
    sides = [_side_named(" ".join(party.aliases)) for party in parties]
    if len(parties) == 2 and sides.count(None) == 1:
        opposite: Side = "buyer" if "supplier" in sides else "supplier"
        sides = [side or opposite for side in sides]
    if len(set(sides)) == 1:
        return parties
    return [replace(party, side=side) for party, side in zip(parties, sides, strict=True)]


def _side_named(role: str) -> Side | None:
    if any(language.meaning.buyer_roles.search(role) for language in (ENGLISH, CHINESE)):
        return "buyer"
    return "supplier" if any(language.meaning.supplier_roles.search(role) for language in (ENGLISH, CHINESE)) else None


def _comparable(text: str) -> str:
    letters = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return " ".join(re.findall(r"\w+", re.sub(r"[.'’]", "", letters.casefold())))
