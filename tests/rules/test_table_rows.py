from html import escape

import pytest

from clausewise.pipeline.reviewing import Options, analyse, draft
from clausewise.retrieval.chunks import make_chunks
from clausewise.rules.rows import spell_out
from tests.conftest import PREAMBLES


def table(*rows, header=False):
    def row(cells, tag):
        return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"

    first, *rest = rows
    return f"<table>{row(first, 'th' if header else 'td')}{''.join(row(cells, 'td') for cells in rest)}</table>"


@pytest.fixture
def review(make_pdf):
    def run(html, language="en"):
        opening = {"en": "1. Terms. The table below applies.", "zh": "第一条 主要条款见下表。"}[language]
        return draft(analyse(make_pdf(*PREAMBLES[language].split("\n"), opening, html=html)), Options(None))

    return run


FILLER = {"en": ("Site", "Leeds"), "zh": ("交货地点", "苏州")}
STATED = [
    ("en", "Late fee", "2.5% per month", "penalty_rate", "2.5% per month"),
    ("en", "Late fee (% per month)", "2.5", "penalty_rate", "2.5% per month"),
    ("en", "Monthly late fee", "2.5%", "penalty_rate", "2.5% per month"),
    ("en", "Late payment charge", "$75", "penalty_rate", "75 USD"),
    ("en", "Liquidated damages", "0.5% per day", "penalty_rate", "0.5% per day"),
    ("en", "Payment terms", "Net 45", "payment_term", "P45D"),
    ("en", "Payment terms", "20 days from invoice", "payment_term", "P20D"),
    ("en", "Payment period (days)", "60", "payment_term", "P60D"),
    ("en", "Total contract price", "$84,000", "amount", "84000 USD"),
    ("en", "Contract value (EUR)", "9,500", "amount", "9500 EUR"),
    ("en", "Governing law", "New York", "governing_law", "New York"),
    ("en", "Governing law", "The laws of the State of Ohio", "governing_law", "Ohio"),
    ("en", "Governing law", "England and Wales", "governing_law", "England and Wales"),
    ("en", "Effective Date", "3 March 2031", "effective_date", "2031-03-03"),
    ("en", "Initial term", "24 months", "initial_term", "P24M"),
    ("zh", "逾期付款违约金", "每日0.3%", "penalty_rate", "0.3% per day"),
    ("zh", "滞纳金", "每日万分之五", "penalty_rate", "0.05% per day"),
    ("zh", "付款期限", "验收后30日内", "payment_term", "P30D"),
    ("zh", "合同总价（万元）", "86", "amount", "860000 CNY"),
    ("zh", "适用法律", "中华人民共和国法律", "governing_law", "中华人民共和国"),
]


@pytest.mark.parametrize("layout", ["beside", "under"])
@pytest.mark.parametrize(("language", "label", "text", "field", "value"), STATED)
def test_a_value_is_read_by_its_label(review, layout, language, label, text, field, value):
    pairs = [FILLER[language], (label, text)]
    html = table(*pairs) if layout == "beside" else table(*zip(*pairs, strict=True), header=True)
    found = review(html, language).fields[field]
    assert (found.status, found.value) == ("found", value)
    assert text in found.citations[0].quote and "\n" not in found.citations[0].quote
    assert found.citations[0].boxes


def test_a_steep_late_fee_in_a_table_is_a_finding(review):
    rows = ("Service", "Discount", "Late fee"), ("Hosting", "9%", "1% per month"), ("Support", "8%", "4% per month")
    late = [f for f in review(table(*rows, header=True)).findings if f.title.startswith("Late payment")]
    assert [finding.citations[0].quote for finding in late] == ["Support\t8%\t4% per month"]


def test_a_label_does_not_take_the_next_columns_figure(review):
    rows = ("Service", "Late fee", "Discount"), ("Hosting", "None", "9% per month"), ("Support", "None", "8%")
    assert review(table(*rows, header=True)).fields["penalty_rate"].value is None


def test_a_header_is_not_the_value_of_the_header_before_it(review):
    found = review(table(("Governing law", "Seat", "Language"), ("Ontario", "Toronto", "French"), header=True))
    assert found.fields["governing_law"].value == "Ontario"


@pytest.mark.parametrize(
    ("language", "rows", "value"),
    [
        ("en", [("Item", "Total price"), ("Pump", "$900"), ("Valve", "$300"), ("Total", "$1,200")], "1200 USD"),
        ("zh", [("名称", "金额（元）"), ("水泵", "900"), ("阀门", "300"), ("合计", "1,200")], "1200 CNY"),
    ],
)
def test_the_total_row_is_the_amount(review, language, rows, value):
    amount = review(table(*rows, header=True), language).fields["amount"]
    assert (amount.status, amount.value) == ("found", value)


@pytest.mark.parametrize(
    "text", ["The laws of the Governing State", "See Schedule Two", "Same as the Master Agreement"]
)
def test_a_pointer_is_not_a_governing_law(review, text):
    assert review(table(FILLER["en"], ("Governing law", text))).fields["governing_law"].value is None


def test_a_column_of_each_items_term_is_not_the_contracts(review):
    rows = ("Licence", "Term"), ("Viewer", "6 months"), ("Editor", "2 years")
    assert review(table(*rows, header=True)).fields["initial_term"].value is None


def test_one_items_price_is_not_the_amount(review):
    rows = ("Item", "Total price"), ("Pump", "$900"), ("Valve", "$300")
    assert review(table(*rows, header=True)).fields["amount"].status == "uncertain"


@pytest.mark.parametrize(
    ("language", "label", "text", "status"),
    [
        ("en", "Liability cap", "$250,000", "found"),
        ("en", "Supplier’s liability cap", "Fees paid in the last year", "found"),
        ("en", "Liability cap", "[***]", "redacted"),
        ("en", "Liability cap", "Unlimited", "absent"),
        ("zh", "赔偿责任上限", "50万元", "found"),
    ],
)
def test_a_liability_cap_in_a_table_is_checked(review, language, label, text, status):
    checks = {check.check: check.status for check in review(table(FILLER[language], (label, text)), language).checks}
    assert checks["liability_cap"] == status


MERGED = """<table><tr><th>Region</th><th>Plan</th><th>Price (USD)</th></tr>
<tr><td rowspan="2">North</td><td>Basic</td><td>10</td></tr><tr><td>Plus</td><td>25</td></tr></table>"""


def test_a_row_reads_with_its_headers_and_the_merged_cell_beside_it(read):
    document = read("Prices follow.", html=MERGED)
    words = spell_out(document, document.sentences[-1].span)
    assert [part.strip("； ") for part in words.split(";")] == ["Region: North", "Plan: Plus", "Price (USD): USD 25"]


def test_every_chunk_of_a_long_table_carries_its_headers(read):
    rows = [(f"Spare part number {number}", "each", f"${number}.50") for number in range(60)]
    document = read("Prices follow.", html=table(("Part", "Unit", "List price"), *rows, header=True))
    prose, *chunks = make_chunks(document)
    assert "List price" not in prose.headings
    assert len(chunks) > 1
    assert all("Part | Unit | List price" in chunk.headings for chunk in chunks)
