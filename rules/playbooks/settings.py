"""One section's settings as typed values. Each that cannot be read is noted as a mistake, with what to write."""

from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from typing import TypeVar

from clausewise.rules.playbooks.statements import Mistake, Section, snake_case
from clausewise.rules.playbooks.thresholds import Threshold, Unit, read_threshold

Choice = TypeVar("Choice", bound=str)

MAX_TEXT = 2000  # characters
MAX_EXAMPLES = 20
_YES, _NO = ("true", "yes", "on", "是"), ("false", "no", "off", "否")
_MOST_LISTED = 10


def suggestion(written: str, known: Iterable[str]) -> str:
    names = {snake_case(name): name for name in known}
    listed = len(names) <= _MOST_LISTED
    if near := get_close_matches(snake_case(written)[:80], names, n=1, cutoff=0.6):
        return f"did you mean {names[near[0]]}?"
    return f"use one of {', '.join(names.values())}" if listed else "`clausewise playbook init` writes them all out"


def shown(value: object) -> str:
    text = repr(value)
    return text if len(text) <= 60 else f"{text[:57]}..."


class Settings:
    def __init__(self, section: Section, mistakes: list[Mistake]) -> None:
        self._section, self._mistakes = section, mistakes

    def expect(self, required: Sequence[str], optional: Sequence[str], refused: Mapping[str, str] = {}) -> None:
        meant = set()
        for key in self._section.settings:
            if key not in (*required, *optional):
                advice = suggestion(key, (*required, *optional))
                self.complain(key, refused.get(key) or f"{shown(key)} is not a setting here; {advice}")
                meant.update(get_close_matches(key, required, n=1))
        for key in required:
            if key not in self._section.settings and key not in meant:
                self.complain(key, f"this section has no {key}; add a line {key} = ...")

    def complain(self, key: str, message: str) -> None:
        self._mistakes.append(Mistake(self._section.settings.get(key, self._section).line, message))

    def text(self, key: str) -> str | None:
        value = self._value(key)
        if value is not None and not _is_text(value):
            self.complain(key, f"{key} must be some words in quotation marks, {MAX_TEXT:,} characters at most")
            return None
        return None if value is None else " ".join(str(value).split())

    def sentences(self, key: str) -> tuple[str, ...]:
        value = self._value(key)
        items = [] if value is None else value if isinstance(value, list) else [value]
        if len(items) > MAX_EXAMPLES or not all(map(_is_text, items)) or (value == [] and key == "examples"):
            limits = f"1 to {MAX_EXAMPLES} sentences of at most {MAX_TEXT:,} characters"
            self.complain(key, f'{key} must list {limits}, as ["one", "two"]')
            return ()
        return tuple(" ".join(str(item).split()) for item in items)

    def choice(self, key: str, choices: Sequence[Choice], synonyms: Mapping[str, str] = {}) -> Choice | None:
        if (value := self._value(key)) is None:
            return None
        word = snake_case(str(value)) if isinstance(value, str | bool) else ""
        chosen = next((choice for choice in choices if choice == synonyms.get(word, word)), None)
        if not chosen:
            self.complain(key, f"{key} cannot be {shown(value)}; {suggestion(word, choices)}")
        return chosen

    def switch(self, key: str) -> bool | None:
        answer = self.choice(key, ("true", "false"), dict.fromkeys(_YES, "true") | dict.fromkeys(_NO, "false"))
        return None if answer is None else answer == "true"

    def threshold(self, key: str, like: Threshold) -> Threshold | None:
        return self._figure(key, self._value(key), like.unit, f'"{like}"')

    def number(self, key: str, example: float, units: Sequence[str]) -> float | None:
        """A plain number, which may be followed by its unit."""
        value = self._value(key)
        for unit in units:
            value = value.strip().lower().removesuffix(unit) if isinstance(value, str) else value
        figure = self._figure(key, value, "%", str(example))
        return figure.size if figure else None

    def _figure(self, key: str, value: object, unit: Unit, example: str) -> Threshold | None:
        if value is None:
            return None
        if not (figure := read_threshold(value, unit, is_floor=key == "under")):
            self.complain(key, f"{key} cannot be {shown(value)}; write a number like {example}")
        return figure

    def _value(self, key: str) -> object:
        setting = self._section.settings.get(key)
        return setting.value if setting else None


def _is_text(value: object) -> bool:
    return isinstance(value, str) and bool(value.strip()) and len(value) <= MAX_TEXT
