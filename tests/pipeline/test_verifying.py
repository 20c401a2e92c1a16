import json

import pytest

from clausewise.agents.verifying.entailment import Entailment
from clausewise.errors import ClausewiseError
from clausewise.pipeline.reviewing import analyse
from clausewise.pipeline.verifying import judge_statement, verify


def test_the_command_quotes_the_contract(cli, supply):
    done = cli("verify", supply, "we must pay within 30 days", "--party", "buyer", "--model", "none", "--json")
    result = json.loads(done.stdout)
    assert (done.returncode, result["status"], result["citations"][0]["clause"]) == (0, "contradicted", "3.3")
    assert result["notices"] == []


def test_without_the_entailment_model_it_still_judges_and_says_so(supply, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("CLAUSEWISE_MODELS", str(tmp_path / "file" / "models"))
    result = verify(supply, "The supplier may increase the prices")
    assert result.status == "supported" and "rules alone" in result.notices[0]


def test_a_question_is_judged_as_its_statement(supply):
    verdict = judge_statement(analyse(supply), "Can the supplier raise prices?", None, Entailment(print))
    assert verdict.status == "supported" and verdict.probabilities["supported"] > 0.75
    assert [citation.clause for citation in verdict.citations] == ["3.2", "10.2"]


@pytest.mark.parametrize("statement", ["", " 12 ?", "pay " * 200])
def test_a_statement_without_words_or_too_long_is_refused(supply, statement):
    with pytest.raises(ClausewiseError, match="statement"):
        verify(supply, statement)
