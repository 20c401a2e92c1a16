"""A statement checked against a contract: the JSON of `clausewise verify`, and the same at a terminal."""

from dataclasses import dataclass

from rich.console import Console

from clausewise.agents.verifying.verdict import Status
from clausewise.document.contract import Citation
from clausewise.reports.terminal import print_cautions, print_citation
from clausewise.reports.text import plain

_HEADLINES: dict[Status, tuple[str, str]] = {
    "supported": ("Supported", "bold green"),
    "contradicted": ("Contradicted", "bold red"),
    "not_mentioned": ("Not mentioned", "bold"),
}


@dataclass(frozen=True)
class Verification:
    file: str
    statement: str
    party: str | None
    status: Status
    probability: float  # that the status is right
    reason: str
    doubts: tuple[str, ...]
    citations: tuple[Citation, ...]  # for "not mentioned", the nearest clause if one comes near
    unread_pages: tuple[int, ...]
    notices: tuple[str, ...]


def print_verification(console: Console, result: Verification) -> None:
    console.print(plain(f"{result.file}: {result.statement}", "bold"))
    if result.party:
        console.print(plain(f"“We” are {result.party}"))
    print_cautions(console, result.unread_pages, result.notices)
    headline, style = _HEADLINES[result.status]
    console.print()
    console.print(plain(f"{headline}{', with doubt' * bool(result.doubts)}.", style) + plain(f" {result.reason}"))
    for doubt in result.doubts:
        console.print(plain(f"Check: {doubt}", "yellow"))
    for citation in sorted(result.citations, key=lambda citation: citation.start):
        print_citation(console, citation)
    console.print()
    console.print(plain("Judged with no language model. A first pass to check, not legal advice.", "dim"))
