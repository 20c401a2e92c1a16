import pytest


@pytest.mark.parametrize(
    ("clause", "name", "status", "value"),
    [
        ("The term of this Agreement shall be eighteen (18) months.", "initial_term", "found", "P18M"),
        ("This Agreement shall continue until 30 June 2031.", "expiry_date", "found", "2031-06-30"),
        (
            "THIS AGREEMENT IS GOVERNED BY THE LAWS OF THE STATE OF NEW YORK WITHOUT EXCEPTION.",
            "governing_law",
            "found",
            "New York",
        ),
        ("Buyer shall pay within [***] days of each invoice.", "payment_term", "redacted", None),
        ("The total contract price is $______.", "amount", "blank", None),
        ("Buyer shall pay a set-up fee of $900.", "amount", "uncertain", "900 USD"),
        ("Supplier's liability shall not exceed $900.", "amount", "uncertain", None),
        ("Buyer shall pay within ten (90) days of each invoice.", "payment_term", "uncertain", None),
        (
            "Buyer may terminate this Agreement if a breach is not cured within 20 days.",
            "cure_period",
            "found",
            "P20D",
        ),
        (
            "Buyer may terminate this Agreement if a breach is not cured within 20 days.",
            "convenience_notice",
            "uncertain",
            None,
        ),
        ("Neither party may terminate this Agreement without cause.", "termination", "uncertain", None),
        (
            "This Agreement is not governed by the laws of Utah. The laws of Ohio govern this Agreement.",
            "governing_law",
            "found",
            "Ohio",
        ),
        (
            "The term will renew for successive periods unless Buyer objects at least 30 days before.",
            "renewal_term",
            "uncertain",
            None,
        ),
        ("Late payments are subject to a charge of 1.5% per month.", "penalty_rate", "found", "1.5% per month"),
        ("Contract Price: $12,000.", "amount", "found", "12000 USD"),
        ("Supplier shall deliver the goods.", "penalty_rate", "absent", None),
    ],
)
def test_a_field_has_a_status_and_never_borrows_a_number(reviewed, clause, name, status, value):
    field = reviewed(clause).fields[name]
    assert (field.status, field.value) == (status, value)


def test_a_second_figure_is_shown_beside_the_first(reviewed):
    field = reviewed("Buyer shall pay within 30 days of invoice.", "Buyer shall pay within 45 days of invoice.").fields[
        "payment_term"
    ]
    assert (field.value, field.note) == ("P30D", "other clauses give 45 days")
    assert [citation.clause for citation in field.citations] == ["1", "2"]


@pytest.mark.parametrize(("start", "expiry"), [("Effective Date", "2033-02-28"), ("Launch Date", None)])
def test_an_expiry_is_computed_only_from_the_start_it_runs_from(reviewed, start, expiry):
    review = reviewed(
        "“Effective Date” means 29 February 2032.",
        f"The term of this Agreement is one year from the {start}.",
    )
    assert (review.fields["expiry_date"].status, review.fields["expiry_date"].value) == ("uncertain", expiry)


def test_each_listed_ground_is_a_right_cited_with_its_lead_in(reviewed):
    review = reviewed(
        "This Agreement may be terminated:\n(a) by Buyer for any reason; or\n(b) by Supplier if Buyer is insolvent."
    )
    rights = review.fields["termination"].value
    assert [(right.ground, right.parties) for right in rights] == [
        ("convenience", ("Buyer",)),
        ("insolvency", ("Supplier",)),
    ]
    assert [citation.clause for citation in rights[1].citations] == ["1(b)", "1"]
