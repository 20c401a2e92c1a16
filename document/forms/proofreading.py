"""What a language must say for a contract to be proofread."""

from collections.abc import Callable
from dataclasses import dataclass
from re import Pattern


@dataclass(frozen=True)
class ProofreadingForms:
    term_like: Pattern[str]  # words written as a defined term is: `term`, and `determiner` if one comes first
    is_name: Callable[[str], bool]  # of a person, a place, an office or a law, which needs no definition
    is_term: Callable[[str], bool]  # it ends as defined terms usually do
    is_customary: Callable[[str], bool]  # contracts that capitalise it nearly always define it
    informal_term: Pattern[str]  # one that a contract explains without defining it, such as a document's title
    name_head: Pattern[str]  # ends the text before the last words of a name
    joined_before: Pattern[str]  # ends the text before a phrase with a capitalised word and a conjunction, `and`
    joined_after: Pattern[str]
    name_tail: Pattern[str]  # follows the first words of a name
    explanation: Pattern[str]  # follows a term to say what it is, or where that is said
    promise: Pattern[str]  # follows a term to say that this document defines it
    identifying: Pattern[str]  # follows a phrase to say which one is meant, as "under the Lease" does
    pointer: Pattern[str]  # follows a term to say that it is defined in the place cited next
    label: Pattern[str]  # the text around a term, which is written as "_", if it labels its own value
    defining_verb: Pattern[str]  # follows a term that is being defined in full
    naming_bracket: Pattern[str]  # ends the text before a name that is plainly being given
    borrows_terms: Pattern[str]  # says that another document's definitions apply
    local_meaning: Pattern[str]  # limits a definition to one clause, or extends an earlier one
    blank: Pattern[str]
    figure_blank: Pattern[str]  # the text around a blank, which is written as "_", if it stands for money or time
    form_line: Pattern[str]  # ends the text before a blank that is filled in on signing
    specimen: Pattern[str]  # in the title of an exhibit that is a form for later use
