"""What `batch` and `search` return."""

from dataclasses import dataclass
from typing import Literal

from clausewise.archive.store import Passage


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


@dataclass(frozen=True)
class SearchResult:
    passages: tuple[Passage, ...]  # nearest first
