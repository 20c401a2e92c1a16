"""Tables whose columns do not add up, or whose rows do not multiply out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import accumulate

from clausewise.document.geometry import Span
from clausewise.document.numerals import read_digits
from clausewise.document.table import Cell, Table
from clausewise.rules.conflicts.passages import Terms
from clausewise.rules.conflicts.problems import Problem, figure
from clausewise.rules.conflicts.rulebook import Wording

_HEADER_WITHIN_ROWS = 3


@dataclass(frozen=True)
class Entry:
    cell: Cell
    number: Decimal
    unit: str  # what is written round the number
    step: Decimal  # its last place, to which it may have been rounded


def read_entry(cell: Cell, terms: Terms) -> Entry | None:
    text = terms.words(cell.span).strip()
    match = terms.book.wording["tables"].search("entry", text)
    number = read_digits(match["number"]) if match else None
    if not match or number is None:
        return None
    scale = terms.document.language.values.scales.get(match["scale"] or "", 1)
    step = Decimal(scale).scaleb(int(number.as_tuple().exponent))
    return Entry(cell, number * scale * (-1 if match["minus"] else 1), match["unit"] or "", step)


def row_span(table: Table, row: int) -> Span:
    cells = [cell for cell in table.row(row) if cell.row == row]
    return Span(cells[0].span.start, cells[-1].span.end)


def column_names(table: Table) -> dict[int, str]:
    """The first row stands in for a header that was not recognised as one."""
    names: dict[int, str] = {}
    for row in range(max(table.header_rows, 1)):
        for cell in table.row(row):
            names[cell.column] = f"{names.get(cell.column, '')} {table.text(cell).lower()}".strip()
    return names


def total_rows(table: Table, wording: Wording) -> list[int]:
    labelled = (row for row in range(max(table.header_rows, 1), len(table.rows)) if any(table.rows[row]))
    return [row for row in labelled if wording.search("total", next(filter(None, table.rows[row])).lower())]


def faulty_tables(terms: Terms) -> Iterator[Problem]:
    for table in terms.document.tables:
        yield from _wrong_products(table, terms)
        yield from _wrong_totals(table, terms)


def _wrong_totals(table: Table, terms: Terms) -> Iterator[Problem]:
    wording, names = terms.book.wording["tables"], column_names(table)
    totals = total_rows(table, wording)
    if not totals:
        return
    columns: dict[int, list[Cell]] = {}
    for cell in table.cells:
        if cell.row >= table.header_rows:
            columns.setdefault(cell.column, []).append(cell)
    summed = {row: [e for cell in table.row(row) if (e := read_entry(cell, terms))] for row in totals}
    for row, stated in summed.items():
        for total in stated:
            # A total in a merged cell belongs to the last column that it covers, or to one marked as amounts.
            column = total.cell.column
            if len(stated) == 1 and (total.cell.column_span > 1 or wording.search("not_summed", names.get(column, ""))):
                amounts = [at for at, name in names.items() if wording.search("amount", name)]
                column = amounts[-1] if amounts else total.cell.columns[-1]
            name = names.get(column, "")
            if wording.search("not_summed", name) or (len(stated) > 1 and wording.search("unit_price", name)):
                continue
            above = [cell for cell in columns.get(column, []) if cell.row < row]
            if (items := _items(above, terms)) and (problem := _shortfall(table, items, total, summed)):
                yield problem
                break


def _items(cells: Sequence[Cell], terms: Terms) -> list[Entry]:
    """Empty unless every figure in the column can be read: one that is masked or worded could close the gap."""
    wording, items = terms.book.wording["tables"], []
    for cell in cells:
        if entry := read_entry(cell, terms):
            items.append(entry)
        elif (items or cell.row >= _HEADER_WITHIN_ROWS) and not wording.search("nil", terms.words(cell.span)):
            return []
    return items


def _shortfall(table: Table, items: list[Entry], total: Entry, totals: dict[int, list[Entry]]) -> Problem | None:
    plain = [item for item in items if item.cell.row not in totals]
    if len(plain) < 2 or len({entry.unit == "%" for entry in (*plain, total)}) > 1:
        return None
    subtotals = [item for item in items if item.cell.row in totals]
    since = [item for item in plain if not subtotals or item.cell.row > subtotals[-1].cell.row]
    # It may total every item, its own section, or subtotals and what follows them. An unsigned row may be a deduction.
    whole, section = sum(entry.number for entry in plain), sum(entry.number for entry in since)
    carried = accumulate((entry.number for entry in reversed(subtotals)), initial=Decimal(section))
    sums = [whole, *(carried if subtotals else _unlabelled_subtotals(plain))]
    readings = [*sums, *(reading - 2 * entry.number for reading in sums[:3] for entry in since)]
    slack = max(entry.step for entry in (*plain, total)) * len(plain) / 2
    slack = min(slack, abs(total.number) / 200 + total.step / 10) if total.unit != "%" else slack
    if any(abs(reading - total.number) <= slack for reading in readings):
        return None
    counted = since if len(since) > 1 and total.cell.row < max(totals) else plain
    rows = Span(row_span(table, counted[0].cell.row).start, row_span(table, counted[-1].cell.row).end)
    values = {"stated": figure(total.number), "sum": figure(sum(entry.number for entry in counted))}
    return Problem("table_total", (row_span(table, total.cell.row), rows), values)


def _unlabelled_subtotals(items: Sequence[Entry]) -> Iterator[Decimal]:
    """The column's sum without a row that is itself the sum of those above it."""
    running = list(accumulate(entry.number for entry in items))
    return (
        running[-1] - entry.number
        for entry, above in zip(items[2:], running[1:], strict=False)
        if entry.number == above
    )


def _wrong_products(table: Table, terms: Terms) -> Iterator[Problem]:
    wording, names = terms.book.wording["tables"], column_names(table)
    roles = [
        [column for column, name in names.items() if wording.search(role, name)]
        for role in ("quantity", "unit_price", "amount")
    ]
    if any(len(columns) != 1 for columns in roles) or any(wording.search("factor", name) for name in names.values()):
        return
    wanted, totals = [columns[0] for columns in roles], set(total_rows(table, wording))
    scales = [wording.search("header_scale", names[column]) for column in wanted]
    count_scale, price_scale, sum_scale = (terms.document.language.values.scales[s[0]] if s else 1 for s in scales)
    if len({wording.kinds("tax", names[column]) for column in wanted[1:]} - {frozenset[str]()}) > 1:
        return
    for row in set(range(max(table.header_rows, 1), len(table.rows))) - totals:
        entries = {cell.column: read_entry(cell, terms) for cell in table.row(row) if cell.row == row}
        count, price, amount = (entries.get(column) for column in wanted)
        if count and price and amount and amount.number:
            product = count.number * count_scale * price.number * price_scale / sum_scale
            if not multiplies_out(product, amount.number):
                factors = {"count": count.number, "price": price.number, "product": product, "stated": amount.number}
                yield Problem(
                    "quantity_times_price", (row_span(table, row),), {k: figure(v) for k, v in factors.items()}
                )


def multiplies_out(product: Decimal, stated: Decimal) -> bool:
    """Allowing for a unit price or a total that was rounded."""
    return (
        abs(product - stated) <= max(Decimal("0.5"), abs(stated) / 2000) and abs(product - stated) <= abs(stated) / 50
    )
