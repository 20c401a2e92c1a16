"""The subjects that a review looks for, loaded from `wording/`, where `parts.toml` explains each key."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from clausewise.rules.reading import MARKS

Pattern = re.Pattern[str]


@dataclass(frozen=True)
class Topic:
    name: str
    hint: Pattern
    cues: tuple[Pattern, ...]
    weak_cues: tuple[Pattern, ...]
    requires: Pattern | None
    unless: Pattern | None
    category: str | None = None
    min_score: float = 0.0
    predicted: bool = False
    affirmative: bool = False
    negative: bool = False
    itemised: bool = False
    opening_only: bool = False
    beside: str | None = None
    effect: str | None = None
    question: str | None = None


@cache
def load_topics(language: str) -> dict[str, Topic]:
    masked = MARKS["placeholder"]  # "[***]" may stand for any kind of value
    parts = {kind: f"[{mark}{masked}]" for kind, mark in MARKS.items()} | {"party": MARKS["party"]}
    data: dict[str, Any] = {}
    for file in sorted(files(__package__).joinpath("wording").iterdir(), key=str):
        entries = tomllib.loads(file.read_text(encoding="utf-8"))
        parts |= entries.pop("parts", {}).get(language, {})
        data |= entries

    def build(pattern: str) -> Pattern:
        return re.compile(_expand(pattern, parts), re.IGNORECASE | re.DOTALL)

    def topic(name: str, entry: dict[str, Any]) -> Topic:
        wording = entry[language]
        return Topic(
            name=name,
            hint=re.compile(wording["hint"]),
            cues=tuple(map(build, wording.get("cues", ()))),
            weak_cues=tuple(map(build, wording.get("weak_cues", ()))),
            requires=build(wording["requires"]) if "requires" in wording else None,
            unless=build(wording["unless"]) if "unless" in wording else None,
            **{key: value for key, value in entry.items() if not isinstance(value, dict)},
        )

    return {name: topic(name, entry) for name, entry in sorted(data.items(), key=lambda item: "beside" in item[1])}


def _expand(pattern: str, parts: dict[str, str]) -> str:
    return re.sub(r"\{([a-z_]+)\}", lambda name: f"(?:{_expand(parts[name[1]], parts)})", pattern)
