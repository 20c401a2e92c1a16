"""The forms that differ from one language to the next. `english.py` and `chinese.py` each fill one table."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from decimal import Decimal

Pattern = re.Pattern[str]


@dataclass(frozen=True)
class Numbering:
    """One way to number clauses. The pattern's group `n` is the numeral."""

    name: str
    pattern: Pattern
    read: Callable[[str], tuple[int, ...] | None]
    label: str = "{n}"  # as cited when it stands at the top
    outermost: int | None = None  # for styles that never nest in a list: 0 for parts, 1 for articles


@dataclass(frozen=True)
class StructureForms:
    joiner: str  # between the lines of a paragraph
    numberings: tuple[Numbering, ...]
    sub_label: Callable[[str, str], str]  # from the parent's label and the numeral
    heading: Pattern  # at the start of a clause's text; group `heading`
    exhibit: Pattern  # groups `kind` and `n`
    contents: Pattern
    recitals: Pattern
    operative_words: Pattern
    signatures: Pattern
    page_number: Pattern
    sentence_end: Pattern
    unfinished_line: Pattern  # a line ending after which a number continues the sentence
    reference_tail: Pattern  # what follows a number that is a reference, not a clause's start


@dataclass(frozen=True)
class ReferenceForms:
    clauses: Pattern  # group `list` holds the items
    item: Pattern
    numeral: Pattern  # the levels within an item
    range_word: Pattern
    exhibit: Pattern  # groups `kind` and `n`
    external_before: Pattern
    external_after: Pattern
    definitions: tuple[Pattern, ...]  # group `term`; those with a group `means` define by a sentence
    word_edge: str  # what must not touch a name or a term, as a character class


@dataclass(frozen=True)
class ValueForms:
    read_number: Callable[[str], Decimal | None]
    duration: Pattern  # groups `number` and `unit`; may have `words` and `business`
    units: Mapping[str, str]  # to D, W, M or Y
    money: tuple[Pattern, ...]  # groups `number` and `currency`; may have `scale`
    currencies: Mapping[str, str]
    scales: Mapping[str, int]
    rates: tuple[Pattern, ...]  # groups `number` and `per`
    rate_divisors: Mapping[str, int]
    floating: Pattern  # near a rate that is a margin over a published one
    periods: Mapping[str, Pattern]  # day, week, month or year, as said of a rate
    dates: tuple[Pattern, ...]  # groups `year`, `month` and `day`
    read_month: Callable[[str], int | None]
    blank_date: Pattern


@dataclass(frozen=True)
class MeaningForms:
    title: Pattern
    agreement: Pattern
    obligation: Pattern
    mutual: Pattern
    negation: Pattern  # searched in the words that lead up to a verb
    modal: Pattern  # straight after a subject
    subject_tail: Pattern  # all that may stand between a subject and its verb
    elided_subject: Pattern  # straight before a verb that shares an earlier subject
    object_marker: Pattern  # straight before a party that is not the subject
    negated_subject: Pattern  # straight before a subject: "in no event shall"
    never: Pattern  # denies the rest of its clause, however far off the verb is
    inversion: Pattern  # a modal straight before its subject
    conjunction: Pattern  # between two parties that act together
    passive: Pattern
    agent_marker: Pattern  # straight before the party that acts in a passive sentence
    yielding: Pattern  # before a reference to a clause that this one gives way to
    carve_out: Pattern  # the exceptions that take something out of a rule; may have a group `enclosed`
    override: Pattern  # a clause that claims precedence over the one it cites
    proviso_opening: Pattern  # a sentence that qualifies the one before
    buyer_roles: Pattern
    supplier_roles: Pattern


@dataclass(frozen=True)
class PartyForms:
    introductions: Pattern  # the words after which the parties are listed
    introduction_end: Pattern
    alias: Pattern  # group `aliases`
    alias_item: Pattern
    not_an_alias: Pattern
    separator: Pattern  # between two listed parties
    list_end: Pattern
    legal_name: Pattern  # after a separator; group `name`
    company: Pattern  # a name with a company's suffix, anywhere; group `name`
    subject: Pattern  # group 1 is a name that is given a duty or a right
    not_a_subject: Pattern
    labelled: Pattern  # "Buyer: Name"; groups `role` and `name`, and may have `alias`
    not_a_name: Pattern


@dataclass(frozen=True)
class Language:
    code: str
    name: str
    structure: StructureForms
    references: ReferenceForms
    values: ValueForms
    meaning: MeaningForms
    parties: PartyForms


REDACTED = r"\[[ .…]{0,5}\*[ *.…]{0,20}\]|(?<!\*)\*{3,20}|\[(?i:redacted|omitted)[^\]]{0,30}\]|\[[Xx]{2,}\]"
BLANK = r"(?<!_)_{3,}+|\[[ ●•·_]{0,40}\]|【[ _]{0,40}】"
PLACEHOLDER = rf"(?:{REDACTED}|{BLANK})"
