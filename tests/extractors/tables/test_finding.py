import pytest

from clausewise.document.geometry import Box, Line
from clausewise.extractors.page import Page
from clausewise.extractors.tables.finding import find_tables

PRICES = [["Item", "Quantity", "Price"], ["Gasket", "40", "$3.10"], ["Flange", "8", "$27.00"], ["Bolt", "900", "$0.15"]]
BORDERS = (72, 240, 380, 500)
LONG = (
    "The Supplier shall keep the goods insured until they arrive,\nand shall show the policy to the Buyer on request."
)


@pytest.mark.parametrize("ruled", [True, False])
@pytest.mark.parametrize("bold", [True, False])
def test_a_table_is_read_between_its_paragraphs(sheet, ruled, bold):
    sheet.text(72, 80, "The Buyer shall pay the prices that are set out below for each of the goods that it orders.")
    sheet.rows(PRICES, BORDERS, header=bold, ruled=ruled)
    document = sheet.text(72, 200, "These prices include packing and carriage to the site named in the order.").read()
    (table,) = document.tables
    assert ([list(row) for row in table.rows], table.header_rows) == (PRICES, 1)
    assert "orders.\nItem\tQuantity\tPrice\nGasket" in document.text


def test_a_cell_is_cited_with_its_own_box(sheet):
    document = sheet.rows(PRICES, BORDERS, ruled=True).read()
    cell = next(cell for cell in document.tables[0].cells if (cell.row, cell.column) == (2, 2))
    citation = document.cite(cell.span)
    (box,) = citation.boxes
    assert citation.quote == "$27.00"
    assert 380 < box.x0 < box.x1 < 420 and 135 < box.y0 < box.y1 < 155


@pytest.mark.parametrize("ruled", [True, False])
def test_wrapped_lines_stay_in_their_cell(sheet, ruled):
    rows = [["Service", "Scope", "Fee"], ["Site survey and\nreport", "Two visits by\nan engineer", "$900"], PRICES[1]]
    (table,) = sheet.rows(rows, BORDERS, step=12 + 6 * ruled, ruled=ruled).tables()
    assert table == [[cell.replace("\n", " ") for cell in row] for row in rows]


def test_merged_cells_stand_once_with_their_spans(sheet):
    for area, words in {
        (72, 100, 200, 140): "Plan", (200, 100, 400, 120): "Fee", (200, 120, 300, 140): "Setup",
        (300, 120, 400, 140): "Monthly", (72, 140, 200, 180): "Basic", (200, 140, 300, 160): "$50",
        (300, 140, 400, 160): "$9", (200, 160, 400, 180): "On request",
    }.items():  # fmt: skip
        sheet.page.draw_rect(area)
        sheet.text(area[0] + 4, area[1] + 14, words)
    (table,) = sheet.read().tables
    assert table.rows == (("Plan", "Fee", ""), ("", "Setup", "Monthly"), ("Basic", "$50", "$9"), ("", "On request", ""))
    spans = {table.text(c): (c.row_span, c.column_span) for c in table.cells if c.row_span * c.column_span > 1}
    assert spans == {"Plan": (2, 1), "Fee": (1, 2), "Basic": (2, 1), "On request": (1, 2)}
    assert table.header_rows == 2


def test_a_borderless_header_spans_the_columns_that_its_rule_does(sheet):
    sheet.text(300, 94, "Charges").page.draw_line((240, 98), (440, 98))
    (table,) = sheet.rows(PRICES).read().tables
    assert table.heading(table.cells[-1]) == "Charges Price"


def test_a_currency_sign_in_its_own_column_joins_its_amount(sheet):
    rows = [["Year", "Minimum", ""], ["First", "$", "10,000"], ["Second", "$", "25,000"], ["Third", "$", "40,000"]]
    for top in (118, 154):
        sheet.page.draw_rect((72, top, 440, top + 18), color=None, fill=(0.8, 0.9, 1))
    (table,) = sheet.rows(rows, (72, 340, 385)).tables()
    assert table == [["Year", "Minimum"], ["First", "$ 10,000"], ["Second", "$ 25,000"], ["Third", "$ 40,000"]]


def test_rows_that_share_one_ruled_box_are_divided(sheet):
    body = ["\n".join(column) for column in zip(*PRICES[1:], strict=True)]
    assert sheet.rows([PRICES[0], body], BORDERS, ruled=True).tables() == [PRICES]


def test_entries_set_apart_within_one_ruled_row_are_divided(sheet):
    rows = [["Fault", "Response"], ["Major\n\n\nMinor", "An engineer\non site\n\nAdvice by\ntelephone"]]
    (table,) = sheet.rows(rows, BORDERS, ruled=True).tables()
    assert table[1:] == [["Major", "An engineer on site"], ["Minor", "Advice by telephone"]]


def test_shading_holds_together_rows_that_are_far_apart(sheet):
    for top in (150, 200, 250):
        sheet.page.draw_rect((72, top, 440, top + 24), color=None, fill=(0.8, 0.9, 1))
    assert sheet.rows(PRICES, step=50).tables() == [PRICES]


def test_upright_headers_keep_to_their_columns(sheet):
    sheet.rows([["\n\n\n"] * 3, *PRICES[1:]], (72, 140, 180, 230), ruled=True)
    for x, words in zip((90, 160, 200), PRICES[0], strict=True):
        sheet.text(x, 150, words, rotate=90)
    assert sheet.tables() == [PRICES]


@pytest.mark.parametrize("ruled", [True, False])
def test_a_turned_page_is_read_as_it_is_shown(sheet, new_sheet, ruled):
    upright = new_sheet().rows(PRICES, BORDERS, ruled=ruled)
    sheet.page.show_pdf_page(sheet.page.rect, upright.pdf, 0, rotate=90)
    sheet.page.set_rotation(90)
    assert sheet.tables() == [PRICES]


def test_names_and_values_have_no_header(sheet):
    rows = [["Governing law", "Ohio"], ["Site", "Dayton plant"], ["Payment terms", "Net 30"], ["Deposit", "$400"]]
    (table,) = sheet.rows(rows).read().tables
    assert ([list(row) for row in table.rows], table.header_rows) == (rows, 0)


def test_a_wrapped_term_stays_with_its_meaning(sheet):
    rows = [[term, LONG.replace("and shall", "And shall")] for term in ("Insured\nGoods", "Cover", "Policy\nPeriod")]
    (table,) = sheet.rows(rows, (72, 170), step=26).tables()
    assert [term for term, _ in table] == ["Insured Goods", "Cover", "Policy Period"]


def test_numbered_items_with_prices_are_a_table(sheet):
    rows = [["No.", "Item", "Price"], ["1.", "Gasket", "$3"], ["2.", "Flange", "$27"], ["3.", "Bolt", "$1"]]
    assert sheet.rows(rows, (72, 110, 380)).tables() == [rows]


GOODS = (("水泵", "pumps"), ("阀门", "valves"), ("管件", "pipes"))
NOT_TABLES = {
    "clauses": ([[f"4.{n}", LONG] for n in range(1, 5)], (72, 120, 500)),
    "clauses with headings": ([[f"{n}.", "Insurance", LONG] for n in range(1, 5)], (72, 100, 180, 500)),
    "headings in the margin": ([["Insurance", f"4.{n} {LONG}"] for n in range(1, 5)], (72, 160, 500)),
    "list": ([[f"({letter})", "spare parts; and"] for letter in "abcd"], (72, 120, 500)),
    "bilingual": (
        [[f"卖方应为{goods}投保，直至到达为止。", LONG.replace("goods", name)] for goods, name in GOODS],
        (40, 260, 560),
    ),
    "contents": ([[f"{n}.", name, str(2 * n)] for n, name in enumerate(("Scope", "Fees", "Term"), 1)], BORDERS),
    "signatures": ([["ALDER LTD", "BIRCH INC"], ["By: A. Ash", "By: B. Beech"], ["Title: Director"] * 2], BORDERS),
    "notices": ([["If to Alder:", "If to Birch:"], ["4 Mill Lane", "9 Dock Road"], ["Attn: Legal"] * 2], BORDERS),
    "chart": ([["80", "Sales", ""], ["60", "", ""], ["40", "", "55"], ["20", "31", ""], ["0", "", ""]], BORDERS),
    "seals": (
        [["甲方（盖章）：", "乙方（盖章）："], ["法定代表人：张三", "法定代表人：李四"], ["日期："] * 2],
        BORDERS,
    ),
}


@pytest.mark.parametrize("ruled", [True, False])
@pytest.mark.parametrize("kind", NOT_TABLES)
def test_other_things_in_columns_are_not_tables(sheet, kind, ruled):
    assert sheet.rows(*NOT_TABLES[kind], ruled=ruled).tables() == []


def test_clauses_in_a_ruled_layout_keep_their_numbers(sheet):
    document = sheet.rows([[f"{n}.", LONG] for n in range(1, 5)], (72, 120, 500), ruled=True).read()
    assert [clause.label for clause in document.clauses if clause.kind == "numbered"] == ["1", "2", "3", "4"]


def test_only_the_table_is_taken_from_two_columns_of_prose(sheet):
    for x, lines in ((50, range(30)), (320, [*range(10), *range(20, 30)])):
        for line in lines:
            sheet.text(x, 100 + 12 * line, "and the goods shall be packed so as to arrive in order")
    assert sheet.rows(PRICES, (320, 400, 480), top=235).tables() == [PRICES]


def test_white_borders_and_boxes_are_not_rules(sheet):
    for row in range(3):
        for column, words in enumerate(
            (f"The {('Buyer', 'Agent', 'Owner')[row]} shall", "pay each invoice", "when it is due")
        ):
            sheet.page.draw_rect((72 + 76 * column, 100 + 14 * row, 148 + 76 * column, 114 + 14 * row), color=(1, 1, 1))
            sheet.text(73 + 76 * column, 111 + 14 * row, words)
    assert sheet.tables() == []


def test_a_mesh_of_thousands_of_rules_leaves_the_text_alone():
    line = Line("Plan", Box(1, 10, 10, 30, 20), (10, 15, 20, 25, 30))
    rules = [box for at in range(0, 12_000, 4) for box in (Box(1, 0, at, 12_000, at), Box(1, at, 0, at, 12_000))]
    assert find_tables(Page(1, 12_000, 12_000, (line,), rules=tuple(rules))) == [line]
