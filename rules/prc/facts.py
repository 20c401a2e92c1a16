"""What the checks need to know and a contract does not say."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Facts:
    """Where one is missing, a finding gives the exposure and says what must be checked."""

    one_year_lpr: float | None = None  # percent a year, when the contract was made
    buyer_size: Literal["state", "large", "sme"] | None = None  # "state" is a state organ or public institution
    supplier_is_sme: bool | None = None
    minimum_wage: float | None = None  # yuan a month, where the employee works
    licensed_lender: bool | None = None
    standard_terms: bool | None = None  # drafted in advance for repeated use, and not negotiated
