"""Wording that denies a term, or words it unusually, must not turn a finding or a value into its opposite."""

import pytest

DUTY = "Supplier shall deliver the goods, and Buyer shall pay within thirty (30) days."


def titles(review, check):
    return " ".join(finding.title for finding in review.findings if finding.check == check)


def test_a_law_that_is_ruled_out_does_not_govern(reviewed):
    review = reviewed("乙方应当按时交货。", "本合同不适用中国法律，适用英国法律。", language="zh")
    assert review.fields["governing_law"].value == "英国"


def test_a_liability_that_is_not_capped_has_no_cap(reviewed):
    denial = "Supplier's liability is not limited or capped."
    assert "cap" in titles(reviewed(DUTY, denial, party="Supplier"), "liability_cap")


@pytest.mark.parametrize("listed", ["• any indirect losses", "(a) any indirect losses"])
def test_an_exclusion_in_a_list_is_not_reported_missing(reviewed, listed):
    review = reviewed(DUTY, f"No party is liable to the other for:\n{listed}", party="Supplier")
    assert "No exclusion" not in titles(review, "excluded_losses")


def test_terms_can_be_terminated_as_an_agreement_can(reviewed):
    right = "Either party may terminate these Terms if the other fails to cure a breach within 30 days of notice."
    assert reviewed(DUTY, right).fields["cure_period"].value == "P30D"
