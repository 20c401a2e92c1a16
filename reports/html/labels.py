"""The page's own words, in the reader's language. They stand in labels.toml."""

import tomllib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from clausewise.errors import ClausewiseError

LANGUAGES = ("en", "zh")  # the order of each entry in the table


class Labels:
    def __init__(self, lang: str) -> None:
        if lang not in LANGUAGES:
            raise ClausewiseError(f"there is no report language {lang!r}; the languages are {', '.join(LANGUAGES)}")
        self._column = LANGUAGES.index(lang)

    def __call__(self, key: str, **values: object) -> str:
        """Where a label has two forms, "one|many", the value `n` chooses."""
        forms = label_table()["page"][key][self._column].split("|")
        return forms[0 if str(values.get("n")) == "1" else -1].format(**values)

    def name(self, group: str, key: str) -> str:
        """A user's playbook adds checks and fields that the table cannot know: those keep their own names."""
        entry = label_table()[group].get(key)
        return entry[self._column] if entry else key[:1].upper() + key[1:].replace("_", " ")

    def value(self, word: str) -> str:
        entry = label_table()["value"].get(word)
        return entry[self._column] if entry else word

    def group(self, group: str) -> dict[str, str]:
        return {key: entry[self._column] for key, entry in label_table()[group].items()}

    def listed(self, items: Iterable[object]) -> str:
        return self("comma").join(map(str, items))

    def place(self, clause: str, page: int | None) -> str:
        return self("place", clause=clause, page=page) if page else clause


@cache
def label_table() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads(files(__package__).joinpath("labels.toml").read_text(encoding="utf-8"))
