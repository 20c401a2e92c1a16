"""Private loans and guarantees."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from clausewise.document.geometry import Span
from clausewise.rules.conflicts.passages import Passage
from clausewise.rules.conflicts.problems import Problem, figure
from clausewise.rules.prc.case import OPENING_CHARACTERS, Case, Outcome, unread_figure, yearly


@dataclass(frozen=True)
class Charge:
    kind: str  # interest, late_interest, penalty or fee
    yearly: Decimal
    span: Span


def loan_interest(case: Case) -> Outcome | None:
    licensed = case.facts.licensed_lender
    if licensed is None:
        licensed = bool(case.wording("loan").search("licensed", case.terms.lowered, 0, OPENING_CHARACTERS))
    if licensed or not case.is_a("loan"):
        return None
    passages, borrower, lpr = case.passages("loan"), case.role("borrower"), case.facts.one_year_lpr
    times = case.limit("interest_over_cap", "times")
    problems = [
        Problem("interest_multiple", (passage.span,), {"multiple": figure(multiple)}, borrower)
        for passage, cue in case.cues("loan", "multiple")
        if (multiple := case.terms.document.language.values.read_number(cue["multiple"])) and multiple > times
    ]
    charges = _dearest([charge for passage in passages for charge in _charges(case, passage)])
    if not charges:
        return Outcome(problems, "found" if case.cues("loan", "multiple") else unread_figure(passages))
    total = sum(charge.yearly for charge in charges)
    spans = tuple(charge.span for charge in charges)
    parts = " + ".join(f"{figure(charge.yearly)}% {charge.kind.replace('_', ' ')}" for charge in charges)
    values = {"rate": figure(total), "parts": parts}
    if lpr is None:
        problems.append(Problem("interest_unchecked", spans, {**values, "needed": figure(total / times)}, borrower))
    elif total > (cap := times * Decimal(str(lpr))):
        problems.append(Problem("interest_over_cap", spans, {**values, "cap": figure(cap)}, borrower))
    return Outcome(problems, "uncertain" if lpr is None else "found")


def _charges(case: Case, passage: Passage) -> Iterator[Charge]:
    wording, forms = case.wording("loan"), case.terms.document.language.values
    late = wording.search("late", passage.text)
    for limb in wording.matches("limb", passage.text):
        within = (q for at, q in passage.quantities.items() if limb.start() <= at < limb.end())
        rates = [yearly(rate) for rate in within if rate.kind == "rate" and rate.size]
        for customary in wording.matches("customary", limb[0]):  # 月息2分 is 2% a month, and a 厘 is a tenth of that
            whole, tenths = (forms.read_number(customary[part] or "0") or Decimal(0) for part in ("whole", "tenths"))
            rates.append((whole + tenths / 10) * 12)
        kind = min(wording.kinds("is", limb[0]), default="late_interest" if late else "interest")
        yield from (Charge(kind, rate, passage.span) for rate in rates if rate)


def _dearest(charges: list[Charge]) -> list[Charge]:
    """What runs at once when the loan is overdue. Late interest takes the place of ordinary interest."""
    highest: dict[bool | str, Charge] = {}
    for charge in sorted(charges, key=lambda charge: charge.yearly):
        highest[charge.kind.endswith("interest") or charge.kind] = charge
    return sorted(highest.values(), key=lambda charge: charge.span)


def interest_in_advance(case: Case) -> Outcome | None:
    if not case.is_a("loan"):
        return None
    problems = [Problem("interest_in_advance", (p.span,), {}, case.role("borrower")) for p, _ in case.cues("prepaid")]
    return Outcome(problems, "found" if problems else case.silence())


def guarantee(case: Case) -> Outcome | None:
    wording, given = case.wording("guarantee"), case.cues("guarantee")
    if not given:
        return None
    words = " ".join(case.terms.nearby(passage.sentence) for passage in case.passages("guarantee"))
    if case.silence() != "absent":
        return Outcome(status="illegible")
    spans, creditor = (given[0][0].span,), case.role("creditor")
    problems = [] if wording.search("type", words) else [Problem("guarantee_type", spans, {}, creditor)]
    if not any(passage.value(cue) for passage, cue in case.cues("guarantee", "period")):
        vague = tuple(passage.span for passage, _ in case.cues("guarantee", "endless"))
        problems.append(Problem("guarantee_period", vague or spans, {}, creditor))
    return Outcome(problems)
