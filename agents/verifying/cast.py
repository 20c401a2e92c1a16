"""Whom a statement and a contract speak of: the parties, and the two roles of a duty of confidence."""

import re
from collections.abc import Iterator

from clausewise.agents.verifying.speech import load_table
from clausewise.document.geometry import Span
from clausewise.document.language import Language
from clausewise.rules.parties import Party
from clausewise.rules.provisions import Survey
from clausewise.rules.reading import Mention, Reader
from clausewise.rules.sides import with_sides

_ROLE_NAMES = {
    "recipient": ("Receiving Party", "receiving Party", "receiving party", "Recipient", "recipient", "接收方"),
    "discloser": ("Disclosing Party", "disclosing Party", "disclosing party", "Discloser", "discloser", "披露方"),
}
_SHORTEST_NAME = 3


class Cast:
    """A role that no party is defined as stands for whichever party plays it."""

    def __init__(self, survey: Survey, us: Party | None) -> None:
        self._who = {name: re.compile(words, re.IGNORECASE) for name, words in load_table("speech")["who"].items()}
        self._survey, self.us = survey, us
        self.recipient, self.discloser = self._role("recipient"), self._role("discloser")
        self.open_roles = frozenset((self.recipient, self.discloser)) - set(survey.parties)
        self.parties = tuple(p for p in survey.parties if p.name or not self._who["stranger"].fullmatch(p.label))
        self.everyone = frozenset((*self.parties, *self.open_roles))
        self.reader = Reader(survey.document, (*self.parties, *sorted(self.open_roles, key=lambda role: role.label)))

    def mentions(self, statement: str, language: Language) -> list[Mention]:
        """The longest first where they overlap. A mention without parties is a "we" whom nobody has named."""
        found = [
            Mention(Span(*match.span()), match[0], parties)
            for pattern, parties in self._names(language)
            for match in re.finditer(pattern, statement)
        ]
        mutual = language.meaning.mutual.finditer(statement)
        found += (Mention(Span(*match.span()), match[0], self.everyone, by_name=False) for match in mutual)
        return sorted(found, key=lambda mention: (mention.span.start, -len(mention.span)))

    def may_be(self, named: frozenset[Party], bound: frozenset[Party]) -> bool:
        """Whether a clause that binds `bound` can be speaking of `named`."""
        if named & bound:
            return True
        # A party may play a role, unless the contract gives the other role to it by name.
        parties, roles = (named, bound) if bound <= self.open_roles else (bound, named)
        other_role = {self.recipient, self.discloser} - roles
        return roles <= self.open_roles and bool(parties - other_role)

    def _role(self, role: str) -> Party:
        defined = [party for party in self._survey.parties if any(map(self._who[role].fullmatch, party.aliases))]
        named = [party for party in defined if party.name or party.introduced or len(party.aliases) > 1]
        plays_both = any(all(any(map(self._who[r].fullmatch, p.aliases)) for r in _ROLE_NAMES) for p in defined)
        return (
            named[0]
            if len(defined) == len(named) == 1 and not plays_both
            else Party(None, _ROLE_NAMES[role], Span(0, 0))
        )

    def _names(self, language: Language) -> Iterator[tuple[re.Pattern[str], frozenset[Party]]]:
        others = frozenset(self.parties) - {self.us} if self.us else frozenset()
        yield self._who["recipient"], frozenset({self.recipient})
        yield self._who["discloser"], frozenset({self.discloser})
        spellings = load_table("speech")["spelling"]
        for party in self.parties:
            names = [*party.aliases, *(other for alias in party.aliases for other in spellings.get(alias, ()))]
            names = [name for name in names if not self._who["stranger"].fullmatch(name)]
            names += [party.name, party.name.rstrip("."), self._short_name(party)] if party.name else []
            if words := "|".join(map(re.escape, sorted(filter(None, names), key=len, reverse=True))):
                yield re.compile(rf"(?i)(?<![a-z])(?:the )?(?:{words})(?![a-z])"), frozenset({party})
        yield self._who["we"], frozenset({self.us} if self.us else ())
        yield self._who["they"], others
        sides = with_sides(self._survey.document, self.parties)
        for side, roles in (("buyer", language.meaning.buyer_roles), ("supplier", language.meaning.supplier_roles)):
            on_side = frozenset(party for party, sided in zip(self.parties, sides, strict=True) if sided.side == side)
            if len(on_side) == 1:
                yield re.compile(rf"(?i)(?:the )?(?:{roles.pattern.removeprefix('(?i)')})"), on_side

    def _short_name(self, party: Party) -> str:
        """The first word of a legal name, where the contract does not use it as a common word."""
        first = (party.name or "").split()[0].strip(",")
        others = " ".join(other.name or "" for other in self.parties if other is not party)
        common = f" {first.lower()} " in self._survey.document.text or first.lower() == "the"
        return "" if common or len(first) < _SHORTEST_NAME or first in others else first
