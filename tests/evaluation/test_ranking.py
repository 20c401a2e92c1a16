from pathlib import Path

import pytest

from clausewise.errors import ClausewiseError
from clausewise.evaluation.ranking import rank_all, score
from clausewise.evaluation.ranking_contracts import read_contracts
from clausewise.evaluation.ranking_questions import Asked, Gold, read_questions, written
from clausewise.evaluation.ranking_training import fit_fusion
from clausewise.retrieval.evidence.subjects import OTHER
from clausewise.retrieval.evidence.weights import Ranker, load_ranker
from clausewise.retrieval.topic_predictor import shipped_topic_model


def paraphrases():
    return {line for lines in written("paraphrases").values() for line in lines.splitlines()}


def test_no_held_out_wording_is_trained_on():
    categories = written("categories")
    held_out, development = (
        {wording for wordings in categories[part]["wordings"].values() for wording in wordings}
        for part in ("held_out", "development")
    )
    particulars = {row[0] for contract in written("questions")["contracts"] for row in contract["questions"]}
    assert not held_out & development
    assert not (held_out | development | particulars) & paraphrases()
    assert not set(categories["held_out"]["contracts"]) & set(categories["development"]["contracts"])


def test_the_paraphrases_cover_the_predictors_categories():
    assert set(written("paraphrases")) == {*shipped_topic_model("zh").categories, OTHER}


def test_a_folder_without_the_data_sets_is_refused(tmp_path):
    with pytest.raises(ClausewiseError, match="lacks cuad"):
        read_questions(tmp_path)


def test_an_anchor_stands_for_its_clause(read):
    document = read("1. Rent. Rent is due monthly. It is paid by transfer.", "2. Pets. One cat is allowed.")
    asked = Asked(Path(), None, "How is rent paid?", "ask", "review cases", True, anchors=("paid  by transfer",))
    assert [document.quote(span).strip() for span in Gold(document).spans(asked)] == [
        "1. Rent. Rent is due monthly. It is paid by transfer."
    ]


def test_a_fitted_ranker_is_saved_loaded_and_scored(contract, tmp_path):
    path = contract("Pallets. Pallets remain with Supplier.", "Samples. Supplier stores samples in its laboratory.")
    cases = {"Who keeps the pallets?": ("1",), "Where are samples stored?": ("2",), "Is there a bonus?": ()}
    questions = [
        Asked(path, None, question, "ask" if labels else "unanswerable", "particulars", False, labels=labels)
        for question, labels in cases.items()
    ]
    contracts = read_contracts(questions, {})
    fusion = fit_fusion(contracts, None)
    Ranker(fusion, fusion).save(tmp_path / "ranker.npz")
    figures = score(list(rank_all(contracts, None, load_ranker(tmp_path / "ranker.npz"))))
    assert (figures["answerable"], figures["first"], figures["unanswerable_answered"]) == (2, 1, 0)
