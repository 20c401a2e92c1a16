from pathlib import Path

import pytest

from clausewise.errors import ClausewiseError
from clausewise.evaluation.findings import Case, evaluate_findings, score_case


def case(kind, subject, expect, *quotes):
    return Case("case", Path("contract.pdf"), kind, None, subject, expect, quotes)


def test_a_case_passes_only_on_what_the_review_cites(reviewed):
    review = reviewed("Supplier may increase the prices at any time.", "Invoices are due net 45.")
    anchor = "may increase  the prices"
    assert score_case(case("finding", "price changes", "medium", anchor), review) == {
        "finding": True,
        "severity": False,
    }
    assert score_case(case("finding", "price changes", "high", "other words"), review) == {"finding": False}
    assert score_case(case("no_finding", "price changes", "fair", anchor), review) == {"no_finding": False}
    assert score_case(case("field", "payment_term", "P45D"), review) == {"field": True}
    assert score_case(case("field", "payment_term", "P30D"), review) == {"field": False}


def test_a_folder_without_cases_is_refused(tmp_path):
    with pytest.raises(ClausewiseError, match="was not found"):
        evaluate_findings(tmp_path, print)
