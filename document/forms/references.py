"""What a language must say of how contracts cite clauses."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from re import Pattern
from typing import Literal

from clausewise.document.forms.proofreading import ProofreadingForms
from clausewise.document.forms.terms import TermForms

# What a word such as "Article" or 款 names, from the largest to the smallest. "text" is whatever came before.
Unit = Literal["exhibit", "part", "recital", "article", "section", "paragraph", "sentence", "text"]


@dataclass(frozen=True)
class ReferenceForms:
    cues: tuple[str, ...]  # in lower case, how a mention can start: far quicker to find than the patterns are
    # A mention has the groups `unit` and, unless it has no number, `list`. It may have `this`, `above` or `below`.
    clauses: Pattern[str]
    exhibits: Pattern[str]
    bare: Pattern[str]  # a number without a word such as "Section", which counts only if it leads somewhere
    unnumbered: Pattern[str]  # "this Article", "the preceding sentence"
    units: Mapping[str, Unit]  # by the word in lower case
    item: Pattern[str]  # one of a list: `number`, which holds `local` if it needs a parent, and `caption`
    exhibit_item: Pattern[str]
    level: Pattern[str]  # within a number: `n`, and `bracket` if it has one
    opening: Pattern[str]  # a clause's own label: `n`, `bracket` and `unit`
    range_word: Pattern[str]
    this_before: Pattern[str]  # ends the text before "Section 2" in "this Section 2"
    direction: Pattern[str]  # after a mention: `above`, `below` or `here`
    joined: Pattern[str]  # all that stands between two mentions of one list
    inside_next: Pattern[str]  # the same for "Section 2 of Exhibit B"
    inside_previous: Pattern[str]  # the same for "Exhibit B, Section 2"
    owner_before: Pattern[str]  # a document named just before a mention: `name`
    owner_after: Pattern[str]  # or just after: `name`, and `this` if it is called "this ..."
    in_definition: Pattern[str]  # follows "clause (b)" where that is in a definition: `term`
    in_recitals: Pattern[str]
    qualified: Pattern[str]  # ends the text before "Schedule 4" in "Framework Schedule 4"
    statute_number: Pattern[str]
    self_name: Pattern[str]  # "this Amendment": `name`
    title: Pattern[str]  # of a document that leans on another: `name`
    whole_contract: Pattern[str]  # a name that any contract may go by
    dependent_name: Pattern[str]  # the name of a document that leans on another
    amending_name: Pattern[str]
    made_between: Pattern[str]  # how an agreement opens
    reserved: Pattern[str]  # the whole text of a clause that is there only to keep its number
    printed_label: Pattern[str]  # a clause's number in running text: `n`
    unnumbered_paragraphs: bool  # whether paragraphs are cited by their position though they carry no number
    subject_cue: Pattern[str]  # how `subject` ends, which is quicker to test
    subject: Pattern[str]  # ends the text before a mention: `subject`, what the cited clause is said to hold
    stems: Callable[[str], list[str]]  # the words that carry a passage's subject, each in one form
    word_edge: str  # what must not touch a name or a term, as a character class
    terms: TermForms
    proofreading: ProofreadingForms
