# ruff: noqa: E501
"""Each rule on a clause written for it, in both languages, and the false alarms that it must not raise."""

import pytest

from clausewise.pipeline.reviewing import analyse
from clausewise.rules.deal import find_kinds
from clausewise.rules.engine import RuleEngine
from clausewise.rules.findings import rank_findings
from clausewise.rules.playbook import load_playbook

OPENINGS = {
    "en": "{title}\n\nThis Agreement is made between Alder Mills Ltd. (“Supplier”) and Birch Foods Inc. (“Buyer”). "
    "The parties agree as follows:",
    "zh": "{title}\n\n甲方（买方）：白桦示例食品有限公司\n\n乙方（卖方）：赤杨示例机械有限公司\n\n双方订立本合同，条款如下：",
}
TITLES = {"en": "Supply Agreement", "zh": "采购合同"}
SIDES = {"B": "buyer", "S": "supplier"}
SIX_YEARS = "The initial term is six years. | Buyer shall pay the price."
LIU_NIAN = "本合同有效期六年。 | 甲方应支付货款。"
MUTUAL_CAP = "Neither party's total liability shall exceed"

# The rule, the sides that it burdens, then an English and a Chinese contract, with | between clauses
# and > after any title.
RISKS = [
    ("exit-remaining-fees", "B", "If Buyer terminates early, Buyer shall be obliged to pay for the goods for the balance of the term.", None),
    ("price-unilateral", "B", "The fees are subject to revision by Supplier.", None),
    ("assignment-one-way", "B", "This Agreement may be assigned by Supplier without consent. | Buyer shall not assign this Agreement.", None),
    ("non-solicit-customers", "S", "Supplier shall not approach any client of Buyer.", None),
    ("cap-absent-supplier-undated-fee", "S", "Buyer shall pay Supplier $9,000.", "合同总价为人民币9000元。"),
    ("ip-assigned", "S", "Supplier, its staff and agents hereby assign to Buyer all right, title and interest in the designs.", None),
    ("convenience-without-notice", "BS", "Either party may terminate this Agreement at any time for any reason.", None),
    ("assignment-consent-one-way", "B", "This Agreement is not assignable by Buyer.", None),
    ("ip-assigned", "S", "Supplier hereby assigns to Buyer all right, title and interest in the work product, and its patents and trademarks.", None),
    ("policies-change", "B", "The terms and conditions of sale may be changed at Supplier's discretion.", None),
    ("non-solicit-customers", "S", "Supplier shall not contact the customers of Buyer.", None),
    ("cap-absent-either-side", "BS", "Fees are paid monthly.", None),
    ("control-termination", "B", "Supplier may terminate this Agreement upon a merger or consolidation of Buyer.", None),
    ("control-consent", "B", "A merger involving Buyer is deemed an assignment that needs consent.", None),
    ("control-ends-contract", "S", "This Agreement shall terminate ten days after Supplier is acquired.", None),
    ("control-counts-as-assignment", "B", "Buyer shall not assign this Agreement, by merger or otherwise.", None),
    ("non-compete-in-term", "S", "During the term Supplier shall not participate in any business similar to the business of Buyer, and Buyer shall have the sole use of the brand.", None),
    ("exclusive-dealing", "S", "During the Term, Supplier shall not appoint any other distributor or grant any third party the right to sell the Products in the Territory.", "乙方不得授权其他公司经销该产品。"),
    ("exclusive-grant-without-minimum", "S", "Supplier grants Buyer an exclusive, worldwide licence to use the recipes.", None),
    ("sole-provider", "B", "Buyer appoints Supplier as its exclusive supplier of flour.", None),
    ("ip-vests-in-them", "B", "All inventions and improvements conceived by Buyer shall become the sole and exclusive property of Supplier.", "甲方作出的改进归乙方所有。"),
    ("ip-assigned", "S", "Supplier hereby transfers and assigns to Buyer all rights, title and interest in the recipes.", None),
    ("convenience-one-way", "B", "This Agreement continues until terminated by Supplier upon 30 days' notice.", None),
    ("cure-absent", "B", "Supplier may terminate this Agreement by notice if Buyer breaches any term.", None),
    ("exit-fee", "B", "Supplier may require Buyer to pay a termination fee of $9,000.", None),
    ("cap-one-way", "B", "The total liability incurred by Supplier shall not exceed $900.", None),
    ("exclusion-one-way", "B", "Supplier's liability for indirect loss is excluded.", None),
    ("minimum-with-sanction", "B", "If Buyer does not order the minimum quantity in any year, Supplier may invoice Buyer for the rest.", None),
    ("price-unilateral", "B", "Buyer shall buy at the prices set by Supplier from time to time.", None),
    ("liable-for-affiliates", "B", "Buyer shall be liable for the acts of its Affiliates.", "甲方对其关联公司的行为承担连带责任。"),
    ("affiliates-order-freely", "S", "Buyer's Affiliates may place orders.", "甲方的关联公司有权下单。"),
    ("term-very-long", "B", SIX_YEARS, LIU_NIAN),
    ("term-long-at-fixed-prices", "S", SIX_YEARS, LIU_NIAN),
    ("convenience-absent", "B", "The initial term is three years.", "本合同有效期三年。"),
    ("renewal-at-old-prices", "S", "Buyer may renew this Agreement at the same prices.", "甲方有权按原价格续约。"),
    ("convenience-notice-short", "S", "Buyer may terminate this Agreement without cause on ten days' notice, and no compensation is due.", "甲方有权提前7日通知，随时解除本合同。"),
    ("cure-absent", "B", "Supplier may terminate this Agreement immediately if Buyer breaches any term.", "甲方违反本合同任何条款的，乙方有权立即解除本合同。"),
    ("exit-remaining-fees", "B", "On early termination Buyer shall pay the fees for the remainder of the term.", "甲方提前解除合同的，应支付剩余期限的费用。"),
    ("exit-buy-back", "S", "On termination Supplier shall repurchase all unsold stock.", "合同终止后，乙方应回购全部库存。"),
    ("exit-free-transition", "S", "Supplier shall provide transition services at no charge.", "乙方应免费办理交接。"),
    ("cap-low", "B", "Supplier's liability shall not exceed the fees paid in the previous three months.", "乙方的赔偿责任以3个月的服务费为限。"),
    ("cap-high", "S", "Supplier's liability shall not exceed the fees paid in the previous 36 months.", "乙方的赔偿责任以36个月的服务费为限。"),
    ("cap-swallowed", "S", f"Except for any breach of this Agreement, {MUTUAL_CAP} $900.", "除任何违约情形外，乙方的赔偿责任以合同价款为限。"),
    ("cap-exception-one-way", "B", f"{MUTUAL_CAP} $900, except under an indemnity. | Buyer shall indemnify Supplier.", None),
    ("cap-leaves-out-indemnity", "S", f"{MUTUAL_CAP} $900, except under an indemnity. | Each party shall indemnify the other for any breach of this Agreement.", None),
    ("exclusion-total", "B", "Supplier shall have no liability under this Agreement.", "货物如有损坏，乙方概不负责。"),
    ("exclusion-of-data-or-cover", "B", "Neither party shall be liable for indirect loss or loss of data.", "乙方不承担数据丢失等间接损失。"),
    ("indemnity-for-their-fault", "B", "Buyer shall indemnify Supplier, even if Supplier was negligent.", "无论何方过错，甲方应赔偿全部损失。"),
    ("indemnity-for-any-breach", "S", "Supplier shall indemnify Buyer for any breach of this Agreement.", None),
    ("warranty-disclaimed", "B", "Supplier makes no warranty of any kind.", "乙方不作任何保证。"),
    ("warranty-short-goods", "B", "The warranty period is six months.", "质保期为6个月。"),
    ("warranty-long", "S", "The warranty period is five years.", "质保期为五年。"),
    ("inspection-short", "B", "Buyer must reject faulty goods within three days of delivery.", "甲方应在收货后3日内提出异议。"),
    ("warranty-of-fitness", "S", "Supplier warrants that the goods are fit for any purpose.", "乙方保证货物适合甲方的任何用途。"),
    ("price-follows-costs", "B", "Prices shall be adjusted to reflect any increase in the cost of steel.", "原材料价格上涨的，单价相应上调。"),
    ("price-rise-high", "B", "Prices shall increase by 8% on each anniversary.", "单价每年上涨8%。"),
    ("price-frozen", "S", f"{SIX_YEARS} | Prices are fixed for the term.", f"{LIU_NIAN} | 合同期内价格不变。"),
    ("price-reduction", "S", "On each anniversary the prices shall be reduced by 3%.", "单价每年下调3%。"),
    ("prepayment-non-refundable", "B", "Buyer shall pay a non-refundable deposit of $90,000.", "甲方支付的预付款不予退还。"),
    ("set-off-free", "S", "Buyer may set off any claim against the price.", "甲方有权从货款中直接扣除任何款项。"),
    ("minimum-fee", "B", "Buyer shall pay a minimum annual fee of $40,000.", "甲方应每年支付保底服务费。"),
    ("capacity-without-commitment", "S", "Supplier shall reserve production capacity for Buyer.", "乙方应预留足够产能。"),
    ("sole-source-without-relief", "B", "Buyer shall purchase the goods only from Supplier.", "甲方只能向乙方采购。"),
    ("sole-provider", "B", "Supplier shall be the exclusive provider of flour.", "乙方为甲方唯一供应商。"),
    ("exclusive-grant-without-minimum", "S", "Supplier appoints Buyer as its exclusive distributor.", "乙方授权甲方为独家经销商。"),
    ("exclusive-right-without-minimum", "S", "Buyer shall have the exclusive right to sell the goods.", "甲方享有独家经销权。"),
    ("exclusive-supply", "S", "Supplier shall not sell the products to any third party.", "乙方不得向任何第三方销售该产品。"),
    ("first-refusal", "S", "Buyer shall have a right of first refusal over new lines.", "甲方享有优先购买权。"),
    ("non-solicit-customers", "S", "Supplier shall not solicit any customer of Buyer.", "乙方不得招揽甲方的客户。"),
    ("non-solicit-one-way", "B", "Buyer shall not solicit any employee of Supplier.", "甲方不得招揽乙方的员工。"),
    ("no-hire", "BS", "Neither party shall hire the other's employees.", "任何一方不得聘用对方员工。"),
    ("non-solicit-long", "BS", "Neither party shall solicit the other's staff for two years after termination.", "合同终止后两年内，任何一方不得招揽对方员工。"),
    ("assignment-blocks-sale", "BS", "Neither party may assign this Agreement without consent.", None),
    ("control-consent", "B", "A change of control of Buyer is deemed an assignment.", "甲方控制权发生变更的，须经乙方同意。"),
    ("control-ends-contract", "B", "On a change of control of Buyer this Agreement shall automatically terminate.", "甲方控制权变更时，本合同自动终止。"),
    ("ip-paid-work-lost", "B", "Supplier shall own all Deliverables.", "开发成果的知识产权归乙方所有。"),
    ("ip-perpetual-licence", "S", "Supplier grants Buyer a perpetual, royalty-free licence to its designs.", "乙方授予甲方永久、免费的使用权。"),
    ("ip-grant-back", "B", "Buyer grants Supplier a licence to all improvements.", "甲方应将其改进许可乙方使用。"),
    ("confidentiality-one-way", "B", "Buyer shall keep the drawings confidential.", "甲方应对图纸保密。"),
    ("confidentiality-short", "BS", "The duty of confidentiality lasts for one year after termination.", "保密义务在合同终止后一年内有效。"),
    ("confidentiality-residuals", "BS", "Each party may use what stays in the unaided memory of its staff.", "人员记忆中留存的信息可自由使用。"),
    ("data-exploited", "B", "Supplier may use Buyer data for any purpose.", "乙方有权将数据用于商业推广。"),
    ("data-notice-slow", "B", "Supplier shall notify Buyer of a data breach within ten days.", "发生数据泄露的，乙方应在10日内通知甲方。"),
    ("data-notice-quick", "S", "Supplier shall notify Buyer of a data breach within 12 hours.", "发生数据泄露的，乙方应在2小时内通知甲方。"),
    ("data-uncapped", "S", f"{MUTUAL_CAP} $900, except for a data breach.", None),
    ("credits-sole-remedy", "B", "Service credits are the sole remedy for an outage.", "服务抵扣是甲方的唯一救济。"),
    ("dates-not-binding", "B", "Delivery dates are estimates.", "交货日期仅供参考。"),
    ("insurance-one-way", "B", "Buyer shall maintain liability insurance.", "甲方应投保责任险。"),
    ("insurance-tail-long", "S", "Supplier shall maintain insurance for six years after termination.", "合同终止后五年内，乙方应继续投保。"),
    ("audit-unlimited", "S", "Buyer may audit the books of Supplier.", "甲方有权审计乙方的账目。"),
    ("force-majeure-one-way", "B", "Supplier shall not be liable for delay caused by force majeure.", "因不可抗力延误的，乙方不承担责任。"),
    ("force-majeure-still-pays", "B", "During force majeure Buyer shall continue to pay.", "不可抗力期间，甲方仍应支付费用。"),
    ("force-majeure-exit-late", "B", "If force majeure lasts more than one year, either party may terminate.", "不可抗力持续一年的，任何一方可解除本合同。"),
    ("force-majeure-not-upstream", "S", "Force majeure does not include the default of subcontractors.", "分包商违约不属于不可抗力。"),
    ("claims-barred-early", "B", "Buyer may not bring a claim more than six months after it arose.", "甲方应在六个月内提出索赔，否则视为放弃。"),
    ("their-home-forum", "B", "Disputes go to the courts where Supplier is domiciled.", "争议由乙方所在地法院管辖。"),
    ("legal-costs-one-way", "B", "Buyer shall pay the legal costs of enforcing this Agreement.", "律师费由甲方承担。"),
    ("policies-change", "B", "Supplier may change its policies at any time.", "乙方有权随时修改平台规则。"),
    ("law-absent", "BS", "Supplier shall deliver flour.", "乙方应当交付面粉。"),
    ("warranty-absent", "B", "Supplier shall deliver flour.", "乙方应当交付面粉。"),
    ("force-majeure-absent", "S", "Supplier shall deliver flour.", None),
    ("convenience-one-way", "B", "Supplier may terminate this Agreement for any reason.", "乙方有权随时解除本合同。"),
    ("convenience-notice-short-buyer", "B", "Either party may terminate this Agreement at any time on 60 days' notice.", "任何一方可提前60日通知解除本合同。"),
    ("cause-absent", "BS", "Supplier shall deliver flour.", None),
    ("cap-absent-supplier", "S", "Buyer shall pay the price monthly.", "甲方应按月支付货款。"),
    ("cap-absent-buyer", "B", "Buyer shall indemnify Supplier.", None),
    ("exclusion-absent", "S", "Supplier shall deliver flour.", None),
    ("indemnity-absent", "B", "Supplier shall deliver flour.", None),
    ("insurance-absent", "B", "Supplier shall deliver flour.", None),
    ("payment-terms-absent", "BS", "Supplier shall deliver flour.", "乙方应当交付面粉。"),
    ("price-review-absent", "S", SIX_YEARS, LIU_NIAN),
    ("disclaimer-absent", "S", "The warranty period is 18 months.", None),
    ("minimum-for-years", "B", f"{SIX_YEARS} | Buyer shall purchase a minimum of 900 units of the Products each year.", f"{LIU_NIAN} | 甲方每年应采购不少于900台。"),
    ("exclusivity-hollow", "B", "Supplier appoints Buyer as its exclusive distributor. | Supplier reserves the right to sell directly.", "乙方授权甲方为独家经销商。 | 乙方保留直接销售的权利。"),
    ("non-compete-binds-affiliates", "B", "Buyer and its affiliates shall not compete with Supplier.", "甲方及其关联公司不得从事竞争业务。"),
    ("ip-background-assigned", "S", "Supplier hereby assigns to Buyer all right, title and interest in the designs, including pre-existing designs.", "乙方原有的知识产权均归甲方。"),
    ("trade-secrets-expire", "S", "Confidentiality of trade secrets lasts three years after termination.", "商业秘密的保密义务在合同终止后三年内有效。"),
    ("force-majeure-no-exit", "B", "Neither party shall be liable for delay caused by force majeure.", None),
    ("transition-absent", "B", "Hosting Agreement > Supplier shall run the servers.", "运维合同 > 乙方应当维护服务器。"),
    ("service-levels-absent", "B", "Hosting Agreement > Supplier shall run the servers.", "运维合同 > 乙方应当维护服务器。"),
    ("confidentiality-absent", "BS", "Services Agreement > Supplier shall clean.", "服务合同 > 乙方应当保洁。"),
    ("term-absent", "BS", "Services Agreement > Supplier shall clean.", "服务合同 > 乙方应当保洁。"),
    ("data-protection-absent", "B", "Services Agreement > Supplier shall store personal data.", "服务合同 > 乙方应当存储个人信息。"),
    ("warranty-short-services", "B", "Services Agreement > The warranty period is 30 days.", "服务合同 > 质保期为30日。"),
    ("indemnity-without-ip", "B", "Software Agreement > Supplier shall indemnify Buyer for injuries.", None),
    ("ip-source-withheld", "B", "Development Agreement > The Deliverables do not include source code.", "开发合同 > 乙方交付的内容不含源代码。"),
]  # fmt: skip

FAIR = [
    ("indemnity-one-way", "Buyer shall indemnify Supplier. | Supplier shall defend any patent suit brought against Buyer."),
    ("convenience-one-way", "Supplier may terminate this Agreement with cause on 30 days' notice."),
    ("non-solicit-customers", "Supplier shall not solicit any employee of a client of Buyer."),
    ("cause-one-way", "If a carrier breaches its duties, Buyer may require Supplier to terminate that carrier's contract."),
    ("exit-remaining-fees", "Buyer shall pay a termination fee, the balance of which is due in May."),
    ("payment-very-slow", "Buyer shall pay the fees within 180 days after the Effective Date."),
    ("indemnity-for-their-fault", "Buyer shall indemnify Supplier against claims, whether or not Buyer is in default."),
    ("exclusion-one-way", "In no event will Supplier, on the one hand, or Buyer, on the other, be liable for indirect loss."),
    ("term-very-long", f"{SIX_YEARS} | Either party may terminate this Agreement for any reason."),
    ("cure-absent", "Supplier may terminate this Agreement immediately if Buyer breaches any term and does not cure it."),
    ("cure-absent", "Supplier may terminate this Agreement immediately if Buyer violates any bribery law."),
    ("exit-remaining-fees", "On termination Supplier shall pay a refund of fees for the remainder of the term."),
    ("indemnity-for-any-breach", "Supplier shall indemnify Buyer for third-party claims over a breach of this Agreement."),
    ("indemnity-one-way-supplier", "Supplier shall indemnify Buyer against claims that the goods infringe a patent."),
    ("warranty-disclaimed", "Supplier warrants the goods against defects. | Supplier makes no other warranty."),
    ("exclusive-grant-without-minimum", "Supplier appoints Buyer as a non-exclusive distributor."),
    ("no-hire", "Neither party shall hire the other's employees, except through an advertisement."),
    ("assignment-blocks-sale", "Neither party may assign this Agreement, except in a merger."),
    ("confidentiality-one-way", "Each party shall keep the drawings confidential."),
    ("audit-unlimited", "Buyer may audit the books of Supplier once a year on notice."),
    ("force-majeure-one-way", "Neither party shall be liable for delay caused by force majeure."),
    ("legal-costs-one-way", "The losing party shall pay the legal costs of enforcing this Agreement."),
    ("ip-joint-without-terms", "知识产权归 □甲方所有 □双方共有。"),
    ("indemnity-one-way", "甲方造成乙方损失的，应当赔偿。"),
]  # fmt: skip


@pytest.fixture
def analysed(tmp_path):
    def make(text, ending=""):
        title, _, clauses = text.rpartition(" > ")
        language = "zh" if "。" in clauses else "en"
        number = "{}. " if language == "en" else "第{}条 "
        numbered = [number.format(at) + clause for at, clause in enumerate(clauses.split(" | "), start=1)]
        path = tmp_path / "contract.txt"
        opening = OPENINGS[language].format(title=title or TITLES[language])
        path.write_text("\n\n".join((opening, *numbered, ending)), encoding="utf-8")
        return analyse(path)

    return make


def hits(analysis, playbook=None):
    return RuleEngine(analysis.survey, analysis.provisions, playbook).hits(None)


def burdened_by(rule, analysis, playbook=None):
    return {party.side for hit in hits(analysis, playbook) if hit.rule.id == rule for party in hit.burdened}


@pytest.mark.parametrize(
    ("rule", "sides", "clauses"), [(rule, sides, text) for rule, sides, *texts in RISKS for text in texts if text]
)
def test_a_rule_burdens_the_right_side(analysed, rule, sides, clauses):
    assert burdened_by(rule, analysed(clauses)) == {SIDES[side] for side in sides}


@pytest.mark.parametrize(("rule", "clauses"), FAIR)
def test_the_usual_false_alarm_is_not_raised(analysed, rule, clauses):
    assert rule in {rule.id for rule in load_playbook().rule}
    assert rule not in {hit.rule.id for hit in hits(analysed(clauses))}


def test_every_check_has_a_rule():
    assert {rule.check for rule in load_playbook().rule} == set(load_playbook().checks)


@pytest.mark.parametrize(
    ("title", "clause"),
    [("Mutual Non-Disclosure Agreement", "Each party shall keep secrets."), ("保密协议", "双方应当保密。")],
)
def test_an_nda_needs_no_price_cap_or_warranty(analysed, title, clause):
    analysis = analysed(f"{title} > {clause}")
    assert [kind.name for kind in find_kinds(analysis.survey.document)] == ["nda"]
    assert {hit.rule.id for hit in hits(analysis)} == {"law-absent"}


def test_an_amendment_lacks_nothing(analysed):
    assert hits(analysed("Amendment to Supply Agreement > Supplier shall deliver on Mondays.")) == []


@pytest.mark.parametrize(("signed", "sides"), [("BIRCH FOODS HOLDINGS INC.", 2), ("BIRCH FOODS, INC.", 0)])
def test_a_sister_company_that_signs_is_reported(analysed, signed, sides):
    ending = f"IN WITNESS WHEREOF, the parties have signed.\n\nALDER MILLS LTD.\n\nBy: A. Ash\n\n{signed}\n\nBy: B. Bay"
    assert len(burdened_by("signatory-differs", analysed("Supplier shall deliver.", ending=ending))) == sides


def test_one_problem_is_one_finding_that_cites_each_clause(analysed):
    analysis = analysed(
        "Buyer shall purchase a minimum of 900 units a year. | Buyer shall pay a minimum annual fee of $40,000."
    )
    (finding,) = [f for f in rank_findings(analysis.survey.document, hits(analysis), None) if f.check == "minimums"]
    assert {citation.clause for citation in finding.citations} == {"1", "2"}


def test_another_playbook_moves_a_threshold(analysed):
    analysis, playbook = analysed("The warranty period is 18 months."), load_playbook()
    rules = [rule.model_copy(update={"over": 365}) if rule.id == "warranty-long" else rule for rule in playbook.rule]
    assert not burdened_by("warranty-long", analysis)
    assert burdened_by("warranty-long", analysis, playbook.model_copy(update={"rule": rules})) == {"supplier"}


def test_an_absence_names_the_redacted_clauses_that_may_hide_it(analysed):
    analysis = analysed("Buyer shall pay the price monthly. | [***] | Supplier shall deliver.")
    first = rank_findings(analysis.survey.document, hits(analysis), None)[0]
    assert (first.check, first.severity) == ("liability_cap", "high")
    assert first.doubts[0].endswith("may provide it: 2.")


def test_a_clause_that_an_unrecognised_party_returns_is_not_led_with(analysed):
    analysis = analysed("Buyer shall indemnify Supplier. | The Maker shall indemnify Buyer.")
    findings = rank_findings(analysis.survey.document, hits(analysis), None)
    assert [f.severity for f in findings if f.check == "indemnities"] == ["low"]
