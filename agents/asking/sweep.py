"""Read a question about the whole archive as conditions. Each takes its own words out, and what is left is searched."""

import datetime
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from clausewise.agents.asking import conditions
from clausewise.agents.asking.conditions import Test
from clausewise.agents.asking.question import Question
from clausewise.document.chinese import CHINESE
from clausewise.document.english import ENGLISH
from clausewise.rules.party import Party, Side
from clausewise.rules.quantities import Quantity
from clausewise.rules.term_dates import shift

_DATE_FIELDS = ("notice_deadline", "expiry_date", "effective_date", "agreement_date")
_SIZE_FIELDS = {"duration": ("payment_term", "initial_term"), "money": ("liability_cap", "amount")}
_COMPARISONS = {"at_least": "≥", "more": ">", "less": "<", "at_most": "≤"}
_SIDES: dict[str, Side] = {"suppliers": "supplier", "buyers": "buyer"}
_DENIAL_WITHIN = 16  # characters before a condition's own words
_DAY = datetime.timedelta(days=1)


@dataclass(frozen=True)
class Condition:
    words: str  # how it was understood
    test: Test


@dataclass(frozen=True)
class Sweep:
    question: Question
    conditions: tuple[Condition, ...]
    rest: Question | None  # what no condition covers
    rest_lacking: bool  # the contracts wanted are those without it
    totals: bool

    @property
    def descriptions(self) -> Iterator[str]:
        say = self.question.phrasing.say
        yield from (condition.words for condition in self.conditions)
        if self.rest:
            searched = say("has_passage", question=self.rest.text)
            yield say("is_not", condition=searched) if self.rest_lacking else searched

    def as_statement(self, us: Party | None, parties: Sequence[Party]) -> str:
        """ "Which suppliers can raise prices?" as "Acme can raise prices"."""
        assert self.rest
        others = [party for party in parties if party is not us]
        theirs = us and len(others) == 1 and self.question.has("counterparties")
        return f"{others[0].label} {self.rest.text}" if theirs else self.rest.text


def read_sweep(question: Question, today: datetime.date) -> Sweep:
    reader = _Reader(question, today)
    totals = bool(reader.take("total"))
    found = (*reader.law(), *reader.flags(), *reader.sizes(), *reader.dates(), *reader.exits())
    found += (*reader.topics(), *reader.sides())
    lacking = bool(reader.take("lacking"))
    left = " ".join(question.phrasing.pattern("archive_filler").sub(" ", reader.text).split())
    rest = replace(question, text=left) if question.subject_terms(left) else None
    return Sweep(question, found, rest, lacking, totals)


class _Reader:
    def __init__(self, question: Question, today: datetime.date) -> None:
        self.text = question.text
        self._question, self._phrasing, self._today = question, question.phrasing, today

    def take(self, form: str, table: str = "forms") -> re.Match[str] | None:
        return self._take(self._phrasing.pattern(form, table))

    def law(self) -> Iterator[Condition]:
        if match := self.take("law"):
            name = match["of"] or match["name"]
            usual = (language.values.places.get(name.lower()) for language in (ENGLISH, CHINESE))
            yield self._condition(match, conditions.law_is([name, *filter(None, usual)]), "has_law", name=name)

    def flags(self) -> Iterator[Condition]:
        if match := self.take("renews"):
            yield self._condition(match, conditions.renews_itself(), "has_renewal")
        if match := self.take("risky"):
            yield self._condition(match, conditions.has_high_finding, "has_risk")

    def sizes(self) -> Iterator[Condition]:
        for bound in self._question.quantities:
            form = next((form for form in _COMPARISONS if self._phrasing.pattern(form).search(self.text)), None)
            name = self._field_named(_SIZE_FIELDS.get(bound.kind, ()))
            if form and name and bound.value and (match := self._take(self._field_pattern(name))):
                self.take(form)
                self._blank(bound.span.start, bound.span.end)
                test, value = conditions.sized(name, _COMPARISONS[form], bound), self._phrasing.value(bound.value)
                title = self._phrasing.tables["fields"][name]["title"]
                yield self._condition(match, test, "has_size", title=title, comparison=_COMPARISONS[form], value=value)

    def dates(self) -> Iterator[Condition]:
        before, name = self.text, self._field_named(_DATE_FIELDS)
        window = self._window() if name else None
        if name and window and (match := re.search(self._field_pattern(name), before)):
            self._blank(*match.span())
            start, end = ("…" if day in (datetime.date.min, datetime.date.max) else day for day in window)
            title = self._phrasing.tables["fields"][name]["title"]
            yield self._condition(match, conditions.dated(name, *window), "has_date", title=title, start=start, end=end)
        else:
            self.text = before

    def exits(self) -> Iterator[Condition]:
        grounds, form = self._phrasing.tables["grounds"], self._phrasing.pattern
        before = self.text
        if not (match := self.take("leave")):
            return
        ground = next((ground for ground in grounds if self.take(ground, "grounds")), None)
        if not ground and self._question.subject_terms(form("archive_filler").sub(" ", self.text)):
            self.text = before  # a ground that the review does not record
            return
        theirs = form("counterparties").search(before) or form("them").search(before)
        ours = True if form("we_leave").search(before) else False if theirs else None
        side = next((side for name, side in _SIDES.items() if not ours and form(name).search(before)), None)
        who = self._phrasing.say({True: "us", False: "them", None: "anyone"}[ours])
        named = (ground or "any").replace("_", " ")
        yield self._condition(match, conditions.may_leave(ground, ours, side), "has_exit", who=who, ground=named)

    def topics(self) -> Iterator[Condition]:
        """Only if nothing else is asked: "cyber insurance" is more than "insurance"."""
        before, found = self.text, []
        for category in self._phrasing.tables["topics"]:
            if match := self.take(category, "topics"):
                found.append(self._condition(match, conditions.has_clause([category]), "has_topic", topics=category))
        if self._question.subject_terms(self._phrasing.pattern("archive_filler").sub(" ", self.text)):
            self.text = before
        else:
            yield from found

    def sides(self) -> Iterator[Condition]:
        for name, side in _SIDES.items():
            if self._phrasing.pattern(name).search(self.text):
                yield Condition(self._phrasing.say("has_side", side=side), conditions.other_side_is(side))
                return

    def _window(self) -> tuple[datetime.date, datetime.date] | None:
        date, period = self._question.given("date"), self._question.given("duration")
        if date and date.value:
            first = last = datetime.date.fromisoformat(date.value)
            self._blank(date.span.start, date.span.end)
        elif period and self._is_untaken(period) and self.take("coming"):
            self._blank(period.span.start, period.span.end)
            end = shift(self._today.isoformat(), period.value or "P0D", 1)
            return (self._today, datetime.date.fromisoformat(end)) if end else None
        elif (match := self.take("year")) and (year := self._year(match)):
            first, last = datetime.date(year, 1, 1), datetime.date(year, 12, 31)
        else:
            return (datetime.date.min, self._today - _DAY) if self.take("past") else None
        if self.take("by"):
            return datetime.date.min, last
        if self.take("earlier"):
            return datetime.date.min, max(first, datetime.date.min + _DAY) - _DAY
        return (min(last, datetime.date.max - _DAY) + _DAY, datetime.date.max) if self.take("later") else (first, last)

    def _year(self, match: re.Match[str]) -> int:
        return int(match["year"]) if match["year"] else self._today.year + bool(match["next"])

    def _condition(self, match: re.Match[str], test: Test, wording: str, **values: object) -> Condition:
        words = self._phrasing.say(wording, **values)
        denial = self._phrasing.compiled("{lacking}|{denial}")
        for denied in denial.finditer(self.text, max(match.start() - _DENIAL_WITHIN, 0), match.start()):
            self._blank(*denied.span())
            return Condition(self._phrasing.say("is_not", condition=words), conditions.negated(test))
        return Condition(words, test)

    def _field_named(self, names: tuple[str, ...]) -> str | None:
        return next((name for name in names if self._field_pattern(name).search(self.text)), None)

    def _field_pattern(self, name: str) -> re.Pattern[str]:
        return self._phrasing.compiled(self._phrasing.tables["fields"][name]["named"])

    def _is_untaken(self, quantity: Quantity) -> bool:
        return bool(self.text[quantity.span.start : quantity.span.end].strip())

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.search(self.text):
            self._blank(*match.span())
        return match

    def _blank(self, start: int, end: int) -> None:
        """Offsets stay as they were."""
        self.text = self.text[:start] + " " * (end - start) + self.text[end:]
