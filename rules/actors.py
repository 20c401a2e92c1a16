"""Whose right or duty a sentence states, and whether it is stated in the negative."""

import re

from clausewise.document.forms.meaning import MeaningForms
from clausewise.rules.parties import Party
from clausewise.rules.reading import Mention, Reading

_AGENT_WITHIN = 110
_ASIDE = re.compile(r",[^,]*,|\([^()]*\)")


def find_actor(reading: Reading, cue: re.Match[str] | None, forms: MeaningForms) -> frozenset[Party]:
    """The parties that act in the cue's words. Empty where the grammar does not say: that is not guessed."""
    found = _actor_mention(reading, cue, forms) if cue else _only_subject(reading, forms)
    if not found:
        # A sentence that speaks only of "a party" and "the other party" favours neither.
        mentions = [mention for _, mention in reading.mentions(0, len(reading.text))]
        even_handed = mentions and all(forms.mutual.fullmatch(mention.words) for mention in mentions)
        return mentions[0].parties if even_handed else frozenset()
    at, mention = found
    parties = mention.parties
    for other_at, other in reading.mentions(max(at - 9, 0), at + 10):  # "Buyer or Seller may ..."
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
    if not subject and forms.never.search(text, start, cue.start()):
        return True
    start = subject[0] if subject and cue.start() - subject[0] < 60 else max(start, cue.start() - 25)
    end = cue.end("verb") if cue.groupdict().get("verb") else cue.end()
    return bool(forms.negation.search(_ASIDE.sub(" ", text[start:end])))


def _actor_mention(reading: Reading, cue: re.Match[str], forms: MeaningForms) -> tuple[int, Mention] | None:
    if "actor" in cue.re.groupindex:
        return next(iter(reading.mentions(*cue.span("actor"))), None)
    if not forms.passive.search(cue[0]):
        return _subject(reading, cue, forms)
    for at, mention in reading.mentions(cue.start(), max(cue.end(), reading.own_start) + _AGENT_WITHIN):
        if forms.agent_marker.search(reading.text[max(at - 24, 0) : at]):
            return at, mention
    return None


def _subject(reading: Reading, cue: re.Match[str], forms: MeaningForms) -> tuple[int, Mention] | None:
    text = reading.text
    shares_subject = forms.elided_subject.search(text[max(cue.start() - 16, 0) : cue.start()])
    for at, mention in reversed(reading.mentions(0, cue.start() + 1)):
        before = text[max(at - 16, 0) : at]
        if at == cue.start():
            return at, mention
        if forms.object_marker.search(before):
            continue
        if forms.subject_tail.fullmatch(text, at + 1, cue.start()):
            return at, mention
        # An earlier subject counts only if the verb has none of its own, which may be a stranger.
        if forms.inversion.search(before) or (shares_subject and forms.modal.match(text, at + 1)):
            return at, mention
    return None


def _only_subject(reading: Reading, forms: MeaningForms) -> tuple[int, Mention] | None:
    """With no cue to start from, a sentence can be attributed only if one party is its sole subject."""
    subjects = [
        (at, mention)
        for at, mention in reading.mentions(0, len(reading.text))
        if forms.modal.match(reading.text, at + 1)
        and not forms.object_marker.search(reading.text[max(at - 16, 0) : at])
    ]
    return subjects[0] if len({mention.parties for _, mention in subjects}) == 1 else None
