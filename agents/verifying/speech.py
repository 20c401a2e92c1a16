"""The patterns of speech.toml."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Speech:
    rewrites: tuple[tuple[re.Pattern[str], str], ...]
    joint: re.Pattern[str]  # between two statements made in one sentence
    denial: re.Pattern[str]
    without: re.Pattern[str]  # ends straight before what is done without
    unless: re.Pattern[str]  # ends straight before what lifts a ban
    exception: re.Pattern[str]
    condition: re.Pattern[str]
    agent: re.Pattern[str]  # straight before the party that acts or owns
    possessive: re.Pattern[str]  # straight after a party
    passive: re.Pattern[str]  # straight after a party that something is done to
    above: re.Pattern[str]  # straight before a figure
    below: re.Pattern[str]
    name: re.Pattern[str]  # a word that may be a proper name
    pause: re.Pattern[str]


@cache
def load_table(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))


@cache
def speech_of(language: str) -> Speech:
    table = dict(load_table("speech")[language])
    rewrites = tuple((re.compile(pattern, re.IGNORECASE), words) for pattern, words in table.pop("rewrites"))
    return Speech(rewrites, **{name: re.compile(pattern, re.IGNORECASE) for name, pattern in table.items()})
