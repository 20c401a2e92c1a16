"""What the order of words does not tell about a table: the column that a cell is in, and a row cut by a page break."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from clausewise.document.geometry import Span
from clausewise.document.table import Cell, Table, table_at
from clausewise.graph.changes.words import Words


def shifted_cells(old: Words, new: Words, twins: Mapping[int, int]) -> Iterator[tuple[range, range]]:
    """The words of each cell that crossed empty ones to another column, as a tick does from Supplier's to Buyer's."""
    for table in old.document.tables:
        rows = defaultdict(list)
        for cell in table.cells:
            words = old.within(cell.span)
            found = _cell_at(new, twins[words[0]]) if words and words[0] in twins else None
            if found and len(found[0].rows[0]) == len(table.rows[0]) and len(new.within(found[1].span)) == len(words):
                rows[cell.row].append((cell, found[1]))
        for pairs in rows.values():
            # A row that was read wholly out of step, or with other merged cells, is a matter of layout.
            if any(was.column == now.column for was, now in pairs):
                moved = (pair for pair in pairs if set(pair[0].columns).isdisjoint(pair[1].columns))
                yield from ((old.within(was.span), new.within(now.span)) for was, now in moved)


def carried_over_page(
    flowing: Words, paged: Words, twins: Mapping[int, int], lost: Sequence[range], gained: Sequence[range]
) -> Iterator[tuple[range, range]]:
    """Words of a Word table's row that the PDF prints on the next page, after the start of the cell beside them."""
    origins, page_at = {twin: word for word, twin in twins.items()}, paged.document.page_map.page_at
    by_words = defaultdict(list)
    for run in gained:
        by_words[tuple(paged.keys[run.start : run.stop])].append(run)
    for run in lost:
        home, before = _cell_at(flowing, run.start), twins.get(run.start - 1)
        twin_runs = by_words[tuple(flowing.keys[run.start : run.stop])]
        for twin in twin_runs if home and before is not None and flowing.within(home[1].span).stop == run.stop else ():
            beside = _cell_at(flowing, origins[twin.start - 1]) if twin.start - 1 in origins else None
            begun = _in_one_row(home, _cell_at(flowing, run.start - 1))  # or else the cells have changed places
            same_row = begun and _in_one_row(home, beside) and beside != home
            if same_row and page_at(paged.starts[twin.start]) != page_at(paged.starts[before or 0]):
                twin_runs.remove(twin)
                yield run, twin
                break


def _in_one_row(one: tuple[Table, Cell] | None, other: tuple[Table, Cell] | None) -> bool:
    return bool(one and other and one[0] is other[0] and one[1].row == other[1].row)


def _cell_at(words: Words, word: int) -> tuple[Table, Cell] | None:
    table = table_at(words.document.tables, words.starts[word])
    cells = table.cells_in(Span(words.starts[word], words.ends[word])) if table else ()
    return (table, cells[0]) if table and cells else None
