# ruff: noqa: E501
"""Findings raised from a key clause and whom it binds, where no cue spells the clause out."""

import pytest

from clausewise.extractors.formats import extract
from clausewise.graph.links import link
from clausewise.graph.proofreading.faults import proofread
from clausewise.retrieval.predictor import Candidate
from clausewise.rules.engine import RuleEngine
from clausewise.rules.findings import rank_findings
from clausewise.rules.parties import find_parties
from clausewise.rules.proofreading import proofreading_findings
from clausewise.rules.provisions import Survey
from clausewise.settings import load_settings

OPENINGS = {
    "en": "Supply Agreement\n\nThis Agreement is made between Alder Mills Ltd. (“Supplier”) and Birch Foods Inc. (“Buyer”). The parties agree as follows:",
    "zh": "采购合同\n\n甲方（买方）：白桦示例食品有限公司\n\n乙方（卖方）：赤杨示例机械有限公司\n\n双方订立本合同，条款如下：",
}
SIDES = {"B": "buyer", "S": "supplier"}
CAP, MINIMUM, SOLE, EXIT = "Cap on Liability", "Minimum Commitment", "Exclusivity", "Termination for Convenience"

# The rule, the sides that it burdens, the category that the first clause is predicted as, and the clauses.
PREDICTED = [
    ("non-compete-in-term", "S", "Non-Compete", "Supplier is barred from opening or operating a bakery in Leeds."),
    ("exclusive-dealing", "S", SOLE, "Supplier covenants that the recipe will not be made available to anyone else."),
    ("exclusive-grant", "S", SOLE, "Supplier engages Buyer, on the terms below, as its exclusive stockist in Wales."),
    ("exclusive-right", "S", SOLE, "Buyer will have exclusive use of the stand."),
    ("sole-source", "B", SOLE, "Buyer must order all its flour needs through the portal of Supplier."),
    ("most-favoured-customer", "S", "Most Favored Nation", "If Supplier gives anyone a better deal, the same applies here."),
    ("first-refusal", "S", "Rofr/Rofo/Rofn", "Supplier shall first offer any new blend to Buyer."),
    ("control-termination", "BS", "Change of Control", "On a takeover by merger, the party that is not taken over may terminate on notice."),
    ("assignment-consent-one-way", "B", "Anti-Assignment", "No benefit given here can be assigned by Buyer."),
    ("convenience-buyer-only", "S", EXIT, "Buyer will have the ability to terminate this Agreement on notice."),
    ("exemption-one-way", "B", CAP, "Supplier shall not be responsible for damage caused by pests."),
    ("renewal-their-option", "S", "Renewal Term", "Buyer may extend the term by two years."),
    ("exit-duties", "S", "Post-Termination Services", "After expiry Supplier shall continue to supply flour for a year."),
    ("revenue-share", "B", "Revenue/Profit Sharing", "Buyer shall remit 4% of its bread sales."),
    ("target-with-sanction", "B", MINIMUM, "If Buyer sells fewer than 900 loaves, Supplier may terminate."),
    ("minimum-performance", "S", MINIMUM, "Supplier shall run at least nine tastings."),
    ("agreed-sum", "B", "Liquidated Damages", "On any breach of the recipe Buyer shall pay twice the monthly fee."),
    ("ip-vests-in-them", "S", "IP Ownership Assignment", "Every recipe that Supplier develops is a work made for hire for Buyer."),
]  # fmt: skip

# The rule, the sides that it burdens, then an English and a Chinese contract. These need no prediction.
WORDED = [
    ("personal-guarantee", "B", "Each shareholder shall sign a personal guarantee.", "甲方的股东应提供个人连带保证。"),
    ("termination-at-once", "B", "Supplier may immediately terminate this Agreement if Buyer moves its shop.", "甲方迁址的，乙方有权立即解除本合同。"),
    ("remedy-limited", "B", "A new sack is Buyer's sole and exclusive remedy for bad flour.", "换货是乙方的唯一责任。"),
    ("payment-non-refundable", "B", "All fees are non-refundable.", "已支付的服务费不予退还。"),
    ("payment-up-front", "B", "Buyer shall pay $9,000 upon signing.", "合同签订之日，甲方一次性支付全部价款。"),
    ("payment-when-paid", "S", "No fee is due until Buyer actually receives payment from the school.", "甲方收到业主款项后再向乙方支付。"),
    ("payment-regardless", "B", "Buyer shall pay the fee whether or not it uses the oven.", "无论是否实际使用，甲方均应支付费用。"),
    ("sales-target", "B", "Buyer agrees to achieve the yearly sales targets.", "甲方应完成年度销售任务。"),
    ("exclusive-tie", "B", "Buyer will not stock any goods other than the flour.", "甲方不得与其他面粉厂合作。"),
    ("restraint-after-term", "B", "For two years after termination Buyer will not sell bread in Leeds.", "合同终止后两年内甲方不得经营面包业务。"),
    ("exit-payments-accelerate", "B", "On termination all future payments become immediately due.", "合同解除的，剩余款项立即到期。"),
    ("exit-earnings-forfeited", "B", "On a late return Buyer shall forfeit its deposit.", "乙方有权没收甲方的保证金。"),
    ("supply-at-their-discretion", "B", "Supplier may discontinue any product.", "乙方有权随时停止供货。"),
    ("delivery-by-efforts", "B", "Supplier shall use reasonable efforts to fill each order.", "乙方尽力按期交货。"),
    ("target-termination", "B", "Supplier may cancel this Agreement if sales do not meet the forecast.", "销量低于计划的，乙方有权解除合同。"),
    ("payment-non-refundable", "B", "Supplier will not refund the joining fee.", None),
    ("warranty-disclaimed-any-kind", "B", "Supplier makes no warranty, express or implied.", None),
    ("policies-change", "B", "Buyer shall follow Supplier's hygiene rules, as amended from time to time.", None),
    ("price-unilateral", "B", "Buyer shall purchase at Supplier's then-current list price.", None),
    ("cause-one-way", "B", "Supplier may terminate this Agreement if Buyer defaults. | Either party may cancel this Agreement on the last day of the term.", None),
    ("fee-unilateral", "S", "Buyer may change the commission.", None),
    ("minimum-fee", "B", "The minimum monthly fee shall not be less than $900.", None),
    ("convenience-notice-unread", "BS", "Either party may terminate this Agreement for any reason.", None),
    ("convenience-notice-masked", "BS", "Either party may terminate this Agreement for any reason on [***] days' notice.", None),
    ("policies-change", "B", "Supplier may from time to time add to or revise its baking standards.", None),
    ("price-unilateral", "B", "Supplier is entitled to reset the trade discount.", None),
    ("amendment-unilateral", "B", "Supplier reserves the right to alter and to extend these general terms and conditions.", None),
    ("indemnity-uncapped", "B", "Buyer shall indemnify Supplier for the use of the oven. | Supplier shall indemnify Buyer for fraud.", None),
    ("indemnity-uncapped", "B", "Buyer shall indemnify Supplier for any breach. | Except under Section 1, neither party's total liability shall exceed $900.", None),
    ("indemnity-unmatched", "B", "Buyer shall indemnify Supplier for spills. | Each party shall indemnify the other for fraud.", None),
    ("cap-exception-one-way", "B", "Buyer shall indemnify Supplier. | Except under Section 1, neither party's total liability shall exceed $900.", None),
    ("convenience-either-side", "BS", "Either party may terminate this Agreement for any reason on 120 days' notice.", None),
    ("price-unilateral", "B", "Supplier may ------------ change the prices.", None),
]  # fmt: skip

FAIR = [
    ("non-compete-in-term", "Non-Compete", "Supplier is free to open and operate a bakery in Leeds."),
    ("non-compete-in-term", "Non-Compete", "Nothing here prevents Supplier from operating a bakery."),
    ("non-compete-in-term", None, "Supplier is barred from operating the forklift."),
    ("exclusive-grant", SOLE, "Supplier engages Buyer as its non-exclusive stockist."),
    ("exclusive-grant", SOLE, "The Maker grants to Buyer an exclusive right to sell the flour."),
    ("convenience-buyer-only", EXIT, "Buyer may terminate the loan of the van at any time."),
    ("minimum-performance", MINIMUM, "Supplier shall give at least 30 days of warning."),
    ("minimum-commitment", MINIMUM, "Buyer shall order the flour not less than ten days before it is needed."),
    ("renewal-automatic", None, "If Buyer elects to renew, this Agreement shall automatically be extended for one year."),
    ("termination-at-once", None, "Supplier may immediately terminate this Agreement if Buyer becomes insolvent."),
    ("convenience-notice-unread", None, "If no order is open, either party may terminate this Agreement for any reason."),
    ("supply-at-their-discretion", None, "Supplier may not discontinue any product."),
    ("policies-change", None, "Supplier shall not revise its baking standards."),
    ("indemnity-uncapped", None, "Buyer shall indemnify Supplier for any breach. | Neither party's total liability shall exceed $900."),
    ("confidentiality-residuals", None, "“Know-How” means recipes and residual knowledge."),
]  # fmt: skip


@pytest.fixture
def surveyed(tmp_path):
    def make(text, category=None, opening=None):
        language = "zh" if "。" in text else "en"
        number = "{}. " if language == "en" else "第{}条 "
        clauses = [number.format(at) + clause for at, clause in enumerate(text.split(" | "), start=1)]
        path = tmp_path / "contract.txt"
        path.write_text("\n\n".join((opening or OPENINGS[language], *clauses)), encoding="utf-8")
        document = extract(path, None, load_settings())
        numbered = [s for s in document.sentences if document.clause(s.clause).kind == "numbered"]
        candidates = [Candidate(category, sentence, 0.9) for sentence in numbered if category]
        survey = Survey(link(document), find_parties(document), candidates)
        return survey, survey.provisions(candidates)

    return make


def burdened_by(rule, contract):
    return {party.side for hit in RuleEngine(*contract).hits(None) if hit.rule.id == rule for party in hit.burdened}


def findings(contract):
    return rank_findings(contract[0].document, RuleEngine(*contract).hits(None), None)


@pytest.mark.parametrize(("rule", "sides", "category", "clauses"), PREDICTED)
def test_a_key_clause_burdens_the_side_that_it_binds(surveyed, rule, sides, category, clauses):
    assert burdened_by(rule, surveyed(clauses, category)) == {SIDES[side] for side in sides}
    assert not burdened_by(rule, surveyed(clauses))


@pytest.mark.parametrize(
    ("rule", "sides", "clauses"), [(rule, sides, text) for rule, sides, *texts in WORDED for text in texts if text]
)
def test_a_burden_by_nature_is_reported(surveyed, rule, sides, clauses):
    assert burdened_by(rule, surveyed(clauses)) == {SIDES[side] for side in sides}


@pytest.mark.parametrize(("rule", "category", "clauses"), FAIR)
def test_a_freedom_or_a_stranger_is_no_burden(surveyed, rule, category, clauses):
    assert not burdened_by(rule, surveyed(clauses, category))


def test_a_sum_with_no_refund_is_noted_until_one_is_given(surveyed):
    opening, fee = OPENINGS["en"].replace("Supply", "Sponsorship"), "Buyer shall pay Supplier a fee of $90,000."
    assert burdened_by("payment-without-refund", surveyed(fee, opening=opening)) == {"buyer"}
    refunded = surveyed(f"{fee} | Supplier shall refund it if the fair is off.", opening=opening)
    assert not burdened_by("payment-without-refund", refunded)


def test_one_sentence_is_not_reported_twice_against_a_party(surveyed):
    contract = surveyed("Supplier shall not be liable for consequential loss or damage.", CAP)
    assert [finding.rule for finding in findings(contract) if "Buyer" in finding.burdens and finding.citations] == [
        "exclusion-one-way"
    ]


def test_a_party_called_you_is_quoted_in_a_title(surveyed):
    contract = surveyed("You agree to achieve the sales targets.", opening=OPENINGS["en"].replace("Buyer", "You"))
    assert "“You” must meet sales or performance targets" in [finding.title for finding in findings(contract)]


def test_a_schedule_that_names_itself_is_not_missing(surveyed):
    def titles(text):
        survey, provisions = surveyed(f"Supplier shall deliver what Schedule A lists. | {text}")
        faults = proofread(survey.document, survey.graph.references)
        return [finding.title for finding in proofreading_findings(survey, faults, provisions, None)]

    assert any("Schedule A" in title for title in titles("Buyer shall collect it."))
    assert not titles("Buyer shall collect it. This is Schedule A to the contract: flour.")


def test_a_name_that_starts_in_lower_case_is_known_by_its_first_word(surveyed):
    opening = "This Agreement is made between eMill Foods Inc. and Birch Bakers Ltd. (“Birch”)."
    survey, _ = surveyed("eMill shall deliver. | Birch shall pay.", opening=opening)
    assert [party.label for party in survey.parties] == ["eMill", "Birch"]


def test_a_finding_leads_with_the_clause_that_is_headed_so(surveyed):
    clauses = "Packing. Buyer shall indemnify Supplier for pallets. | Indemnity. Buyer shall indemnify Supplier."
    (indemnity,) = [finding for finding in findings(surveyed(clauses)) if finding.rule == "indemnity-one-way"]
    assert [citation.clause for citation in indemnity.citations] == ["2", "1"]


@pytest.mark.parametrize(
    "clause", ["“cBQ” or “Baking Quality” means good bread. The cBQ applies.", "Buyer shall pay under Section 1.l."]
)
def test_a_second_name_or_a_misread_digit_is_no_drafting_fault(surveyed, clause):
    survey, _ = surveyed(f"Supplier shall deliver. | {clause}")
    assert proofread(survey.document, survey.graph.references) == []
