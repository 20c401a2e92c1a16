"""The TOML files of one language: tables of `"English with {blanks}" = "its translation"`, and how to find an entry."""

import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files

from clausewise.reports.label_table import column_of, label_table

BLANK = re.compile(r"\{(\w+)\}")
_WORD = re.compile("[A-Za-z]+")
_SHAPES = {"n": r"\d[\d,.]*", "page_numbers": r"\d[\d, -]*", "date": r"\d{4}-\d\d-\d\d"}  # any other takes any text


@dataclass(frozen=True)
class Match:
    translation: str
    blanks: Mapping[str, str]
    weight: int  # how many characters the template itself accounts for


@dataclass(frozen=True)
class _Template:
    english: str
    translation: str

    @cached_property
    def weight(self) -> int:
        return len(BLANK.sub("", self.english))

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        parts, named = BLANK.split(self.english), set()
        pattern = re.escape(parts[0])
        for name, literal in zip(parts[1::2], parts[2::2], strict=True):
            blank = f"(?P={name})" if name in named else f"(?P<{name}>{_SHAPES.get(name, '.+?')})"
            pattern += blank + re.escape(literal)
            named.add(name)
        return re.compile(pattern, re.DOTALL)


class Section:
    """A template is filed under its rarest word, so a text is tried against few patterns, and few are compiled."""

    def __init__(self, entries: Mapping[str, str]) -> None:
        self.entries = entries

    def match(self, text: str) -> Match | None:
        if text in self.entries and not BLANK.search(text):
            return Match(self.entries[text], {}, len(text))
        candidates = [template for word in {"", *_WORD.findall(text)} for template in self._index.get(word, ())]
        # One that opens with words of its own is the outer one: "Check whether this applies: {name}".
        for template in sorted(candidates, key=lambda t: (t.english.startswith("{"), -t.weight, t.english)):
            if found := template.pattern.fullmatch(text):
                return Match(template.translation, found.groupdict(), template.weight)
        return None

    @cached_property
    def _index(self) -> dict[str, list[_Template]]:
        words = {english: _WORD.findall(BLANK.sub(" ", english)) for english in self.entries if BLANK.search(english)}
        uses = Counter(word for own in words.values() for word in own)
        index = defaultdict(list)
        for english, own in words.items():
            rarest = min(own, key=lambda word: (uses[word], -len(word)), default="")
            index[rarest].append(_Template(english, self.entries[english]))
        return dict(index)


@cache
def load_catalogue(lang: str) -> dict[str, Section]:
    """Tables of one name, in whichever file, are one section. Checks and fields are named as the labels name them."""
    tables: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for path in sorted(files(__package__).joinpath(lang).iterdir(), key=str):
        for name, entries in tomllib.loads(path.read_text(encoding="utf-8")).items():
            tables[name] |= entries
    for group in ("check", "field"):
        for key, entry in label_table()[group].items():
            words = key.replace("_", " ")
            tables[group] |= dict.fromkeys((key, words, words.capitalize()), entry[column_of(lang)])
    return {name: Section(entries) for name, entries in tables.items()}
