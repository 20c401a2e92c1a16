CHECK = "unilateral_change_and_document_integrity"


def slips(review):
    return [(finding.severity, finding.title) for finding in review.findings if finding.check == CHECK]


def test_a_broken_reference_matters_only_in_an_operative_clause(reviewed):
    cap = "Supplier's total liability shall not exceed $5,000, except under Section 9."
    assert slips(reviewed(cap, "Buyer shall pay each invoice.")) == [("medium", "A reference is broken: 9")]
    courtesy = "Supplier shall send a copy of the list in Section 9."
    assert slips(reviewed(courtesy, "Buyer shall pay each invoice.")) == [("low", "A reference is broken: 9")]


def test_many_faults_of_a_kind_are_one_finding_ranked_last(reviewed):
    terms = [f"“Grade {letter}{letter}” means a kind of flour." for letter in "ABCDEFGHJKLMNP"]
    review = reviewed(
        "Supplier may terminate this Agreement at any time on 5 days' notice.", "Buyer shall pay.", *terms
    )
    assert len(slips(review)) == 1
    assert review.findings[-1].title.startswith("14 defined terms are never used")
    assert "Grade PP" in review.findings[-1].why
    assert {check.check: check.status for check in review.checks}[CHECK] == "found"


def test_a_blank_price_is_quoted_in_its_sentence(reviewed):
    review = reviewed("Buyer shall pay $_____ for each sack.", "Supplier shall deliver weekly.", party="Buyer")
    (finding,) = (finding for finding in review.findings if finding.check == CHECK)
    assert (finding.severity, finding.citations[0].quote) == ("medium", "Buyer shall pay $_____ for each sack.")
