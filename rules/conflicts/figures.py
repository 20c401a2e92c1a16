"""Faults within one figure: words that disagree with their digits, and commas in the wrong place."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from clausewise.document.forms.values import ILLEGIBLE, ValueForms
from clausewise.document.geometry import Span
from clausewise.document.numerals import read_digits
from clausewise.rules.conflicts.passages import Terms
from clausewise.rules.conflicts.problems import Problem, figure

_WORDS_WITHIN = 160
_SIGN_WITHIN = 24
_WELL_GROUPED = re.compile(r"\d{1,3}(?:[,，]\d{3})+")
_DECIMAL_COMMA = re.compile(r"\d+,\d\d?")


@dataclass(frozen=True)
class Restatement:
    """One figure, written both in words and in digits."""

    span: Span
    in_words: Decimal
    in_digits: Decimal


def restatements(terms: Terms) -> Iterator[Restatement]:
    wording, text, forms = terms.book.wording["restated"], terms.lowered, terms.document.language.values
    used: set[int] = set()
    for digits in wording.matches("digits", text):
        if not wording.search("nearby", text, digits.start() - _SIGN_WITHIN, digits.end() + _SIGN_WITHIN):
            continue
        before = wording.search("words_before", text, digits.start() - _WORDS_WITHIN, digits.start())
        words = before if before and before.start("words") not in used else None
        if not words:
            after = wording.search("words_after", text[digits.end() : digits.end() + _WORDS_WITHIN])
            if not after:
                continue
            used.add(digits.end() + after.start("words"))
            words, span = after, Span(digits.start(), digits.end() + after.end())
        else:
            span = Span(words.start(), digits.end())
        if (
            wording.search("lead", text, span.start - 20, span.start)
            or ILLEGIBLE in text[span.start - 1 : span.end + 1]
        ):
            continue
        phrase = text[span.start : span.end + 24]
        if not wording.search("unit", phrase) or wording.search("unless", phrase):
            continue
        spelled, written = _read(words, "words", forms), _read(digits, "digits", forms)
        if spelled is not None and written is not None and _same_unit(words, digits, forms):
            yield Restatement(span, spelled, written)


def words_against_digits(terms: Terms) -> Iterator[Problem]:
    for pair in restatements(terms):
        if pair.in_words != pair.in_digits:
            values = {"words": figure(pair.in_words), "digits": figure(pair.in_digits)}
            yield Problem("words_against_digits", (terms.around(pair.span),), values)


def misgrouped(terms: Terms) -> Iterator[Problem]:
    wording = terms.book.wording["grouping"]
    figures = list(wording.matches("figure", terms.lowered))
    grouped = sum(bool(_WELL_GROUPED.fullmatch(match["digits"])) for match in figures)
    decimals = sum(bool(_DECIMAL_COMMA.fullmatch(match["digits"])) for match in figures)
    for match in figures:
        digits, span = match["digits"], Span(*match.span())
        # A comma before the last two digits is a decimal comma, unless it is the only one among thousands commas.
        decimal = digits.startswith("0,") or (_DECIMAL_COMMA.fullmatch(digits) and (decimals > 1 or not grouped))
        if decimal or _WELL_GROUPED.fullmatch(digits):
            continue
        nearby = terms.lowered[max(span.start - 5, 0) : span.end + 6]
        if wording.search("money", nearby) and not wording.search("unless", nearby):
            plain = figure(Decimal(re.sub("[,，]", "", digits)))
            yield Problem("misgrouped_figure", (terms.around(span),), {"written": digits, "plain": plain})


def _read(match: re.Match[str], group: str, forms: ValueForms) -> Decimal | None:
    """In percent if it is a rate."""
    parts = match.groupdict()
    number = read_digits(re.sub(r"[,，](?=\d{3})", "", parts[group])) if group == "digits" else None
    number = forms.read_number(parts[group]) if number is None else number
    if number is None:
        return None
    for name, share in (("tenths", 10), ("hundredths", 100)):
        if parts.get(name):
            number += (forms.read_number(parts[name]) or 0) / Decimal(share)
    number *= forms.scales.get(parts.get("scale") or "", 1)
    return number * 100 / forms.rate_divisors.get(parts.get("per") or "", 100)


def _same_unit(words: re.Match[str], digits: re.Match[str], forms: ValueForms) -> bool:
    """A figure beside its equivalent in another unit, or a sum beside a percentage, is not a restatement."""
    halves = words.groupdict(), digits.groupdict()
    currencies = {forms.currencies.get(half["currency"]) for half in halves if half.get("currency")}
    periods = {half["period"].rstrip("s") for half in halves if half.get("period")}
    return len(currencies) < 2 and len(periods) < 2 and not (currencies and any(half.get("per") for half in halves))
