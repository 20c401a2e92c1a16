"""What a language must say of the words in and around tables."""

from dataclasses import dataclass


@dataclass(frozen=True)
class TableForms:
    """Unlike the other forms these are pattern sources, because a page is read before its language is known."""

    label: str  # the whole number of a clause or list item
    clause_opening: str  # the start of a clause, as against an item in a cell's own list
    caption: str  # the start of a table's title
    note: str  # the start of a note under a table
    continued: str  # anywhere in a line that says that a table runs on
    signing: str  # the start of a line in a signature or notice block
    contents: str  # the whole title of a table of contents, or of its column of page numbers
    total: str  # the start of a row that sums those above
