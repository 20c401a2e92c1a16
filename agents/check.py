"""Score a model on each step with the cases in `check_cases.toml`."""

import tomllib
from collections.abc import Callable
from dataclasses import asdict
from importlib.resources import files

from clausewise.agents import steps
from clausewise.agents.attribution import mirrored_questions, reconcile
from clausewise.agents.runner import Answer, Question, Step, StepRunner
from clausewise.agents.votes import Exam, Vote, Votes, prompts_version, score_choices, score_yes_no, shipped_votes
from clausewise.archive.store import Store
from clausewise.inference.chat import ChatModel


def votes_for(model: ChatModel, language: str, store: Store, announce: Callable[[str], None], exam: Exam) -> Votes:
    """A catalogue model's shipped scores; for any other, the check."""
    return shipped_votes(model.name, language, exam) or measured_votes(model, language, store, announce, exam)


def measured_votes(model: ChatModel, language: str, store: Store, announce: Callable[[str], None], exam: Exam) -> Votes:
    """The check is run once and remembered."""
    key = f"votes:{model.fingerprint}:{language}:{exam.version}"
    if stored := store.recall(key):
        return {step: Vote(**vote) for step, vote in stored.items()}
    announce(f"Testing {model.name} to see what it may decide; this is done once and can take a few minutes")
    votes = exam.sit(StepRunner(model, store), language)
    store.remember(key, {step: asdict(vote) for step, vote in votes.items()})
    return votes


def check_model(runner: StepRunner, language: str, *, with_stands: bool = True) -> Votes:
    cases = tomllib.loads(files(__package__).joinpath("check_cases.toml").read_text(encoding="utf-8"))[language]

    def yes_or_no(step: Step, payload: steps.Payload) -> Answer | None:
        return runner.run(Question(step, payload, steps.YES_NO))[0]

    def which_party(clause: str, question: str, parties: list[str]) -> Answer | None:
        mirrored = mirrored_questions(clause, question, {party: [party] for party in parties})
        return reconcile(*(runner.run(asked)[0] for asked in mirrored))

    binds = [(which_party(clause, question, parties), truth) for clause, question, *parties, truth in cases["binds"]]
    undoes = [
        (yes_or_no(steps.UNDOES, steps.undoes_input(clause, exception, question)), truth, 0.5)
        for clause, exception, question, truth in cases["undoes"]
    ]
    stands = [
        (yes_or_no(steps.STANDS, steps.stands_input(clause, category)), truth, 0.5)
        for clause, category, truth in cases.get("stands", ())
        if with_stands
    ]
    return {"binds": score_choices(binds), "undoes": score_yes_no(undoes), "stands": score_yes_no(stands)}


REVIEW_EXAM = Exam(__package__, prompts_version(), check_model)
