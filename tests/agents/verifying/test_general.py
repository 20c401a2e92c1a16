from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from clausewise.agents.verifying.judging import Verifier
from clausewise.pipeline.parsing import read
from clausewise.pipeline.verifying import survey_of

CLAUSES = (
    "Payment. Buyer shall pay each invoice within forty-five (45) days after receiving it.",
    "Audit. Buyer may audit the kitchens of Supplier.",
    "Assignment. Supplier shall not assign this Agreement without the written consent of Buyer.",
    "Term. The initial term is two (2) years.",
    "Freight. Supplier shall bear the freight charges.",
    "Rebate. Supplier shall grant a volume rebate of [***] percent.",
    "Law. This Agreement is governed by the laws of Oregon.",
    "Recipes. Supplier shall not disclose the recipes except to its auditors.",
    "Supplier shall not:\n(a) relabel the flour; or\n(b) subcontract the milling.",
)
CHINESE = (
    "付款 甲方应在收到发票后45日内支付货款。",
    "转包 未经甲方同意，乙方不得转包。",
    "争议 争议提交上海仲裁委员会仲裁。",
    "文本 本合同一式四份。",
    "模具 未经甲方允许乙方不得出借模具。",
    "解除 乙方停产超过60日的，甲方有权解除本合同。",
    "配方 乙方对甲方的面粉配方必须妥善保管，不得出售。",
)


@pytest.fixture(scope="module")
def english(contract, verifier_of):
    return verifier_of(contract(*CLAUSES), "Buyer")


@pytest.fixture(scope="module")
def chinese(contract, verifier_of):
    return verifier_of(contract(*CHINESE, language="zh"))


@pytest.mark.parametrize(
    ("statement", "status"),
    [
        ("The buyer has to pay invoices within 45 days", "supported"),
        ("Do we have to pay invoices within 45 days?", "supported"),
        ("The buyer must pay invoices within 30 days", "contradicted"),
        ("The buyer must pay invoices within 45 business days", "contradicted"),
        ("The initial term is 24 months", "supported"),
        ("The initial term is more than one year", "supported"),
        ("Birch can audit the kitchens", "supported"),
        ("The buyer must audit the kitchens", "contradicted"),
        ("The buyer can't audit the kitchens", "contradicted"),
        ("They need our consent to assign the agreement and must bear the freight", "supported"),
        ("The supplier may assign the agreement with consent", "supported"),
        ("The supplier may assign the agreement without consent", "contradicted"),
        ("The buyer may not assign the agreement without consent", "not_mentioned"),
        ("We must bear the freight charges", "contradicted"),
        ("Either party may audit the kitchens", "contradicted"),
        ("The buyer may audit the kitchens and must pay invoices within 10 days", "contradicted"),
        ("The buyer may audit the kitchens at any time", "not_mentioned"),
        ("The agreement is governed by Nevada law", "contradicted"),
        ("The supplier may disclose the recipes to its auditors", "supported"),
        ("The supplier may subcontract the milling", "contradicted"),
        ("The supplier must carry insurance", "not_mentioned"),
        ("供应商应承担运费", "supported"),
    ],
)
def test_a_statement_is_judged_by_party_force_and_figure(english, statement, status):
    assert english.judge(statement).status == status


@pytest.mark.parametrize(
    ("statement", "status"),
    [
        ("买方应在收到发票后45天内付款", "supported"),
        ("甲方应在收到发票后30日内支付货款", "contradicted"),
        ("乙方可以擅自转包", "contradicted"),
        ("乙方转包需要甲方同意", "supported"),
        ("争议由法院解决", "contradicted"),
        ("合同一式两份", "contradicted"),
        ("乙方停产超过20日，甲方可以解除合同", "contradicted"),
        ("乙方不能出售面粉配方", "supported"),
        ("乙方不能擅自出借模具", "supported"),
        ("乙方应购买保险", "not_mentioned"),
        ("Party B may not subcontract without consent", "supported"),
    ],
)
def test_a_chinese_contract_is_judged_alike(chinese, statement, status):
    assert chinese.judge(statement).status == status


def test_a_wrong_figure_is_shown_beside_the_right_one(english):
    assert "forty-five (45) days" in english.judge("The buyer must pay invoices within 30 days").reason


def test_a_list_item_is_quoted_with_its_lead_in(english):
    quotes = [citation.quote for citation in english.judge("The supplier may subcontract the milling").citations]
    assert "subcontract" in quotes[0] and "shall not:" in quotes[1]


def test_a_swapped_party_is_never_a_sure_verdict(english):
    verdict = english.judge("The supplier may audit the kitchens")
    assert verdict.status != "supported" and verdict.doubts


def test_a_wider_word_covers_a_narrower_one_with_a_doubt(contract, verifier_of):
    verifier = verifier_of(contract("Supplier may show the recipes to its professional advisers."))
    verdict = verifier.judge("The supplier may show the recipes to its lawyers")
    assert verdict.status == "supported" and "“lawyers”" in verdict.doubts[0]


def test_a_redacted_figure_settles_nothing_and_says_so(english):
    verdict = english.judge("The supplier must grant a volume rebate of 5%")
    assert verdict.status == "not_mentioned" and any("redacted" in doubt for doubt in verdict.doubts)


def test_not_mentioned_warns_of_an_unread_page(contract):
    document = replace(read(contract(*CLAUSES), None), unread_pages=(2,))
    verdict = Verifier(survey_of(document), None, None).judge("The supplier must carry insurance")
    assert verdict.status == "not_mentioned" and "page 2" in verdict.doubts[0]


def test_we_without_a_party_is_a_doubt(chinese):
    assert "--party" in chinese.judge("我们应在收到发票后45日内支付货款").doubts[0]


WORDS = "buyer supplier we may must not and pay 30 days $5 without consent only 's , 甲方 不得 两份 的 \ue001 [***] ?"


@given(st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=12).map(" ".join))
def test_any_words_get_probabilities_and_a_side_is_never_taken_without_a_quote(english, statement):
    verdict = english.judge(statement)
    assert sum(verdict.probabilities.values()) == pytest.approx(1, abs=0.01)
    assert verdict.citations or verdict.status == "not_mentioned"
