import pytest
from hypothesis import given
from hypothesis import strategies as st

from clausewise.retrieval.keywords import terms


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Can they terminate?", "Termination"),
        ("the Buyer’s invoices", "buyer invoice"),
        ("$1,250,000", "1250000"),
        ("Société", "SOCIETE"),
        ("３０ days", "30 day"),
        ("违约金是多少", "违约金是"),
    ],
)
def test_forms_of_the_same_words_give_the_same_terms(one, other):
    assert terms(one) == terms(other) != []


def test_chinese_is_cut_into_pairs_and_latin_words_within_it_are_kept():
    assert terms("逾期付款的利息按LPR计") == ["逾期", "期付", "付款", "利息", "息按", "lpr", "计"]


def test_a_denial_is_a_term():
    assert terms("shall not assign") == ["not", "assign"]


@given(st.text())
def test_a_term_holds_only_letters_and_digits(text):
    assert all(term.isalnum() for term in terms(text))
