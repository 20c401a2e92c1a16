"""Whether an event's quantities pass the thresholds that a clause sets."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from clausewise.document.geometry import Span
from clausewise.rules.quantities import BUSINESS_DAYS, Quantity, find_quantities, split_duration, spoken
from clausewise.rules.stipulations import Outcome, Stipulation

Standing = Literal["applies", "conditional", "not_reached"]
Comparison = Literal["above", "at_least", "below", "at_most"]

STANDINGS: tuple[Standing, ...] = ("applies", "conditional", "not_reached")
_WITHIN = 70
_WORDS: dict[Comparison, str] = {"above": "more than", "at_least": "at least", "below": "less than", "at_most": "up to"}
_UNSHOWN = {"redacted": "is redacted", "blank": "was left blank", "illegible": "could not be read"}


@dataclass(frozen=True)
class Threshold:
    at: int
    comparison: Comparison
    quantity: Quantity


@dataclass(frozen=True)
class Verdict:
    standing: Standing = "applies"
    reasons: tuple[str, ...] = ()

    def __add__(self, other: "Verdict") -> "Verdict":
        """Both must hold."""
        standing = max(self.standing, other.standing, key=STANDINGS.index)
        return Verdict(standing, tuple(dict.fromkeys(self.reasons + other.reasons)))


APPLIES = Verdict()


def governing(stipulation: Stipulation, condition: Span, outcome: Outcome | None) -> list[Threshold]:
    """The thresholds that an outcome waits for. One sentence may set a penalty at once and termination later."""
    home = stipulation.limb_at(condition.end - 1)
    own_limb = stipulation.limb_at(outcome.cue.end - 1) if outcome else home
    limbs = {home, own_limb, *_sub_conditions(stipulation, home)}
    found = [threshold for limb in sorted(limbs) for threshold in _thresholds(stipulation, limb)]
    if outcome is None or outcome.cue.end <= condition.start:
        return [threshold for threshold in found if threshold.at > (outcome.cue.end if outcome else -1)]
    before = [threshold for threshold in found if threshold.at < outcome.cue.end]
    cues = [other.cue for other in stipulation.outcomes if other.kind.step not in ("limit", "notice")]
    # A later threshold belongs to the outcome after it, if there is one.
    after = [
        threshold
        for threshold in found
        if outcome.cue.end <= threshold.at < own_limb.end and threshold.quantity.kind != "rate"
        if not any(threshold.at < cue.start < own_limb.end for cue in cues)
    ]
    since = max((cue.end for cue in cues if before and cue.end <= before[-1].at), default=0)
    return [threshold for threshold in before if threshold.at >= since] or after


def judge(stipulation: Stipulation, thresholds: list[Threshold], stated: Mapping[str, Quantity]) -> Verdict:
    """Thresholds that disagree may be alternatives or may all be needed, so that is left to the reader."""
    verdicts = [_judge(threshold, stated) for threshold in thresholds]
    total = sum(verdicts, Verdict())
    is_range = {threshold.comparison in ("above", "at_least") for threshold in thresholds} == {True, False}
    apart = len({stipulation.limb_at(threshold.at) for threshold in thresholds}) > 1
    if len({verdict.standing for verdict in verdicts}) > 1 and (apart or not is_range):
        return Verdict("conditional", total.reasons)
    return total


def _sub_conditions(stipulation: Stipulation, home: Span) -> list[Span]:
    """In "if it fails to deliver (a) for 30 days or (b) twice", the items belong to the condition before them."""
    if not stipulation.says("opens_items", home):
        return []
    later = [limb for limb in stipulation.limbs if limb > home]
    count = next((n for n, limb in enumerate(later, start=1) if not stipulation.says("next_item", limb)), len(later))
    return later[:count]


def cure_period(stipulation: Stipulation, outcome: Outcome) -> Quantity | None:
    """The period nearest to the word for curing, in the same limb if there is one there."""
    for span in (stipulation.limb_at(outcome.cue.start), Span(0, len(stipulation.text))):
        periods = [(at, q) for at, q in stipulation.quantities(span) if q.kind in ("duration", "placeholder")]
        if periods:
            return min(periods, key=lambda period: abs(period[0] - outcome.cue.start))[1]
    return None


def calendar_days(quantity: Quantity) -> tuple[Decimal, Decimal]:
    """The fewest and most days that a duration can be. Business days depend on the weekday and on holidays."""
    count, unit = split_duration(quantity.value or "P0D")
    number = Decimal(count)
    if quantity.note == BUSINESS_DAYS:
        return number + 2 * ((number - 1) // 5), number + 2 * (number // 5 + 1) + 1 + number // 20
    low, high = {"day": (1, 1), "week": (7, 7), "month": (28, 31), "year": (365, 366)}[unit]
    return number * low if unit != "month" else max(number * low, number * 30 - 2), number * high


def describe(quantity: Quantity) -> str:
    return spoken(quantity) if quantity.value else f"a figure that {_UNSHOWN.get(quantity.status, 'is unclear')}"


def _thresholds(stipulation: Stipulation, limb: Span) -> Iterator[Threshold]:
    grammar, text = stipulation.grammar, stipulation.text
    for split in grammar["or_more"].finditer(text, limb.start, limb.end):
        for quantity in find_quantities(f"{split['count']} {split['unit']}", stipulation.language.values):
            yield Threshold(split.start(), "at_least", quantity)
    for at, quantity in stipulation.quantities(limb):
        before, after = text[max(at - _WITHIN, limb.start) : at], text[at + 1 : at + 1 + 2 * _WITHIN]
        is_period = quantity.kind in ("duration", "placeholder")
        if quantity.kind == "date" or quantity.period or (not is_period and grammar["ceiling"].search(before)):
            continue
        due = bool(grammar["from_due"].match(after))
        if grammar["from_notice"].match(after) and not due:
            continue
        tests: tuple[tuple[Comparison, re.Match[str] | bool | None], ...] = (
            ("at_least", grammar["at_least"].search(before) or grammar["at_least_after"].match(after)),
            ("at_most", grammar["at_most"].search(before)),
            ("below", not (is_period and due) and grammar["below"].search(before)),
            ("above", grammar["above"].search(before) or (is_period and (due or grammar["above_after"].match(after)))),
        )
        if comparison := next((name for name, found in tests if found), None):
            yield Threshold(at, comparison, quantity)


def _judge(threshold: Threshold, stated: Mapping[str, Quantity]) -> Verdict:
    limit = threshold.quantity
    if limit.size is None:
        return Verdict("conditional", (f"The threshold is {describe(limit)}, so it cannot be compared.",))
    needed = f"{_WORDS[threshold.comparison]} {spoken(limit)}"
    ours = stated.get(limit.kind)
    if not ours or ours.size is None or (limit.kind == "money" and spoken(ours)[-3:] != spoken(limit)[-3:]):
        return Verdict("conditional", (f"The threshold is {needed}.",))
    ranges = [(ours.size, ours.size), (limit.size, limit.size)]
    if limit.kind == "duration" and (spoken(ours).split()[1:], ours.note) != (spoken(limit).split()[1:], limit.note):
        ranges = [calendar_days(ours), calendar_days(limit)]
    results = {_holds(threshold.comparison, value, bound) for value in ranges[0] for bound in ranges[1]}
    if len(results) == 2:
        return Verdict("conditional", (f"Whether {spoken(ours)} is {needed} depends on the calendar.",))
    if results.pop():
        return Verdict("applies", (f"{spoken(ours)} meets the threshold of {needed}.",))
    return Verdict("not_reached", (f"{spoken(ours)} does not meet the threshold of {needed}.",))


def _holds(comparison: Comparison, value: Decimal, bound: Decimal) -> bool:
    results = {"above": value > bound, "at_least": value >= bound, "below": value < bound, "at_most": value <= bound}
    return results[comparison]
