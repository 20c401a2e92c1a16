from dataclasses import replace

import pytest

import clausewise
from clausewise.extractors.formats import extract
from clausewise.graph.links import link
from clausewise.pipeline.triggering import consequences
from clausewise.settings import Settings

OPENINGS = {
    "en": "This Agreement is made between Alder Mills Ltd. (“Supplier”) and Birch Foods Inc. (“Buyer”).",
    "zh": "甲方（买方）：白桦示例食品有限公司\n\n乙方（卖方）：赤杨示例机械有限公司",
}
SUPPLY = (
    "The total contract price is $200,000.",
    "Supplier shall deliver the flour by 1 May 2027.",
    "If Supplier delivers late, Supplier shall pay liquidated damages of 0.5% of the total contract price "
    "for each day, up to a maximum of 12% of the total contract price.",
    "If delivery is delayed by more than thirty (30) days, Buyer may terminate this Agreement.",
    "Upon termination under Section 4, Supplier shall refund the deposit.",
    "Upon termination for convenience, Buyer shall pay for work in progress.",
    "Supplier’s total liability shall not exceed $50,000.",
    "If Buyer fails to pay an invoice, Supplier may suspend deliveries.",
    "If the silo key is mislaid, Buyer shall change the locks.",
)


@pytest.fixture
def trigger(tmp_path):
    def run(clauses, event, party=None, language="en"):
        number = "{}. " if language == "en" else "第{}条 "
        numbered = (number.format(n) + clause for n, clause in enumerate(clauses, start=1))
        path = tmp_path / "contract.txt"
        path.write_text("\n\n".join((OPENINGS[language], *numbered)), encoding="utf-8")
        return clausewise.trigger(path, event, party=party)

    return run


def steps(result):
    return [(effect.step, effect.citations[0].clause, effect.status) for effect in result.effects]


def only(result, step):
    (effect,) = (effect for effect in result.effects if effect.step == step)
    return effect


@pytest.mark.parametrize(
    "event", ["we deliver 20 days late", "我们逾期交货20天", "our shipment is delayed by twenty days"]
)
def test_a_delay_short_of_the_threshold_costs_a_penalty_and_no_more(trigger, event):
    result = trigger(SUPPLY, event, "Supplier")
    assert steps(result) == [
        ("duty", "2", "applies"),
        ("penalty", "3", "applies"),
        ("termination", "4", "not_reached"),
        ("limit", "3", "applies"),
        ("limit", "7", "applies"),
    ]
    penalty = only(result, "penalty")
    assert (penalty.amount, [citation.clause for citation in penalty.citations]) == ("20000.00 USD", ["3", "1"])
    assert "200,000 USD × 0.5% × 20 days = 20,000 USD" in penalty.effect


def test_a_longer_delay_meets_the_cap_and_reaches_only_its_own_ground_of_termination(trigger):
    result = trigger(SUPPLY, "the supplier delivers five weeks late")
    assert only(result, "penalty").amount == "24000.00 USD"
    assert only(result, "termination").effect.startswith("Buyer may terminate")
    assert only(result, "after_termination").citations[0].clause == "5"


def test_who_acts_decides_which_clauses_apply(trigger):
    assert steps(trigger(SUPPLY, "they don't pay", "Supplier")) == [("remedy", "8", "applies")]
    assert steps(trigger(SUPPLY, "we haven't been paid", "Supplier")) == [("remedy", "8", "applies")]
    assert trigger(SUPPLY, "we don't pay", "Supplier").status == "not_found"
    assert only(trigger(SUPPLY, "we don't pay"), "remedy").case_of == ("Buyer",)


@pytest.mark.parametrize("event", ["a comet is sighted", "we go bankrupt", "we deliver on time"])
def test_an_event_that_is_not_covered_is_not_found(trigger, event):
    result = trigger(SUPPLY, event, "Supplier")
    assert (result.status, result.effects) == ("not_found", ())


def test_an_unforeseen_event_is_matched_by_wording_and_marked_so(trigger):
    assert steps(trigger(SUPPLY, "we mislaid the silo key")) == [("remedy", "9", "conditional")]


def test_nothing_is_called_not_found_while_a_page_is_unread(supply):
    document = replace(extract(supply, None, Settings()), unread_pages=(2,))
    assert consequences(link(document), "a comet is sighted", None).status == "illegible"


@pytest.mark.parametrize(
    ("threshold", "days", "status", "words"),
    [
        ("more than 30 days", 30, "not_reached", "does not meet"),
        ("30 days or more", 30, "applies", "meets"),
        ("two (2) or more months", 70, "applies", "meets"),
        ("more than 15 business days", 20, "conditional", "depends on the calendar"),
        ("more than 15 business days", 16, "not_reached", "does not meet"),
        ("more than [***] days", 20, "conditional", "redacted"),
        ("more than 10 days due to negligence", 20, "conditional", "further conditions"),
    ],
)
def test_thresholds_are_compared_or_said_to_be_unknown(trigger, threshold, days, status, words):
    clause = f"If delivery is delayed by {threshold}, Buyer may terminate this Agreement."
    effect = only(trigger([clause], f"we deliver {days} days late", "Supplier"), "termination")
    assert effect.status == status
    assert words in effect.effect


@pytest.mark.parametrize(
    ("rate", "amount", "words"),
    [
        ("$100 per day", "2000.00 USD", "× 20 days"),
        ("$100 per week or part thereof", "300.00 USD", "counts as a whole"),
        ("$100 for each full week", "200.00 USD", "does not count"),
        ("$100 per week", None, "does not say how a part week counts"),
        ("$100 per business day", None, "cannot be converted"),
        ("[***]% of the order per day", None, "redacted"),
        ("1% of the order value per day", None, "comes to 20% before any cap; the amount"),
    ],
)
def test_a_penalty_is_worked_out_only_from_what_is_stated(trigger, rate, amount, words):
    clause = f"If Supplier delivers late, Supplier shall pay liquidated damages of {rate}."
    effect = only(trigger([clause], "we deliver 20 days late", "Supplier"), "penalty")
    assert effect.amount == amount
    assert words in effect.effect


@pytest.mark.parametrize(("days", "termination"), [(20, "not_reached"), (31, "applies")])
def test_a_chinese_sentence_sets_a_penalty_at_once_and_termination_later(trigger, days, termination):
    clauses = (
        "合同总价为人民币50万元。",
        "乙方逾期交货的，每逾期一日，应按合同总价的千分之一支付违约金；逾期超过30日的，甲方有权解除本合同。",
        "甲方逾期付款的，每逾期一日，应支付违约金500元；乙方有权暂停供货。",
    )
    result = trigger(clauses, f"we deliver {days} days late", "乙方", "zh")
    assert steps(result) == [("penalty", "第2条", "applies"), ("termination", "第2条", termination)]
    assert only(result, "penalty").amount == f"{500 * days}.00 CNY"


def test_a_defined_event_leads_to_the_clauses_that_use_it(trigger):
    clauses = (
        "“Stock Default” means that Supplier fails to deliver the flour for more than 10 days.",
        "Upon a Stock Default, Buyer may purchase flour from another mill.",
    )
    assert only(trigger(clauses, "we deliver 20 days late", "Supplier"), "remedy").via == "sets off: “Stock Default”"
    assert only(trigger(clauses, "we deliver 5 days late", "Supplier"), "remedy").status == "not_reached"


@pytest.mark.parametrize("event", ["", " ?! ", "late " * 200])
def test_an_empty_or_endless_event_is_refused(trigger, event):
    with pytest.raises(clausewise.ClausewiseError, match="the event"):
        trigger(SUPPLY, event)


def test_interest_is_not_cancelled_by_the_denial_in_its_condition(trigger):
    clause = "Any amount not paid when due shall bear interest at 10% per annum."
    assert only(trigger([clause], "we pay $36,500 30 days late", "Buyer"), "penalty").amount == "300.00 USD"


def test_neither_party_denies_and_a_later_clause_carries_the_event_on(trigger):
    clauses = (
        "Neither party is liable for delay caused by events beyond its reasonable control.",
        "If such event continues for more than 90 days, either party may terminate this Agreement.",
    )
    assert steps(trigger(clauses, "a flood stops work for 4 months")) == [
        ("termination", "2", "applies"),
        ("limit", "1", "conditional"),
    ]


def test_two_prices_give_no_sum(trigger):
    clauses = (*SUPPLY[:3], "The contract price is $210,000.")
    assert only(trigger(clauses, "we deliver 20 days late", "Supplier"), "penalty").amount is None


@pytest.mark.parametrize(("days", "standing", "amount"), [(5, "not_reached", None), (20, "applies", "6500.00 USD")])
def test_a_grace_period_is_not_charged(trigger, days, standing, amount):
    clause = "If Supplier delivers late, Supplier shall pay $500 per day after a grace period of 7 days."
    effect = only(trigger([clause], f"we deliver {days} days late", "Supplier"), "penalty")
    assert (effect.status, effect.amount) == (standing, amount)


@pytest.mark.parametrize(
    ("event", "standing"),
    [
        ("we deliver more than 30 days late", "applies"),
        ("we deliver a month and a half late", "conditional"),
        ("we are 20 days late", "not_reached"),
    ],
)
def test_a_delay_is_read_as_it_was_meant(trigger, event, standing):
    assert only(trigger(SUPPLY, event, "Supplier"), "termination").status == standing


@pytest.mark.parametrize(("days", "standing"), [(20, "not_reached"), (70, "conditional")])
def test_a_ban_that_a_long_delay_lifts_is_a_right_with_a_threshold(trigger, days, standing):
    clause = "Buyer may not terminate this Agreement for late delivery unless the delay exceeds 60 days."
    assert only(trigger([clause], f"we deliver {days} days late", "Supplier"), "termination").status == standing
