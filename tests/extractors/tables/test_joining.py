import pytest

from clausewise.extractors.formats import extract
from clausewise.settings import Settings

BORDERS = (72, 240, 380, 500)
HEADER = ["Part", "Finish", "Price"]

either_way = pytest.mark.parametrize("ruled", [True, False])


def parts(first, stop):
    return [[f"Part {chr(65 + n)}", ("Zinc", "Brass", "Steel")[n % 3], f"${n + 2}.50"] for n in range(first, stop)]


def two_pages(sheet, first, second, ruled, repeated=False):
    sheet.text(72, 80, "The prices are as follows.").rows([HEADER, *first], BORDERS, 640, header=True, ruled=ruled)
    return sheet.turn().rows([HEADER] * repeated + second, BORDERS, 60, header=repeated, ruled=ruled)


@either_way
@pytest.mark.parametrize("repeated", [True, False])
@pytest.mark.parametrize(("before", "after"), [(4, 4), (4, 2), (4, 1), (1, 4)])
def test_a_table_runs_on_over_a_page_break(sheet, ruled, repeated, before, after):
    two_pages(sheet, parts(0, before), parts(before, before + after), ruled, repeated)
    document = sheet.text(72, 200, "These prices are fixed for a year from the date of the first order.").read()
    (table,) = document.tables
    assert [list(row) for row in table.rows] == [HEADER, *parts(0, before + after)]
    assert (table.pages, table.header_rows, document.text.count("Finish")) == ((1, 2), 1, 1)


@either_way
def test_a_header_left_alone_at_the_foot_of_a_page_keeps_its_table(sheet, ruled):
    assert two_pages(sheet, [], parts(0, 4), ruled).tables() == [[HEADER, *parts(0, 4)]]


@either_way
@pytest.mark.parametrize("after", [0, 3])
@pytest.mark.parametrize("rest", [["", "then painted", ""], ["with its seal", "then painted", ""]])
def test_a_cut_row_is_mended(sheet, ruled, rest, after):
    cut = ["Hatch", "Primed twice and", "$90"]
    (table,) = two_pages(sheet, [*parts(0, 3), cut], [rest, *parts(3, 3 + after)], ruled).tables()
    assert table[4:] == [[f"Hatch {rest[0]}".strip(), "Primed twice and then painted", "$90"], *parts(3, 3 + after)]


@either_way
def test_a_new_row_under_a_merged_cell_is_not_a_cut_row(sheet, ruled):
    (table,) = two_pages(sheet, parts(0, 3), [["", "Copper", "$8"], *parts(3, 5)], ruled).tables()
    assert table[3:5] == [*parts(2, 3), ["", "Copper", "$8"]]


@either_way
def test_a_table_with_another_header_is_another_table(sheet, ruled):
    other = [["Role", "Grade", "Day rate"], ["Fitter", "Two", "$300"], ["Welder", "One", "$420"]]
    assert two_pages(sheet, parts(0, 3), other, ruled).tables() == [[HEADER, *parts(0, 3)], other]


@either_way
def test_a_heading_parts_two_tables_with_the_same_header(sheet, ruled):
    sheet.rows([HEADER, *parts(0, 3)], BORDERS, 680, header=True, ruled=ruled).turn()
    sheet.text(72, 50, "Prices in the second year").rows([HEADER, *parts(3, 6)], BORDERS, 70, header=True, ruled=ruled)
    assert len(sheet.tables()) == 2


def test_a_caption_that_says_continued_does_not(sheet):
    sheet.rows([HEADER, *parts(0, 3)], BORDERS, 680, header=True, ruled=True).turn()
    sheet.text(72, 50, "Prices (continued)").rows([HEADER, *parts(3, 6)], BORDERS, 70, header=True, ruled=True)
    assert sheet.tables() == [[HEADER, *parts(0, 6)]]


def test_numbers_that_begin_again_start_another_table(sheet):
    first, second = ([[str(n), finish, f"${n}0"] for n in (1, 2, 3)] for finish in ("Zinc", "Brass"))
    assert len(two_pages(sheet, first, second, ruled=True, repeated=True).tables()) == 2


def test_other_columns_make_another_table(sheet):
    sheet.rows([HEADER, *parts(0, 3)], BORDERS, 680, ruled=True).turn()
    assert len(sheet.rows(parts(3, 6), (72, 150, 220, 300), 60, ruled=True).tables()) == 2


def test_the_clause_after_a_table_is_not_its_last_row(sheet):
    two_pages(sheet, parts(0, 3), [], ruled=False).text(76, 72, "7.").text(110, 72, "Delivery")
    assert sheet.tables() == [[HEADER, *parts(0, 3)]]


def test_thirty_pages_of_definitions_are_one_table(data_set):
    (table,) = extract(data_set("word") / "ccs-joint-01-definitions.pdf", None, Settings()).tables
    assert len(table.pages) > 30
    assert all(term and meaning for term, meaning in table.rows)
