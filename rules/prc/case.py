"""The contract under check: its terms, its kind, and who plays which role in it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from functools import cached_property

from dateutil.relativedelta import relativedelta

from clausewise.rules.conflicts.passages import Passage, Terms
from clausewise.rules.conflicts.prices import Price, contract_prices
from clausewise.rules.conflicts.problems import Problem
from clausewise.rules.conflicts.rulebook import Wording, load_rulebook
from clausewise.rules.fields import Status
from clausewise.rules.parties import Party
from clausewise.rules.prc.facts import Facts
from clausewise.rules.provisions import Provision
from clausewise.rules.quantities import Quantity, split_duration

PACKAGE = "clausewise.rules.prc"
OPENING_CHARACTERS = 1500
_MENTIONS_OF_A_KIND = 3
_PERIODS_A_YEAR = {"day": 365, "week": 52, "month": 12, "year": 1}
_UNITS_A_MONTH = {"day": Decimal(30), "week": Decimal(30) / 7, "month": Decimal(1)}


@dataclass(frozen=True)
class Outcome:
    """What a check that fits the contract came to. One that does not fit returns None."""

    problems: Sequence[Problem] = ()
    status: Status = "found"


class Case:
    def __init__(self, terms: Terms, provisions: Sequence[Provision], facts: Facts) -> None:
        self.terms = terms
        self.provisions = provisions
        self.facts = facts
        self.book = load_rulebook(PACKAGE, terms.document.language.code)
        self._kinds: dict[str, bool] = {}

    def wording(self, subject: str) -> Wording:
        return self.book.wording[subject]

    def cues(self, subject: str, name: str = "cue") -> list[tuple[Passage, re.Match[str]]]:
        return list(self.terms.cues(self.wording(subject), name))

    def passages(self, subject: str) -> list[Passage]:
        return [self.terms.passage(sentence) for sentence in self.terms.sentences(self.wording(subject))]

    def limit(self, rule: str, name: str) -> Decimal:
        return Decimal(str(self.book.rules[rule].limits[name]))

    def is_a(self, kind: str) -> bool:
        """By its title, or by terms that only such a contract keeps using."""
        if kind not in self._kinds:
            wording, text = self.wording("kinds"), self.terms.lowered
            titled = wording.search(f"{kind}_title", text, 0, OPENING_CHARACTERS // 3)
            mentions = {match[0] for match in wording.matches(f"{kind}_terms", text)}
            other = wording.search(f"{kind}_unless", text, 0, OPENING_CHARACTERS // 3)
            self._kinds[kind] = bool(titled or len(mentions) >= _MENTIONS_OF_A_KIND) and not other
        return self._kinds[kind]

    def role(self, role: str) -> frozenset[Party] | None:
        """The party introduced in that role. None, which stands for every party, if it cannot be told."""
        found = frozenset(
            party
            for party in self.terms.parties
            if party.side == role or self.wording("roles").search(role, " ".join(party.aliases).lower())
        )
        return found if len(found) == 1 else None

    def subject(self, passage: Passage, before: int) -> frozenset[Party] | None:
        """The party that does what the passage says at `before`: the last one named that is not an object."""
        wording, text = self.wording("roles"), passage.text
        mentions = [
            (match.start(), party)
            for party in self.terms.parties
            for name in filter(None, party.aliases)
            for match in re.finditer(re.escape(name.lower()), text[:before])
            if not wording.search("object", text, match.start() - 12, match.start())
        ]
        return frozenset({max(mentions, key=lambda mention: mention[0])[1]}) if mentions else None

    def silence(self) -> Status:
        """Nothing is absent while a page is unread."""
        return "illegible" if self.terms.document.unread_pages else "absent"

    @cached_property
    def price(self) -> Price | None:
        """None where the contract gives no total, or more than one."""
        prices = contract_prices(self.terms)
        return prices[0] if len({(price.amount, price.currency) for price in prices}) == 1 else None

    def share_of_price(self, quantity: Quantity | None) -> Decimal | None:
        """In percent, from a rate or from a sum in the price's currency."""
        if quantity and quantity.kind == "rate":
            return percent(quantity)
        if quantity and quantity.size and self.price and (quantity.value or "").endswith(self.price.currency):
            return round(quantity.size * 100 / self.price.amount, 2)
        return None

    def lengths(self, subject: str, name: str = "cue") -> Iterator[tuple[Passage, Decimal]]:
        """The months that each cue gives, as a duration or as a first and a last day."""
        for passage, cue in self.cues(subject, name):
            first, last = passage.value(cue, "start"), passage.value(cue, "end")
            if duration := passage.value(cue):
                yield passage, months(duration)
            elif first and last and first.value and last.value and first.value <= last.value:
                yield passage, _months_between(date.fromisoformat(first.value), date.fromisoformat(last.value))


def unread_figure(passages: Sequence[Passage]) -> Status:
    """Why a clause that is there gave no figure."""
    statuses = [q.status for passage in passages for q in passage.quantities.values() if q.status != "found"]
    return statuses[0] if statuses else "uncertain"


def percent(rate: Quantity) -> Decimal:
    return Decimal((rate.value or "0").partition("%")[0])


def yearly(rate: Quantity) -> Decimal | None:
    return percent(rate) * _PERIODS_A_YEAR[rate.period] if rate.period else None


def months(duration: Quantity) -> Decimal:
    count, unit = split_duration(duration.value or "P0D")
    return Decimal(count) * 12 if unit == "year" else round(Decimal(count) / _UNITS_A_MONTH[unit], 2)


def _months_between(first: date, last: date) -> Decimal:
    """Drafters end a whole period on its anniversary or on the day before, so either counts as whole."""
    length = relativedelta(last + timedelta(days=1), first)
    return length.years * 12 + length.months + (round(Decimal(length.days) / 31, 2) if length.days > 1 else Decimal(0))
