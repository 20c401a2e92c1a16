"""Which printed rows of a table without borders make up one row of cells."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from clausewise.extractors.tables.draft import Extent
from clausewise.extractors.tables.pieces import Phrase, PrintedRow
from clausewise.extractors.tables.wording import HAN, LABEL, TOTAL, is_closed, is_figure, is_left_open

_PROSE_LINE = 25


@dataclass(frozen=True)
class PlacedRow:
    printed: PrintedRow
    cells: Sequence[tuple[range, Phrase]]  # with the columns that each phrase stands under
    ruled_above: bool

    @property
    def stub(self) -> Phrase | None:
        """Its text in the first column."""
        return self.cells[0][1] if self.cells[0][0].start == 0 else None

    @property
    def values(self) -> list[Phrase]:
        return [phrase for columns, phrase in self.cells if columns.start]

    @cached_property
    def figures(self) -> set[int]:
        """The columns in which it has a figure and nothing else."""
        figures = {columns.start for columns, phrase in self.cells if is_figure(phrase.text)}
        return figures - {columns.start for columns, phrase in self.cells if not is_figure(phrase.text)}


def group_records(rows: Sequence[PlacedRow], columns: Sequence[Extent]) -> list[list[PlacedRow]]:
    steps = [below.printed.y - above.printed.y for above, below in pairwise(rows)]
    size = rows[0].printed.size
    leading = min((step for step in steps if step > 0.9 * size), default=0)
    ruled = sum(row.ruled_above for row in rows[1:])
    complete = sum(bool(row.stub and row.figures - {0}) for row in rows)
    banded = ruled >= 2 and ruled + 1 >= 0.8 * complete  # every row is ruled off or shaded
    widest = min(leading + 0.25 * size, 1.7 * size)  # between the lines of one cell
    spaced = sum(step > widest and bool(row.stub) for row, step in zip(rows[1:], steps, strict=True)) > 1
    endings = [above.cells[-1][1].text for above, below in pairwise(rows) if below.stub]
    punctuated = 2 * sum(map(is_closed, endings)) >= max(len(endings), 4)
    records = [[rows[0]]]
    figures = rows[0].figures
    for row, step in zip(rows[1:], steps, strict=True):
        if row.ruled_above or figures & row.figures:
            fresh = True
        elif banded or step < 0.8 * size or _carries_on(records[-1], row):  # a short step: cells centred on others
            fresh = False
        else:
            # Where blank lines or full stops divide entries of prose, nothing else does.
            prose = [value.text for value in records[-1][-1].values if len(value.text) > 2 * _PROSE_LINE]
            in_prose = prose and (spaced or (punctuated and not is_closed(prose[-1])))
            fresh = step > widest or not (in_prose or _wraps(records[-1], row, columns[0]))
        if fresh:
            records.append([row])
            figures = row.figures
        else:
            records[-1].append(row)
            figures |= row.figures
    return records


def _carries_on(record: Sequence[PlacedRow], row: PlacedRow) -> bool:
    """Whether the wording alone ties the row to the record: a term's quotation is open, or prose goes on."""
    if row.stub:
        return is_left_open(" ".join(above.stub.text for above in record[:4] if above.stub)) and len(record) < 5
    single = len({columns.start for columns, _ in row.cells}) == 1 and not row.figures
    return single and any(len(value.text) > _PROSE_LINE for above in record[:3] for value in above.values)


def _wraps(record: Sequence[PlacedRow], row: PlacedRow, first_column: Extent) -> bool:
    """Whether a row that is set close under the record reads as more of it."""
    stub, values = row.stub, row.values
    if any(len(columns) > 1 for columns, _ in (*row.cells[:1], *record[-1].cells[:1])):
        return bool(stub and stub.text[0].islower())
    if not stub:
        filled = max(len(above.values) for above in record[:3])
        return not (len(values) >= max(filled, 2) and not any(value.text[0].islower() for value in values))
    before = record[-1].stub
    if not before or LABEL.fullmatch(stub.text) or TOTAL.match(stub.text):
        return False
    opening = record[0].stub or before
    if stub.text[0].islower() or stub.text[0] in "(&（":
        return not opening.text[0].islower()
    if values and any(above.values for above in record):
        unfinished = record[-1].values and not any(is_closed(value.text) for value in record[-1].values)
        return bool(unfinished) and all(value.text[0].islower() and " " in value.text for value in values)
    if values and stub.x0 > before.x0 + 2:  # the first row under a heading
        return False
    word = 1 if HAN.match(stub.text) else len(stub.text.partition(" ")[0]) + 1
    had_room = before.x1 + (stub.x1 - stub.x0) * word / len(stub.text) < first_column[1]
    same_type = before.pieces[0].line.bold == stub.pieces[0].line.bold
    return same_type and not (had_room or is_closed(before.text) or is_closed(stub.text) or stub.x0 < before.x0 - 2)
