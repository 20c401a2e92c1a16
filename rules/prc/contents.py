"""What the Civil Code does with a lease that is too long, and with terms that are left out."""

from clausewise.rules.conflicts.problems import Problem, figure
from clausewise.rules.prc.case import Case, Outcome, unread_figure


def lease_term(case: Case) -> Outcome | None:
    if not case.is_a("lease"):
        return None
    lengths = [*case.lengths("lease"), *case.lengths("lease", "renewal")]
    problems = [
        Problem("lease_too_long", (passage.span,), {"stated": figure(round(length / 12, 1))})
        for passage, length in lengths
        if length > case.limit("lease_too_long", "years") * 12
    ]
    passages = case.passages("lease")
    return Outcome(problems, "found" if lengths else unread_figure(passages) if passages else case.silence())


def commissioned_inventions(case: Case) -> Outcome | None:
    if not case.is_a("development"):
        return None
    if case.cues("inventions"):
        return Outcome()
    silent = case.silence() == "absent"
    return Outcome([Problem("inventions_unallocated", (), {}, case.role("buyer"))] * silent, case.silence())


def missing_terms(case: Case) -> Outcome | None:
    if not (case.is_a("supply") or case.is_a("lease")) or case.is_a("ancillary") or case.is_a("employment"):
        return None
    if case.silence() != "absent":
        return Outcome(status="illegible")
    wording, text = case.wording("usual_terms"), case.terms.document.text.lower()
    usual = ["parties", "subject", "price", "performance", "breach", "disputes"]
    usual += ["quantity", "quality"] * case.is_a("sale")
    missing = [term for term in usual if not wording.search(term, text)]
    return Outcome([Problem("missing_terms", (), {"terms": ", ".join(missing)})] * bool(missing))
