"""What `search` returns."""

from dataclasses import dataclass

from clausewise.document.contract import Citation


@dataclass(frozen=True)
class Passage:
    file: str
    citation: Citation
    lead_in: Citation | None = None  # the passage that opens the list, if this is an item of one


@dataclass(frozen=True)
class SearchResult:
    passages: tuple[Passage, ...]  # best first
    notices: tuple[str, ...] = ()  # what was not searched, or not by meaning
