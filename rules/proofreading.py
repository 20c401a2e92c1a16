"""Word drafting faults as findings, one for each kind."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from clausewise.document.geometry import Span
from clausewise.graph.proofreading.fault import Fault, FaultKind
from clausewise.rules.fields import labels
from clausewise.rules.findings import Finding
from clausewise.rules.parties import Party
from clausewise.rules.playbook import load_playbook
from clausewise.rules.provisions import Provision, Survey
from clausewise.rules.topics import phrase

_CHECK = "unilateral_change_and_document_integrity"
_MOST_NAMED = 4  # in a title
_MOST_CITED = 12
_CONTEXT = 100  # characters quoted on each side of a fault


@dataclass(frozen=True)
class _Wording:
    one: str
    several: str
    why: str
    ask: str
    can_matter: bool = False  # whether it can change what a clause means
    doubt: str = ""


_REFERENCES = _Wording(
    "A reference is broken",
    "{count} references are broken",
    "A clause that cites the wrong number may lose its exception, its limit or its remedy.",
    "Correct each number, or restore the clause.",
    can_matter=True,
)
_NUMBERS = _Wording(
    "A clause number is out of sequence",
    "{count} clause numbers are out of sequence",
    "A clause may have been lost, and a reference to a repeated number is ambiguous.",
    "Confirm that nothing is missing, then renumber and check the references.",
)
_BLANKS = _Wording(
    "A blank is not filled in",
    "{count} blanks are not filled in",
    "Unless the words were removed from this copy only, the term has not been agreed.",
    "Fill in or strike out each blank before signing.",
    can_matter=True,
)
_WORDINGS: dict[FaultKind, _Wording] = {
    "blank_figure": _BLANKS,
    "blank": _BLANKS,
    "broken_reference": _REFERENCES,
    "wrong_clause": _REFERENCES,
    "missing_exhibit": _Wording(
        "An attachment is cited but was not found",
        "{count} attachments are cited but were not found",
        "What is in an attachment binds the parties, and none of it has been reviewed.",
        "Get each attachment and read it before signing.",
        can_matter=True,
    ),
    "duplicate_definition": _Wording(
        "A term is defined twice",
        "{count} terms are defined twice",
        "If the definitions differ, each side can pick the one that suits it.",
        "Keep one definition of each term.",
    ),
    "undefined_term": _Wording(
        "A capitalised term may be undefined",
        "{count} capitalised terms may be undefined",
        "The capitals promise a fixed meaning, and none was found.",
        "Define each term, or use the defined one that was meant.",
        doubt="Many such words prove to be names, or are explained in passing.",
    ),
    "skipped_number": _NUMBERS,
    "repeated_number": _NUMBERS,
    "unused_term": _Wording(
        "A defined term is never used",
        "{count} defined terms are never used",
        "The clause that used it may have been dropped, or may call it something else.",
        "Confirm that no clause is missing, then remove the definition.",
    ),
}


def proofreading_findings(
    survey: Survey, faults: Sequence[Fault], provisions: Sequence[Provision], us: Party | None
) -> list[Finding]:
    """Low, unless a figure is blank or the fault is in a sentence that one of the playbook's checks reads."""
    topics = {topic for check in load_playbook().checks.values() for topic in check} | {"amount"}
    operative = {provision.sentence for provision in provisions if provision.firm and provision.topic.name in topics}

    def telling_place(fault: Fault) -> Span | None:
        places = (span for span in fault.spans if not operative.isdisjoint(survey.document.sentences_in(span)))
        return next(places, fault.spans[0] if fault.kind == "blank_figure" else None)

    groups: defaultdict[_Wording, list[tuple[Fault, Span | None]]] = defaultdict(list)
    for fault in faults:
        if fault.kind == "missing_exhibit" and _names_itself(survey, fault.name):
            continue
        wording = _WORDINGS[fault.kind]
        groups[wording].append((fault, telling_place(fault) if wording.can_matter else None))
    burdens = labels(frozenset([us] if us else survey.parties))
    order = [wording for wording in dict.fromkeys(_WORDINGS.values()) if wording in groups]
    return [_finding(survey, wording, groups[wording], burdens) for wording in order]


def _names_itself(survey: Survey, attachment: str) -> bool:
    """Words such as "this is Schedule A" show that it is there, under a heading that was not recognised."""
    name = r"\W{1,2}".join(map(re.escape, attachment.split()))
    opening = phrase("this_is", survey.document.language.code).pattern
    return bool(re.search(rf"(?:{opening}){name}(?![A-Za-z\d])", survey.document.text, re.IGNORECASE))


def _finding(
    survey: Survey, wording: _Wording, placed: list[tuple[Fault, Span | None]], burdens: tuple[str, ...]
) -> Finding:
    document = survey.document
    placed.sort(key=lambda pair: pair[1] is None)
    places = [place or fault.spans[0] for fault, place in placed]
    if wording is _BLANKS:
        names = list(dict.fromkeys(document.clause_at(place.start).label for place in places))
    else:
        names = [fault.name for fault, _ in placed]
    title = wording.one if len(placed) == 1 else wording.several.format(count=len(placed))
    listed = ", ".join(names[:_MOST_NAMED]) + " and others" * (len(names) > _MOST_NAMED)
    details = [
        f"{fault.name} {fault.note}." for fault, _ in placed if fault.note and wording in (_REFERENCES, _NUMBERS)
    ]
    rest = f"The others: {', '.join(names[_MOST_NAMED:])}." if len(names) > _MOST_NAMED and not details else ""
    paired = ("duplicate_definition", "repeated_number")
    places += [fault.spans[-1] for fault, _ in placed if fault.kind in paired]
    quoted = dict.fromkeys(_in_context(survey, place) for place in places[:_MOST_CITED])
    return Finding(
        check=_CHECK,
        severity="medium" if placed[0][1] else "low",
        title=f"{title}: {'in ' * (wording is _BLANKS)}{listed}",
        why=" ".join(filter(None, (wording.why, *details, rest))),
        ask=wording.ask,
        burdens=burdens,
        doubts=(wording.doubt,) * bool(wording.doubt),
        citations=tuple(map(document.cite, quoted)),
    )


def _in_context(survey: Survey, place: Span) -> Span:
    """The fault with the words around it in its sentence."""
    text, sentences = survey.document.text, survey.document.sentences_in(place)
    if not sentences:
        return place
    start, end = min(sentences[0].span.start, place.start), max(sentences[0].span.end, place.end)
    if place.start - start > 2 * _CONTEXT:
        start = text.find(" ", place.start - _CONTEXT, place.start) + 1 or place.start - _CONTEXT
    if end - place.end > 2 * _CONTEXT:
        space = text.rfind(" ", place.end, place.end + _CONTEXT)
        end = space if space > 0 else place.end + _CONTEXT
    return Span(start, end)
