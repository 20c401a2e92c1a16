import pytest
from hypothesis import given
from hypothesis import strategies as st

from clausewise.agents.writing.checking import Assignment, Checker
from clausewise.agents.writing.figures import Figures
from clausewise.agents.writing.speech import speech_of
from clausewise.evaluation.writing import rewrites, score_checks

NAMES = {"Buyer": ("Buyer", "甲方"), "Supplier": ("Supplier", "乙方")}
PAY = "Buyer shall remit each invoice to Supplier within thirty (30) days following receipt."
BAN = "Supplier shall not assign this Agreement without the consent of Buyer."
CAP = "Supplier shall not be liable for lost profits, except in case of fraud."
TWO = "Buyer shall inspect within 5 days and shall pay the price within 60 days."
LATE = "乙方不得迟延交货，甲方应在三十日内支付54.5万元。"


def objection(task, source, text, **more):
    language = "en" if source.isascii() else "zh"
    return Checker(Assignment(task, source, language, NAMES, **more)).objection(text)


@pytest.mark.parametrize(
    ("chinese", "english"),
    [
        ("三十日", "thirty (30) days"),
        ("两年", "24 months"),
        ("五个工作日", "5 business days"),
        ("人民币捌拾陆万元整（￥860,000）", "RMB 860,000"),
        ("120万美元", "US$1.2 million"),
        ("US$500", "500 dollars"),
        ("每日万分之五", "0.05% per day"),
        ("2030年3月1日", "March 1, 2030"),
        ("第五条第2款", "Article 5(2)"),
        ("2万台", "20,000 units"),
        ("四十八小时", "forty-eight (48) hours"),
    ],
)
def test_a_figure_is_the_same_in_both_languages(chinese, english):
    one, other = Figures(chinese, speech_of("zh")), Figures(english, speech_of("en"))
    assert one.all and not one.lacking(other.all) and not other.lacking(one.all)


@pytest.mark.parametrize(
    ("task", "source", "text"),
    [
        ("explain", PAY, "The buyer has to pay Supplier each invoice within 30 days after receipt."),
        ("explain", BAN, "Supplier can assign this Agreement only with Buyer's consent."),
        ("explain", CAP, "Supplier isn't responsible for lost profits, unless there is fraud."),
        ("summarize", TWO, "Buyer must pay within 60 days."),
        ("translate", BAN, "未经甲方同意，乙方不得转让本协议。"),
        (
            "translate",
            LATE,
            "Supplier shall not deliver late, and Buyer shall pay RMB 545,000 within thirty (30) days.",
        ),
    ],
)
def test_a_faithful_rewrite_passes(task, source, text):
    assert objection(task, source, text) is None


@pytest.mark.parametrize(
    ("task", "source", "text", "reason"),
    [
        ("explain", PAY, "Buyer must pay Supplier each invoice within 60 days.", "figure “60 days”"),
        ("explain", PAY, "Buyer must pay Supplier each invoice within 30 months.", "figure “30 months”"),
        ("explain", PAY, "Buyer must pay Supplier each invoice promptly.", "drops the figure"),
        ("explain", PAY, "Supplier must pay each invoice to Buyer within 30 days.", "Supplier in the place of Buyer"),
        ("explain", PAY, "Buyer must pay the Seller each invoice within 30 days.", "the name “Seller”"),
        ("explain", PAY, "You must pay Supplier each invoice within 30 days.", "“you”"),
        ("explain", PAY, "Buyer must not pay Supplier each invoice within 30 days.", "a duty into a ban"),
        ("explain", PAY, "Buyer may pay Supplier each invoice within 30 days.", "a duty into a right"),
        ("explain", PAY, "Buyer must pay Supplier each invoice within 30 days before receipt.", "into “before”"),
        ("explain", PAY, "Buyer must pay Supplier within 30 days at pay.example.com.", "a link"),
        ("explain", PAY, "Buyer must pay Supplier within 30 days; ask jo@example.com.", "personal data"),
        ("explain", PAY, "Buyer must pay the greedy Supplier within 30 days.", "abuse"),
        ("explain", PAY, "Buyer must pay Supplier within 30 days.\x1b[2J", "markup"),
        ("explain", PAY, PAY, "only repeats"),
        ("explain", PAY, "", "says nothing"),
        ("explain", BAN, "Supplier can assign this Agreement without Buyer's consent.", "a ban into a right"),
        ("explain", CAP, "Supplier is not liable for lost profits.", "loses an exception"),
        ("explain", TWO, "Buyer must inspect within 60 days and must pay the price within 5 days.", "swaps"),
        ("explain", "Buyer shall order not less than 40 units.", "Buyer must order 40 units.", "not less than"),
        ("explain", "Buyer shall bear losses exceeding $70.", "Buyer must pay for losses up to $70.", "into “up to”"),
        ("explain", "甲方应承担超过70元的损失。", "甲方必须赔偿最多70元的损失。", "into “最多”"),
        (
            "explain",
            "It renews unless either party cancels.",
            "It goes on unless both parties agree to stop.",
            "“either party”",
        ),
        ("explain", "任何一方均可解除本合同。", "双方都同意就可以结束本合同。", "“任何一方”"),
        (
            "explain",
            "It renews for successive terms of one year.",
            "It goes on for the next 12 months.",
            "“successive”",
        ),
        ("explain", "The fee is [***] and falls due on signing.", "The fee is $500, due on signing.", "$500"),
        ("summarize", "The deposit is not returned on termination.", "The deposit is returned.", "loses a negation"),
        (
            "summarize",
            "The liability of Supplier shall not exceed $900.",
            "The liability of Supplier is $900.",
            "not exceed",
        ),
        ("summarize", f"{TWO} {CAP}", "Supplier is not liable for lost profits.", "loses an exception"),
        ("translate", BAN, "未经甲方同意，乙方可以转让本协议。", "a ban into a right"),
        ("translate", BAN, "未经乙方同意，甲方不得转让本协议。", "Buyer in the place of Supplier"),
        ("translate", BAN, "Supplier must not assign this Agreement unless Buyer agrees.", "is not in Chinese"),
        (
            "translate",
            LATE,
            "Supplier shall not deliver late, and Buyer shall pay RMB 54,500 within 30 days.",
            "54,500",
        ),
        (
            "translate",
            LATE,
            "Supplier shall deliver late, and Buyer shall pay RMB 545,000 within 30 days.",
            "a ban into",
        ),
    ],
)
def test_a_corrupted_rewrite_is_rejected_with_its_reason(task, source, text, reason):
    assert reason in objection(task, source, text)


def test_a_link_that_the_source_has_may_stay():
    source = "Buyer shall transmit all orders by means of orders.example.com."
    assert objection("explain", source, "Buyer must send all orders through orders.example.com.") is None


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Buyer may end this Agreement, paying $70, on at least ninety (90) days notice.", None),
        ("Buyer may end this Agreement, paying $70, on 5 days notice.", "drops the playbook's figure"),
        ("Buyer may end this Agreement on at least ninety (90) days notice.", "drops the figure “$70”"),
        ("Buyer may end this Agreement, paying $70, on 5 days notice and at least 90 days notice.", "keeps “5 days”"),
    ],
)
def test_a_redraft_takes_the_playbooks_figures_and_keeps_the_others(text, reason):
    source, position = "Buyer may end this Agreement on 5 days notice, paying $70.", "At least ninety (90) days notice."
    found = objection("redraft", source, text, position=position)
    assert reason in found if reason else found is None


def test_the_rules_alone_catch_the_labelled_corruptions():
    score = score_checks(list(rewrites("development")), None)
    assert (score["missed"], score["faithful_rejected"]) == ([], 0)


WORDS = "Buyer Supplier shall not may unless 30 days $ 1. (a) % 甲方 不得 万 元 十 第 ， 。 , . [***] neither by 0"
TEXTS = st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=3), max_size=14).map(" ".join)


@given(st.sampled_from(["explain", "redraft", "translate", "summarize"]), TEXTS, TEXTS)
def test_no_text_that_brings_in_a_figure_passes(task, source, text):
    objection(task, source, text)
    assert objection(task, source, f"{text} and 987654 more")
