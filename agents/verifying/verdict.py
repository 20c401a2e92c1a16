"""What a contract says to a statement."""

from dataclasses import dataclass
from typing import Literal

from clausewise.document.contract import Citation, Sentence

Status = Literal["supported", "contradicted", "not_mentioned"]
STATUSES: tuple[Status, ...] = ("supported", "contradicted", "not_mentioned")
Chances = tuple[float, float, float]  # in the order of STATUSES


@dataclass(frozen=True)
class Judgement:
    """Of one claim, before it is quoted."""

    chances: Chances
    evidence: tuple[Sentence, ...]  # best first; for "not mentioned", a clause that comes near
    reason: str = ""
    doubts: tuple[str, ...] = ()

    @property
    def status(self) -> Status:
        return STATUSES[self.chances.index(max(self.chances))]


@dataclass(frozen=True)
class Verdict:
    status: Status
    probabilities: dict[Status, float]
    reason: str  # made from the statement's and the contract's own words; may be empty
    doubts: tuple[str, ...]  # empty when it is sure
    citations: tuple[Citation, ...]  # the deciding sentence first, then its lead-in, exceptions and other evidence
    notices: tuple[str, ...]
