"""A risk or a liability that one clause puts on a party and another takes off it."""

from collections.abc import Iterator

from clausewise.rules.conflicts.passages import Terms
from clausewise.rules.conflicts.problems import Problem
from clausewise.rules.fields import labels


def transit_risk_on_both(terms: Terms) -> Iterator[Problem]:
    bearers = {
        party: passage
        for passage, cue in reversed(list(terms.cues(terms.book.wording["transit_risk"])))
        if len(party := terms.named(cue["party"])) == 1
    }
    if len(bearers) == 2:
        (first, one), (second, other) = sorted(bearers.items(), key=lambda bearer: bearer[1].span)
        yield Problem("transit_risk", (one.span, other.span), {"first": labels(first)[0], "second": labels(second)[0]})


def exempt_yet_liable(terms: Terms) -> Iterator[Problem]:
    for passage, cue in terms.cues(terms.book.wording["exemption"]):
        exempt = terms.named(cue["party"])
        liable = next(terms.cues(terms.book.wording["liability_for_breach"]), None)
        if len(exempt) == 1 and liable:
            values, others = {"party": labels(exempt)[0]}, frozenset(terms.parties) - exempt
            yield Problem("exempt_yet_liable", (passage.span, liable[0].span), values, others or None)
