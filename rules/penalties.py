"""Work out a penalty from its rate, its base and the delay, showing the sum. What is not stated is said."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal

from clausewise.document.geometry import Span
from clausewise.rules.price import Price
from clausewise.rules.quantities import BUSINESS_DAYS, Quantity, split_duration, spoken
from clausewise.rules.stipulations import Outcome, Stipulation
from clausewise.rules.thresholds import Threshold, describe

_DAYS = {"day": 1, "week": 7, "month": 30, "year": 365}
_WITHIN = 70


@dataclass(frozen=True)
class Sum:
    working: str
    amount: str | None = None  # as "5000.00 USD", only where one figure follows from what is stated
    evidence: tuple[Span, ...] = ()  # the price and the cap, where they stand in other sentences


class Reckoner:
    def __init__(self, stated: Mapping[str, Quantity], contract_price: Callable[[], Price | None]) -> None:
        self._stated = stated
        self._contract_price = contract_price

    def work_out(
        self, stipulation: Stipulation, outcome: Outcome, thresholds: Sequence[Threshold], later: Sequence[Stipulation]
    ) -> Sum | None:
        """`later` are the sentences that follow in the clause, where a cap may stand."""
        limb = _stretch(stipulation, outcome)
        limits = {threshold.at for threshold in thresholds}
        figures = [
            (at, q) for at, q in stipulation.quantities(limb) if q.kind in ("rate", "money") and at not in limits
        ]
        figures = [(at, q) for at, q in figures if not _is_ceiling(stipulation, at)]
        rates = [figure for figure in figures if figure[1].kind == "rate"] or figures
        if not rates:
            masked = [q for at, q in stipulation.quantities(limb) if q.kind == "placeholder" and at not in limits]
            return Sum(f"The amount rests on {describe(masked[0])}, so no sum is worked out.") if masked else None
        at, rate = rates[0]
        if rate.status != "found":
            why = f"{rate.value}, {rate.note}" if rate.value else describe(rate)
            return Sum(f"The rate is {why}, so no sum is worked out.")
        if len({q.size for _, q in rates}) > 1 or stipulation.says("other_basis", limb):
            return Sum("The clause has more than one rate or basis, so no sum is worked out.")
        if rate.kind == "money":
            rate = replace(rate, period=_period(stipulation, limb))
            each = _amount(rate)
            return self._over_time(stipulation, limb, rate, each, _money(each, rate), rate, thresholds, later, ())
        base, evidence = self._base(stipulation, limb, [q for place, q in figures if place > at and q.kind == "money"])
        if base is None:
            counts, notes = self._periods(stipulation, limb, rate.period, thresholds) if rate.period else ([], [])
            shares = " or ".join(f"{float(_percent(rate) * count):g}%" for count in counts)
            accrued = f", which comes to {shares} before any cap" if counts else ""
            needed = f"The rate is {rate.value}{accrued}; the amount that it applies to is needed for a sum."
            return Sum(" ".join((needed, *(notes if counts else ()))))
        each, working = _amount(base) * _percent(rate) / 100, f"{_money(_amount(base), base)} × {_percent(rate):f}%"
        return self._over_time(stipulation, limb, rate, each, working, base, thresholds, later, evidence)

    def _base(
        self, stipulation: Stipulation, limb: Span, named: list[Quantity]
    ) -> tuple[Quantity | None, tuple[Span, ...]]:
        if stipulation.says("whole_price", limb) and not named:
            price = self._contract_price()
            if price:
                return price.quantity, (price.span,)
        return next((q for q in (*named, self._stated.get("money")) if q and q.status == "found"), None), ()

    def _over_time(
        self,
        stipulation: Stipulation,
        limb: Span,
        rate: Quantity,
        each: Decimal,
        working: str,
        base: Quantity,
        thresholds: Sequence[Threshold],
        later: Sequence[Stipulation],
        evidence: tuple[Span, ...],
    ) -> Sum | None:
        if not rate.period and rate.kind == "money":
            return None  # a fixed sum, or one for each of something that the event does not count
        counts, notes = self._periods(stipulation, limb, rate.period, thresholds) if rate.period else ([Decimal(1)], [])
        if not counts:
            return Sum(f"{working} is {_money(each, base)} for each {rate.period}. {' '.join(notes)}")
        totals = [each * count for count in counts]
        times = [f" × {_count(count, rate.period)}" if rate.period else "" for count in counts]
        shown = "; or ".join(f"{working}{t} = {_money(total, base)}" for t, total in zip(times, totals, strict=True))
        for holder, at, ceiling in _ceilings(stipulation, limb, later)[:1]:
            evidence += () if holder is stipulation else holder.spans[:1]
            most = self._most(holder, at, ceiling, base, same_base=not evidence or holder is stipulation)
            if most is None:
                notes.append(f"That is before the cap ({describe(ceiling)}), which could not be worked out.")
                totals = []
            else:
                verb = "Capped at" if most < max(totals) else "Within the cap of"
                notes.append(f"{verb} {_money(most, base)}" + f" ({ceiling.value})" * (ceiling.kind == "rate") + ".")
                totals = [min(total, most) for total in totals]
        if base is self._stated.get("money"):
            notes.append("The base is the amount given in the event.")
        if stipulation.says("legal_limit"):
            notes.append("A lower legal limit may apply.")
        amount = f"{totals[0]:.2f} {spoken(base)[-3:]}" if len(set(totals)) == 1 else None
        return Sum(" ".join([f"{shown}.", *notes]), amount, evidence)

    def _periods(
        self, stipulation: Stipulation, limb: Span, period: str, thresholds: Sequence[Threshold]
    ) -> tuple[list[Decimal], list[str]]:
        """How many times the rate is charged: two answers where the clause allows two readings."""
        delay = self._stated.get("duration")
        if not (delay and delay.value):
            return [], ["The event does not say for how long."]
        count, unit = split_duration(delay.value)
        if (delay.note == BUSINESS_DAYS) != stipulation.says("business_days", limb):
            return [], ["Business days and calendar days cannot be converted without the dates."]
        days = Decimal(count) * _DAYS[unit]
        inexact = unit != period and {unit, period} & {"month", "year"}
        notes = ["A month is taken as 30 days and a year as 365."] if inexact else []
        spans = [days]
        for grace in [t.quantity for t in thresholds if t.comparison == "above" and t.quantity.kind == "duration"][:1]:
            if grace.size is None or grace.note == BUSINESS_DAYS:
                return [], ["The days before it starts to run cannot be counted."]
            spans.insert(0, max(days - grace.size, Decimal(0)))
            if stipulation.says("grace", limb):
                spans.pop()
                notes.append(f"The first {spoken(grace)} do not count.")
            else:
                notes.append(f"Which it is depends on whether the first {spoken(grace)} count.")
        counts = [length / _DAYS[period] for length in spans]
        if period in ("day", "year") or all(c == int(c) for c in counts) or stipulation.says("pro_rata"):
            return counts, notes
        if stipulation.says("part_counts") or stipulation.says("whole_only"):
            rounding = ROUND_CEILING if stipulation.says("part_counts") else ROUND_FLOOR
            notes.append(
                f"A part {period} {'counts as a whole one' if rounding == ROUND_CEILING else 'does not count'}."
            )
            return list(dict.fromkeys(c.to_integral_value(rounding) for c in counts)), notes
        notes.append(f"The clause does not say how a part {period} counts: not at all, pro rata, or in full.")
        low, high = counts[0].to_integral_value(ROUND_FLOOR), counts[-1].to_integral_value(ROUND_CEILING)
        return list(dict.fromkeys((low, counts[-1], high))), notes

    def _most(self, holder: Stipulation, at: int, cap: Quantity, base: Quantity, *, same_base: bool) -> Decimal | None:
        if cap.status != "found" or cap.period:
            return None
        if cap.kind == "money":
            return _amount(cap) if spoken(cap)[-3:] == spoken(base)[-3:] else None
        if holder.says("whole_price", Span(max(at - 20, 0), at + _WITHIN)):
            price = self._contract_price()
            return _amount(price.quantity) * _percent(cap) / 100 if price else None
        return _amount(base) * _percent(cap) / 100 if same_base and not base.period else None


def _stretch(stipulation: Stipulation, outcome: Outcome) -> Span:
    """The outcome's limb, as far as it is not about an earlier or a later stage."""
    limb = stipulation.limb_at(outcome.cue.end - 1)
    others = [other.cue for other in stipulation.outcomes if other.kind.step == "termination"]
    start = max([limb.start, *(cue.end for cue in others if cue.end <= outcome.cue.start)])
    return Span(start, min([limb.end, *(cue.start for cue in others if cue.start >= outcome.cue.end)]))


def _is_ceiling(stipulation: Stipulation, at: int) -> bool:
    return stipulation.says("ceiling", Span(max(at - _WITHIN, 0), at))


def _ceilings(
    stipulation: Stipulation, limb: Span, later: Sequence[Stipulation]
) -> list[tuple[Stipulation, int, Quantity]]:
    return [
        (holder, at, quantity)
        for holder in (stipulation, *later)
        for at, quantity in holder.quantities(Span(limb.start if holder is stipulation else 0, len(holder.text)))
        if quantity.kind in ("rate", "money", "placeholder") and _is_ceiling(holder, at)
    ]


def _period(stipulation: Stipulation, limb: Span) -> str | None:
    periods = stipulation.language.values.periods
    named = [period for period, pattern in periods.items() if pattern.search(stipulation.text, limb.start, limb.end)]
    for at, quantity in stipulation.quantities(limb):  # 每逾期一日, whose "one day" is a mark by now
        if quantity.value in ("P1D", "P1W", "P1M") and stipulation.says("each_of", Span(max(at - 8, 0), at)):
            named.append(split_duration(quantity.value)[1])
    return named[0] if len(named) == 1 and not stipulation.says("per_item", limb) else None


def _amount(money: Quantity) -> Decimal:
    return money.size or Decimal(0)


def _percent(rate: Quantity) -> Decimal:
    return Decimal(spoken(rate).partition("%")[0])


def _money(amount: Decimal, like: Quantity) -> str:
    return f"{amount:,.2f}".removesuffix(".00") + f" {spoken(like)[-3:]}"


def _count(count: Decimal, period: str) -> str:
    if count != int(count):
        return f"{round(count * _DAYS[period])}/{_DAYS[period]} of a {period}"
    return f"{int(count)} {period}{'s' * (count != 1)}"
