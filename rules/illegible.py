"""Numbers with characters that could not be read. They are found like any other, and never given a value."""

import re

from clausewise.document.forms.values import ILLEGIBLE, ValueForms
from clausewise.document.geometry import Span

_FIGURE = rf"[\d{ILLEGIBLE}]"
_NUMBER_OR_WORD = re.compile(rf"(?:[A-Za-z]|{_FIGURE}|(?<={_FIGURE})[.,，](?={_FIGURE}))+")
_LETTER = re.compile("[A-Za-z]")


def with_stand_ins(text: str, forms: ValueForms) -> str:
    """The text, of the same length, with some well-formed number in place of each damaged one."""
    by_length = {len(number): number for number in forms.stand_ins}

    def stand_in(run: re.Match[str]) -> str:
        length = len(run[0])
        return by_length.get(length, "1" * min(length, 12)).rjust(length) if ILLEGIBLE in run[0] else run[0]

    return forms.numerals.sub(stand_in, text)


def find_damage(text: str) -> bytearray:
    """1 for each character of a number or word that is partly unreadable."""
    damaged = bytearray(len(text))
    for match in _NUMBER_OR_WORD.finditer(text):
        if ILLEGIBLE in match[0]:
            damaged[match.start() : match.end()] = b"\1" * len(match[0])
    return damaged


def is_damaged(span: Span, text: str, damage: bytearray) -> bool:
    """A neighbouring word counts where it could be part of the number: "one hun?red twenty", "$5 mil?ion"."""
    before = _LETTER.match(text, span.start) and any(damage[max(span.start - 2, 0) : span.start])
    scalable = text[span.end - 1].isdigit() and _LETTER.match(text, span.end + 1)
    after = scalable and any(damage[span.end + 1 : span.end + 2])
    return bool(before or after) or any(damage[span.start : span.end])
