"""The key terms of a contract, each with a status and its evidence."""

from collections.abc import Sequence
from dataclasses import replace

from clausewise.rules.field import Fee, Field, Ground, NamedParty, Status, TerminationRight, evidence, joined, silence
from clausewise.rules.parties import Party
from clausewise.rules.provisions import Provision, Survey
from clausewise.rules.stated import Stated, Statements
from clausewise.rules.term_dates import read_term

__all__ = ["Field", "NamedParty", "Status", "TerminationRight", "labels", "read_fields", "silence"]

_GROUNDS: dict[str, Ground] = {
    "convenience_termination": "convenience",
    "cause_termination": "breach",
    "insolvency_termination": "insolvency",
    "change_of_control": "change_of_control",
    "other_termination": "other",
}


def read_fields(survey: Survey, provisions: Sequence[Provision]) -> dict[str, Field]:
    statements = Statements(survey, provisions)

    def stated(topic: str) -> Field:
        return statements.best({topic: None}).field

    penalty = _penalty(statements)
    return {
        "parties": _parties(survey),
        "amount": stated("amount"),
        "fees": _fees(statements),
        **read_term(statements),
        "convenience_notice": stated("convenience_notice"),
        "cure_period": stated("cure_period"),
        "payment_term": stated("payment_term"),
        "penalty_rate": penalty.field,
        "penalty_base": _penalty_base(statements, penalty),
        "penalty_cap": _penalty_cap(statements, penalty),
        "liability_cap": _liability_cap(statements),
        "confidentiality_tail": stated("confidentiality_tail"),
        "governing_law": stated("governing_law"),
        "forum": _forum(statements),
        "termination": _termination(statements),
    }


def labels(parties: frozenset[Party]) -> tuple[str, ...]:
    return tuple(party.label for party in sorted(parties, key=lambda party: party.span))


def _parties(survey: Survey) -> Field:
    parties = survey.parties
    if not parties:
        return Field("illegible" if survey.document.unread_pages else "uncertain", note="none could be identified")
    complete = len(parties) > 1 and all(party.name and party.introduced for party in parties)
    # Among several, one that is given no short name is a sign that the list was misread.
    complete = complete and (len(parties) == 2 or len({bool(party.aliases) for party in parties}) == 1)
    return Field(
        status="found" if complete else "uncertain",
        value=tuple(NamedParty(party.name, party.aliases, party.side) for party in parties),
        citations=tuple(survey.document.cite(party.span) for party in parties),
        note=None if complete else "the parties are not all listed by legal name, so check these",
    )


def _fees(statements: Statements) -> Field:
    """The first figure given for each fee that has a name."""
    fees: dict[str, Fee] = {}
    for provision in statements.on("named_fee"):
        if provision.words and (quantity := provision.quantity):
            name, citations = provision.words.lower(), evidence(statements.survey, provision)
            fees.setdefault(name, Fee(name, quantity.status, quantity.value, citations))
    if not fees:
        return Field(silence(statements.survey, ["named_fee"]))
    citations = tuple(dict.fromkeys(citation for fee in fees.values() for citation in fee.citations))
    statuses = [fee.status for fee in fees.values()]
    return Field("found" if "found" in statuses else statuses[0], tuple(fees.values()), citations)


def _penalty(statements: Statements) -> Stated:
    """A rate that runs with time comes before a share that is paid once."""
    sources = {"penalty": None, "late_interest": "on late payment"}
    penalty = statements.best(sources)
    quantity = penalty.provision and penalty.provision.quantity
    if quantity and quantity.kind == "rate" and not quantity.period and quantity.status == "found":
        return statements.best(sources, first=lambda other: bool(other.quantity and other.quantity.period))
    return penalty


def _penalty_base(statements: Statements, penalty: Stated) -> Field:
    """What the reported rate is a share of, in the contract's own words."""
    if not (provision := penalty.provision):
        return penalty.field
    if provision.quantity and provision.quantity.kind == "money":
        return Field("absent", None, penalty.field.citations[:1], "the penalty is a fixed sum")
    base = statements.beside(provision, f"{provision.topic.name}_base")
    if not base:
        return Field("uncertain", None, penalty.field.citations[:1], "what it is charged on was not recognised")
    return statements.field_of(base)


def _penalty_cap(statements: Statements, penalty: Stated) -> Field:
    """Only a cap in the reported penalty's own clause is taken for its cap."""
    if not penalty.provision:
        return penalty.field
    for cap in statements.near(penalty.provision, "penalty_cap")[:1]:
        return statements.field_of(cap)
    if others := statements.on("penalty_cap"):
        note = "a cap stands in another clause, and may be for another charge"
        return Field("uncertain", None, evidence(statements.survey, others[0]), note)
    return Field("uncertain", None, penalty.field.citations[:1], "none was found in the penalty's clause")


def _liability_cap(statements: Statements) -> Field:
    """A sum or, where the cap is a formula, the contract's own words for it."""
    cap = statements.best({"liability_measure": None})
    if not cap.provision:
        caps = statements.on("liability_cap")
        return statements.field_of(caps[0]) if caps else Field(silence(statements.survey, ["liability_cap"]))
    limit = statements.beside(cap.provision, "liability_cap")
    whose = f"limits the liability of {' and '.join(labels(limit.actor))}" if limit and limit.actor else None
    excepted = limit and (limit.exceptions or limit.singled_out)
    return replace(cap.field, note=joined(whose, "it has exceptions" if excepted else None, cap.field.note))


def _forum(statements: Statements) -> Field:
    """Arbitration comes first: beside it, courts are mostly named for urgent relief and enforcement."""
    for choice in statements.on("unchosen_forum")[:1]:
        return Field("blank", None, evidence(statements.survey, choice), "the form offers a choice that was not made")
    forum = statements.best({"arbitral_body": None, "arbitral_seat": None, "court_forum": None})
    if not forum.provision or not forum.provision.words:
        return replace(forum.field, note="no place or body was recognised") if forum.provision else forum.field
    if forum.provision.topic.name == "court_forum":
        arbitration = statements.on("arbitral_body", "arbitral_seat")[:1]
        citations = (*forum.field.citations, *(c for p in arbitration for c in evidence(statements.survey, p)))
        note = joined(forum.field.note, "another clause provides for arbitration" if arbitration else None)
        status = "uncertain" if arbitration else forum.field.status
        return Field(status, f"court: {forum.field.value}", citations, note)
    named = (next((p for p in statements.on(topic) if p.words), None) for topic in ("arbitral_body", "arbitral_seat"))
    parts = [provision for provision in named if provision]
    citations = tuple(dict.fromkeys(c for provision in parts for c in evidence(statements.survey, provision)))
    note = joined(forum.field.note, "courts are named too" if statements.on("court_forum") else None)
    return Field(forum.field.status, "arbitration: " + ", ".join(map(statements.name_of, parts)), citations, note)


def _termination(statements: Statements) -> Field:
    rights = statements.on(*_GROUNDS)
    explained = {right.sentence for right in rights if _GROUNDS[right.topic.name] != "other"}
    lead_ins = {right.lead_in for right in rights}
    found = tuple(
        _termination_right(statements, right)
        for right in sorted(rights, key=lambda right: right.statement)
        if right.sentence.span not in lead_ins
        and (_GROUNDS[right.topic.name] != "other" or right.sentence not in explained)
    )
    if not found:
        return Field(silence(statements.survey, ["other_termination"]))
    return Field("found", found, tuple(dict.fromkeys(citation for right in found for citation in right.citations)))


def _termination_right(statements: Statements, right: Provision) -> TerminationRight:
    def period(topic: str, of: Ground) -> str | None:
        stated = statements.beside(right, topic) if ground == of else None
        return stated.quantity.value if stated and stated.quantity and not stated.quantity.note else None

    ground, citations = _GROUNDS[right.topic.name], evidence(statements.survey, right)
    notice, cure = period("convenience_notice", "convenience"), period("cure_period", "breach")
    return TerminationRight(ground, labels(right.actor), citations, notice, cure)
