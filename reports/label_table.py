"""`labels.toml`: the words that reports put around a review, in each language."""

import tomllib
from functools import cache
from importlib.resources import files

from clausewise.errors import ClausewiseError

LANGUAGES = ("en", "zh")  # the order of each entry in the table


def column_of(lang: str) -> int:
    if lang not in LANGUAGES:
        raise ClausewiseError(f"there is no report language {lang!r}; the languages are {', '.join(LANGUAGES)}")
    return LANGUAGES.index(lang)


@cache
def label_table() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads(files(__package__).joinpath("labels.toml").read_text(encoding="utf-8"))
