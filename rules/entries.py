"""Values that a table states under a label, such as "Late fee | 1.5% a month". `entries.toml` holds the labels."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import product

from clausewise.document.contract import Document
from clausewise.document.geometry import Span
from clausewise.document.table import Cell, Table
from clausewise.rules.quantities import Quantity, find_quantities
from clausewise.rules.rows import with_unit

_LONGEST_LABEL = 80
_MOST_ROWS_UNDER_A_LABEL = 40
_TRIMMINGS = re.compile(r"^\d[\d.]*[ 、]+|[(（][^()（）]*[)）]|[“”\"*:：]")
_NEVER = "(?!)"

Pattern = re.Pattern[str]


@dataclass(frozen=True)
class Entry:
    topic: str
    label: str
    cell: Cell  # that holds the value
    row: Span
    header: Span | None  # the header row over the value
    quantity: Quantity | None
    words: str | None
    firm: bool


@dataclass(frozen=True)
class _Subject:
    topic: str
    kinds: Sequence[str]
    several: str | None
    label: Pattern
    total: Pattern
    summed: Pattern
    unless: Pattern
    valueless: Pattern
    name: Pattern
    nothing: Pattern


@dataclass(frozen=True)
class _Place:
    label: str
    cell: Cell
    firm: bool = True


def find_entries(document: Document) -> tuple[list[Entry], defaultdict[str, list[Span]]]:
    """The entries and, by topic, the rows that say there is none of it."""
    entries = []
    denied: defaultdict[str, list[Span]] = defaultdict(list)
    for table in document.tables:
        labels = {
            cell: " ".join(_TRIMMINGS.sub(" ", table.text(cell)).split())
            for cell in table.cells
            if len(cell.span) <= _LONGEST_LABEL and not table.text(cell)[-1].isdigit()
        }
        for subject, (cell, label) in product(_load_subjects(document.language.code), labels.items()):
            for places in _readings(table, cell, label, subject):
                none = [place for place in places if subject.nothing.fullmatch(table.text(place.cell))]
                read = (_read(document, table, subject, place) for place in places if place not in none)
                found = [entry for entry in read if entry]
                entries += found
                denied[subject.topic] += (_row_span(table, place.cell.row) for place in none)
                if found or none:
                    break
    return entries, denied


def _readings(table: Table, cell: Cell, label: str, subject: _Subject) -> Iterator[list[_Place]]:
    """Where the cell's values may stand if it is a label, likeliest first."""
    labelled = subject.label.fullmatch(label)
    if not labelled and not subject.total.fullmatch(label):
        return
    words, row = table.text(cell), table.row(cell.row)
    beside = [other for other in row if other.column > cell.column]
    in_header = cell.row < table.header_rows
    if not labelled:
        summed = [other for other in beside if subject.summed.search(table.heading(other))]
        if len(beside) == 1 and beside[0].column_span > 1:  # a sum written across the columns
            summed = beside * any(subject.summed.search(heading) for heading in table.rows[0])
        yield [_Place(words, other, firm=len(summed) == 1) for other in summed[-1:]]
        return
    # A first row of names and values can be taken for a header, but no header has a figure beside it.
    if not in_header or (beside and any(map(str.isdigit, table.text(beside[0])))):
        # Without headers a row may hold several pairs, so only the next cell belongs to the label.
        yield [_Place(words, other) for other in beside[: None if table.header_rows else 1]]
    # A header need not look like one, but then a name under it may be only the next label.
    unmarked = cell.row == 0 and ("name" not in subject.kinds or (cell.column > 0 and not beside))
    if in_header or unmarked:
        rows = range(max(table.header_rows, cell.row + cell.row_span), len(table.rows))[:_MOST_ROWS_UNDER_A_LABEL]
        under = [other for at in rows for other in table.row(at) if other.row == at and other.column in cell.columns]
        if len(under) == 1 or subject.several:
            yield [_Place(words, other, firm=len(under) == 1 or subject.several == "firm") for other in under]


def _read(document: Document, table: Table, subject: _Subject, place: _Place) -> Entry | None:
    text = table.text(place.cell)
    if subject.unless.search(text):
        return None
    heading = table.heading(place.cell)
    # The label can hold the unit or the period: "Late fee (% a month)".
    spelled = with_unit(text, f"{place.label} {heading}")
    quantities = find_quantities(spelled, document.language.values)
    wanted = [quantity for quantity in quantities if quantity.kind in (*subject.kinds, "placeholder")]
    if wanted and wanted[0].kind == "rate" and not wanted[0].period:
        restated = find_quantities(f"{spelled} {place.label}", document.language.values)
        wanted[0] = next((quantity for quantity in restated if quantity.kind == "rate"), wanted[0])
    name = subject.name.search(text)
    if not (wanted or name or subject.valueless.search(text)):
        return None
    quantity = min(wanted, key=lambda q: q.kind != subject.kinds[0], default=None)
    row = _row_span(table, place.cell.row)
    words = name["words"] if name else None
    header = next((_row_span(table, cell.row) for cell in table.headers(place.cell)[-1:]), None)
    return Entry(subject.topic, place.label, place.cell, row, header, quantity, words, place.firm)


def _row_span(table: Table, row: int) -> Span:
    own = [cell.span for cell in table.row(row) if cell.row == row]
    return Span(own[0].start, own[-1].end)


@cache
def _load_subjects(language: str) -> list[_Subject]:
    data = tomllib.loads(files(__package__).joinpath("entries.toml").read_text(encoding="utf-8"))
    subjects = []
    for topic, entry in data["topics"].items():
        wording = {"nothing": data["nothing"][language]} | entry[language]
        patterns = {
            key: re.compile(wording.get(key, _NEVER), 0 if key == "name" else re.IGNORECASE)
            for key in ("label", "total", "summed", "unless", "valueless", "name", "nothing")
        }
        subjects.append(_Subject(topic, entry["kinds"], entry.get("several"), **patterns))
    return subjects
