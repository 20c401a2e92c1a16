"""A review's prose in the reader's language.

The rules write English, and that is what is stored. A catalogue maps each English template to its translation, so a
stored review can be translated too. Text that no template fits, such as a team's own wording, stays as it is.
"""

from collections.abc import Iterator
from dataclasses import replace

from clausewise.reports.review import Review
from clausewise.reports.translation.translator import Translator
from clausewise.rules.field import Field, NamedParty
from clausewise.rules.findings import Finding

_PROOFREAD = "unilateral_change_and_document_integrity"


def translated(review: Review, lang: str) -> Review:
    """Quotes, names, statuses and values stay as they are, since programs read them. `Labels` words the values."""
    into = Translator(lang, frozenset(_party_names(review)))
    if into.is_idle:
        return review
    return replace(
        review,
        notices=tuple(into.prose(notice, "notice") for notice in review.notices),
        findings=tuple(_finding(finding, into) for finding in review.findings),
        withdrawn=tuple(_finding(finding, into) for finding in review.withdrawn),
        dismissed=tuple(_finding(finding, into) for finding in review.dismissed),
        fields={name: _field(field, into) for name, field in review.fields.items()},
    )


def _finding(finding: Finding, into: Translator) -> Finding:
    # "{reference} follows {clause}." would fit a sentence of a team's own, so it is tried only where it can occur.
    reasons = ("finding", "slip") if finding.check == _PROOFREAD and not finding.rule else ("finding",)
    return replace(
        finding,
        title=into.phrase(finding.title, "finding"),
        why=into.prose(finding.why, *reasons),
        ask=into.prose(finding.ask, "finding"),
        doubts=tuple(into.prose(doubt, "doubt") for doubt in finding.doubts),
    )


def _field(field: Field, into: Translator) -> Field:
    return replace(field, note=into.prose(field.note, "note")) if field.note else field


def _party_names(review: Review) -> Iterator[str]:
    for finding in (*review.findings, *review.withdrawn, *review.dismissed):
        yield from finding.burdens
    for field in review.fields.values():
        for party in field.value if isinstance(field.value, tuple) else ():
            if isinstance(party, NamedParty):
                yield from filter(None, (party.name, *party.aliases))
