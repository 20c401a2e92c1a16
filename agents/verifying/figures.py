"""Whether a statement's periods, sums, rates, dates and counts are the clause's."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from clausewise.agents.verifying.claim import Claim
from clausewise.agents.verifying.speech import Speech
from clausewise.agents.verifying.terms import NUMBER, Term
from clausewise.document.geometry import Span
from clausewise.rules.quantities import Quantity
from clausewise.rules.reading import Reading

Fit = Literal["differs", "withheld", "lacking", "same", "none"]
_WORST_FIRST: tuple[Fit, ...] = ("differs", "withheld", "lacking", "same", "none")
_MONTHS = {"M": 1, "Y": 12}
_NEAR = 3  # terms either side of a figure that say what it measures


@dataclass(frozen=True)
class FigureFit:
    fit: Fit
    stated: str = ""  # the statement's words for the figure
    found: str = ""  # the contract's
    status: str = "found"


def fit_figures(claim: Claim, reading: Reading, terms: Sequence[Term], part: Span, speech: Speech) -> FigureFit:
    """The worst fit among the statement's figures. Those in the part of the sentence that matched come first."""
    fits = [_fit(claim, at, figure, reading, terms, part, speech) for at, figure in claim.figures]
    counts = [term for term in terms if term.key.startswith(NUMBER)]
    for count in (term for term in claim.terms if term.key.startswith(NUMBER)):
        unit = _following(count, claim.terms)
        rivals = [other for other in counts if unit and _following(other, terms) == unit]
        if any(other.key == count.key for other in counts) or any(
            isinstance(mark, Quantity) and str(mark.size) == count.key[1:] for mark in reading.marks.values()
        ):
            fits.append(FigureFit("same"))
        else:
            found = reading.words(rivals[0].start, rivals[0].end) if rivals else ""
            fits.append(
                FigureFit("differs" if rivals else "lacking", claim.reading.words(count.start, count.end), found)
            )
    return min(fits, key=lambda fit: _WORST_FIRST.index(fit.fit), default=FigureFit("none"))


def _fit(
    claim: Claim, at: int, figure: Quantity, reading: Reading, terms: Sequence[Term], part: Span, speech: Speech
) -> FigureFit:
    stated = claim.reading.words(at, at + 1)
    alike = {
        place: mark
        for place, mark in reading.marks.items()
        if isinstance(mark, Quantity) and mark.kind in (figure.kind, "placeholder")
    }
    alike = {place: mark for place, mark in alike.items() if part.start <= place < part.end} or alike
    if not alike:
        return FigureFit("lacking", stated)
    # Of several figures in a sentence, those count that stand among the statement's own words.
    company = {place: len(_around(place, terms) & _around(at, claim.terms)) for place in alike}
    best = max(company.values())
    places = sorted((place for place in alike if company[place] or not best), key=lambda place: -company[place])
    if any(
        _satisfies(figure, alike[place], _bound(claim, at, reading, place, speech))
        for place in places
        if company[place] >= best - 1
    ):
        return FigureFit("same")
    found = alike[places[0]]
    fit: Fit = "differs" if found.status == "found" else "withheld"
    return FigureFit(fit, stated, reading.words(places[0], places[0] + 1), found.status)


def _bound(claim: Claim, at: int, reading: Reading, place: int, speech: Speech) -> int:
    """1 for "more than", -1 for "less than". If the clause says so too, the two are thresholds and must be equal."""
    stated = _sign(claim.reading.text[:at], claim.speech)
    return 0 if stated == _sign(reading.text[:place], speech) else stated


def _sign(before: str, speech: Speech) -> int:
    return bool(speech.above.search(before)) - bool(speech.below.search(before))


def _satisfies(stated: Quantity, found: Quantity, bound: int) -> bool:
    if found.status != "found" or (stated.kind == "money" and str(stated.value)[-3:] != str(found.value)[-3:]):
        return False
    if stated.size is None or found.size is None:
        return stated.value == found.value
    if bound:
        return (found.size - stated.size) * bound > 0
    if stated.kind == "rate":
        return stated.size == found.size if stated.period else str(found.value).startswith(str(stated.value))
    if (months := _months(stated)) and _months(found):
        return months == _months(found)
    return stated.size == found.size and stated.note == found.note


def _months(figure: Quantity) -> Decimal | None:
    value = figure.value or ""
    return Decimal(value[1:-1]) * _MONTHS[value[-1]] if figure.kind == "duration" and value[-1:] in _MONTHS else None


def _around(at: int, terms: Sequence[Term]) -> set[str]:
    before = [term.key for term in terms if term.start < at]
    return {*before[-_NEAR:], *(term.key for term in terms[len(before) : len(before) + _NEAR])}


def _following(count: Term, terms: Sequence[Term]) -> str | None:
    return next((term.key for term in terms if term.start >= count.end), None)
