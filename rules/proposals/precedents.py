"""The stock of wording in one language, loaded from `wording.toml`, which explains each key."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from pydantic import BaseModel, ConfigDict

from clausewise.rules.playbook import load_playbook


class Precedent(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    text: str = ""
    rules: tuple[str, ...] = ()
    heading: str = ""
    adds: bool = False
    new: bool = False
    period: str = ""
    longer: bool = False


class Drafting(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    self_names: tuple[str, ...]
    other_party: str
    article: str
    gap: str
    full_stop: str
    after_heading: str
    lead_in: str
    override: str
    swappable: str
    checks: dict[str, Precedent]
    wording: tuple[Precedent, ...]

    def precedent(self, rule: str | None, check: str) -> Precedent | None:
        """A conflict or a drafting fault is filed under a check too, but that check's wording does not answer it."""
        if own := next((precedent for precedent in self.wording if rule in precedent.rules), None):
            return own
        return self.checks.get(check) if any(rule == known.id for known in load_playbook().rule) else None


@cache
def load_drafting(language: str) -> Drafting:
    stock = tomllib.loads(files(__package__).joinpath("wording.toml").read_text(encoding="utf-8"))
    return Drafting(**_in_language(stock, language))


def _in_language(value: Any, language: str) -> Any:
    if isinstance(value, dict):
        return value[language] if "en" in value else {key: _in_language(value[key], language) for key in value}
    return [_in_language(item, language) for item in value] if isinstance(value, list) else value
