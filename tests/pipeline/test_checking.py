from clausewise.rules.playbook import SEVERITIES


def test_a_conflict_ranks_with_the_risks_and_ahead_of_drafting_faults(reviewed):
    review = reviewed(
        "Payment. Buyer shall pay each invoice within ten (20) days of receipt.",
        "Delivery. Supplier shall deliver the goods as set out in Section 9.",
        "Termination. Supplier may terminate this Agreement at any time without cause on 10 days' notice.",
        party="Buyer",
    )
    titles = [finding.title for finding in review.findings]
    conflict = next(at for at, title in enumerate(titles) if title.startswith("Words and digits disagree"))
    assert conflict < next(at for at, title in enumerate(titles) if "reference is broken" in title)
    assert "termination_for_convenience" in {finding.check for finding in review.findings}
    weights = [(SEVERITIES.index(finding.severity), bool(finding.doubts)) for finding in review.findings]
    assert weights == sorted(weights)
    assert not any(check.check.startswith("prc_") for check in review.checks)


def test_a_contract_under_prc_law_gets_the_prc_checks(reviewed):
    review = reviewed(
        "合同总价为人民币100,000元。",
        "甲方应向乙方支付定金人民币40,000元。",
        "本合同适用中华人民共和国法律。",
        language="zh",
    )
    assert any(f.check == "prc_deposit" and f.severity == "high" for f in review.findings)
    assert {check.check: check.status for check in review.checks}["prc_deposit"] == "found"
