"""What a language must say of how one clause yields to, overrides, outlives or sets off another.

These patterns are matched against text whose ASCII letters are in lower case.
"""

from collections.abc import Callable
from dataclasses import dataclass
from re import Pattern


@dataclass(frozen=True)
class TieForms:
    # Before a reference. The group that matches is `subject_to`, `overrides`, `excepts`, `sets_off` or `carves`.
    cue_before: Pattern[str]
    cue_after: Pattern[str]  # straight after a reference; groups as above
    besides: Pattern[str]  # after a reference, shows that the word for "except" before it means "besides"
    phrase_end: Pattern[str]  # between a cue and a reference, shows that the cue is about something else
    carve_out_end: Pattern[str]  # the same for `carves`, an exception that may list several things
    ground: Pattern[str]  # ends the words before a reference that gives the ground of a termination
    ending: Pattern[str]  # a word for the end of the contract
    aside: Pattern[str]
    list_gap: Pattern[str]  # all that stands between two references that share a cue
    open_exception: Pattern[str]  # names no clause: "except as otherwise provided"
    open_override: Pattern[str]  # names no clause: "notwithstanding anything to the contrary"
    backward_override: Pattern[str]  # opens a sentence that overrides the clause before
    survival: Pattern[str]
    lasting_subject: Pattern[str]  # opens a heading that a survival clause may name instead of a number
    this_clause: Pattern[str]
    precedence: Pattern[str]  # group `ranking` if a list follows; otherwise the match follows the winner
    conflict: Pattern[str]
    body: Pattern[str]  # the agreement, as against what is attached to it
    attachments: Pattern[str]  # all of them, unnumbered
    condition: Pattern[str]  # opens a condition
    mishap: Pattern[str]  # in a defined term that names an event: "Supply Failure"
    rule: Pattern[str]  # group `verb`; any other group that matches denies it
    keywords: Callable[[str], list[str]]  # stems of the words that carry the subject matter
