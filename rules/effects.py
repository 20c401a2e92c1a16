"""What a clause can make follow from an event, loaded from `effects.toml`, which explains each key."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any, Literal

from clausewise.rules.reading import MARKS

Step = Literal["duty", "notice", "penalty", "remedy", "termination", "after_termination", "limit"]


class Patterns:
    """Named patterns, each compiled when first used: an event needs few of them. A missing one never matches."""

    def __init__(self, sources: Mapping[str, str], parts: Mapping[str, str]) -> None:
        self._sources = sources
        self._parts = parts
        self._compiled: dict[str, re.Pattern[str]] = {}

    def __getitem__(self, name: str) -> re.Pattern[str]:
        if name not in self._compiled:
            self._compiled[name] = re.compile(self._expand(self._sources.get(name, "(?!)")), re.IGNORECASE)
        return self._compiled[name]

    def _expand(self, source: str) -> str:
        return re.sub(r"\{([a-z_]+)\}", lambda name: f"(?:{self._expand(self._parts[name[1]])})", source)


@dataclass(frozen=True, eq=False)
class EffectKind:
    key: str
    patterns: Patterns  # by language, and `unless`
    step: Step
    unsaid: str
    says: str | None = None
    falls_on: Literal["defaulter", "other"] | None = None
    denies: bool = False
    only_for: Sequence[str] = ()


@cache
def load_effects() -> dict[str, EffectKind]:
    def kind(key: str, entry: dict[str, Any]) -> EffectKind:
        sources: dict[str, str] = {name: entry.pop(name) for name in ("en", "zh", "unless") if name in entry}
        return EffectKind(key, Patterns(sources, _data()["parts"]), **entry)

    return {key: kind(key, dict(entry)) for key, entry in _data()["effects"].items()}


@cache
def load_grammar(language: str) -> Patterns:
    return Patterns(_data()["wording"][language], _data()["parts"])


@cache
def load_said() -> Patterns:
    return Patterns(_data()["said"], {})


@cache
def _data() -> dict[str, Any]:
    data = tomllib.loads(files(__package__).joinpath("effects.toml").read_text(encoding="utf-8"))
    data["parts"] |= {kind: f"[{mark}{MARKS['placeholder']}]" for kind, mark in MARKS.items()}
    return data
