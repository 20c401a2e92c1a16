import json

import jsonschema
import pytest

from clausewise.agents.asking.model_steps import ASK_EXAM
from clausewise.agents.check import votes_for
from clausewise.agents.writing.exam import vote_on
from clausewise.agents.writing.writer import Writer
from clausewise.archive.store import Store
from clausewise.errors import ModelUnavailableError
from clausewise.inference.catalogue import find_language_model
from clausewise.inference.chat import GenerationError
from clausewise.inference.llama import LlamaModel
from clausewise.pipeline import examining
from clausewise.reports.json_form import schema_path, to_json


@pytest.fixture
def own(tmp_path, smallest_model):
    """A file with no shipped scores."""
    (path := tmp_path / "own.gguf").write_bytes(find_language_model("smollm2-135m").path.read_bytes())
    return path


def test_any_file_is_scored_and_its_votes_are_kept_for_later(own):
    checked = examining.check(str(own), "en", "ask", print)
    jsonschema.validate(json.loads(to_json(checked)), json.loads(schema_path("model-check").read_text()))
    announced = []
    kept = votes_for(LlamaModel(own, own.name), "en", Store(), announced.append, ASK_EXAM)
    assert not announced and all(vote.cases for vote in kept.values())
    assert {s.step: (s.decided, s.right, s.may_decide) for s in checked.scores} == {
        step: (vote.decided, vote.right, vote.earned) for step, vote in kept.items()
    }


def test_a_model_that_cannot_answer_sits_every_check_and_earns_nothing(own, monkeypatch):
    def fail(*_):
        raise GenerationError("broken")

    for method in ("choose", "write"):
        monkeypatch.setattr(LlamaModel, method, fail)
    scores = examining.check(str(own), None, None, print).scores
    commands = ("review", "ask", "explain", "redraft", "translate", "summarize")
    assert {(s.command, s.language) for s in scores} == {(c, code) for c in commands for code in ("en", "zh")}
    assert not any(score.may_decide for score in scores)
    announced = []
    vote_on(Writer(LlamaModel(own, own.name)), "translate", "zh", Store(), announced.append)
    assert not announced


@pytest.mark.parametrize(("language", "command"), [("zh", None), (None, "translate")])
def test_a_model_is_not_checked_in_a_language_that_it_does_not_read(language, command, smallest_model):
    with pytest.raises(ModelUnavailableError, match=r"no model to check in zh|does not read Chinese"):
        examining.check("smollm2-135m", language, command, print)
