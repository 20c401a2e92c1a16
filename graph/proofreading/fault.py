"""What proofreading finds."""

from dataclasses import dataclass
from typing import Literal

from clausewise.document.geometry import Span

FaultKind = Literal[
    "broken_reference",
    "wrong_clause",
    "missing_exhibit",
    "undefined_term",
    "unused_term",
    "duplicate_definition",
    "skipped_number",
    "repeated_number",
    "blank",
    "blank_figure",
]


@dataclass(frozen=True)
class Fault:
    kind: FaultKind
    name: str  # the reference, term, number or blank, as printed
    spans: tuple[Span, ...]  # each place where it shows
    note: str = ""  # what a reader needs to see the fault, such as the clause that was probably meant
