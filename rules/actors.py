"""Whose right or duty a sentence states, and whether it is stated in the negative."""

import re

from clausewise.document.language import MeaningForms
from clausewise.rules.parties import Party
from clausewise.rules.reading import Mention, Reading

_AGENT_WITHIN = 110
_ASIDE = re.compile(r",[^,]*,|\([^()]*\)")


def find_actor(reading: Reading, cue: re.Match[str], forms: MeaningForms) -> frozenset[Party]:
    """The parties that act in the cue's words. Empty where the grammar does not say: that is not guessed."""
    found = _actor_mention(reading, cue, forms)
    if not found:
        return frozenset()
    at, mention = found
    parties = mention.parties
    # "Buyer or Seller may ..."
    for other_at, other in reading.mentions(max(at - 8, 0), at + 9):
        if forms.conjunction.fullmatch(reading.text, min(at, other_at) + 1, max(at, other_at)):
            parties |= other.parties
    return parties


def is_negated(reading: Reading, cue: re.Match[str], forms: MeaningForms) -> bool:
    """Only the words from the subject to the verb count: "if it does not pay, Seller may" is affirmative."""
    text = reading.text
    subject = _subject(reading, cue, forms)
    if subject and (forms.negation.search(subject[1].words) or forms.negated_subject.search(text[: subject[0]][-40:])):
        return True
    start = max(text.rfind(mark, 0, cue.start()) for mark in ",;，；") + 1
    start = subject[0] if subject and cue.start() - subject[0] < 60 else max(start, cue.start() - 25)
    end = cue.end("verb") if cue.groupdict().get("verb") else cue.end()
    return bool(forms.negation.search(_ASIDE.sub(" ", text[start:end])))


def _actor_mention(reading: Reading, cue: re.Match[str], forms: MeaningForms) -> tuple[int, Mention] | None:
    if "actor" in cue.re.groupindex:
        named = reading.mentions(*cue.span("actor"))
        return named[0] if named else None
    if forms.passive.search(cue[0]):
        return next(
            (
                (at, mention)
                for at, mention in reading.mentions(cue.start(), max(cue.end(), reading.own_start) + _AGENT_WITHIN)
                if forms.agent_marker.search(reading.text[max(at - 12, 0) : at])
            ),
            None,
        )
    return _subject(reading, cue, forms)


def _subject(reading: Reading, cue: re.Match[str], forms: MeaningForms) -> tuple[int, Mention] | None:
    text = reading.text
    for at, mention in reversed(reading.mentions(0, cue.start() + 1)):
        before = text[max(at - 16, 0) : at]
        if at == cue.start() or forms.inversion.search(before):
            return at, mention
        adjacent = not text[at + 1 : cue.start()].strip(" ,")
        if (adjacent or forms.modal.match(text, at + 1)) and not forms.object_marker.search(before):
            return at, mention
    return None
