"""What a language must say of how contracts bind, deny and qualify."""

from dataclasses import dataclass
from re import Pattern

from clausewise.document.forms.binding import BindingForms


@dataclass(frozen=True)
class MeaningForms:
    binding: BindingForms
    title: Pattern[str]
    agreement: Pattern[str]
    obligation: Pattern[str]
    mutual: Pattern[str]
    negation: Pattern[str]  # searched in the words that lead up to a verb
    modal: Pattern[str]  # straight after a subject
    subject_tail: Pattern[str]  # all that may stand between a subject and its verb
    elided_subject: Pattern[str]  # straight before a verb that shares an earlier subject
    object_marker: Pattern[str]  # straight before a party that is not the subject
    negated_subject: Pattern[str]  # straight before a subject: "in no event shall"
    never: Pattern[str]  # denies the rest of its clause, however far off the verb is
    inversion: Pattern[str]  # a modal straight before its subject
    conjunction: Pattern[str]  # between two parties that act together
    passive: Pattern[str]
    agent_marker: Pattern[str]  # straight before the party that acts in a passive sentence
    yielding: Pattern[str]  # before a reference to a clause that this one gives way to
    override: Pattern[str]  # a clause that claims precedence over the one it cites
    proviso_opening: Pattern[str]  # a sentence that qualifies the one before
    buyer_roles: Pattern[str]
    supplier_roles: Pattern[str]
