import json

import jsonschema

from clausewise.agents.check import votes_for
from clausewise.archive.store import Store
from clausewise.inference.catalogue import find_language_model
from clausewise.inference.llama import LlamaModel
from clausewise.pipeline import examining
from clausewise.reports.json_form import schema_path, to_json


def test_any_file_is_scored_and_its_votes_are_kept_for_later(tmp_path, smallest_model, monkeypatch):
    exam = examining.EXAMS["ask"]
    monkeypatch.setattr(examining, "EXAMS", {"ask": exam})  # the others take minutes
    (own := tmp_path / "own.gguf").write_bytes(find_language_model("smollm2-135m").path.read_bytes())
    checked = examining.check(str(own), "en", print)
    jsonschema.validate(json.loads(to_json(checked)), json.loads(schema_path("model-check").read_text()))
    announced = []
    kept = votes_for(LlamaModel(own, own.name), "en", Store(), announced.append, exam)
    assert not announced and all(vote.cases for vote in kept.values())
    assert {s.step: (s.decided, s.right, s.may_decide) for s in checked.scores} == {
        step: (vote.decided, vote.right, vote.earned) for step, vote in kept.items()
    }


def test_a_model_is_not_checked_in_a_language_that_it_does_not_read(cli):
    result = cli("model", "check", "smollm2-135m", "--lang", "zh")
    assert result.returncode == 2 and "no model to check in zh" in result.stderr
