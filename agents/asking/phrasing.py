"""How questions are put and answers worded in one language, from `en.toml` and `zh.toml`."""

import re
import tomllib
from functools import cache
from importlib.resources import files

from clausewise.document.chinese import CHINESE
from clausewise.document.chinese.words import HAN
from clausewise.document.contract import Citation
from clausewise.document.english import ENGLISH
from clausewise.document.language import Language
from clausewise.rules.quantities import split_duration

_ISO_DURATION = re.compile(r"P[\d.]+[DWMY]")
_CHINESE_WORD = re.compile(f"[{HAN}]")
_ENGLISH_WORD = re.compile("[A-Za-z]+")


class Phrasing:
    def __init__(self, language: Language) -> None:
        self.language = language
        self.tables = tomllib.loads(files(__package__).joinpath(f"{language.code}.toml").read_text(encoding="utf-8"))

    def pattern(self, name: str, table: str = "forms") -> re.Pattern[str]:
        return self.compiled(self.tables[table][name])

    def compiled(self, source: str) -> re.Pattern[str]:
        """`{name}` stands for that entry of `forms`."""
        while (expanded := re.sub(r"\{([a-z_]+)\}", lambda m: f"(?:{self.tables['forms'][m[1]]})", source)) != source:
            source = expanded
        return re.compile(source, re.IGNORECASE)

    def say(self, name: str, /, **values: object) -> str:
        template: str = self.tables["says"][name]
        return template.format(**values)

    def join(self, *sentences: str) -> str:
        return self.say("space").join(filter(None, sentences))

    def listing(self, items: list[str]) -> str:
        return self.say("comma").join(dict.fromkeys(items))

    def place(self, citation: Citation) -> str:
        clause = self.say("numbered", label=citation.clause) if citation.clause[:1].isdigit() else citation.clause
        return self.say("place", clause=clause, page=citation.page) if citation.page else clause

    def value(self, value: str, *, business: bool = False) -> str:
        """A typed value as a sentence would give it."""
        if not _ISO_DURATION.fullmatch(value):
            return self.tables["values"].get(value) or self._with_period(value)
        count, unit = split_duration(value)
        return self.say(f"business_{unit}" if business else unit, count=count, s="s" * (count != "1"))

    def _with_period(self, value: str) -> str:
        rate, _, period = value.partition("% per ")
        return self.say(f"per_{period}", rate=rate) if f"per_{period}" in self.tables["says"] else value


def phrasing_for(text: str) -> Phrasing:
    """A question may hold a name or a term in the other script."""
    chinese = _ENGLISH_WORD.findall(text) == [] or not phrasing_of("en").pattern("opening").search(text)
    return phrasing_of("zh" if chinese and _CHINESE_WORD.search(text) else "en")


@cache
def phrasing_of(code: str) -> Phrasing:
    return Phrasing({"en": ENGLISH, "zh": CHINESE}[code])
