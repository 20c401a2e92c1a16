"""What the review does with each kind of answer, good and bad, from a scripted model."""

import json
from dataclasses import replace

import pytest

from clausewise.agents.judge import Judge
from clausewise.agents.runner import StepRunner
from clausewise.agents.votes import Vote
from clausewise.inference.chat import Completion, GenerationError
from clausewise.pipeline.models import ReadyModel
from clausewise.pipeline.reviewing import Options, analyse, draft, refine
from clausewise.retrieval.predictor import Candidate

TRUSTED = Vote(earned=True, cases=20, decided=20, right=20, weight=1.0)
DISTRUSTED = Vote(earned=False, cases=20, decided=20, right=10)
UNATTRIBUTED = "A termination fee of $5,000 is payable to Buyer on any early exit of Supplier."
OVERRIDDEN = (
    "Supplier may increase the prices at any time.",
    "Notwithstanding Section 1, the prices shall not change.",
)


class ScriptedModel:
    name = fingerprint = "scripted"
    wanted = True

    def __init__(self, *replies, step, confidence=0.99, vote=TRUSTED):
        self.replies, self.step, self.confidence, self.asked = list(replies), step, confidence, []
        self.votes = dict.fromkeys(("stands", "binds", "undoes"), DISTRUSTED) | {step: vote}

    def get(self, language, store):
        return ReadyModel(self, self.votes), []

    def count_tokens(self, text):
        return len(text.split())

    def complete(self, prefix, question, schema):
        payload = json.loads(question)
        step = "undoes" if "exception" in payload else "stands" if payload["question"].startswith("Does") else "binds"
        if step != self.step:
            raise GenerationError("not scripted")
        self.asked.append(payload)
        reply = self.replies.pop(0) if len(self.replies) > 1 else self.replies[0]
        if isinstance(reply, Exception):
            raise reply
        reply = reply(payload) if callable(reply) else reply
        text = reply if reply.startswith("{") else json.dumps({"answer": reply})
        return Completion(((text, self.confidence),), 10, 0, 0.1, 0.1)


def first_named(payload):
    """Reads the clause as a model would, whichever way round its names are."""
    return min(("Buyer", "Supplier"), key=payload["clause"].index)


def last_named(payload):
    return max(("Buyer", "Supplier"), key=payload["clause"].index)


def refined(path, model):
    analysis = analyse(path)
    return refine(analysis, Options(), draft(analysis, Options()), model)


def finding(review, check):
    return next(finding for finding in review.findings if finding.check == check)


def steps(review, name):
    return [step for step in review.run.steps if step.step == name]


def test_the_model_decides_which_party_a_clause_binds(contract):
    review = refined(contract(UNATTRIBUTED), ScriptedModel(last_named, step="binds"))
    exit_cost = finding(review, "exit_cost")
    assert (exit_cost.burdens, exit_cost.severity, exit_cost.changed_by_model) == (
        ("Supplier",),
        "medium",
        True,
    )


@pytest.mark.parametrize(
    ("model", "outcome", "retries"),
    [
        (ScriptedModel("{not json", step="binds"), "invalid", 1),
        (ScriptedModel("Stranger", step="binds"), "invalid", 1),
        (ScriptedModel(GenerationError("out of memory"), step="binds"), "failed", 0),
        (ScriptedModel(last_named, step="binds", confidence=0.55), "unsure", 0),
        (ScriptedModel("Buyer", step="binds"), "unsure", 0),
        (ScriptedModel(last_named, step="binds", vote=DISTRUSTED), "no_vote", 0),
    ],
)
def test_each_failure_takes_the_stated_fallback(contract, model, outcome, retries):
    review = refined(contract(UNATTRIBUTED), model)
    step = steps(review, "binds")[0]
    assert (step.outcome, step.retries) == (outcome, retries)
    assert "either side" in step.fallback
    assert finding(review, "exit_cost").burdens == ()


def test_a_retry_is_told_the_error(contract):
    model = ScriptedModel("Stranger", first_named, step="binds")
    assert finding(refined(contract(UNATTRIBUTED), model), "exit_cost").burdens == ("Buyer",)
    assert "not one of the options" in model.asked[1]["error"]


@pytest.mark.parametrize(("answer", "severity", "doubts"), [("no", "low", 1), ("yes", "high", 0)])
def test_the_model_decides_whether_an_exception_undoes_a_finding(contract, answer, severity, doubts):
    model = ScriptedModel(answer, step="undoes")
    prices = finding(refined(contract(*OVERRIDDEN), model), "price_changes")
    assert (prices.severity, len(prices.doubts), prices.changed_by_model) == (severity, doubts, True)
    assert [citation.clause for citation in prices.citations] == ["1", "2"]
    assert model.asked[0]["exception"] == OVERRIDDEN[1]


def test_an_answer_that_the_document_contradicts_is_rejected(contract):
    path = contract("Subject to Section 2, Supplier may increase the prices.", "Notices go by post.")
    review = refined(path, ScriptedModel("no", step="undoes"))
    assert steps(review, "undoes")[0].outcome == "contradicted"
    assert finding(review, "price_changes").severity == "high"


def weigh(path, model, budget=100_000):
    survey = analyse(path).survey
    runner = StepRunner(model)
    doubtful = [Candidate("Audit Rights", sentence, 0.45) for sentence in survey.document.sentences[-3:]]
    return Judge(survey, runner, model.votes, budget, lambda _: None).review(doubtful, None)[0], runner


AUDIT = (
    "“Books” means the ledgers.",
    "Buyer may:\n(a) inspect the Books;\n(b) copy them; and\n(c) keep the copies.",
)


@pytest.mark.parametrize(("answer", "stands"), [("yes", True), ("no", False)])
def test_the_model_decides_whether_a_doubtful_candidate_stands(contract, answer, stands):
    model = ScriptedModel(answer, step="stands")
    candidates, _ = weigh(contract(*AUDIT), model)
    assert all(candidate.score > 0.7 if stands else candidate.score < 0.3 for candidate in candidates)
    assert model.asked[0]["context"] == ["lead-in: Buyer may:", "definition: “Books” means the ledgers."]


def test_the_budget_ends_the_questions_and_the_rest_stay_in_doubt(contract):
    path = contract(*AUDIT)
    whole_cost = weigh(path, ScriptedModel("yes", step="stands"))[1].spent
    candidates, runner = weigh(path, ScriptedModel("yes", step="stands"), whole_cost - 1)
    assert [candidate.score == 0.45 for candidate in candidates] == [False, False, True]
    assert runner.spent < whole_cost


@pytest.mark.parametrize(("vote", "raised"), [(replace(TRUSTED, weight=3.0), True), (DISTRUSTED, False)])
def test_with_no_budget_the_model_reads_every_sentence(contract, vote, raised):
    path = contract("Notices go by post.", "Headings are only for ease of reading.")
    model = ScriptedModel("yes", step="stands", vote=vote)
    candidates, _ = weigh(path, model, budget=None)
    document = analyse(path).survey.document
    assert {asked["clause"] for asked in model.asked} == {document.quote(s.span) for s in document.sentences}
    assert all(candidate.score > 0.5 for candidate in candidates) == raised


class ScriptedChooser(ScriptedModel):
    def __init__(self, *replies, step):
        super().__init__(*replies, step=step)
        self.calls = []

    def choose(self, prefix, choices):
        self.calls.append(len(choices))
        return [self.complete(prefix, choice.question, None) for choice in choices]


TWICE_OVERRIDDEN = (
    "Subject to Section 2, Supplier may increase the prices of the goods at any time, by any amount it thinks fit.",
    "Notices go by post.",
    OVERRIDDEN[1],
)


@pytest.mark.parametrize(
    ("clauses", "reply", "step"), [((UNATTRIBUTED,), last_named, "binds"), (TWICE_OVERRIDDEN, "yes", "undoes")]
)
def test_a_clauses_independent_questions_share_a_call(contract, clauses, reply, step):
    model = ScriptedChooser(reply, step=step)
    review = refined(contract(*clauses), model)
    assert model.calls == [2]
    assert [trace.outcome for trace in review.run.steps] == ["applied"] * 2


def test_a_passage_read_once_is_charged_once_and_a_prefix_not_at_all(contract):
    path = contract(*TWICE_OVERRIDDEN)
    models = ScriptedModel("yes", step="undoes"), ScriptedChooser("yes", step="undoes")
    apart, together = (judged(path, model, 1000)[1].spent for model in models)
    assert apart == sum(len(json.dumps(payload).split()) + 10 for payload in models[0].asked)
    assert together <= apart - len(TWICE_OVERRIDDEN[0].split())


def test_a_short_budget_goes_to_the_exception_that_could_cancel_the_clause(contract):
    path = contract(*TWICE_OVERRIDDEN)
    whole_cost = judged(path, ScriptedModel("yes", step="undoes"), 1000)[1].spent
    model = ScriptedModel("yes", step="undoes")
    provisions, _ = judged(path, model, whole_cost - 1)
    assert [asked["exception"] for asked in model.asked] == [OVERRIDDEN[1]]
    assert {provision.undone for provision in provisions} == {None}


def test_a_step_without_a_vote_takes_none_of_the_budget_from_one_with(contract):
    review = refined(contract(*OVERRIDDEN, UNATTRIBUTED), ScriptedModel("yes", step="undoes"))
    assert [trace.step for trace in review.run.steps] == ["undoes"]


def judged(path, model, budget):
    analysis, runner = analyse(path), StepRunner(model)
    return Judge(analysis.survey, runner, model.votes, budget, lambda _: None).review(analysis.candidates, None)[
        1
    ], runner
