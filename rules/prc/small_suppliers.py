"""How soon the state and large enterprises must pay a small or medium enterprise, and at what interest."""

from decimal import Decimal

from clausewise.rules.conflicts.problems import Problem, figure
from clausewise.rules.prc.case import Case, Outcome, yearly
from clausewise.rules.quantities import spoken


def sme_payment(case: Case) -> Outcome | None:
    if not _may_apply(case):
        return None
    buyer, supplier, wording = _buyer(case), case.role("supplier"), case.wording("payment")
    periods = [
        (passage, period)
        for passage, cue in case.cues("payment")
        if (period := passage.value(cue)) and not wording.search("retention", passage.text)
    ]
    passed_on = case.cues("pay_when_paid")
    if not periods and not passed_on:
        return None
    rule = "state_pays_late" if buyer == "state" else "company_pays_late"
    slow = [(passage, period) for passage, period in periods if (period.size or 0) > case.limit(rule, "days")]
    longest = max((period for _, period in slow), key=lambda period: period.size or 0, default=None)
    problems = [Problem("pay_when_paid", (p.span,), {}, supplier, _unknowns(case)) for p, _ in passed_on]
    if longest:
        problems += (Problem(rule, (p.span,), {"period": spoken(longest)}, supplier, _unknowns(case)) for p, _ in slow)
    return Outcome(problems, "uncertain" if problems and _unknowns(case) else "found")


def sme_late_interest(case: Case) -> Outcome | None:
    waivers = case.cues("late_interest", "waiver")
    rates = [
        (passage, annual)
        for passage, cue in case.cues("late_interest")
        if (rate := passage.value(cue)) and (annual := yearly(rate)) is not None
    ]
    if not _may_apply(case) or not (rates or waivers):
        return None
    lpr, supplier, unknowns = case.facts.one_year_lpr, case.role("supplier"), _unknowns(case)
    problems = [Problem("late_interest_waived", (p.span,), {}, supplier, unknowns) for p, _ in waivers]
    low = [(passage, annual) for passage, annual in rates if annual < case.limit("late_interest_low", "default")]
    for passage, annual in low:
        if lpr is not None and annual < Decimal(str(lpr)):
            values = {"rate": figure(annual), "lpr": figure(lpr)}
            problems.append(Problem("late_interest_low", (passage.span,), values, supplier, unknowns))
        elif lpr is None and _buyer(case):
            values = {"rate": figure(annual)}
            problems.append(Problem("late_interest_unchecked", (passage.span,), values, supplier, unknowns))
    return Outcome(problems, "uncertain" if (low and lpr is None) or (problems and unknowns) else "found")


def _may_apply(case: Case) -> bool:
    excluded = case.facts.buyer_size == "sme" or case.facts.supplier_is_sme is False
    return not excluded and (case.is_a("supply") or case.is_a("government")) and not case.is_a("employment")


def _buyer(case: Case) -> str | None:
    return case.facts.buyer_size or ("state" if case.is_a("government") else None)


def _unknowns(case: Case) -> tuple[str, ...]:
    unknown = {
        "check whether the buyer is a state organ, a public institution or a large enterprise": not _buyer(case),
        "check whether the supplier is a small or medium enterprise": case.facts.supplier_is_sme is None,
    }
    return tuple(doubt for doubt, missing in unknown.items() if missing)
