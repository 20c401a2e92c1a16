"""The wording that the checks know in each language, loaded from `speech.toml`, which explains each key."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from re import Pattern

from clausewise.document import numerals
from clausewise.document.chinese import CHINESE
from clausewise.document.chinese import binding as chinese_binding
from clausewise.document.english import ENGLISH
from clausewise.document.english import binding as english_binding
from clausewise.document.english.stop_words import STOP_WORDS
from clausewise.document.english.words import ANY_NUMBER_WORD, NUMBER_WORD
from clausewise.document.forms.binding import BindingForms
from clausewise.document.language import Language

LANGUAGES = {language.code: language for language in (ENGLISH, CHINESE)}
_BINDING = {"en": english_binding.BINDING, "zh": chinese_binding.BINDING}
_NUMBER_WORDS = {
    "en": rf"{NUMBER_WORD}(?:[ -]{ANY_NUMBER_WORD}){{0,10}}",
    "zh": rf"(?![万亿])[{numerals.CHINESE_NUMERALS}]{{1,24}}",
}
_WORD = re.compile(r"[a-z]{2,}|(?=([\u4e00-\u9fff]{2}))")
_ENDING = re.compile(r"(?<=...)(?:ment|ing|ies|ied|ed|es|e|s|y)$")
_STEM_LETTERS = 5


@dataclass(frozen=True)
class Speech:
    language: Language
    binding: BindingForms
    plain: tuple[tuple[Pattern[str], str], ...]
    opposites: tuple[tuple[Pattern[str], Pattern[str]], ...]
    units: Mapping[str, Pattern[str]]
    counts: Mapping[str, float]
    days: str  # how a number of them is written
    letter: Pattern[str]
    sentence_end: Pattern[str]
    pause: Pattern[str]
    joint: Pattern[str]
    idiom: Pattern[str]
    denial: Pattern[str]
    hedge: Pattern[str]
    proviso: Pattern[str]
    restricted: Pattern[str]
    exception: Pattern[str]
    kept_exception: Pattern[str]
    condition: Pattern[str]
    kept_condition: Pattern[str]
    bound: Pattern[str]
    kept_bound: Pattern[str]
    both: Pattern[str]  # joins two parties
    everyone: Pattern[str]
    reader: Pattern[str]
    role: Pattern[str]
    name: Pattern[str]
    number: Pattern[str]
    abuse: Pattern[str]
    to_a_model: Pattern[str]
    chatter: Pattern[str]

    def formal(self, text: str) -> str:
        for everyday, formal in self.plain:
            text = everyday.sub(formal, text)
        return " ".join(text.split())

    def sentences(self, text: str) -> list[str]:
        return [sentence for sentence in self.sentence_end.split(text) if sentence.strip()]


@cache
def speech_of(code: str) -> Speech:
    table = tomllib.loads(files(__package__).joinpath("speech.toml").read_text(encoding="utf-8"))[code]
    table["number"] = table["number"].replace("{words}", _NUMBER_WORDS[code])
    return Speech(
        language=LANGUAGES[code],
        binding=_BINDING[code],
        plain=tuple((_compiled(everyday), formal) for everyday, formal in table.pop("plain")),
        opposites=tuple((_compiled(one), _compiled(other)) for one, other in table.pop("opposites")),
        units={unit: _compiled(pattern) for unit, pattern in table.pop("units").items()},
        counts=table.pop("counts"),
        days=table.pop("days"),
        **{key: _compiled(pattern) for key, pattern in table.items()},
    )


def stems(text: str) -> list[str]:
    """What a text is about, in order: English words cut short, and each pair of Chinese characters."""
    words = (match[1] or match[0] for match in _WORD.finditer(text.lower()))
    return [_ENDING.sub("", word)[:_STEM_LETTERS] for word in words if word not in STOP_WORDS]


def _compiled(pattern: str) -> Pattern[str]:
    return re.compile(pattern.replace("\n", ""), re.IGNORECASE)
