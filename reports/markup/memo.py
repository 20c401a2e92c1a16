"""A memo's content, which each format then sets in its own way."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from clausewise.reports.markup.labels import Labels, printable
from clausewise.reports.markup.notes import Note, checklist, decided, notes_of, standpoint, unread_warning
from clausewise.reports.original import Original
from clausewise.reports.review import Review
from clausewise.rules.field import Fee, Field, NamedParty, TerminationRight

Style = Literal["title", "section", "finding", "warning", "body", "quote", "wording", "item", "closing"]


@dataclass(frozen=True)
class Paragraph:
    style: Style
    text: str
    lead: str = ""  # in bold, before the text


@dataclass(frozen=True)
class Grid:
    rows: list[tuple[str, ...]]  # the first is the header


def memo_of(review: Review, original: Original, lang: str) -> list[Paragraph | Grid]:
    return [
        Paragraph(block.style, printable(block.text), printable(block.lead))
        if isinstance(block, Paragraph)
        else Grid([tuple(map(printable, row)) for row in block.rows])
        for block in _blocks(review, original, Labels(lang))
    ]


def _blocks(review: Review, original: Original, say: Labels) -> Iterator[Paragraph | Grid]:
    yield Paragraph("title", say.pair(say("title"), review.file))
    if warning := unread_warning(review, say):
        yield Paragraph("warning", warning)
    yield Paragraph("body", " ".join(standpoint(review, say)))
    yield from (Paragraph("item", notice) for notice in (say("internal_memo"), *review.notices))

    if review.findings:
        yield Paragraph("section", say("findings"))
    for note in notes_of(review, original.graph.document, say):
        yield from _finding(note, say)
    for heading, findings in (("dismissed_findings", review.dismissed), ("withdrawn_findings", review.withdrawn)):
        if findings:
            yield Paragraph("section", say(heading))
        for finding in findings:
            titled = finding.title + say.aside(say.places(finding.citations[:1]))
            yield Paragraph("item", say("places").join(filter(None, (titled, decided(finding.decision, say)))))

    yield Paragraph("section", say("key_terms"))
    rows = [row for name, field in review.fields.items() for row in _key_term(say.name("field", name), field, say)]
    yield Grid([(say("term"), say("value"), say("where")), *rows])
    yield Paragraph("section", say("checklist"))
    yield from (Paragraph("item", names, say.pair(status, "")) for status, names in checklist(review, say))
    maker = say("with_model", model=review.run.model) if review.run.model else say("without_model")
    yield Paragraph("closing", f"{maker} {say('closing')}")


def _finding(note: Note, say: Labels) -> Iterator[Paragraph]:
    yield Paragraph("finding", note.headline)
    yield from (Paragraph("body", reason) for reason in note.reasons)
    for citation in note.finding.citations:
        yield Paragraph("quote", f"“{citation.quote}”", say.pair(say.places([citation]), ""))
    yield Paragraph("body", note.finding.ask, say.pair(say("ask"), ""))
    if note.proposal:
        yield Paragraph("wording", note.proposal.in_full, say.pair(note.wording_label, ""))


def _key_term(name: str, field: Field, say: Labels) -> Iterator[tuple[str, ...]]:
    remarks = say.aside(field.note) + say.aside(decided(field.decision, say))
    if not isinstance(field.value, tuple):
        yield name, _value(field, say) + remarks, say.places(field.citations)
        return
    items: tuple[NamedParty | TerminationRight | Fee, ...] = field.value
    for index, item in enumerate(items):
        citations = field.citations if isinstance(item, NamedParty) else item.citations
        yield name * (index == 0), _item(item, say) + remarks * (index == 0), say.places(citations)


def _item(item: NamedParty | TerminationRight | Fee, say: Labels) -> str:
    if isinstance(item, NamedParty):
        return (item.name or say("unnamed")) + say.aside(next(iter(item.aliases), None))
    if isinstance(item, Fee):
        return say.pair(item.name.capitalize(), _value(Field(item.status, item.amount, item.citations), say))
    periods = (("notice", item.notice), ("cure", item.cure_period))
    terms = (say(key, duration=_spoken(period, say)) for key, period in periods if period)
    holder = say("list").join(item.parties) or say("no_holder")
    return say.pair(say.name("ground", item.ground), say("places").join((holder, *terms)))


def _value(field: Field, say: Labels) -> str:
    status = say.of("status", field.status)
    status = say.of("cited_status", field.status, status) if field.citations else status
    if not isinstance(field.value, str):
        return status
    return _spoken(field.value, say) + say.aside(None if field.status == "found" else status)


def _spoken(value: str, say: Labels) -> str:
    duration = re.fullmatch(r"P([\d.]+)([DWMY])", value)
    return (
        say.of("unit", duration[2] + "1" * (duration[1] == "1")).format(count=duration[1])
        if duration
        else say.value(value)
    )
