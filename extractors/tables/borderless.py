"""Read a table from the alignment of its text, with whatever rules or shading it has as hints."""

from collections.abc import Sequence
from itertools import pairwise

from clausewise.extractors.tables.columns import columns_under, find_columns, part_figures
from clausewise.extractors.tables.draft import Draft, Extent, Slot
from clausewise.extractors.tables.pieces import PrintedRow
from clausewise.extractors.tables.records import PlacedRow, group_records
from clausewise.extractors.tables.regions import is_ruled_between
from clausewise.extractors.tables.ruling import Stroke, between, merge_strokes
from clausewise.extractors.tables.wording import is_datum, is_figure

_MOST_HEADER_LINES = 9
_LONGEST_HEADER_LINE = 60


def read_rows(printed: Sequence[PrintedRow], dividers: Sequence[Stroke], *, framed: bool = False) -> Draft | None:
    """Rows of dashes count as rules, and are in no cell."""
    typed = [Stroke(row.y, phrase.x0, phrase.x1) for row in printed if row.is_rule for phrase in row.phrases]
    dividers = merge_strokes([*dividers, *typed]) if typed else dividers
    printed = [row for row in printed if not row.is_rule]
    columns = find_columns(printed)
    if len(columns) < 2:
        return None
    rows = _place(printed, columns, dividers)
    count = _header_lines(rows)
    slots = _header_slots(rows[:count], columns, dividers)
    header_rows = max((slot.rows.stop for slot in slots), default=0)
    for index, record in enumerate(group_records(rows[count:], columns), start=header_rows):
        slots += _record_slots(record, index)
    return Draft(slots, columns, framed, header_rows)


def read_body(printed: Sequence[PrintedRow], columns: Sequence[Extent]) -> Draft:
    """Rows whose columns are already known."""
    records = group_records(_place(printed, columns, ()), columns)
    return Draft(
        [slot for index, record in enumerate(records) for slot in _record_slots(record, index)], columns, False
    )


def _place(printed: Sequence[PrintedRow], columns: Sequence[Extent], dividers: Sequence[Stroke]) -> list[PlacedRow]:
    whole = columns[0][0], columns[-1][1]
    ruled = [False, *(is_ruled_between(above, below, whole, dividers) for above, below in pairwise(printed))]
    return [
        PlacedRow(
            row,
            [
                (columns_under(part.x0, part.x1, columns), part)
                for phrase in row.phrases
                for part in part_figures(phrase, columns)
            ],
            ruled_above,
        )
        for row, ruled_above in zip(printed, ruled, strict=True)
    ]


def _header_lines(rows: Sequence[PlacedRow]) -> int:
    """How many printed rows stand above the body, where a rule, bold type or the first figures show it."""
    top = rows[: _MOST_HEADER_LINES + 1]
    data = next((i for i, row in enumerate(top) if row.stub and any(is_datum(v.text) for v in row.values)), None)
    limit = len(top) - 1 if data is None else data
    # A header's last line may hold figures, as the ranges "Under $500" and "$500 or more" do.
    mixed = 0 < limit < len(top) - 1 and not all(is_figure(value.text) for value in top[limit].values)
    close = mixed and not top[limit - 1].stub and top[limit].printed.y0 - top[limit - 1].printed.y1 < 2
    for index in range(1, limit + 1 + close):
        if top[index].ruled_above and top[index].stub and any(len(row.cells) > 1 for row in top[:index]):
            return index
    plain = next((i for i, row in enumerate(top) if not row.cells[0][1].pieces[0].line.bold), 0)
    plain = plain if plain <= limit and top[plain].stub else 0
    count = plain or data or 0
    while count and not top[count - 1].values and not _ends_header(top[:count]):  # a heading over the first rows
        count -= 1
    if any(len(value.text) > _LONGEST_HEADER_LINE for row in top[:count] for value in row.values):
        return 0
    complete = sum(bool(row.stub and row.values) for row in top[:count])
    return count if complete <= 1 or count <= plain else 0


def _ends_header(rows: Sequence[PlacedRow]) -> bool:
    """Whether the last row is the second line of the first column's header, both being in capitals."""
    stubs = [row.stub for row in rows[-2:] if row.stub and row.stub.text.isupper()]
    return len(stubs) == 2 and rows[-1].printed.y - rows[-2].printed.y < 1.4 * rows[-1].printed.size


def _header_slots(rows: Sequence[PlacedRow], columns: Sequence[Extent], dividers: Sequence[Stroke]) -> list[Slot]:
    """Lines over the same columns are one cell, and a cell over several columns stands above theirs."""
    slots: list[Slot] = []
    lowest: dict[int, tuple[Slot, PrintedRow]] = {}
    for index, row in enumerate(rows):
        last = index + 1 == len(rows)
        for position, (under, phrase) in enumerate(row.cells):
            others = [other for at, (other, _) in enumerate(row.cells) if at != position]
            for _, start, end in () if last else between(dividers, row.printed.y, rows[index + 1].printed.y):
                wider = columns_under(start, end, columns)
                alone = not any(other.start < wider.stop and wider.start < other.stop for other in others)
                if start <= phrase.x0 + 2 and phrase.x1 - 2 <= end and alone and wider.start:
                    under = wider
            above = [lowest[column] for column in under if column in lowest]
            beside = next((slot for slot, printed in above if printed is row.printed), None)
            if above and not beside and above[0][0].columns == under:
                ruled = is_ruled_between(above[0][1], row.printed, (phrase.x0, phrase.x1), dividers)
                beside = None if ruled else above[0][0]
            if beside:
                beside.pieces += phrase.pieces
            else:
                level = max((slot.rows.stop for slot, _ in above), default=0)
                slots.append(beside := Slot(range(level, level + 1), under, list(phrase.pieces)))
            lowest |= dict.fromkeys(beside.columns, (beside, row.printed))
    depth = max((slot.rows.stop for slot in slots), default=0)
    for slot in slots:
        if all(lowest[column][0] is slot for column in slot.columns):
            slot.rows = range(slot.rows.start, depth)
    return slots


def _record_slots(record: Sequence[PlacedRow], index: int) -> list[Slot]:
    slots: list[Slot] = []
    for under, phrase in sorted((cell for row in record for cell in row.cells), key=lambda cell: cell[0].start):
        if slots and under.start < slots[-1].columns.stop:
            slots[-1].pieces += phrase.pieces
            slots[-1].columns = range(slots[-1].columns.start, max(slots[-1].columns.stop, under.stop))
        else:
            slots.append(Slot(range(index, index + 1), under, list(phrase.pieces)))
    return slots
