from hypothesis import given
from hypothesis import strategies as st

from clausewise.extractors.assembly import assemble
from tests.extractors.word.building import OUTLINE, cell, in_list, paragraph, row, table, tag


def cells(grid):
    return [(c.row, c.column, c.row_span, c.column_span, *(line.text for line in c.lines)) for c in grid.cells]


def test_merged_cells_stand_once_and_empty_rows_go(docx):
    (grid,) = docx(
        table(
            row(cell("Goods", tag("gridSpan", 2)), "Price", properties=tag("tblHeader")),
            row("", "", ""),
            row(cell("Flour", tag("vMerge", "restart")), "white", "$4"),
            row(cell("", tag("vMerge")), "brown", ""),
        )
    ).blocks
    assert grid.header_rows == 1
    assert cells(grid) == [
        (0, 0, 1, 2, "Goods"),
        (0, 2, 1, 1, "Price"),
        (1, 0, 2, 1, "Flour"),
        (1, 1, 1, 1, "white"),
        (1, 2, 1, 1, "$4"),
        (2, 1, 1, 1, "brown"),
    ]


def test_a_nested_table_is_flattened_into_its_cell(docx):
    (grid,) = docx(table(row("Rates", table(row("Day", "$9"), row("Night", "$12"))))).blocks
    assert cells(grid)[1] == (0, 1, 1, 1, "Day $9", "Night $12")


def test_a_single_column_and_an_empty_table_are_no_tables(shown):
    assert shown(table(row("Notice"), row("Read this first.")), table(row("", ""))) == ["Notice", "Read this first."]


def test_clauses_laid_out_in_a_table_are_lines(docx):
    automatic = cell(paragraph(properties=in_list()))
    layout = table(row(automatic, "Price", ""), row("1.1", "Buyer shall pay:", ""), row("", "(a)", "the fees."))
    lines = docx(layout, numbering=OUTLINE).blocks
    assert [line.cells for line in lines] == [["1.", "Price"], ["1.1", "Buyer shall pay:"], ["(a)", "the fees."]]
    assert lines[0].list_level == 0


def test_numbered_items_under_a_caption_or_with_prices_stay_a_table(docx):
    captioned = table(row("No.", "Deliverable"), row("1.", "A design is agreed."), row("2.", "A pilot is run."))
    priced = table(row("1.", "Flour", "$4"), row("2.", "Oats", "$5"))
    assert [len(grid.cells) for grid in docx(captioned, priced).blocks] == [6, 6]


MERGES = st.sampled_from(["", tag("vMerge"), tag("vMerge", "restart"), tag("hMerge"), tag("gridSpan", 10**8)])


@given(st.lists(st.lists(st.tuples(st.sampled_from(["", "1.", "Oats", "It is due."]), MERGES), max_size=4), max_size=5))
def test_any_table_assembles_and_loses_no_words(docx, rows):
    source = docx(paragraph("Prices"), table(*(row(*(cell(*spec) for spec in specs)) for specs in rows)))
    text = assemble(source, "deal.docx", "").text + "".join(line.text for line in source.hidden)
    assert text.count("Oats") == sum(words == "Oats" for specs in rows for words, _ in specs)
