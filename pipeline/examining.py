"""Score a model on every kind of step. The votes are stored, so no command has to wait for them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, get_args

from clausewise.agents.asking.model_steps import ASK_EXAM
from clausewise.agents.check import REVIEW_EXAM, measured_votes
from clausewise.agents.verifying.entailment import Entailment
from clausewise.agents.votes import Exam, shipped_votes
from clausewise.agents.writing import exam as writing
from clausewise.agents.writing.checking import Task
from clausewise.agents.writing.writer import Writer
from clausewise.archive.store import Store
from clausewise.errors import ModelUnavailableError
from clausewise.inference.chat import ChatModel
from clausewise.inference.remote import Endpoint, RemoteModel
from clausewise.pipeline.models import ModelSupply
from clausewise.reports.model_check import ModelCheck, StepScore
from clausewise.settings import load_settings

EXAMS = {"review": REVIEW_EXAM, "ask": ASK_EXAM}
_LANGUAGES = ("en", "zh")


class _Paper(NamedTuple):
    command: str
    language: str
    filed_under: str
    exam: Exam


def check(choice: str | None, language: str | None, command: str | None, announce: Callable[[str], None]) -> ModelCheck:
    """By default the model that a review would use, in each language that it reads, for every command."""
    supply = ModelSupply(choice, announce)
    if not (model := supply.best(language or "en")):
        raise ModelUnavailableError(
            f"there is no model to check{f' in {language}' if language else ''}; `clausewise model list` shows them"
        )
    readable = [code for code in _LANGUAGES if any(source.name == model.name for source in supply.in_order(code))]
    papers = _papers(Writer(model, Entailment(announce).opinion), readable)
    chosen = [paper for paper in papers if language in (None, paper.language) and command in (None, paper.command)]
    if not chosen:
        raise ModelUnavailableError(f"{model.name} does not read Chinese, so it is never asked to {command}")
    return _examine(model, chosen, announce)


def check_remote(endpoint: Endpoint, language: str | None, announce: Callable[[str], None]) -> ModelCheck:
    """On the review's steps, since no other command asks a remote model."""
    model = RemoteModel(endpoint, load_settings().remote_seconds, announce)
    papers = [_Paper("review", code, code, REVIEW_EXAM) for code in _LANGUAGES if language in (None, code)]
    try:
        return _examine(model, papers, announce)
    except ModelUnavailableError as error:
        raise ModelUnavailableError(f"{model.name} could not be checked: {error}") from None


def _papers(writer: Writer, languages: Sequence[str]) -> Iterator[_Paper]:
    for code in languages:
        yield from (_Paper(command, code, code, exam) for command, exam in EXAMS.items())
        for task in get_args(Task):
            if task != "translate" or "zh" in languages:
                yield _Paper(task, code, writing.paper(task, code), writing.exam_for(writer, task, code))


def _examine(model: ChatModel, papers: Iterable[_Paper], announce: Callable[[str], None]) -> ModelCheck:
    store, scores = Store(), []
    for command, language, filed_under, exam in papers:
        announce(f"Checking {model.name} for {command} ({language})")
        measured = measured_votes(model, filed_under, store, lambda _: None, exam)
        in_force = measured | (shipped_votes(model.name, filed_under, exam) or {})
        scores += [
            StepScore(command, step, language, vote.cases, vote.decided, vote.right, vote.earned, in_force[step].earned)
            for step, vote in measured.items()
        ]
    return ModelCheck(model.name, tuple(scores))
