"""The key terms of a contract, each with a status and its evidence."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from clausewise.document.contract import Citation
from clausewise.rules.parties import Party, Side
from clausewise.rules.provisions import KEY_CLAUSE_SCORE, Provision, Survey

Status = Literal["found", "absent", "redacted", "blank", "illegible", "elsewhere", "uncertain", "not_checked"]
Ground = Literal["convenience", "breach", "insolvency", "change_of_control", "other"]

_GROUNDS: dict[str, Ground] = {
    "convenience_termination": "convenience",
    "cause_termination": "breach",
    "insolvency_termination": "insolvency",
    "change_of_control": "change_of_control",
    "other_termination": "other",
}
# Each field, the topics that can fill it in order, and what to say when it is not the first that does.
_VALUE_FIELDS: dict[str, tuple[tuple[str, str | None], ...]] = {
    "amount": (("amount", None),),
    "effective_date": (("effective_date", None), ("agreement_date", "the date in the preamble")),
    "expiry_date": (("expiry_date", None),),
    "initial_term": (("initial_term", None),),
    "renewal_term": (("automatic_renewal", None),),
    "non_renewal_notice": (("non_renewal_notice", None),),
    "convenience_notice": (("convenience_notice", None),),
    "cure_period": (("cure_period", None),),
    "payment_term": (("payment_term", None),),
    "penalty_rate": (("penalty", None), ("late_interest", "on late payment")),
    "confidentiality_tail": (("confidentiality_tail", None),),
    "governing_law": (("governing_law", None),),
}


@dataclass(frozen=True)
class NamedParty:
    name: str | None
    aliases: tuple[str, ...]
    side: Side | None


@dataclass(frozen=True)
class TerminationRight:
    ground: Ground
    parties: tuple[str, ...]  # who holds it; empty where that could not be told
    clause: str
    page: int


@dataclass(frozen=True)
class Field:
    status: Status
    value: str | tuple[NamedParty, ...] | tuple[TerminationRight, ...] | None = None
    citations: tuple[Citation, ...] = ()
    note: str | None = None


def read_fields(survey: Survey, provisions: Sequence[Provision]) -> dict[str, Field]:
    fields = {"parties": _parties(survey)}
    fields |= {name: _value(survey, provisions, sources) for name, sources in _VALUE_FIELDS.items()}
    return fields | {"termination": _termination(survey, provisions)}


def silence(survey: Survey, topics: Sequence[str]) -> Status:
    """The status of something that was looked for and not found. "Absent" is a claim, and must be earned."""
    if survey.document.unread_pages:
        return "illegible"
    return "uncertain" if any(survey.hinted[topic] for topic in topics) else "absent"


def labels(parties: frozenset[Party]) -> tuple[str, ...]:
    return tuple(party.label for party in sorted(parties, key=lambda party: party.span))


def _parties(survey: Survey) -> Field:
    parties = survey.parties
    if not parties:
        return Field("illegible" if survey.document.unread_pages else "uncertain", note="none could be identified")
    complete = len(parties) > 1 and all(party.name for party in parties)
    return Field(
        status="found" if complete else "uncertain",
        value=tuple(NamedParty(party.name, party.aliases, party.side) for party in parties),
        citations=tuple(survey.document.cite(party.span) for party in parties),
        note=None if complete else "not every party's legal name is given or could be read",
    )


def _value(survey: Survey, provisions: Sequence[Provision], sources: tuple[tuple[str, str | None], ...]) -> Field:
    stated = [
        (provision, remark, order)
        for order, (topic, remark) in enumerate(sources)
        for provision in provisions
        if provision.topic.name == topic and not provision.undone
    ]
    if not stated:
        return Field(silence(survey, [topic for topic, _ in sources]))

    def preference(entry: tuple[Provision, str | None, int]) -> tuple[bool, ...] | tuple[bool | int, ...]:
        provision, _, order = entry
        document = survey.document
        in_exhibit = document.lineage(document.clause(provision.sentence.clause))[-1].kind == "exhibit"
        valueless = provision.firm and not (provision.quantity or provision.words)
        return valueless, in_exhibit, order, provision.score < KEY_CLAUSE_SCORE, provision.rank

    best, remark, _ = min(stated, key=preference)
    citations = (survey.document.cite(best.statement),)
    quantity = best.quantity
    if best.words:
        return Field("found", best.words.title().replace(" Of ", " of ") if best.words.isupper() else best.words, citations)
    if not quantity:
        return Field("uncertain", None, citations, "the clause gives no figure that could be read")
    rivals = _rivals(best, [provision for provision, _, _ in stated])
    notes = [remark, quantity.note, None if best.firm else "no total is stated; this is one sum that is named"]
    if rivals:
        notes.append("other clauses give " + ", ".join(rivals))
    citations += tuple(survey.document.cite(rival.statement) for rival in rivals.values())
    status: Status = quantity.status if best.firm or quantity.status != "found" else "uncertain"
    return Field(status, quantity.value, citations, "; ".join(filter(None, notes)) or None)


def _rivals(best: Provision, stated: Sequence[Provision]) -> dict[str, Provision]:
    """Other values stated as firmly for the same thing, so that one figure never hides another."""
    rivals: dict[str, Provision] = {}
    for other in stated:
        comparable = other.topic is best.topic and other.firm and (other.score >= KEY_CLAUSE_SCORE or other.rank == best.rank)
        if comparable and other.quantity and best.quantity and other.quantity.value not in (None, best.quantity.value):
            rivals.setdefault(str(other.quantity.value), other)
    return dict(list(rivals.items())[:3])


def _termination(survey: Survey, provisions: Sequence[Provision]) -> Field:
    rights = [provision for provision in provisions if provision.topic.name in _GROUNDS and not provision.undone]
    explained = {right.sentence for right in rights if _GROUNDS[right.topic.name] != "other"}
    found: dict[TerminationRight, Citation] = {}
    for right in sorted(rights, key=lambda right: right.statement):
        ground = _GROUNDS[right.topic.name]
        opens_a_list = any(other.lead_in == right.sentence.span for other in rights)
        if not opens_a_list and (ground != "other" or right.sentence not in explained):
            citation = survey.document.cite(right.statement)
            found.setdefault(TerminationRight(ground, labels(right.actor), citation.clause, citation.page), citation)
    if not found:
        return Field(silence(survey, ["other_termination"]))
    return Field("found", tuple(found), tuple(found.values()))
