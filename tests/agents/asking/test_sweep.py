import datetime

import pytest

from clausewise.agents.asking.question import read_question
from clausewise.agents.asking.sweep import read_sweep

TODAY = datetime.date(2027, 6, 1)


@pytest.mark.parametrize(
    ("text", "understood"),
    [
        ("How many contracts do we have?", []),
        ("Which contracts are governed by New York law?", ["the governing law is New York"]),
        ("which agreements are not under the laws of England?", ["not (the governing law is England)"]),
        ("Which contracts expire in 2030?", ["Expiry date from 2030-01-01 to 2030-12-31"]),
        ("List contracts that end before 1 March 2028", ["Expiry date from … to 2028-02-29"]),
        ("Which contracts expire in the next 90 days?", ["Expiry date from 2027-06-01 to 2027-08-30"]),
        ("Which contracts have already expired?", ["Expiry date from … to 2027-05-31"]),
        ("Which contracts have payment terms over 60 days?", ["Payment term > 60 days"]),
        ("Which deals are worth at least $1 million?", ["Contract amount ≥ 1000000 USD"]),
        ("Which contracts don't auto-renew?", ["not (it renews automatically)"]),
        ("Which contracts have no liability cap?", ["not (it has a clause on Cap on Liability)"]),
        ("Which contracts can we cancel at any time?", ["we may terminate (convenience)"]),
        (
            "which suppliers can leave if we are acquired?",
            ["they may terminate (change of control)", "the other party is a supplier"],
        ),
        (
            "Which contracts under Ohio law have audit rights?",
            ["the governing law is Ohio", "it has a clause on Audit Rights"],
        ),
        ("Which contracts mention cyber insurance?", ["a passage answers “cyber insurance?”"]),
        ("哪些合同2028年到期？", ["到期日在2028-01-01至2028-12-31之间"]),
        ("哪些合同没有不可抗力条款？", ["并非（有关于Force Majeure的条款）"]),
        ("有多少份合同自动续约？", ["自动续约"]),
    ],
)
def test_every_word_of_a_question_about_the_archive_becomes_a_condition(text, understood):
    question = read_question(text)
    assert question.has("sweeping")
    assert list(read_sweep(question, TODAY).descriptions) == understood


@pytest.mark.parametrize("text", ["Which law governs the Alder contract?", "How many days do we have to pay Alder?"])
def test_a_question_about_one_contract_is_no_sweep(text):
    assert not read_question(text).has("sweeping")
