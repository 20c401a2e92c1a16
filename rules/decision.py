"""What a person made of a finding or a key term."""

from dataclasses import dataclass
from typing import Literal

Verdict = Literal["accepted", "dismissed", "corrected"]


@dataclass(frozen=True)
class Decision:
    verdict: Verdict
    by: str
    at: str  # an ISO date and time, with its offset
    note: str | None = None
    was: str | None = None  # the severity or value that the person replaced
    carried_from: str | None = None  # the file that it was made on, if that is another version
