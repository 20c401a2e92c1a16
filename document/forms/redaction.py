"""What a language must say for parties' names and sums of money to be removed."""

from dataclasses import dataclass
from re import Pattern


@dataclass(frozen=True)
class RedactionForms:
    generic_words: Pattern[str]  # a word of a company's name that does not single it out
    legal_form: Pattern[str]  # at the end of a company's name
    role: Pattern[str]  # a whole alias that says what a party does, and not who it is
    company: Pattern[str]  # group `name`
    lead_in: Pattern[str]  # words before a name that `company` takes for part of it
    registered: Pattern[str]  # in a name that can only be a company's, unlike "Should Company"
    name_word: Pattern[str]
    joint: str  # between the words of a name
    sums: tuple[Pattern[str], ...]  # besides those that can be read as values
    money_heading: Pattern[str]  # of a column or a row whose bare numbers are sums
    count_heading: Pattern[str]  # of a column whose numbers are not
