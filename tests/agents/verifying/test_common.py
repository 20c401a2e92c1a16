import pytest

from clausewise.agents.verifying.claim import read_claims
from clausewise.agents.verifying.common import common_statements
from clausewise.evaluation.nli import mistaken_for_common, rewordings

NDA = (
    "NON-DISCLOSURE AGREEMENT",
    "This Agreement is made between Alder Mills Ltd. (“Discloser”) and Birch Foods Inc. (“Recipient”).",
    "1. “Confidential Information” means Discloser's recipes, prices and business plans, spoken or written, whether "
    "or not marked confidential.",
    "2. Recipient shall use Confidential Information solely for the purpose of pricing a flour order.",
    "3. Recipient may disclose Confidential Information to those of its employees who need to know it.",
    "4. When asked, Recipient shall return all Confidential Information and shall not retain any copy of it.",
    "5. The duties in this Agreement survive its termination.",
)


@pytest.fixture(scope="module")
def nda(make_pdf, verifier_of):
    return verifier_of(make_pdf(*NDA))


@pytest.mark.parametrize(
    ("statement", "status", "clause"),
    [
        ("the recipient may keep copies", "contradicted", "4"),
        ("Birch may not keep any copies", "supported", "4"),
        ("The recipient can pass the information to its staff", "supported", "3"),
        ("Only technical information is confidential", "contradicted", "1"),
        ("Information has to be marked as confidential", "contradicted", "1"),
        ("Some duties continue after the agreement ends", "supported", "5"),
        ("The recipient cannot poach the discloser's staff", "not_mentioned", None),
    ],
)
def test_a_common_statement_is_judged_with_its_clause(nda, statement, status, clause):
    verdict = nda.judge(statement)
    assert verdict.reason.startswith("Read as")
    assert (verdict.status, verdict.citations[0].clause if verdict.citations else None) == (status, clause)


@pytest.mark.parametrize("key", common_statements())
def test_rewordings_and_denials_are_recognised(nda, key):
    entry = rewordings()["statements"][key]
    for statements, denied in ((entry["same"][:-1], False), (entry["opposite"], True)):
        for statement in statements:
            found = nda.recognise(read_claims(statement, nda.cast)[0])
            assert found and (found.statement.key, found.denied) == (key, denied), statement


def test_another_party_force_object_or_figure_is_another_statement(nda):
    assert mistaken_for_common(nda) == []
    assert not nda.recognise(read_claims("Alder may keep copies", nda.cast)[0])


def test_copies_of_software_are_not_copies_of_secrets(contract, verifier_of):
    verifier = verifier_of(
        contract(
            "Buyer may make copies of the manuals.",
            *(f"Supplier shall deliver lot {number} by road." for number in range(6)),
            "Buyer shall not copy the confidential recipes.",
        )
    )
    assert not verifier.recognise(read_claims("The buyer may make copies", verifier.cast)[0])


def test_any_other_statement_about_an_nda_carries_a_doubt(nda):
    assert nda.judge("The recipient may tell its bank").doubts
