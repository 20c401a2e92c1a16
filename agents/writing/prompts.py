"""The conversation for each task, from `prompts.toml`."""

import hashlib
import tomllib
from functools import cache
from importlib.resources import files

from clausewise.agents.writing.checking import Assignment
from clausewise.inference.chat import Message

_PROMPTS = files(__package__).joinpath("prompts.toml").read_text(encoding="utf-8")
VERSION = hashlib.sha256(_PROMPTS.encode()).hexdigest()[:12]
_SECOND_LINE = {"redraft": "Change", "translate": "Glossary"}


@cache
def prefix(task: str, language: str) -> tuple[Message, ...]:
    prompt = tomllib.loads(_PROMPTS)[task][language]
    messages = [Message("system", prompt["goal"])]
    for *given, answer in prompt["examples"]:
        messages += (Message("user", request(task, *given)), Message("assistant", answer))
    return tuple(messages)


def request(task: str, text: str, beside: str = "") -> str:
    """The text is kept to one line, so that nothing in it can pass for the line that follows."""
    first = f"{'Term' if task == 'term' else 'Clause'}: {' '.join(text.split())}"
    return f"{first}\n{_SECOND_LINE[task]}: {beside}" if beside else first


def request_for(assignment: Assignment) -> str:
    glossary = "; ".join(f"{term} = {rendering}" for term, rendering in assignment.glossary.items())
    return request(assignment.task, assignment.source, assignment.position or glossary)
