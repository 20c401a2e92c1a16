"""Run one step: JSON in, JSON out under a schema, checked, retried once, and traced."""

import hashlib
import json
import math
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

import jsonschema

from clausewise.archive.store import Store
from clausewise.inference.chat import ChatModel, GenerationError, Message

Outcome = Literal["applied", "no_vote", "unsure", "invalid", "contradicted", "failed"]
# Returns what is wrong with an answer, judged against the document, or None.
DocumentCheck = Callable[[str], str | None]

_RETRIES = 1
_TOKENS_PER_TURN = 10  # the chat template's own, and the answer
_ANSWER_TOKENS = 8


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


@dataclass(frozen=True)
class Question:
    step: Step
    payload: Mapping[str, object]
    options: list[str]
    check: DocumentCheck = lambda _: None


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
    seconds: float = 0.0


class StepRunner:
    def __init__(self, model: ChatModel, cache: Store | None = None) -> None:
        self._model = model
        self._cache = cache
        self._begun: set[str] = set()
        self.spent = 0
        self.trace: list[StepTrace] = []

    def cost(self, step: Step, *payloads: Mapping[str, object]) -> int:
        """Tokens charged to the budget. Caches do not lower it, so the same input gives the same report."""
        texts = [
            *map(_dump, payloads),
            *(() if step.name in self._begun else (m.content for m in step.prefix)),
        ]
        return sum(self._model.count_tokens(text) + _TOKENS_PER_TURN for text in texts) + _ANSWER_TOKENS * len(payloads)

    def run(self, question: Question, clause: str = "") -> tuple[Answer | None, StepTrace]:
        trace = StepTrace(
            question.step.name, clause, str(question.payload["question"]), fallback=question.step.fallback
        )
        self.trace.append(trace)
        started = time.perf_counter()
        try:
            answer = self._valid_answer(question, trace)
        except GenerationError as failure:
            answer, trace.outcome = None, "failed"
            trace.errors.append(str(failure))
        if answer:
            trace.answer, trace.outcome = answer.choice, "unsure"
            # No retry here: told that one of two options is wrong, any model picks the other.
            if objection := question.check(answer.choice):
                answer, trace.outcome = None, "contradicted"
                trace.errors.append(objection)
        trace.seconds = round(time.perf_counter() - started, 3)
        return answer, trace

    def _valid_answer(self, question: Question, trace: StepTrace) -> Answer | None:
        schema = {
            "type": "object",
            "properties": {"answer": {"enum": question.options}},
            "required": ["answer"],
            "additionalProperties": False,
        }
        for attempt in range(_RETRIES + 1):
            trace.retries = attempt
            payload = {**question.payload, "error": trace.errors[-1]} if attempt else question.payload
            self.spent += self.cost(question.step, payload)
            self._begun.add(question.step.name)
            try:
                return _parse(self._pieces(question.step, _dump(payload), schema, trace), schema)
            except json.JSONDecodeError:
                trace.errors.append("The reply was not JSON.")
            except jsonschema.ValidationError:
                trace.errors.append("The answer was not one of the options.")
        trace.outcome = "invalid"
        return None

    def _pieces(self, step: Step, question: str, schema: dict[str, Any], trace: StepTrace) -> list[tuple[str, float]]:
        inputs = [self._model.fingerprint, [message.content for message in step.prefix], question, schema]
        key = "step:" + hashlib.sha256(json.dumps(inputs).encode()).hexdigest()
        if self._cache and (cached := self._cache.recall(key)) is not None:
            return [(text, probability) for text, probability in cached]
        trace.model_calls += 1
        completion = self._model.complete(step.prefix, question, schema)
        trace.prompt_tokens += completion.prompt_tokens
        trace.reused_tokens += completion.reused_tokens
        trace.answer_tokens += len(completion.pieces)
        trace.prompt_seconds = round(trace.prompt_seconds + completion.prompt_seconds, 3)
        if self._cache:
            self._cache.remember(key, completion.pieces)
        return list(completion.pieces)


def _parse(pieces: list[tuple[str, float]], schema: dict[str, Any]) -> Answer:
    text = "".join(piece for piece, _ in pieces)
    reply = json.loads(text)
    jsonschema.validate(reply, schema)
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
