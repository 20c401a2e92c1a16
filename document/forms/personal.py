"""What a language must say of how contracts write people's names and details."""

from collections.abc import Mapping
from dataclasses import dataclass
from re import Pattern
from typing import Literal

PersonalKind = Literal["name", "email", "phone", "address", "id_number", "bank_account", "card", "birth_date"]


@dataclass(frozen=True)
class PersonalForms:
    patterns: Mapping[PersonalKind, tuple[Pattern[str], ...]]  # the group `it` is the datum, without its label
    generic_words: Pattern[str]  # a word of a company's name that does not single it out
    legal_form: Pattern[str]  # at the end of a company's name
    role: Pattern[str]  # a whole alias that says what a party does, and not who it is
