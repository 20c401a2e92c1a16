"""Score a model on every kind of step. The votes are stored, so no review has to wait for them."""

from collections.abc import Callable, Mapping, Sequence

from clausewise.agents.asking.model_steps import ASK_EXAM
from clausewise.agents.check import REVIEW_EXAM, measured_votes
from clausewise.agents.votes import Exam, shipped_votes
from clausewise.archive.store import Store
from clausewise.errors import ModelUnavailableError
from clausewise.inference.chat import ChatModel
from clausewise.inference.remote import Endpoint, RemoteModel
from clausewise.pipeline.models import ModelSupply
from clausewise.reports.model_check import ModelCheck, StepScore
from clausewise.settings import load_settings

EXAMS = {"review": REVIEW_EXAM, "ask": ASK_EXAM}
_LANGUAGES = ("en", "zh")


def check(choice: str | None, language: str | None, announce: Callable[[str], None]) -> ModelCheck:
    """With no choice, the model that a review would use; with no language, each that it reads."""
    supply = ModelSupply(choice, announce)
    if not (model := supply.best(language or "en")):
        raise ModelUnavailableError(
            f"there is no model to check{f' in {language}' if language else ''}; `clausewise model list` shows them"
        )
    readable = [code for code in _LANGUAGES if any(source.name == model.name for source in supply.in_order(code))]
    return _examine(model, [language] if language else readable, EXAMS, announce)


def check_remote(endpoint: Endpoint, language: str | None, announce: Callable[[str], None]) -> ModelCheck:
    """On the review's steps, since no other command asks a remote model."""
    model = RemoteModel(endpoint, load_settings().remote_seconds, announce)
    try:
        return _examine(model, [language] if language else _LANGUAGES, {"review": REVIEW_EXAM}, announce)
    except ModelUnavailableError as error:
        raise ModelUnavailableError(f"{model.name} could not be checked: {error}") from None


def _examine(
    model: ChatModel, languages: Sequence[str], exams: Mapping[str, Exam], announce: Callable[[str], None]
) -> ModelCheck:
    store, scores = Store(), []
    for language in languages:
        for command, exam in exams.items():
            announce(f"Checking {model.name} on the steps of {command} ({language})")
            measured = measured_votes(model, language, store, lambda _: None, exam)
            in_force = measured | (shipped_votes(model.name, language, exam) or {})
            scores += [
                StepScore(command, step, language, v.cases, v.decided, v.right, v.earned, in_force[step].earned)
                for step, v in measured.items()
            ]
    return ModelCheck(model.name, tuple(scores))
