import pytest

from clausewise.pipeline.reviewing import analyse


@pytest.mark.parametrize(
    "clause",
    ["除本合同另有约定外，不得单方解除。", "除本合同另有约定外，甲方不得单方解除本合同。", "乙方不可以解除本合同。"],
)
def test_a_ban_on_terminating_is_never_a_right(reviewed, clause):
    assert reviewed(clause, language="zh").fields["termination"].value is None


def test_a_sentence_gives_each_of_its_rules_and_none_of_its_conditions(contract):
    survey = analyse(contract("If Buyer is not permitted to import, Supplier may resell and need not refund.")).survey
    bindings = survey.bindings(survey.document.sentences[-1])
    assert [(b.kind, [party.label for party in b.parties]) for b in bindings] == [
        ("right", ["Supplier"]),
        ("exemption", ["Supplier"]),
    ]


@pytest.mark.parametrize(("exception", "mutual"), [("fraud", True), ("Buyer's misuse", False)])
def test_a_provision_is_mutual_only_if_its_exception_spares_nobody(contract, exception, mutual):
    analysis = analyse(contract(f"Except for {exception}, neither party shall be liable for consequential loss."))
    (binding,) = (p.binding for p in analysis.provisions if p.topic.name == "excluded_losses")
    assert (binding.kind, len(binding.parties), binding.mutual) == ("exemption", 2, mutual)
