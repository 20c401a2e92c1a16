"""Find people's names and details in plain text, in any language that Clausewise reads.

A name is known by what stands beside it ("Attention:", "/s/", 联系人), so one that is only mentioned is missed.
"""

from dataclasses import dataclass

from clausewise.document.chinese import personal as chinese
from clausewise.document.english import personal as english
from clausewise.document.forms.personal import PersonalKind
from clausewise.document.geometry import Span

FORMS = (english.PERSONAL, chinese.PERSONAL)
# Where two readings overlap, the kind that comes first names them both.
_KINDS: tuple[PersonalKind, ...] = (
    "email",
    "id_number",
    "bank_account",
    "card",
    "phone",
    "birth_date",
    "address",
    "name",
)


@dataclass(frozen=True)
class PersonalDatum:
    span: Span
    kind: PersonalKind


def find_personal_data(text: str) -> list[PersonalDatum]:
    """In order and never overlapping."""
    found = [
        PersonalDatum(Span(match.start("it"), match.start("it") + len(match["it"].rstrip(" ,"))), kind)
        for forms in FORMS
        for kind, patterns in forms.patterns.items()
        for pattern in patterns
        for match in pattern.finditer(text)
        if kind != "card" or _passes_luhn(match["it"])
    ]
    merged: list[PersonalDatum] = []
    for datum in sorted(found, key=lambda datum: datum.span):
        if merged and merged[-1].span.overlaps(datum.span):
            last = merged.pop()
            span = Span(last.span.start, max(last.span.end, datum.span.end))
            datum = PersonalDatum(span, min(last.kind, datum.kind, key=_KINDS.index))
        merged.append(datum)
    return merged


def _passes_luhn(number: str) -> bool:
    digits = [int(character) for character in reversed(number) if character.isdecimal()]
    return (sum(digits[::2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[1::2])) % 10 == 0
