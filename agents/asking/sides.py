"""Who a question is about, and whether the clause that answers it is about someone else."""

import re

from clausewise.agents.asking.dossier import Dossier
from clausewise.agents.asking.question import Question
from clausewise.agents.asking.reply import Reply
from clausewise.rules.party import Party


def with_names(dossier: Dossier, question: Question) -> str | None:
    """The question with the contract's names for "we" and "they"; None if it has such a word and no name for it."""
    text = question.text
    for side, party in _sides(dossier).items():
        pronoun = question.phrasing.pattern(side)
        if party is None and pronoun.search(text):
            return None
        text = pronoun.sub(lambda match, party=party: _name(question, match[0], party), text)  # type: ignore[misc]
    return text


def with_whose(dossier: Dossier, question: Question, reply: Reply) -> Reply:
    sentences = dossier.document.sentences_in(reply.answering[0])
    bindings = [binding for sentence in sentences for binding in dossier.survey.bindings(sentence)]
    bound = {party for binding in bindings for party in binding.parties}
    if len(bound) != 1 or not all(binding.parties for binding in bindings):
        return reply
    if (named := with_names(dossier, question)) is None:
        return reply.cautioning(question.phrasing.say("whose"))
    asked = [party for party in dossier.parties if any(name in named for name in (party.label, *party.aliases))]
    if asked and bound.isdisjoint(asked):
        return reply.cautioning(question.phrasing.say("other_party", bound=bound.pop().label, asked=asked[0].label))
    return reply


def _sides(dossier: Dossier) -> dict[str, Party | None]:
    others = [party for party in dossier.parties if party is not dossier.us]
    return {"us": dossier.us, "them": others[0] if dossier.us and len(others) == 1 else None}


def _name(question: Question, words: str, party: Party) -> str:
    preposition = re.match(r"(?:for|by|to) ", words, re.IGNORECASE)
    owning = question.phrasing.say("owning") if question.phrasing.pattern("possessive").search(words) else ""
    return f"{preposition[0] if preposition else ''}{party.label}{owning}"
