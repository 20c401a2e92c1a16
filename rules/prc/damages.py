"""Liquidated damages (违约金), earnest money (定金) and performance bonds."""

from decimal import Decimal

from clausewise.document.geometry import Span
from clausewise.rules.conflicts.passages import Passage
from clausewise.rules.conflicts.problems import Problem, figure
from clausewise.rules.prc.case import Case, Outcome, unread_figure, yearly


def liquidated_damages(case: Case) -> Outcome | None:
    """The legal test is against the loss, which no contract states. The limits only pick what is worth a look."""
    passages = case.passages("damages")
    if not passages or case.is_a("employment") or case.is_a("loan"):
        return None
    wording, exposures = case.wording("damages"), []
    for passage, cue in ((p, cue) for p in passages for cue in wording.matches("cue", p.text)):
        quantity = passage.value(cue)
        if multiple := cue.groupdict().get("multiple"):
            times = case.terms.document.language.values.read_number(multiple) or Decimal(0)
            exposures.append((times * 100, f"{figure(times)} times the price", passage, cue))
        elif quantity and (annual := yearly(quantity)) is not None:
            if annual > case.limit("high_damages", "yearly") and not _is_capped(case, passage):
                exposures.append((annual, f"{quantity.value} ({figure(annual)}% a year)", passage, cue))
        elif quantity and (share := case.share_of_price(quantity)) and share > case.limit("high_damages", "share"):
            words = quantity.value if quantity.kind == "rate" else f"{quantity.value} ({figure(share)}% of the price)"
            exposures.append((share, str(words), passage, cue))
    highest: dict[object, str] = {}  # one finding for each payer, headed by its highest exposure
    problems = []
    for _, words, passage, cue in sorted(exposures, key=lambda exposure: -exposure[0]):
        payer = case.subject(passage, (wording.search("payment", passage.text, cue.start() - 12) or cue).start())
        problems.append(Problem("high_damages", (passage.span,), {"exposure": highest.setdefault(payer, words)}, payer))
    stated = any(q.status == "found" for passage in passages for q in passage.quantities.values())
    return Outcome(problems, "found" if stated or problems else unread_figure(passages))


def _is_capped(case: Case, passage: Passage) -> bool:
    rest = Span(passage.span.start, case.terms.clause(passage.sentence).span.end)
    for other in map(case.terms.passage, case.terms.document.sentences_in(rest)[:3]):
        if cap := case.wording("damages").search("cap", other.text):
            share = case.share_of_price(other.value(cap))
            return share is not None and share <= case.limit("high_damages", "share")
    return False


def deposit_cap(case: Case) -> Outcome | None:
    wording, passages = case.wording("deposit"), case.passages("deposit")
    earnest = [passage for passage in passages if wording.search("earnest", passage.text)]
    # Money by another name counts only once the contract gives it the effect of earnest money.
    given_effect = [passage for passage in passages if wording.search("effect", passage.text)]
    names = {match[0] for passage in given_effect for match in wording.matches("other_name", passage.text)}
    if not (earnest or names) or case.is_a("employment"):
        return None
    problems, shares = [], []
    for passage in passages:
        for cue in wording.matches("cue", passage.text):
            counts = cue["name"] in names or wording.search("earnest", cue["name"])
            if counts and (share := case.share_of_price(quantity := passage.value(cue))) is not None:
                shares.append(share)
                if share > case.limit("deposit_over_cap", "share"):
                    price = (case.price.passage.span,) if case.price and quantity and quantity.kind == "money" else ()
                    problems.append(Problem("deposit_over_cap", (passage.span, *price), {"stated": figure(share)}))
                break
    lookalikes = [p for p in passages if wording.search("lookalike", p.text) and p not in earnest]
    if lookalikes and earnest and not names:
        problems.append(Problem("deposit_unclear", (lookalikes[0].span, earnest[0].span)))
    return Outcome(problems, "found" if shares else unread_figure(passages))


def deposit_and_damages(case: Case) -> Outcome | None:
    """Having both clauses is lawful. Only a clause that takes both for one breach is reported."""
    wording = case.wording("deposit")
    earnest = [passage for passage in case.passages("deposit") if wording.search("earnest", passage.text)]
    if not earnest or not case.passages("damages"):
        return None
    both = [p for p in earnest if wording.search("cumulative", p.text) and not wording.search("elective", p.text)]
    return Outcome([Problem("deposit_and_damages", (passage.span,)) for passage in both])


def performance_bond(case: Case) -> Outcome | None:
    passages = case.passages("bond")
    if not passages or not case.is_a("government"):
        return None
    shares = [(p, share) for p, cue in case.cues("bond") if (share := case.share_of_price(p.value(cue))) is not None]
    problems = [
        Problem("bond_over_cap", (passage.span,), {"stated": figure(share)}, case.role("supplier"))
        for passage, share in shares
        if share > case.limit("bond_over_cap", "share")
    ]
    return Outcome(problems, "found" if shares else unread_figure(passages))
