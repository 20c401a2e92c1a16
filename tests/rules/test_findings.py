import pytest

from clausewise.rules.deal import load_kinds
from clausewise.rules.playbook import load_playbook
from clausewise.rules.topics import load_signs, load_topics, phrase

BOTH = ("Supplier", "Buyer")


def raised(review, check):
    return [(f.severity, f.burdens) for f in review.findings if f.check == check and f.severity != "low"]


@pytest.mark.parametrize(
    ("clause", "check", "severity", "burdens"),
    [
        (
            "Buyer may terminate this Agreement for any reason.",
            "termination_for_convenience",
            "medium",
            ("Supplier",),
        ),
        (
            "This Agreement may be terminated without cause by Supplier.",
            "termination_for_convenience",
            "high",
            ("Buyer",),
        ),
        (
            "If Buyer does not pay, Supplier may terminate this Agreement.",
            "termination_for_cause",
            "high",
            ("Buyer",),
        ),
        (
            "Supplier shall pay liquidated damages of 1% of the price per day of delay.",
            "slas_liquidated_damages",
            "high",
            ("Supplier",),
        ),
        (
            "Supplier shall pay liquidated damages of 1% per week, up to a maximum of 25%.",
            "slas_liquidated_damages",
            "medium",
            ("Supplier",),
        ),
        ("Invoices are payable within 75 days of the invoice date.", "payment", "medium", ("Supplier",)),
        ("Overdue sums bear interest at 30% per annum.", "payment", "medium", ("Buyer",)),
        (
            "IN NO EVENT SHALL SUPPLIER BE LIABLE FOR CONSEQUENTIAL DAMAGES.",
            "excluded_losses",
            "high",
            ("Buyer",),
        ),
        (
            "Except for Buyer's breach of licence, neither party shall be liable for indirect loss.",
            "excluded_losses",
            "high",
            ("Buyer",),
        ),
        ("Supplier's total liability shall not exceed $100.", "liability_cap", "high", ("Buyer",)),
        (
            "Buyer and its affiliates shall indemnify Supplier against all claims.",
            "indemnities",
            "high",
            ("Buyer",),
        ),
        ("Supplier shall develop software for Buyer.", "ip", "high", BOTH),
        ("Supplier shall be indemnified by Buyer against all claims.", "indemnities", "high", ("Buyer",)),
        ("The most Buyer can recover from Supplier is $1,000.", "liability_cap", "high", ("Buyer",)),
        ("Buyer shall pay each invoice within 14 days of receipt.", "payment", "medium", ("Buyer",)),
        ("Invoices are due net 75.", "payment", "medium", ("Supplier",)),
        ("This Agreement renews for successive two-year terms.", "renewal", "high", ("Buyer",)),
        (
            "Neither party may assign this Agreement, except that Supplier may do so freely.",
            "assignment",
            "medium",
            ("Buyer",),
        ),
        (
            "Neither party shall be liable for indirect loss.\n2. Section 1 does not apply to Buyer's obligations.",
            "excluded_losses",
            "high",
            ("Buyer",),
        ),
        (
            "Buyer has no right to terminate this Agreement at will.\n"
            "2. Supplier may terminate this Agreement at will.",
            "termination_for_convenience",
            "high",
            ("Buyer",),
        ),
        (
            "“Standards” means the rules specified by Supplier from time to time.",
            "vague_definitions",
            "medium",
            ("Buyer",),
        ),
        ("“Prompt Delivery” means delivery within a reasonable time.", "vague_definitions", "medium", BOTH),
        (
            "Supplier may amend this Agreement by notice.",
            "unilateral_change_and_document_integrity",
            "high",
            ("Buyer",),
        ),
    ],
)
def test_a_risk_is_pinned_on_the_party_it_burdens(reviewed, clause, check, severity, burdens):
    assert raised(reviewed(clause), check) == [(severity, burdens)]


@pytest.mark.parametrize(
    ("clauses", "check"),
    [
        (
            ["Either party may terminate this Agreement without cause on 120 days' notice."],
            "termination_for_convenience",
        ),
        (
            ["Except as otherwise provided, Buyer may not terminate this Agreement without cause."],
            "termination_for_convenience",
        ),
        (
            ["Neither Buyer nor Supplier may terminate this Agreement for convenience."],
            "termination_for_convenience",
        ),
        (
            ["Buyer may terminate this Agreement at any time if Supplier is in breach."],
            "termination_for_convenience",
        ),
        (
            ["Supplier shall indemnify Buyer for defects.", "Buyer shall indemnify Supplier for misuse."],
            "indemnities",
        ),
        (
            ["Supplier shall pay liquidated damages of 0.5% per week, not to exceed 5%."],
            "slas_liquidated_damages",
        ),
        (["Supplier shall pay liquidated damages of [***]% per day."], "slas_liquidated_damages"),
        (
            [
                "Buyer shall pay each invoice within 30 days of the invoice.",
                "Overdue sums bear interest at 1.5% per month.",
            ],
            "payment",
        ),
        (["Neither party shall be liable for indirect loss, except for a party's fraud."], "excluded_losses"),
        (["Supplier shall be liable for indirect loss."], "excluded_losses"),
        (["Supplier may increase the prices only with Buyer's consent."], "price_changes"),
        (["Supplier shall develop software for Buyer.", "Buyer shall own the software."], "ip"),
        (["In no event shall this Agreement automatically renew for successive one-year terms."], "renewal"),
        (["No interest shall accrue on late payments at 2% per month or otherwise."], "payment"),
        (["Buyer is not subject to any covenant not to compete."], "non_compete"),
        (["Supplier's liability shall not exceed $100. The same limit applies to Buyer."], "liability_cap"),
        (["This Agreement shall not renew automatically."], "renewal"),
        (["Neither party may assign this Agreement without the consent of the other party."], "assignment"),
    ],
)
def test_a_fair_or_negated_term_raises_no_alarm(reviewed, clauses, check):
    assert raised(reviewed(*clauses), check) == []


@pytest.mark.parametrize(
    ("clause", "check", "expected"),
    [
        ("乙方有权随时解除本合同。", "termination_for_convenience", [("high", ("甲方",))]),
        ("除本合同另有约定外，乙方不得随时解除本合同。", "termination_for_convenience", []),
        (
            "乙方逾期交货的，每日应按货款的5‰向甲方支付违约金。",
            "slas_liquidated_damages",
            [("high", ("乙方",))],
        ),
        ("本合同期满后不自动续期。", "renewal", []),
        ("甲方应自行追偿，乙方对此不承担任何责任。", "excluded_losses", [("high", ("甲方",))]),
        ("甲方逾期付款的，每日应按万分之五支付违约金。", "payment", []),
    ],
)
def test_chinese_terms(reviewed, clause, check, expected):
    assert raised(reviewed(clause, language="zh"), check) == expected


def test_a_one_way_finding_points_to_a_clause_that_may_make_it_mutual(reviewed):
    review = reviewed("Supplier shall indemnify Buyer.", "Buyer has a duty of indemnification for misuse.")
    assert review.findings[0].doubts[0].startswith("Clause 2 ")


def test_a_side_sees_only_what_burdens_it(reviewed):
    clause = "Buyer may terminate this Agreement for any reason."
    assert raised(reviewed(clause, party="Supplier"), "termination_for_convenience")
    assert not raised(reviewed(clause, party="Buyer"), "termination_for_convenience")


@pytest.mark.parametrize("party", BOTH)
def test_a_clause_whose_party_is_unknown_is_shown_to_both_sides(reviewed, party):
    (finding,) = reviewed("Supplier shall deliver, and the Guarantor shall indemnify Buyer.", party=party).findings
    assert finding.burdens == ()
    assert "could not be told" in finding.doubts[0]


def test_every_rule_names_topics_that_exist_in_both_languages():
    playbook = load_playbook()
    named = {topic for topics in playbook.checks.values() for topic in topics}
    for rule in playbook.rule:
        named |= {rule.topic, rule.with_nearby, rule.without_nearby, rule.with_topic, rule.with_theirs} - {None}
        named |= {*rule.without_topic, *rule.without_ours}
        assert {*rule.kinds, *rule.not_kinds} <= {kind.name for kind in load_kinds("en")}
        for name in (*rule.says, *rule.never_says, *rule.section_says, *rule.section_never_says):
            assert phrase(name, "en").pattern != phrase(name, "zh").pattern
        assert rule.check in playbook.checks
    assert named <= load_topics("en").keys() | load_signs("en").keys()


def test_every_rule_has_an_id_of_its_own():
    ids = [rule.id for rule in load_playbook().rule]
    assert len(set(ids)) == len(ids)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_all_wording_compiles(language):
    for topic in (load_topics(language) | load_signs(language)).values():
        assert topic.hint.search("?") is None
        assert not any(pattern.search("") for pattern in (*topic.cues, topic.requires, topic.unless) if pattern)
