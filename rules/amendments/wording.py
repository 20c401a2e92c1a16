"""The patterns of wording.toml, for one language."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from re import Pattern


@dataclass(frozen=True)
class Wording:
    title: Pattern[str]
    self_named: Pattern[str]
    ordinal: Pattern[str]
    ordinals: list[str]
    name: Pattern[str]
    before_name: Pattern[str]
    empty_words: Pattern[str]
    number: Pattern[str]
    own_date: Pattern[str]
    own_after: Pattern[str]
    cited_before: Pattern[str]
    cited_after: Pattern[str]
    operative: Pattern[str]
    company: Pattern[str]
    changes: Pattern[str]
    rewrites: Pattern[str]
    introduces: Pattern[str]
    runs_on: Pattern[str]
    not_a_target: Pattern[str]
    boilerplate: Pattern[str]
    about_itself: Pattern[str]
    lapses: Pattern[str]
    ends: Pattern[str]
    about_the_term: Pattern[str]
    conditional: Pattern[str]
    limited: Pattern[str]
    old_value: Pattern[str]
    new_value: Pattern[str]
    by_value: Pattern[str]
    lengthens: Pattern[str]
    runs_until: Pattern[str]
    repeats: Pattern[str]
    capped: Pattern[str]
    counted: Pattern[str]
    notice_days: list[Pattern[str]]
    subjects: Mapping[str, Pattern[str]]


@cache
def load_wording(language: str) -> Wording:
    table = tomllib.loads(files(__package__).joinpath("wording.toml").read_text(encoding="utf-8"))[language]
    ordinals, subjects = table.pop("ordinals"), table.pop("subjects")
    days = [re.compile(pattern, re.IGNORECASE) for pattern in table.pop("notice_days")]
    return Wording(ordinals=ordinals, subjects=_compiled(subjects), notice_days=days, **_compiled(table))


def _compiled(patterns: Mapping[str, str]) -> dict[str, Pattern[str]]:
    return {name: re.compile(pattern, re.IGNORECASE) for name, pattern in patterns.items()}
