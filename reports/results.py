"""What `batch` and `search` return."""

from dataclasses import dataclass

from clausewise.archive.store import Passage


@dataclass(frozen=True)
class Failure:
    file: str
    reason: str


@dataclass(frozen=True)
class BatchSummary:
    reviewed: int
    unchanged: int
    failed: tuple[Failure, ...]
    reports: str  # the folder
    notices: tuple[str, ...]


@dataclass(frozen=True)
class SearchResult:
    passages: tuple[Passage, ...]  # nearest first
