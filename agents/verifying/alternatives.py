"""Where a clause names one thing and a statement another that excludes it."""

from collections.abc import Sequence

from clausewise.agents.verifying.claim import Claim
from clausewise.agents.verifying.terms import OWN_WORD, Term, load_concepts
from clausewise.rules.reading import Reading


def find_alternative(claim: Claim, reading: Reading, terms: Sequence[Term]) -> tuple[set[str], tuple[str, str] | None]:
    """The claim's terms that the clause has a rival for, such as arbitration for a court, or one state for another."""
    concepts, present = load_concepts(), {term.key for term in terms}
    absent = [term for term in claim.terms if term.key not in present]
    for term in absent:
        rivals = concepts.rivals.get(term.key, frozenset()) - claim.keys
        if rival := next((other for other in terms if other.key in rivals), None):
            return {term.key}, (claim.reading.words(term.start, term.end), reading.words(rival.start, rival.end))
    if claim.keys & present & concepts.placed:
        named = [
            term for term in absent if claim.reading.text[term.start].isupper() and term.key not in concepts.placed
        ]
        names = [t for t in terms if claim.speech.name.match(reading.text, t.start) and t.key not in claim.keys]
        named = [term for term in named if term.key in concepts.rivals or term.key.startswith(OWN_WORD)]
        if named and names and (named[0].start or named[0].key in concepts.rivals or len(named) == len(absent)):
            stated = claim.reading.words(named[0].start, named[-1].end)
            return {term.key for term in named}, (stated, reading.words(names[-1].start, names[-1].end))
    return set(), None
