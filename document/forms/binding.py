"""What a language must say of how a sentence gives a party a duty, a right or a limit."""

from dataclasses import dataclass
from re import Pattern

PARTY = "\ue001"  # stands for any mention of a party in the text that these patterns run on


@dataclass(frozen=True, eq=False)
class BindingForms:
    """A verb group is a run of operators, such as "shall", "not" and "be entitled", joined by links.

    An operator's group names its force: `no` (a negation), `must` and `can` (auxiliaries), `may`, `obliged`, `barred`,
    `refrains`, `excused`, `capped` and `exceeds`. With `_object` added, the force falls on the party that follows.
    """

    operator: Pattern[str]
    link: Pattern[str]  # all that may stand between two operators of one group; see `verb_groups` for its groups
    liability: Pattern[str]  # the subject that makes "exceed" a limit of liability
    clause_break: Pattern[str]  # no subject is looked for beyond one
    subjects: tuple[Pattern[str], ...]  # up to the verb group, best first; group `who` holds the parties
    not_a_subject: Pattern[str]  # straight before a party
    shared_subject: Pattern[str]  # up to a verb group that has an earlier one's subject
    topic: Pattern[str]  # a party that opens a clause, and stays the subject of the next ones
    inverted: Pattern[str]  # a subject after its auxiliary; group `who`
    denied_subject: Pattern[str]  # opens a clause and negates it: "nothing", "in no event"
    denied_party: Pattern[str]  # in a mention: "neither party"
    passive: Pattern[str]  # straight after a verb group
    agent: Pattern[str]  # the party that acts in a passive sentence; group `who`
    consenting: Pattern[str]  # the party whose leave is needed, and so is not the one bound
    left_out: Pattern[str]  # group `who` is taken out of the subject: "each party other than Buyer"
    subordinate_before: Pattern[str]  # up to a verb group that is only a condition or a description
    subordinate_after: Pattern[str]  # the same, from the verb group on
    pause: Pattern[str]  # ends a subordinate clause
    leading_exception: Pattern[str]  # the whole of an exception that stands before the rule
    trailing_exception: Pattern[str]  # the opening of one that runs to the end of the sentence
