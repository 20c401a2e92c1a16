import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from clausewise.errors import ClausewiseError
from clausewise.pipeline.redacting import redact
from clausewise.reports.redaction.literals import Literals, Term
from tests.conftest import PREAMBLES


@pytest.fixture
def masked(tmp_path):
    """What becomes of a passage, with █ for each mask."""

    def mask(passage, preamble=PREAMBLES["en"], suffix=".txt", **choice):
        (tmp_path / f"deal{suffix}").write_text(f"{preamble}\n\n§§\n\n{passage}", encoding="utf-8")
        redact(tmp_path / f"deal{suffix}", tmp_path / f"copy{suffix}", **choice)
        copy = (tmp_path / f"copy{suffix}").read_text(encoding="utf-8")
        return copy.partition("§§")[2].strip().replace("\\", "").replace("[***]", "█")

    return mask


@pytest.mark.parametrize(
    ("passage", "copy"),
    [
        ("Alder’s mills and ALDER MILLS shall serve Buyer.", "█ mills and █ shall serve Buyer."),
        ("Supplier shall see www.aldermills.example/terms on Aldershot.", "Supplier shall see █ on Aldershot."),
        ("Birch\nFoods and Al\u200bder shall meet.", "█ and █ shall meet."),
        ("It costs US$1,200.50, €3m or 40 000 EUR for 30 days at 5%.", "It costs █, █ or █ for 30 days at 5%."),
        ("Pay Five Thousand Two Hundred and 00/100 Dollars ($5,200).", "Pay █ (█)."),
        ("Pay two million ($2,000,000) in ten (10) days.", "Pay █ (█) in ten (10) days."),
        ("价款为人民币伍拾肆万零叁佰元整（¥540,300.00），另付３万元，共10台。", "价款为人民币█（█），另付█，共10台。"),
        ("Okafor decides.\n\nName: Maren Okafor", "█ decides.\n\nName: █"),
    ],
)
def test_what_is_chosen_goes_and_the_rest_stays(masked, passage, copy):
    assert masked(passage) == copy


def test_an_alias_goes_unless_it_is_a_role(masked):
    preamble = (
        "This Agreement is between Kestrel Savings Bank (“Kestrel Bank”) and Oriole Data LLC (“ODL” or “Client”)."
    )
    assert masked("Kestrel Bank shall pay ODL, the Client.", preamble) == "█ shall pay █, the Client."


def test_a_chinese_partys_short_forms_go(masked):
    assert masked("甲方应付款，白桦与赤杨示例机械另行结算。", PREAMBLES["zh"]) == "甲方应付款，█与█另行结算。"


def test_one_party_some_kinds_and_extra_words_can_be_chosen(masked):
    passage = "Alder shall pay Birch $5 for project Heron."
    assert (
        masked(passage, parties=["Buyer"], keep=["amounts"], words=["Project heron"]) == "Alder shall pay █ $5 for █."
    )


def test_bare_numbers_go_from_a_tables_money_columns_only(masked):
    table = "| Item | Quantity | Unit price |\n|---|---|---|\n| Flour | 250 | 250 |\n| Bran | 75 | 9.50 |"
    assert masked(f"{table}\n\n<!-- ask for less -->", suffix=".md").endswith("| Flour | 250 | █ |\n| Bran | 75 | █ |")


def test_a_caption_makes_a_tables_large_numbers_amounts(masked):
    table = "| Step | North | South |\n|---|---|---|\n| 101 | 41,200 | 980 |\n| 102 | 43,900 | 990 |"
    assert masked(f"Salaries are as follows.\n\n{table}", suffix=".md").endswith("| 102 | █ | █ |")


@given(st.lists(st.sampled_from(["", " ", "\n", "-\n", "\u00ad"]), min_size=4, max_size=4), st.text("xy .", max_size=5))
def test_a_name_is_found_however_it_is_broken_up(gaps, around):
    written = "".join(letter + gap for letter, gap in zip("Álde", gaps, strict=True)) + "r"
    text = f"{around} {written} {around}"
    assert [text[span.start : span.end] for span, _ in Literals([Term("Alder", "party")]).find(text)] == [written]


@pytest.mark.parametrize(
    ("out", "choice", "message"),
    [
        ("deal.txt", {}, "the contract itself"),
        ("copy.pdf", {}, r"is a \.txt file"),
        ("copy.txt", {"parties": ["Nobody"]}, "is not a party"),
        ("copy.txt", {"keep": ["names"]}, "the choices are"),
        ("copy.txt", {"words": ["  "]}, "needs a letter"),
    ],
)
def test_bad_input_writes_nothing(tmp_path, out, choice, message):
    (tmp_path / "deal.txt").write_text(PREAMBLES["en"], encoding="utf-8")
    with pytest.raises(ClausewiseError, match=message):
        redact(tmp_path / "deal.txt", tmp_path / out, **choice)
    assert [(path.name, path.read_text(encoding="utf-8")) for path in tmp_path.iterdir()] == [
        ("deal.txt", PREAMBLES["en"])
    ]


def test_no_copy_is_left_if_something_survives(tmp_path):
    (tmp_path / "deal.md").write_text(f"{PREAMBLES['en']}\n\n&#65;lder shall deliver.", encoding="utf-8")
    with pytest.raises(ClausewiseError, match=r"no copy of deal\.md was written: .*party.* is still in the text"):
        redact(tmp_path / "deal.md", tmp_path / "copy.md")
    assert [path.name for path in tmp_path.iterdir()] == ["deal.md"]


def test_the_command_lists_what_went_and_warns(cli, tmp_path):
    (tmp_path / "deal.txt").write_text(f"{PREAMBLES['en']} Buyer shall pay $5.", encoding="utf-8")
    shown = cli("redact", "deal.txt", "--out", "[red]\x1b[2J Alder.txt", "--word", "Heron").stdout
    assert "[red]" in shown and "\x1b" not in shown and "Amounts: 1" in shown
    assert "can miss some" in shown and "rename it" in shown and "'Heron' is not in the text" in shown
    result = json.loads(cli("redact", "deal.txt", "--out", "copy.txt", "--keep", "amounts,personal", "--json").stdout)
    assert result["removed"] == [{"kind": "party", "page": None, "count": 2}]
    assert result["kept"] == ["amounts", "personal"]
