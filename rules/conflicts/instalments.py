"""Payment plans that do not come to the whole price, or that disagree about the advance."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from clausewise.document.geometry import Span
from clausewise.document.table import table_at
from clausewise.rules.conflicts.passages import Passage, Terms
from clausewise.rules.conflicts.problems import Problem, figure
from clausewise.rules.conflicts.tables import column_names, read_entry, row_span, total_rows

_WHOLE = 100
_ROUNDING = Decimal("0.15")  # three payments of 33.3%
_PLAN_GAP = 500
_LONGEST_PLAN = 24


@dataclass(frozen=True)
class Share:
    percent: Decimal | None  # None where it is blank or masked
    passage: Passage
    limb: str  # its own part of the sentence


def faulty_instalments(terms: Terms) -> Iterator[Problem]:
    shares = list(_shares(terms))
    plans = _plans(shares, terms)
    strays = {plan[0].percent for plan in plans if len(plan) == 1}
    for plan in plans:
        yield from _wrong_sum(plan, strays, terms)
    yield from _two_advances(plans, terms)
    yield from _tabled(terms)


def _shares(terms: Terms) -> Iterator[Share]:
    wording = terms.book.wording["instalments"]
    for sentence in terms.sentences(wording):
        if table_at(terms.document.tables, sentence.span.start):
            continue
        passage, setting = terms.passage(sentence), terms.setting(sentence)
        if wording.search("unless", setting) or not wording.search("payment", f"{setting} {passage.text}"):
            continue
        for limb in wording.matches("limb", passage.text):
            if wording.search("other_rate", limb[0]):
                continue
            starts = {match.start("value") for match in wording.matches("share", passage.text, *limb.span())}
            yield from (Share(passage.quantities[at].size, passage, limb[0]) for at in sorted(starts))


def _plans(shares: Sequence[Share], terms: Terms) -> list[list[Share]]:
    """Shares that stand together in one article. A plan that has reached the whole price may be followed by another."""
    plans: list[list[Share]] = []
    for share in shares:
        if plans:
            last = plans[-1][-1].passage
            together = terms.article(last.sentence) == terms.article(share.passage.sentence)
            complete = (
                len(plans[-1]) <= _LONGEST_PLAN
                and abs(_sum(plans[-1]) - _WHOLE) <= _ROUNDING
                and _opens_another(share, plans[-1], shares)
            )
            if together and share.passage.span.start - last.span.end < _PLAN_GAP and not complete:
                plans[-1].append(share)
                continue
        plans.append([share])
    return plans


def _opens_another(share: Share, plan: Sequence[Share], shares: Sequence[Share]) -> bool:
    """A last share left over beyond 100% is an excess, unless it repeats one of the plan's."""
    return share is not shares[-1] or any(share.percent == earlier.percent for earlier in plan)


def _sum(plan: Sequence[Share]) -> Decimal:
    return sum((share.percent or Decimal(0) for share in plan), Decimal(0))


def _wrong_sum(plan: Sequence[Share], strays: set[Decimal | None], terms: Terms) -> Iterator[Problem]:
    wording, total = terms.book.wording["instalments"], _sum(plan)
    if (
        not 1 < len(plan) <= _LONGEST_PLAN
        or any(share.percent in (None, _WHOLE) for share in plan)
        or abs(total - _WHOLE) <= _ROUNDING
    ):
        return
    first, last = plan[0].passage, plan[-1].passage
    end = min(terms.article(last.sentence).span.end, last.span.end + _PLAN_GAP)
    if wording.search("not_added", terms.setting(first.sentence) + terms.words(Span(first.span.start, last.span.end))):
        return
    if total < _WHOLE:
        tail = terms.document.sentences_in(Span(first.span.start, end))
        limbs = (limb[0] for sentence in tail for limb in wording.matches("limb", terms.passage(sentence).text))
        balance = any(wording.search("balance", limb) for limb in limbs)
        if balance or _WHOLE - total in strays:
            return
    if any(wording.search("payment_stage", share.limb + share.passage.text) for share in plan):
        shares = " + ".join(f"{figure(share.percent or 0)}%" for share in plan)
        spans = tuple(share.passage.span for share in plan)
        yield Problem("instalments_total", spans, {"shares": shares, "total": figure(total)})


def _two_advances(plans: Sequence[Sequence[Share]], terms: Terms) -> Iterator[Problem]:
    wording = terms.book.wording["instalments"]
    advances = [
        found[0]
        for plan in plans
        if len(found := [share for share in plan if share.percent and wording.search("advance", share.limb)]) == 1
    ]
    for share in advances[1:]:
        first = advances[0]
        subjects = {terms.book.wording["payment_period"].kinds("for", s.limb) for s in (first, share)}
        places = {terms.exhibit(s.passage.sentence) for s in (first, share)}
        if share.percent != first.percent and len(subjects) == len(places) == 1:
            values = {"first": figure(first.percent or 0), "second": figure(share.percent or 0)}
            yield Problem("two_advances", (first.passage.span, share.passage.span), values)
            return


def _tabled(terms: Terms) -> Iterator[Problem]:
    wording = terms.book.wording["instalments"]
    for table in terms.document.tables:
        names = column_names(table)
        header, totals = " ".join(names.values()), total_rows(table, terms.book.wording["tables"])
        if totals or not wording.search("plan_table", header) or wording.search("unless", header):
            continue  # a total row is checked as any table's is
        for column in (column for column, name in names.items() if wording.search("share_column", name)):
            cells = [cell for cell in table.cells if cell.column == column and cell.row >= max(table.header_rows, 1)]
            entries = [entry for cell in cells if (entry := read_entry(cell, terms)) and entry.unit == "%"]
            percents = [entry.number for entry in entries]
            complete = len(entries) == len(table.rows) - max(table.header_rows, 1) > 1
            if complete and _WHOLE not in percents and abs(sum(percents, Decimal(0)) - _WHOLE) > _ROUNDING:
                rows = Span(row_span(table, cells[0].row).start, row_span(table, cells[-1].row).end)
                shares = " + ".join(f"{figure(percent)}%" for percent in percents)
                yield Problem("instalments_total", (rows,), {"shares": shares, "total": figure(sum(percents))})
