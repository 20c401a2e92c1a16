import textwrap

import pymupdf
import pytest

from clausewise.document.geometry import Line, Span
from clausewise.extractors.assembly import assemble
from clausewise.extractors.formats import extract
from clausewise.extractors.source import Source
from clausewise.settings import Settings

ENGLISH = [
    "1. The Supplier shall deliver the goods to the warehouse of the Buyer no later than the last day of each month.",
    "2. The Buyer shall pay each invoice within thirty days of the day on which it has received and checked the goods.",
    "3. Either party may end this agreement by giving ninety days of written notice to the other at its address.",
    "4. This agreement is governed by the law of England, and the parties submit to the courts that sit in London.",
]
CHINESE = [
    "第一条 卖方应当在每月最后一日之前将全部货物运送至买方指定的仓库，并承担运输途中的全部费用和风险。",
    "第二条 买方应当在收到货物并完成验收之日起三十日内，按照发票所载的金额向卖方支付相应的全部货款。",
]


def column(page, x, paragraphs, width=42, **font):
    """Each line with its place, to be drawn in any order."""
    rows = [row for paragraph in paragraphs for row in (*textwrap.wrap(paragraph, width), "")]
    return [((x, 100 + 14 * at), row, font) for at, row in enumerate(rows) if row]


def draw_all(page, lines):
    for point, text, font in lines:
        page.insert_text(point, text, fontsize=10, **font)


@pytest.mark.parametrize("order", [list, lambda lines: sorted(lines, key=lambda line: line[0][::-1]), reversed])
def test_two_columns_are_read_one_after_the_other_however_drawn(drawn, order):
    def draw(page):
        page.insert_text((200, 60), "SUPPLY AGREEMENT FOR FINISHED GOODS")
        draw_all(page, order(column(page, 60, ENGLISH[:2]) + column(page, 310, ENGLISH[2:])))

    assert drawn(draw).text.split("\n")[1:] == ENGLISH


def test_side_by_side_languages_are_two_texts(drawn):
    def draw(page):
        lines = column(page, 60, ENGLISH[:2]) + column(page, 310, CHINESE, 19, fontname="china-s")
        draw_all(page, sorted(lines, key=lambda line: line[0][::-1]))

    document = drawn(draw)
    assert document.language.code == "en"
    labels = ["1", "2", "Chinese version", "Chinese version, 第一条", "Chinese version, 第二条"]
    assert [clause.label for clause in document.clauses] == labels
    assert document.text.replace(" ", "").split("\n") == [text.replace(" ", "") for text in (*ENGLISH[:2], *CHINESE)]
    assert "two languages" in document.warnings[0]


def test_a_paragraph_drawn_last_is_read_where_it_stands(drawn):
    def draw(page):
        lines = column(page, 60, ENGLISH[:3], 90)
        draw_all(page, [*lines[:2], *lines[4:], *lines[2:4]])

    assert drawn(draw).text.split("\n") == ENGLISH[:3]


@pytest.mark.parametrize("page_turn", [0, 90, 270])
@pytest.mark.parametrize("text_turn", [0, 90, 180, 270])
def test_a_turned_page_is_read_upright_and_cited_as_displayed(drawn, tmp_path, page_turn, text_turn):
    def draw(page):
        page.insert_textbox((80, 80, 500, 500), "\n\n".join(ENGLISH), rotate=text_turn)
        page.set_rotation(page_turn)

    document = drawn(draw)
    assert document.text.split("\n") == ENGLISH
    start = document.text.index("warehouse")
    (box,) = document.cite(Span(start, start + len("warehouse"))).boxes
    with pymupdf.open(tmp_path / "drawn.pdf") as pdf:
        shown = pdf[0].search_for("warehouse")[0] * pdf[0].rotation_matrix
    assert (box.x0, box.y0, box.x1, box.y1) == pytest.approx(tuple(shown), abs=1)


def test_vertical_chinese_runs_down_and_then_leftwards(drawn):
    def draw(page):
        for across, row in enumerate(row for text in CHINESE for row in textwrap.wrap(text.replace(" ", ""), 26)):
            for down, character in enumerate(row):
                page.insert_text((500 - 18 * across, 100 + 12 * down), character, fontname="china-s", fontsize=12)

    document = drawn(draw)
    assert document.text.split("\n") == [text.replace(" ", "") for text in CHINESE]
    assert [clause.label for clause in document.clauses] == ["第一条", "第二条"]


def test_form_values_are_read_inside_their_sentences(drawn):
    def draw(page):
        page.insert_text((72, 100), "1. The Buyer shall pay within ________ days of delivery.")
        page.insert_text((90, 130), "Delivery is included.")
        page.insert_text((90, 160), "Fitting is included.")
        fields = [
            (page.search_for("________")[0], pymupdf.PDF_WIDGET_TYPE_TEXT, "45"),
            ((72, 120, 84, 132), pymupdf.PDF_WIDGET_TYPE_CHECKBOX, True),
            ((72, 150, 84, 162), pymupdf.PDF_WIDGET_TYPE_CHECKBOX, False),
        ]
        for number, (area, kind, value) in enumerate(fields):
            widget = pymupdf.Widget()
            widget.rect, widget.field_type, widget.field_name = pymupdf.Rect(area), kind, f"field{number}"
            widget.field_value, widget.text_fontsize = value, 10
            page.add_widget(widget)

    assert drawn(draw).text.split("\n") == [
        "1. The Buyer shall pay within 45 days of delivery.",
        "☑ Delivery is included.",
        "☐ Fitting is included.",
    ]


def test_a_footnote_leaves_its_sentence_whole_and_its_figure_unchanged(drawn):
    opening = "1. The Buyer shall pay a yearly fee of $5,000"

    def first(page):
        x = 72 + pymupdf.get_text_length(opening)
        page.insert_text((72, 700), opening)
        page.insert_text((x, 696), "1", fontsize=7)
        page.insert_text((x + 4, 700), " to the Supplier for all of the goods that it")
        page.insert_text((72, 760), "1 The fee is before tax.", fontsize=8)

    document = drawn(first, lambda page: page.insert_text((72, 100), "has ordered."))
    assert [(document.clause(s.clause).label, document.quote(s.span)) for s in document.sentences] == [
        ("1", "The Buyer shall pay a yearly fee of $5,000 to the Supplier for all of the goods that it has ordered."),
        ("footnote 1", "1 The fee is before tax."),
    ]


def test_languages_that_take_turns_are_two_texts():
    chinese = [*CHINESE, *(text.replace("第一条", "第三条").replace("第二条", "第四条") for text in CHINESE)]
    lines = [Line.unplaced(text) for pair in zip(ENGLISH, chinese, strict=True) for text in pair]
    assert assemble(Source(lines), "", "").text.split("\n") == [*ENGLISH, *chinese]


def test_a_form_value_longer_than_its_box_is_read_whole(drawn):
    value = "The Buyer shall indemnify the Supplier, and this order renews for five years."

    def draw(page):
        page.insert_text((72, 100), "Special terms:")
        widget = pymupdf.Widget()
        widget.rect, widget.field_type = pymupdf.Rect(150, 88, 260, 104), pymupdf.PDF_WIDGET_TYPE_TEXT
        widget.field_name, widget.field_value, widget.text_fontsize = "terms", value, 10
        page.add_widget(widget)

    assert drawn(draw).text == f"Special terms: {value}"


def test_a_footer_drawn_first_does_not_come_between_long_lines_and_short(drawn):
    rows = [ENGLISH[0], "2. Price.", ENGLISH[2], "4. Law."]

    def draw(page):
        page.insert_text((470, 780), "Edition two", fontsize=9)
        page.insert_text((40, 800), "Alder standard terms", fontsize=9)
        for at, row in enumerate(rows):
            page.insert_text((40, 100 + 30 * at), row, fontsize=9.5)

    assert drawn(draw).text.startswith("\n".join(rows))


def test_a_number_that_runs_into_its_first_word_and_is_drawn_later_opens_its_line(tmp_path):
    with pymupdf.open() as pdf:
        page = pdf.new_page()
        for at, number in enumerate(("44.", "45.", "46.")):
            page.insert_text((140, 100 + 60 * at), "No member will engage in any business or venture,")
            page.insert_text((128, 100 + 60 * at), number)
            page.insert_text((140, 114 + 60 * at), "whether directly or not, that competes.")
        pdf.save(tmp_path / "venture.pdf")
    text = extract(tmp_path / "venture.pdf", None, Settings()).text
    assert "46. No member will engage in any business or venture, whether directly" in text
