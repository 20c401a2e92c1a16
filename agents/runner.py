"""Run steps: JSON in, JSON out under a schema, checked, retried once, and traced."""

import hashlib
import json
import math
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise
from os.path import commonprefix
from typing import Any, Literal

import jsonschema

from clausewise.archive.store import Store
from clausewise.inference.chat import ChatModel, Choice, Chooser, Completion, GenerationError, Message

Outcome = Literal["applied", "no_vote", "unsure", "invalid", "contradicted", "failed"]
# Returns what is wrong with an answer, judged against the document, or None.
DocumentCheck = Callable[[str], str | None]
Pieces = Sequence[tuple[str, float]]

_RETRIES = 1
_TOKENS_PER_TURN = 10  # the chat template's own, and the answer's opening
_QUESTIONS_AT_ONCE = 16


@dataclass(frozen=True)
class Step:
    name: str
    goal: str
    fallback: str  # what the review does when the step gives no usable answer
    examples: tuple[tuple[Mapping[str, object], str], ...]

    @property
    def prefix(self) -> list[Message]:
        messages = [Message("system", self.goal)]
        for payload, answer in self.examples:
            messages += (Message("user", _dump(payload)), Message("assistant", _dump({"answer": answer})))
        return messages


def _no_objection(_: str) -> None:
    return None


@dataclass(frozen=True)
class Question:
    step: Step
    payload: Mapping[str, object]
    options: list[str]
    check: DocumentCheck = _no_objection

    @property
    def text(self) -> str:
        return _dump(self.payload)

    @property
    def schema(self) -> dict[str, Any]:
        return answer_schema(self.options)

    @property
    def choice(self) -> Choice:
        return Choice(self.text, tuple(_dump({"answer": option}) for option in self.options))


@dataclass(frozen=True)
class Answer:
    choice: str
    confidence: float

    @property
    def margin(self) -> float:
        """The log-odds of "yes"."""
        confidence = min(max(self.confidence, 1e-4), 1 - 1e-4)
        return math.log(confidence / (1 - confidence)) * (1 if self.choice == "yes" else -1)


@dataclass
class StepTrace:
    step: str
    clause: str
    question: str
    answer: str | None = None
    outcome: Outcome = "failed"
    fallback: str | None = None  # set where the answer was not applied
    errors: list[str] = field(default_factory=list)
    retries: int = 0
    model_calls: int = 0  # none where the answer was cached
    prompt_tokens: int = 0
    reused_tokens: int = 0
    answer_tokens: int = 0
    prompt_seconds: float = 0.0
    seconds: float = 0.0  # until it was answered, with those that shared its call


class StepRunner:
    def __init__(self, model: ChatModel, cache: Store | None = None) -> None:
        self._model = model
        self._cache = cache
        self.spent = 0
        self.trace: list[StepTrace] = []

    def cost(self, *questions: Question) -> int:
        """Tokens charged to the budget for asking these together.

        A step's prefix is free, and a passage asked about twice running counts once if the model reads it
        once. What happens to be cached changes nothing, so the same input gives the same report.
        """
        texts = [question.text for question in questions]
        if isinstance(self._model, Chooser):
            texts[1:] = [text[len(commonprefix((before, text))) :] for before, text in pairwise(texts)]  # noqa: RUF071
        return sum(self._model.count_tokens(text) + _TOKENS_PER_TURN for text in texts)

    def run(self, question: Question, clause: str = "") -> tuple[Answer | None, StepTrace]:
        [result] = self.run_all([question], [clause])
        return result

    def run_all(
        self, questions: Sequence[Question], clauses: Sequence[str] | None = None
    ) -> Iterator[tuple[Answer | None, StepTrace]]:
        """Answers to questions that do not depend on each other, in order. Neighbours of one step share a call."""
        traces = [
            StepTrace(question.step.name, clause, str(question.payload["question"]), fallback=question.step.fallback)
            for question, clause in zip(questions, clauses or [""] * len(questions), strict=True)
        ]
        self.spent += self.cost(*questions)
        at_once = _QUESTIONS_AT_ONCE if isinstance(self._model, Chooser) else 1
        for _, neighbours in groupby(zip(questions, traces, strict=True), key=lambda pair: pair[0].step):
            asked = list(neighbours)
            for start in range(0, len(asked), at_once):
                yield from self._run_together(asked[start : start + at_once])

    def _run_together(self, asked: Sequence[tuple[Question, StepTrace]]) -> list[tuple[Answer | None, StepTrace]]:
        questions, traces = zip(*asked, strict=True)
        self.trace += traces
        started = time.perf_counter()
        results = []
        for question, trace, reply in zip(questions, traces, self._replies(questions, traces), strict=True):
            if answer := self._valid_answer(question, trace, reply):
                trace.answer, trace.outcome = answer.choice, "unsure"
                # No retry here: told that one of two options is wrong, any model picks the other.
                if objection := question.check(answer.choice):
                    answer, trace.outcome = None, "contradicted"
                    trace.errors.append(objection)
            results.append((answer, trace))
        for trace in traces:
            trace.seconds = round(time.perf_counter() - started, 3)
        return results

    def _valid_answer(self, question: Question, trace: StepTrace, reply: Pieces | GenerationError) -> Answer | None:
        if isinstance(reply, GenerationError):
            trace.errors.append(str(reply))
            return None
        try:
            return parse_answer(reply, question.schema)
        except json.JSONDecodeError:
            trace.errors.append("The reply was not JSON.")
        except jsonschema.ValidationError:
            trace.errors.append("The answer was not one of the options.")
        if trace.retries == _RETRIES:
            trace.outcome = "invalid"
            return None
        trace.retries += 1
        corrected = replace(question, payload={**question.payload, "error": trace.errors[-1]})
        self.spent += self.cost(corrected)
        [reply] = self._replies([corrected], [trace])
        return self._valid_answer(question, trace, reply)

    def _replies(self, questions: Sequence[Question], traces: Sequence[StepTrace]) -> list[Pieces | GenerationError]:
        """Cached as a whole, since the rounding of each answer depends on the questions that share its pass."""
        step = questions[0].step
        asked = [(question.text, question.options) for question in questions]
        inputs = [self._model.fingerprint, [message.content for message in step.prefix], asked]
        key = "step:" + hashlib.sha256(json.dumps(inputs).encode()).hexdigest()
        if self._cache and (cached := self._cache.recall(key)) is not None:
            return [[(text, probability) for text, probability in pieces] for pieces in cached]
        replies: list[Pieces | GenerationError] = []
        for completion, trace in zip(self._completions(questions), traces, strict=True):
            trace.model_calls += 1
            if isinstance(completion, GenerationError):
                replies.append(completion)
                continue
            trace.prompt_tokens += completion.prompt_tokens
            trace.reused_tokens += completion.reused_tokens
            trace.answer_tokens += len(completion.pieces)
            trace.prompt_seconds = round(trace.prompt_seconds + completion.prompt_seconds, 3)
            replies.append(completion.pieces)
        if self._cache and all(map(_is_valid, replies, questions)):
            self._cache.remember(key, replies)
        return replies

    def _completions(self, questions: Sequence[Question]) -> Sequence[Completion | GenerationError]:
        prefix = questions[0].step.prefix
        try:
            if isinstance(self._model, Chooser):
                return self._model.choose(prefix, [question.choice for question in questions])
            return [self._model.complete(prefix, question.text, question.schema) for question in questions]
        except GenerationError as failure:
            return [failure] * len(questions)


def answer_schema(options: Sequence[str]) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": {"answer": {"enum": list(options)}},
        "required": ["answer"],
        "additionalProperties": False,
    }


def _is_valid(reply: Pieces | GenerationError, question: Question) -> bool:
    try:
        return not isinstance(reply, GenerationError) and bool(parse_answer(reply, question.schema))
    except (json.JSONDecodeError, jsonschema.ValidationError):
        return False


def parse_answer(pieces: Pieces, schema: dict[str, Any]) -> Answer:
    text = "".join(piece for piece, _ in pieces)
    reply = json.loads(text)
    jsonschema.Draft202012Validator(schema).validate(reply)
    # Only the tokens of the value count: the model's taste in spaces says nothing about the contract.
    value_start = text.index('"', text.index(":")) + 1
    value_end, position, confidence = text.rindex('"'), 0, 1.0
    for piece, probability in pieces:
        if position < value_end and position + len(piece) > value_start:
            confidence *= probability
        position += len(piece)
    return Answer(reply["answer"], confidence)


def _dump(value: Mapping[str, object]) -> str:
    return json.dumps(value, ensure_ascii=False)
