"""The steps taken to answer one question, under a budget."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

Tool = Literal[
    "read_clause",
    "look_up_definition",
    "look_up_field",
    "trace_event",
    "search",
    "follow_references",
    "calculate",
    "judge",
    "ask_model",
    "query_archive",
]
Outcome = Literal["done", "nothing", "rejected", "failed"]

_GOALS: dict[Tool, str] = {
    "read_clause": "read the clause that the question names",
    "look_up_definition": "find what a term means",
    "look_up_field": "take a key term from the review",
    "trace_event": "list what an event sets off",
    "search": "find the passage that answers",
    "follow_references": "add exceptions, conflicts and cited clauses",
    "calculate": "work out a date or a sum",
    "judge": "settle yes or no",
    "ask_model": "have the model settle a doubt",
    "query_archive": "test every contract in the archive",
}
STEPS_A_PART = 12


class OutOfStepsError(Exception):
    """A part of a question has used its budget of steps."""


@dataclass
class AskStep:
    tool: Tool
    goal: str
    input: str
    outcome: Outcome = "nothing"  # after any but "done", the plan moves to its next tool
    result: str = ""
    seconds: float = 0.0
    prompt_tokens: int = 0
    retries: int = 0

    def done(self, result: str) -> None:
        self.outcome, self.result = "done", result


class Trail:
    def __init__(self, on_step: Callable[[AskStep], None] = lambda _: None) -> None:
        self._on_step = on_step
        self._left = STEPS_A_PART
        self.steps: list[AskStep] = []

    def begin_part(self) -> None:
        self._left = STEPS_A_PART

    @contextmanager
    def step(self, tool: Tool, given: str) -> Iterator[AskStep]:
        if not self._left:
            raise OutOfStepsError
        self._left -= 1
        step, started = AskStep(tool, _GOALS[tool], given), time.perf_counter()
        try:
            yield step
        finally:
            step.seconds = round(time.perf_counter() - started, 3)
            self.steps.append(step)
            self._on_step(step)
