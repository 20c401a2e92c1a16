"""What `batch` returns."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Failure:
    file: str
    reason: str


@dataclass(frozen=True)
class DigestLine:
    file: str
    change: Literal["new", "changed"]
    high: int  # findings of high severity
    summary: str


@dataclass(frozen=True)
class BatchSummary:
    reviewed: int
    unchanged: int
    failed: tuple[Failure, ...]
    reports: str  # the folder
    notices: tuple[str, ...]
    digest: tuple[DigestLine, ...] = ()  # the gravest first
