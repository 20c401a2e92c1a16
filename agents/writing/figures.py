"""Whether a rewrite keeps a text's figures, however either of them spells them: 三十日 is thirty (30) days."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import combinations

from clausewise.agents.writing.speech import LANGUAGES, Speech, stems
from clausewise.document import numerals
from clausewise.rules.quantities import BUSINESS_DAYS, Quantity, find_quantities, split_duration

_LIST_LABEL = re.compile(
    r"(?m)(?:^|(?<=[:;：；。] )|(?<=[：；。])|(?<=; and )|(?<=; or ))"
    r"(?:[(（]\w{1,3}[)）]|\d{1,2}(?:、|\.(?= ))|\d+(?:\.\d+)+(?= [A-Z]))"
)
_DIGITS = re.compile(r"(\d{1,18}(?:[,，]\d{3}(?!\d))*(?:\.\d+)*)(?: ?(thousand|million|billion|万|亿))?")
_SCALES = numerals.ENGLISH_SCALES | numerals.CHINESE_SCALES
_IN_SMALLER_UNITS = {"week": (7, "day"), "year": (12, "month")}
_SINGLE_UNITS = {"1 day": "day", "7 day": "week", "1 month": "month", "12 month": "year"}


@dataclass(frozen=True)
class Figure:
    kind: str
    value: str  # the same for every spelling
    written: str
    at: int
    period: str | None = None  # of a rate


class Figures:
    def __init__(self, text: str, speech: Speech) -> None:
        self._text, self._speech = text, speech
        self.all = sorted(_read(text, speech), key=lambda figure: figure.at)
        self._values = {figure.value for figure in self.all}

    def holds(self, figure: Figure) -> bool:
        """ "Each day" and 每逾期一日 state one day, though only the second has a number."""
        if figure.period and not self._names(figure.period):
            return False
        return figure.value in self._values or self._names(_SINGLE_UNITS.get(figure.value))

    def lacking(self, figures: Sequence[Figure]) -> list[Figure]:
        return list({figure.value: figure for figure in figures if not self.holds(figure)}.values())

    def swapped_in(self, other: "Figures") -> tuple[Figure, Figure] | None:
        """Two figures of one kind, each of which has moved to the other's part of the sentence."""
        theirs = {figure.value: figure for figure in reversed(other.all)}
        ours = {figure.value: figure for figure in reversed(self.all) if figure.value in theirs}
        for second, first in combinations(ours.values(), 2):
            if first.kind != second.kind or first.kind == "number":
                continue
            a, b = self._around(first), self._around(second)
            new_a, new_b = other._around(theirs[first.value]), other._around(theirs[second.value])
            if other._speech is self._speech:
                if len(a & new_b) + len(b & new_a) > len(a & new_a) + len(b & new_b):
                    return first, second
            elif (
                a != b
                and new_a != new_b
                and (first.at < second.at) != (theirs[first.value].at < theirs[second.value].at)
            ):
                return first, second
        return None

    def _names(self, unit: str | None) -> bool:
        return bool(unit and self._speech.units[unit].search(self._text))

    def _around(self, figure: Figure) -> set[str]:
        joints = [joint.start() for joint in self._speech.joint.finditer(self._text)]
        start = max((at for at in joints if at < figure.at), default=0)
        end = min((at for at in joints if at >= figure.at + len(figure.written)), default=len(self._text))
        return set(stems(self._text[start:end].replace(figure.written, " ")))


def doubtful_figure(text: str, speech: Speech) -> str | None:
    """What is wrong with a figure that any rewrite would have to guess."""
    quantities = find_quantities(text, speech.language.values)
    return next((q.note for q in quantities if q.note and not q.value and not q.readings), None)


def _read(text: str, speech: Speech) -> Iterator[Figure]:
    rest = _LIST_LABEL.sub(lambda label: " " * len(label[0]), text)
    # A Chinese sentence may still write US$500.
    for language in sorted(LANGUAGES.values(), key=lambda language: language is not speech.language):
        for quantity in find_quantities(rest, language.values):
            start, end = quantity.span.start, quantity.span.end
            period = quantity.period if quantity.kind == "rate" else None
            written = text[start:end] + f" a {period}" * bool(period)
            yield Figure(quantity.kind, _value(quantity, text[start:end]), written, start, period)
            rest = rest[:start] + " " * (end - start) + rest[end:]
    for match in _DIGITS.finditer(rest):
        digits = re.sub("[,，]", "", match[1])
        is_label = digits.count(".") > 1 or (not match[2] and re.search(r"\.[1-9]0$", digits))  # 4.10 is not 4.1
        value = digits if is_label else _plain(Decimal(digits) * _SCALES.get(match[2], 1))
        yield Figure("number", value, match[0], match.start())
    for match in speech.number.finditer(_DIGITS.sub(lambda digits: " " * len(digits[0]), rest)):
        if (number := speech.language.values.read_number(match[0])) is not None:
            yield Figure("number", _plain(number), match[0], match.start())
    for word, count in speech.counts.items():
        for match in re.finditer(rf"(?<![A-Za-z]){word}(?![a-z])", rest):
            yield Figure("number", _plain(Decimal(str(count))), word, match.start())


def _value(quantity: Quantity, written: str) -> str:
    if not quantity.value:
        return quantity.status if quantity.status in ("redacted", "blank") else written
    if quantity.kind != "duration":
        return quantity.value.partition(" per ")[0]
    count, unit = split_duration(quantity.value)
    factor, unit = _IN_SMALLER_UNITS.get(unit, (1, unit))
    return f"{_plain(Decimal(count) * factor)} {'business ' * (quantity.note == BUSINESS_DAYS)}{unit}"


def _plain(number: Decimal) -> str:
    return f"{number.normalize():f}"
