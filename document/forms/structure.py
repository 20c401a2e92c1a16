"""What a language must say of how contracts number and lay out their clauses."""

from collections.abc import Callable
from dataclasses import dataclass
from re import Pattern


@dataclass(frozen=True)
class Numbering:
    """One way to number clauses. The pattern's group `n` is the numeral."""

    name: str
    pattern: Pattern[str]
    read: Callable[[str], tuple[int, ...] | None]
    label: str = "{n}"  # as cited when it stands at the top
    outermost: int | None = None  # for styles that never nest in a list: 0 for parts, then 1, 2 within
    minor: bool = False  # for styles that number the items of a list, and seldom the clauses of a contract


@dataclass(frozen=True)
class StructureForms:
    joiner: str  # between the lines of a paragraph
    numberings: tuple[Numbering, ...]
    sub_label: Callable[[str, str], str]  # from the parent's label and the numeral
    heading: Pattern[str]  # at the start of a clause's text; group `heading`
    exhibit: Pattern[str]  # groups `kind` and `n`
    contents: Pattern[str]
    recitals: Pattern[str]
    operative_words: Pattern[str]
    signatures: Pattern[str]
    signature_line: Pattern[str]  # where someone signs
    definition_entry: Pattern[str]  # a paragraph of a glossary; group `term`
    before_run_in: Pattern[str]  # a pause within a line, after which a number may open a clause
    replacement: Pattern[str]  # ends a line after which an amendment quotes its new wording
    legend: Pattern[str]  # in a notice that a filing repeats on its pages
    page_number: Pattern[str]
    sentence_end: Pattern[str]
    unfinished_line: Pattern[str]  # a line ending after which a number continues the sentence
    reference_tail: Pattern[str]  # what follows a number that is a reference, not a clause's start
