"""Two different periods for making the same payment."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from clausewise.rules.conflicts.passages import Terms
from clausewise.rules.conflicts.problems import Problem
from clausewise.rules.provisions import Provision
from clausewise.rules.quantities import spoken

_MAX_COMPARED = 60


def two_payment_periods(terms: Terms, provisions: Sequence[Provision]) -> Iterator[Problem]:
    wording = terms.book.wording["payment_period"]
    periods = [
        provision
        for provision in provisions
        if provision.topic.name == "payment_term"
        and provision.quantity
        and provision.quantity.status == "found"
        and (words := terms.words(provision.statement)).strip()
        and not wording.search("unless", f"{terms.setting(provision.sentence)} {words}")
    ]
    by_payment: dict[object, list[Provision]] = {}
    for period in periods[:_MAX_COMPARED]:
        by_payment.setdefault(_payment(period, terms), []).append(period)
    for same in by_payment.values():
        for first, second in combinations(same, 2):
            if first.quantity and second.quantity and _clash(first, second):
                values = {"first": spoken(first.quantity), "second": spoken(second.quantity)}
                yield Problem("two_payment_periods", (first.statement, second.statement), values)
                break


def _payment(period: Provision, terms: Terms) -> object:
    """What is paid for, which share of it, and from what event the period runs."""
    wording, passage = terms.book.wording["payment_period"], terms.passage(period.sentence)
    words = f"{terms.setting(period.sentence)} {passage.text}"
    named = frozenset(
        match[0].lower().rstrip("s") for match in wording.matches("named", terms.document.quote(passage.span))
    )
    sums = frozenset(
        q.value for q in passage.quantities.values() if q.kind == "money" or (q.kind == "rate" and not q.period)
    )
    # Unless the text says otherwise, a payment term runs from the invoice.
    start = wording.kinds("from", passage.text)
    if not start and not wording.search("bare", terms.words(period.statement)):
        return period.sentence
    return (
        wording.kinds("for", words),
        named,
        sums,
        frozenset({"invoice"}) if "invoice" in start or not start else start,
    )


def _clash(first: Provision, second: Provision) -> bool:
    sizes = {period.quantity.size for period in (first, second) if period.quantity}
    same_payer = not first.actor or not second.actor or first.actor == second.actor
    return len(sizes) > 1 and same_payer and first.statement != second.statement
