"""Run the checks and read the fields that a playbook describes in words."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from clausewise.document.contract import Citation
from clausewise.extractors.characters import detect_language
from clausewise.graph.lists import whole_statement
from clausewise.rules.engine import Check
from clausewise.rules.fields import Field, Status, labels
from clausewise.rules.findings import Finding
from clausewise.rules.parties import Party
from clausewise.rules.playbooks.overlay import AddedCheck, AddedField, Described, Overlay
from clausewise.rules.playbooks.similarity import Likeness, SentenceIndex
from clausewise.rules.provisions import Survey
from clausewise.rules.quantities import Quantity, spoken
from clausewise.rules.reading import Reading

# Set with evaluation/added_checks.py. A trace is too faint to report, but rules out calling the thing absent.
FIRM, WEAK, TRACE = 0.4, 0.2, 0.1
_MOST_CITED = 3
_AS_GOOD = 0.8  # of the best score
_AROUND_A_VALUE = 30  # characters


@dataclass
class Additions:
    findings: list[Finding] = field(default_factory=list)
    checks: list[Check] = field(default_factory=list)
    fields: dict[str, Field] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)
    nearest: dict[Described, list[Likeness]] = field(default_factory=dict)


def find_additions(survey: Survey, overlay: Overlay, us: Party | None) -> Additions:
    found = Additions()
    if not (overlay.checks or overlay.fields):
        return found
    index, language = SentenceIndex(survey), survey.document.language

    def in_language(texts: Sequence[str]) -> list[str]:
        return [text for text in texts if detect_language(text).code == language.code]

    for subject in (added.subject for added in overlay.checks + overlay.fields):
        if examples := in_language(subject.examples):
            caption = " ".join(in_language((subject.name, subject.description)))
            found.nearest[subject] = index.like(caption, examples, in_language(subject.counter_examples), TRACE)
        else:
            found.notices.append(
                f"“{subject.name}” was not checked: the playbook has no {language.name} example of it."
            )
    for check in overlay.checks:
        near = found.nearest.get(check.subject)
        status = "not_checked" if near is None else _status(survey, near)
        found.checks.append(Check(check.subject.id, status))
        if near is not None and (finding := _finding(survey, check, near, status, us)):
            found.findings.append(finding)
    for added in overlay.fields:
        near = found.nearest.get(added.subject)
        examples = in_language(added.subject.examples)
        value = Field("not_checked") if near is None else _field(survey, index, added, examples, near)
        found.fields[added.subject.id] = value
    return found


def _matches(near: Sequence[Likeness]) -> list[Likeness]:
    return [likeness for likeness in near if likeness.score >= WEAK and not likeness.opposite]


def _status(survey: Survey, near: Sequence[Likeness]) -> Status:
    if matches := _matches(near):
        return "found" if matches[0].score >= FIRM else "uncertain"
    return "illegible" if survey.document.unread_pages else "uncertain" if near else "absent"


def _finding(
    survey: Survey, check: AddedCheck, near: Sequence[Likeness], status: Status, us: Party | None
) -> Finding | None:
    matches, name = _matches(near), check.subject.name
    denials = [likeness for likeness in near if likeness.opposite and likeness.score >= WEAK]
    doubts = []
    if check.risk == "present":
        if not matches:
            return None
        title, ask = name, "Ask to remove or narrow the clause."
        cited = [match for match in matches if match.score >= matches[0].score * _AS_GOOD][:_MOST_CITED]
        if status != "found":
            title = f"Check whether this applies: {name}"
            doubts.append("The wording is only partly like the playbook’s examples.")
        if denials and denials[0].score >= max(matches[0].score, FIRM):
            doubts.append("Another clause, cited last, seems to say the opposite.")
            cited.append(denials[0])
    else:
        if status in ("found", "illegible"):
            return None
        title, ask, cited = f"No clause was found for: {name}", "Ask for a clause that covers it.", denials[:1]
        if matches:
            title, cited = f"Check whether this is covered: {name}", matches[:1] + denials[:1]
            doubts.append("The nearest clause is only partly like the playbook’s examples.")
        elif denials:
            doubts.append("The cited clause is on the subject, but seems to say the opposite of the examples.")
        elif near:
            doubts.append("Other clauses share some words with the playbook’s examples, and may cover it.")
    return Finding(
        check=check.subject.id,
        severity=check.severity,
        title=title,
        why=check.why or check.subject.description or "The playbook asks for this check.",
        ask=check.ask or ask,
        burdens=labels(frozenset([us] if us else survey.parties)),
        citations=_cite(survey, cited),
        doubts=tuple(doubts),
    )


def _field(
    survey: Survey, index: SentenceIndex, added: AddedField, examples: Sequence[str], near: Sequence[Likeness]
) -> Field:
    # "Shall not be less than five years" gives a value as well as "shall be five years" does, but less surely.
    matches = _matches(near) or [likeness for likeness in near if likeness.score >= FIRM and added.type != "text"]
    if not matches:
        return Field(_status(survey, near))
    close = [match for match in matches if match.score >= matches[0].score * _AS_GOOD]
    doubts = []
    value: str | None
    if added.type == "text":
        best, value, status = close[0], survey.document.quote(close[0].reading.sentence.span), None
        cited = [best]
    else:
        usual = {
            stem
            for reading in map(index.read, examples)
            for _, words in _values(reading, added)
            for stem in index.stems(words)
        }
        stated = [
            (match, quantity, len(usual.intersection(index.stems(words))))
            for match in close
            for quantity, words in _values(match.reading, added)
        ]
        if not stated:
            return Field("uncertain", None, _cite(survey, close[:1]), "the clause gives no figure that could be read")
        best, quantity, _ = max((entry for entry in stated if entry[0] is stated[0][0]), key=lambda entry: entry[2])
        value, status = quantity.value, None if quantity.status == "found" else quantity.status
        rivals = {spoken(other): match for match, other, _ in stated if other.value != quantity.value}
        doubts += [f"the cited wording also gives {', '.join(list(rivals)[:_MOST_CITED])}"] * bool(rivals)
        cited = [best, *list(rivals.values())[:_MOST_CITED]]
    if best.score < FIRM or best.opposite:
        doubts.append("the wording is only partly like the playbook’s examples")
    notes = doubts if added.type == "text" else filter(None, (quantity.note, *doubts))
    return Field(status or ("uncertain" if doubts else "found"), value, _cite(survey, cited), "; ".join(notes) or None)


def _values(reading: Reading, added: AddedField) -> list[tuple[Quantity, str]]:
    """Each figure of the field's type, or a mask that may hide one, with the words around it."""
    return [
        (mark, reading.text[max(at - _AROUND_A_VALUE, 0) : at + _AROUND_A_VALUE])
        for at, mark in reading.marks.items()
        if isinstance(mark, Quantity) and mark.kind in (added.type, "placeholder")
    ]


def _cite(survey: Survey, matches: Sequence[Likeness]) -> tuple[Citation, ...]:
    document = survey.document
    spans = (span for m in matches for span in (whole_statement(document, m.reading.sentence), m.reading.lead_in))
    return tuple(map(document.cite, dict.fromkeys(filter(None, spans))))
