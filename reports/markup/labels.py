"""The words of `labels.toml` in one language."""

import tomllib
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from clausewise.document.contract import Citation
from clausewise.reports.html import labels as html


@dataclass(frozen=True)
class Labels:
    lang: str

    def __call__(self, key: str, **values: object) -> str:
        return self.of("words", key).format(**values)

    def of(self, table: str, key: str, default: str = "") -> str:
        return _tables()[table][key][html.LANGUAGES.index(self.lang)] if key in _tables()[table] else default

    def name(self, group: str, key: str) -> str:
        """Of a check, a key term or a ground for termination, which every report calls the same."""
        return html.Labels(self.lang).name(group, key)

    def value(self, word: str) -> str:
        return html.Labels(self.lang).value(word)

    def pair(self, name: str, value: str) -> str:
        return self("pair", name=name, value=value)

    def aside(self, text: str | None) -> str:
        return self("aside", text=text) if text else ""

    def places(self, citations: Iterable[Citation]) -> str:
        places = (self("place", clause=c.clause, page=c.page) if c.page else c.clause for c in citations)
        return self("places").join(dict.fromkeys(places))


def printable(text: str) -> str:
    """One line, without the control and direction characters that a file's name or a person's note can hold."""
    return "".join(" " if unicodedata.category(c) in ("Cc", "Cf", "Cs", "Cn", "Zl", "Zp") else c for c in text)


@cache
def _tables() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads(files(__package__).joinpath("labels.toml").read_text(encoding="utf-8"))
