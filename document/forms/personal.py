"""What a language must say of how contracts write people's names and details."""

from collections.abc import Mapping
from dataclasses import dataclass
from re import Pattern
from typing import Literal

PersonalKind = Literal["name", "email", "phone", "address", "id_number", "bank_account", "card", "birth_date"]


@dataclass(frozen=True)
class PersonalForms:
    patterns: Mapping[PersonalKind, tuple[Pattern[str], ...]]  # the group `it` is the datum, without its label
