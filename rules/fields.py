"""The key terms of a contract, each with a status and its evidence."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from dateutil.relativedelta import relativedelta

from clausewise.document.contract import Citation
from clausewise.rules.parties import Party, Side
from clausewise.rules.provisions import KEY_CLAUSE_SCORE, Provision, Survey
from clausewise.rules.quantities import split_duration, spoken, spoken_duration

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
_VALUE_FIELDS: dict[str, dict[str, str | None]] = {
    "amount": {"amount": None},
    "effective_date": {"effective_date": None, "agreement_date": "the date in the preamble"},
    "expiry_date": {"expiry_date": None},
    "initial_term": {"initial_term": None},
    "renewal_term": {"automatic_renewal": None},
    "non_renewal_notice": {"non_renewal_notice": None},
    "convenience_notice": {"convenience_notice": None},
    "cure_period": {"cure_period": None},
    "payment_term": {"payment_term": None},
    "penalty_rate": {"penalty": None, "late_interest": "on late payment"},
    "confidentiality_tail": {"confidentiality_tail": None},
    "governing_law": {"governing_law": None},
}
_RIVALS_SHOWN = 3


@dataclass(frozen=True)
class NamedParty:
    name: str | None
    aliases: tuple[str, ...]
    side: Side | None


@dataclass(frozen=True)
class TerminationRight:
    ground: Ground
    parties: tuple[str, ...]  # who holds it; empty where that could not be told
    citations: tuple[Citation, ...]


@dataclass(frozen=True)
class Field:
    status: Status
    value: str | tuple[NamedParty, ...] | tuple[TerminationRight, ...] | None = None
    citations: tuple[Citation, ...] = ()
    note: str | None = None


def read_fields(survey: Survey, provisions: Sequence[Provision]) -> dict[str, Field]:
    fields = {"parties": _parties(survey)}
    fields |= {name: _value(survey, provisions, sources) for name, sources in _VALUE_FIELDS.items()}
    if not fields["expiry_date"].citations:
        fields["expiry_date"] = _computed_expiry(fields, provisions) or fields["expiry_date"]
    return fields | {"termination": _termination(survey, provisions)}


def silence(survey: Survey, topics: Sequence[str]) -> Status:
    """The status of something that was looked for and not found. "Absent" is a claim, and must be earned."""
    if survey.document.unread_pages:
        return "illegible"
    return "uncertain" if any(map(survey.touches_on, topics)) else "absent"


def labels(parties: frozenset[Party]) -> tuple[str, ...]:
    return tuple(party.label for party in sorted(parties, key=lambda party: party.span))


def _parties(survey: Survey) -> Field:
    parties = survey.parties
    if not parties:
        return Field("illegible" if survey.document.unread_pages else "uncertain", note="none could be identified")
    complete = len(parties) > 1 and all(party.name and party.introduced for party in parties)
    return Field(
        status="found" if complete else "uncertain",
        value=tuple(NamedParty(party.name, party.aliases, party.side) for party in parties),
        citations=tuple(survey.document.cite(party.span) for party in parties),
        note=None if complete else "the parties are not all listed by legal name, so check these",
    )


def _value(survey: Survey, provisions: Sequence[Provision], sources: dict[str, str | None]) -> Field:
    document = survey.document
    stated = [provision for provision in provisions if provision.topic.name in sources and not provision.undone]
    if not stated:
        return Field(silence(survey, list(sources)))

    def preference(provision: Provision) -> tuple[int, ...]:
        in_exhibit = document.lineage(document.clause(provision.sentence.clause))[-1].kind == "exhibit"
        valueless = provision.firm and not (provision.quantity or provision.words)
        source = list(sources).index(provision.topic.name)
        return valueless, source, in_exhibit, provision.score < KEY_CLAUSE_SCORE, provision.rank

    best = min(stated, key=preference)
    citations = _cite(survey, best)
    if best.words:
        others = [
            p for p in stated if p.words and p.words.lower() not in best.words.lower() and p.score >= KEY_CLAUSE_SCORE
        ]
        citations += tuple(document.cite(other.statement) for other in others[:_RIVALS_SHOWN])
        shouted = best.words.isupper() and len(best.words) > 3
        name = best.words.title().replace(" Of ", " of ") if shouted else best.words
        return Field("found", name, citations, "other clauses name another" if others else None)
    if not (quantity := best.quantity):
        return Field("uncertain", None, citations, "the clause gives no figure that could be read")
    rivals = _rivals(best, stated)
    notes = (
        sources[best.topic.name],
        quantity.note,
        None if best.firm else "one figure that is named; it may not be the whole",
        f"other clauses give {', '.join(rivals)}" if rivals else None,
    )
    citations += tuple(document.cite(rival.statement) for rival in rivals.values())
    status: Status = quantity.status if best.firm or quantity.status != "found" else "uncertain"
    return Field(status, quantity.value, citations, "; ".join(filter(None, notes)) or None)


def _rivals(best: Provision, stated: Sequence[Provision]) -> dict[str, Provision]:
    """Other values stated as firmly for the same thing, so that one figure never hides another."""
    rivals: dict[str, Provision] = {}
    for other in stated:
        if not (other.quantity and best.quantity) or other is best:
            continue
        if other.quantity.status != "illegible" and other.quantity.value in (None, best.quantity.value):
            continue
        if other.topic is best.topic:
            as_firm = other.score >= KEY_CLAUSE_SCORE if best.score >= KEY_CLAUSE_SCORE else other.firm
        else:  # a charge for paying late stands beside one for delivering late
            as_firm = other.quantity.kind == "rate"
        if as_firm:
            rivals.setdefault(spoken(other.quantity), other)
    return dict(list(rivals.items())[:_RIVALS_SHOWN])


def _computed_expiry(fields: dict[str, Field], provisions: Sequence[Provision]) -> Field | None:
    """The start plus the term, where the term is said to run from the start."""
    start, term = fields["effective_date"], fields["initial_term"]
    if start.status != "found" or term.status != "found" or term.note:
        return None
    from_start = any(
        p.topic.name == "term_from_start" and p.statement.start == term.citations[0].start for p in provisions
    )
    count, unit = split_duration(str(term.value))
    if not from_start or not count.isdecimal() or len(count) > 3:
        return None
    end = datetime.date.fromisoformat(str(start.value)) + relativedelta(**{f"{unit}s": int(count)})  # type: ignore[arg-type]
    note = f"not stated: {start.value} plus {spoken_duration(str(term.value))}, so the last day may be the day before"
    return Field("uncertain", end.isoformat(), tuple(dict.fromkeys((term.citations[0], start.citations[0]))), note)


def _cite(survey: Survey, provision: Provision) -> tuple[Citation, ...]:
    return tuple(survey.document.cite(span) for span in (provision.statement, provision.lead_in) if span)


def _termination(survey: Survey, provisions: Sequence[Provision]) -> Field:
    rights = [provision for provision in provisions if provision.topic.name in _GROUNDS and not provision.undone]
    explained = {right.sentence for right in rights if _GROUNDS[right.topic.name] != "other"}
    lead_ins = {right.lead_in for right in rights}
    found = tuple(
        TerminationRight(_GROUNDS[right.topic.name], labels(right.actor), _cite(survey, right))
        for right in sorted(rights, key=lambda right: right.statement)
        if right.sentence.span not in lead_ins
        and (_GROUNDS[right.topic.name] != "other" or right.sentence not in explained)
    )
    if not found:
        return Field(silence(survey, ["other_termination"]))
    return Field("found", found, tuple(dict.fromkeys(citation for right in found for citation in right.citations)))
