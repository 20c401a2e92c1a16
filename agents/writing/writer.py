"""Have the model write, and let through only what passes the checks."""

from dataclasses import dataclass

from clausewise.agents.writing import prompts
from clausewise.agents.writing.checking import Assignment, Checker, Opinion
from clausewise.agents.writing.figures import doubtful_figure
from clausewise.agents.writing.harm import addresses_a_model
from clausewise.agents.writing.speech import speech_of
from clausewise.document.forms.values import ILLEGIBLE
from clausewise.graph.context import estimate_tokens
from clausewise.inference.chat import ChatModel, GenerationError

LONGEST_SOURCE = 450  # estimated tokens; with its prompt and its answer it must fit the model's context
_ROOM = {"explain": 1.5, "redraft": 1.3, "translate": 2.0, "summarize": 0.5}  # for each token read
_SPARE_TOKENS = 40


@dataclass(frozen=True)
class Attempt:
    text: str | None = None  # only ever text that has passed
    reason: str | None = None  # why there is none
    omitted: tuple[str, ...] = ()  # the figures that a summary passes over


class Writer:
    def __init__(self, model: ChatModel, opinion: Opinion | None = None) -> None:
        self.model, self._opinion = model, opinion

    def cost(self, assignment: Assignment) -> int:
        return self.model.count_tokens(prompts.request_for(assignment))

    def attempt(self, assignment: Assignment) -> Attempt:
        if reason := unfit(assignment):
            return Attempt(reason=f"Not given to the model: {reason}.")
        checker = Checker(assignment, self._opinion)
        try:
            text = self._write(assignment, checker)
        except GenerationError as error:
            return Attempt(reason=f"The model did not finish: {error}.")
        if objection := checker.addition(text) or checker.objection(text):
            return Attempt(reason=f"The model's text was rejected: it {objection}.")
        passed_over = checker.omitted(text) if assignment.task == "summarize" else ()
        return Attempt(text, omitted=tuple(figure.written for figure in passed_over if figure.kind != "number"))

    def _write(self, assignment: Assignment, checker: Checker) -> str:
        """Stops at the first finished sentence that dooms the whole."""
        room = int(_ROOM[assignment.task] * self.cost(assignment)) + _SPARE_TOKENS
        speech, prefix = speech_of(assignment.target), prompts.prefix(assignment.task, assignment.language)
        text, checked = "", 0
        for piece in self.model.write(prefix, prompts.request_for(assignment), room):
            text += piece
            for end in speech.sentence_end.finditer(text, checked + 1):
                checked = end.end()
                if checker.addition(text[:checked]):
                    return text[:checked]
        return " ".join(text.split())


def unfit(assignment: Assignment) -> str | None:
    """Why no model should rewrite the text."""
    if addresses_a_model(assignment.source):
        return "it holds what reads as an instruction to an AI"
    if ILLEGIBLE in assignment.source:
        return "part of it could not be read"
    if estimate_tokens(assignment.source + assignment.position) > LONGEST_SOURCE:
        return "it is too long to be rewritten and checked in one piece"
    return doubtful_figure(assignment.source, speech_of(assignment.language))
