"""What a language must say of how contracts cite clauses and define terms."""

from dataclasses import dataclass
from re import Pattern


@dataclass(frozen=True)
class ReferenceForms:
    clauses: Pattern[str]  # group `list` holds the items
    item: Pattern[str]
    numeral: Pattern[str]  # the levels within an item
    range_word: Pattern[str]
    exhibit: Pattern[str]  # groups `kind` and `n`
    external_before: Pattern[str]
    external_after: Pattern[str]
    definitions: tuple[Pattern[str], ...]  # group `term`; those with a group `means` define by a sentence
    word_edge: str  # what must not touch a name or a term, as a character class
