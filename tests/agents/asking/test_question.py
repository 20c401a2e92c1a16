import string

import pytest
from hypothesis import given
from hypothesis import strategies as st

from clausewise.agents.asking.follow_ups import standing_alone
from clausewise.agents.asking.lookups import clause_named, field_named
from clausewise.agents.asking.phrasing import phrasing_of
from clausewise.agents.asking.question import MAX_CHARACTERS, read_question, split_question
from clausewise.document.geometry import Span
from clausewise.errors import ClausewiseError
from clausewise.rules.party import Party

PARTIES = [
    Party("Alder Mills Ltd.", ("Supplier", "乙方"), Span(0, 1)),
    Party("Birch Inc.", ("Buyer", "甲方"), Span(2, 3)),
]


@pytest.mark.parametrize(
    ("text", "yes_no", "wants"),
    [
        ("can they raise prices?", True, ()),
        ("If the plant floods, do we still have to pay?", True, ()),
        ("The goods came broken. Can we send them back?", True, ()),
        ("Can you tell me who pays for freight?", False, ()),
        ("If they are late, how much do they owe?", False, ("money", "rate")),
        ("How much notice must we give?", False, ("duration",)),
        ("What uptime percentage is promised?", False, ("rate",)),
        ("When is the deposit returned?", False, ("date", "duration")),
        ("Who bears the risk when goods are in transit?", False, ()),
        ("对方可以涨价吗？", True, ()),
        ("是否约定仲裁", True, ()),
        ("违约责任是什么？", False, ()),
        ("保修期多久？", False, ("duration",)),
        ("逾期付款的违约金比例是多少？", False, ("rate",)),
        ("What does 定金 cost?", False, ("money", "rate")),
    ],
)
def test_a_question_says_what_kind_of_answer_it_wants(text, yes_no, wants):
    question = read_question(text)
    assert (question.is_yes_no, question.wants) == (yes_no, wants)


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("When does it end and can we renew?", ["When does it end", "can we renew?"]),
        ("Who pays? How soon?", ["Who pays?", "How soon?"]),
        ("What is the price, and how long do we have to pay?", ["What is the price", "how long do we have to pay?"]),
        ("Who pays for packing and freight?", ["Who pays for packing and freight?"]),
        ("We are late and it is their fault. Must we pay?", ["We are late and it is their fault. Must we pay?"]),
        ("and can they audit us?", ["and can they audit us?"]),
        ("总价是多少？什么时候付款？", ["总价是多少？", "什么时候付款？"]),
    ],
)
def test_a_compound_question_is_split(text, parts):
    assert [part.text for part in split_question(read_question(text))] == parts


@pytest.mark.parametrize(
    ("last", "text", "alone"),
    [
        ("Can we terminate early?", "and for them?", "Can they terminate early?"),
        ("Can they audit our books?", "what about us?", "Can we audit their books?"),
        ("Can Buyer audit Supplier?", "And Supplier?", "Can Supplier audit Buyer?"),
        ("What do we owe if we are 10 days late?", "what about 45 days?", "What do we owe if we are 45 days late?"),
        ("Is there a warranty?", "How long does it last?", "On warranty: How long does it last?"),
        ("Is there a warranty?", "any exceptions?", "Is there a warranty?"),
        ("Is there a warranty?", "what about insurance?", "insurance"),
        ("Is there a warranty?", "Who pays for freight?", "Who pays for freight?"),
        ("Is there a warranty?", "When does this agreement expire?", "When does this agreement expire?"),
        ("我们可以提前解除吗？", "那对方呢？", "对方可以提前解除吗？"),
        ("甲方可以提前解除吗？", "乙方呢？", "乙方可以提前解除吗？"),
    ],
)
def test_a_follow_up_is_rewritten_to_stand_alone(last, text, alone):
    assert standing_alone(read_question(text), read_question(last), PARTIES).text == alone


def test_a_chain_of_follow_ups_does_not_grow():
    last = read_question("Is there a warranty?")
    for turn in range(100):
        last = standing_alone(read_question(f"Does it cover item{turn}?"), last, PARTIES)
    assert "warranty" in last.text
    assert len(last.text) < 200


@pytest.mark.parametrize(
    ("text", "field"),
    [
        ("Which law applies?", "governing_law"),
        ("Which export laws must we obey?", None),
        ("When does the contract expire?", "expiry_date"),
        ("When does the warranty expire?", None),
        ("How long do we have to pay an invoice?", "payment_term"),
        ("How long do we have to pay back the advance?", None),
        ("What is the last day to give notice to stop renewal?", "notice_deadline"),
        ("Who are the parties?", "parties"),
        ("合同总价是多少？", "amount"),
        ("保修期什么时候到期？", None),
    ],
)
def test_a_key_term_answers_only_a_question_about_nothing_else(text, field):
    assert field_named(read_question(text), []) == field


def test_a_clause_is_read_out_only_when_that_is_all_that_is_asked():
    assert clause_named(read_question("What does section 9.4(a) say?")) == "section 9.4(a)"
    assert clause_named(read_question("第五条写了什么？")) == "第五条"
    assert clause_named(read_question("Does section 9.4 allow a refund?")) is None


@pytest.mark.parametrize("text", ["", " ?! ", "x" * (MAX_CHARACTERS + 1), "a? b? c? d? e?"])
def test_what_is_no_question_is_refused(text):
    with pytest.raises(ClausewiseError):
        split_question(read_question(text))


@given(st.text(string.printable + "我们对方呢？吗，第五条", min_size=1, max_size=80))
def test_any_text_is_read_or_refused(text):
    try:
        parts = split_question(read_question(text))
    except ClausewiseError:
        return
    assert parts
    for part in parts:
        assert standing_alone(part, parts[0], PARTIES).text


def test_both_languages_have_every_wording():
    english, chinese = phrasing_of("en").tables, phrasing_of("zh").tables
    for table in ("says", "fields", "grounds", "topics"):
        assert english[table].keys() <= chinese[table].keys()
    assert english["forms"].keys() - chinese["forms"].keys() == {"aux", "wh"}
