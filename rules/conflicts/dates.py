"""Dates that come in an impossible order. ISO dates compare as strings."""

from collections.abc import Iterator, Sequence

from clausewise.document.geometry import Span
from clausewise.rules.conflicts.passages import Terms
from clausewise.rules.conflicts.problems import Problem
from clausewise.rules.conflicts.tables import column_names, row_span
from clausewise.rules.provisions import Provision
from clausewise.rules.quantities import find_quantities

_OPENING_CHARACTERS = 1500


def dates_out_of_order(terms: Terms, provisions: Sequence[Provision]) -> Iterator[Problem]:
    reversed_ranges = list(_reversed_ranges(terms))
    yield from reversed_ranges
    wording = terms.book.wording["milestones"]
    if wording.search("restated", terms.lowered, 0, _OPENING_CHARACTERS):
        return  # an amendment rightly repeats dates that have passed
    start, signed = (_dates(terms, provisions, topic) for topic in ("effective_date", "agreement_date"))
    if (began := start or signed) and (ends := _dates(terms, provisions, "expiry_date")):
        (first, start_span), (last, end_span) = min(began), max(ends)
        if last < first and not any(end_span.overlaps(problem.spans[0]) for problem in reversed_ranges):
            yield Problem("end_before_start", (end_span, start_span), {"start": first, "end": last})
    if signed:
        day, span = min(signed)
        if early := sorted({(due, place) for due, place in _milestones(terms) if due < day}):
            values = {"signed": day, "dates": ", ".join(dict.fromkeys(due for due, _ in early))}
            yield Problem("milestones_before_signing", (early[0][1], span, *(place for _, place in early[1:])), values)


def _dates(terms: Terms, provisions: Sequence[Provision], topic: str) -> list[tuple[str, Span]]:
    return [
        (p.quantity.value, p.statement)
        for p in provisions
        if p.topic.name == topic and p.quantity and p.quantity.kind == "date" and p.quantity.value
        if not terms.exhibit(p.sentence)
    ]


def _reversed_ranges(terms: Terms) -> Iterator[Problem]:
    wording = terms.book.wording["date_range"]
    for passage in map(terms.passage, terms.sentences(wording)):
        for match in wording.matches("cue", passage.text):
            start, end = passage.value(match, "start"), passage.value(match, "end")
            if start and end and start.value and end.value and end.value < start.value:
                yield Problem("end_before_start", (passage.span,), {"start": start.value, "end": end.value})


def _milestones(terms: Terms) -> Iterator[tuple[str, Span]]:
    wording = terms.book.wording["milestones"]
    for passage, cue in terms.cues(wording):
        if (date := passage.value(cue)) and date.value and not terms.exhibit(passage.sentence):
            yield date.value, passage.span
    for table in terms.document.tables:
        columns = {column for column, name in column_names(table).items() if wording.search("column", name)}
        for cell in (cell for cell in table.cells if cell.column in columns):
            row = row_span(table, cell.row)
            for date in find_quantities(table.text(cell), terms.document.language.values):
                if date.kind == "date" and date.value and not wording.search("unless", terms.words(row)):
                    yield date.value, row
