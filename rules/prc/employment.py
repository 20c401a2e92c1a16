"""Probation, non-competition and penalties in an employment contract."""

from decimal import Decimal

from clausewise.document.geometry import Span
from clausewise.rules.conflicts.problems import Problem, figure
from clausewise.rules.prc.case import Case, Outcome, percent, unread_figure


def probation(case: Case) -> Outcome | None:
    if not case.is_a("employment") or not (passages := case.passages("probation")):
        return None
    employee = case.role("employee")
    problems = [Problem("probation_again", (p.span,), {}, employee) for p, _ in case.cues("probation", "again")]
    stated = max(case.lengths("probation"), key=lambda length: length[1], default=None)
    if not stated:
        return Outcome(problems, unread_figure(passages))
    allowed, term, spans = _allowed_probation(case)
    if stated[1] > allowed:
        values = {"stated": figure(stated[1]), "allowed": figure(allowed), "term": term}
        problems.append(Problem("probation_too_long", (stated[0].span, *spans), values, employee))
    return Outcome(problems, "found" if spans or problems else "uncertain")


def _allowed_probation(case: Case) -> tuple[Decimal, str, tuple[Span, ...]]:
    """In months, with the term that allows it. Where the term is unknown, the most that any term allows."""
    limit = {name: case.limit("probation_too_long", name) for name in case.book.rules["probation_too_long"].limits}
    for passage, length in case.lengths("employment_term"):
        band = next((band for band in ("shortest", "short", "middle") if length < limit[f"{band}_term"]), "long")
        return limit[f"{band}_probation"], f"a term of {figure(length)} months", (passage.span,)
    for name, band, term in (("task", "shortest", "a task-based contract"), ("open", "long", "an open-ended contract")):
        for passage, _ in case.cues("employment_term", name):
            return limit[f"{band}_probation"], term, (passage.span,)
    return limit["long_probation"], "any contract", ()


def probation_pay(case: Case) -> Outcome | None:
    cues = case.cues("wages", "probation") if case.is_a("employment") else []
    if not cues:
        return None
    passage, pay = cues[0][0], cues[0][0].value(cues[0][1])
    if not pay or not pay.size:
        return Outcome(status=unread_figure([passage]))
    full = next(((p, q.size) for p, cue in case.cues("wages", "agreed") if (q := p.value(cue)) and q.size), None)
    if pay.kind == "rate":
        share, amount = percent(pay), full[1] * percent(pay) / 100 if full else None
    else:
        share, amount = round(pay.size * 100 / full[1], 1) if full else Decimal(100), pay.size
    spans, employee, minimum = (
        (passage.span, *([full[0].span] if full else [])),
        case.role("employee"),
        case.facts.minimum_wage,
    )
    if amount and minimum is not None and amount < Decimal(str(minimum)):
        values = {"pay": figure(amount), "minimum": figure(minimum)}
        return Outcome([Problem("pay_below_minimum", spans, values, employee)])
    if share < case.limit("probation_pay_low", "share"):
        return Outcome([Problem("probation_pay_low", spans, {"stated": figure(share)}, employee)])
    if amount and minimum is None:
        return Outcome([Problem("minimum_wage_unchecked", spans, {"pay": figure(amount)}, employee)], "uncertain")
    return Outcome(status="found" if amount and (full or pay.kind == "rate") else "uncertain")


def non_compete(case: Case) -> Outcome | None:
    if not case.is_a("employment"):
        return None
    wording, passages, employee = case.wording("non_compete"), case.passages("non_compete"), case.role("employee")
    lengths = list(case.lengths("non_compete"))
    restraints = [passage for passage, _ in lengths] or [p for p, _ in case.cues("non_compete", "after_leaving")]
    if not restraints:
        return None
    problems = [
        Problem("non_compete_too_long", (passage.span,), {"stated": figure(length)}, employee)
        for passage, length in lengths
        if length > case.limit("non_compete_too_long", "months")
    ]
    problems += (Problem("non_compete_scope", (p.span,), {}, employee) for p, _ in case.cues("non_compete", "anyone"))
    denied = tuple(passage.span for passage, _ in case.cues("non_compete", "unpaid"))
    paid = any(wording.search("monthly", case.terms.nearby(passage.sentence)) for passage in passages)
    if denied or (not paid and case.silence() == "absent"):
        problems.append(Problem("non_compete_unpaid", (*denied, restraints[0].span), {}, employee))
    return Outcome(problems)


def employee_penalty(case: Case) -> Outcome | None:
    cues = case.cues("employee_penalty") if case.is_a("employment") else []
    if not cues:
        return None
    wording, employee, employer = case.wording("employee_penalty"), case.role("employee"), case.role("employer")
    problems = []
    for passage, cue in cues:
        payer = case.subject(passage, cue.start())
        by_employer = payer and (payer == employer or (employee and payer != employee))
        framed = f"{case.terms.setting(passage.sentence)} {passage.text}"
        allowed = wording.search("allowed", framed) or (
            wording.search("refers_back", passage.text)
            and wording.search("allowed", case.terms.nearby(passage.sentence) + _title(case))
        )
        if not by_employer and not allowed:
            problems.append(Problem("employee_penalty", (passage.span,), {}, employee))
    return Outcome(problems)


def _title(case: Case) -> str:
    return case.terms.lowered.partition("\n")[0]
