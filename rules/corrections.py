"""A person's value for a key term, put in the form that reports, calendars and spreadsheets expect."""

import re
from contextlib import suppress
from datetime import date

from clausewise.document.chinese import CHINESE
from clausewise.document.english import ENGLISH
from clausewise.errors import ClausewiseError
from clausewise.rules.quantities import find_quantities

_LISTS = ("parties", "fees", "termination")
_KINDS = {
    "date": ("_date", "_deadline"),
    "duration": ("_term", "_notice", "_period", "_tail"),
    "money": ("amount",),
    "rate": ("_rate",),
}
_EXAMPLES = {"date": "2027-01-31", "duration": "45 days", "money": "5000 USD", "rate": "1.5% per month"}
_AS_REPORTED = {
    "duration": re.compile(r"P\d+(?:\.\d+)?[DWMY]"),
    "money": re.compile(r"\d+(?:\.\d+)? [A-Z]{3}"),
}


def read_correction(name: str, typed: str) -> tuple[str, str | None]:
    """The value, and what its form leaves out, such as that the days are business days."""
    typed = " ".join(typed.split())
    if name in _LISTS:
        raise ClausewiseError(f"{name} is a list and cannot be corrected; accept or dismiss it, with a --note")
    if not typed:
        raise ClausewiseError(f"--correct needs a value for {name}; --dismiss removes the one that was read")
    kind = next((kind for kind, endings in _KINDS.items() if name.endswith(endings)), None)
    if not kind or (kind in _AS_REPORTED and _AS_REPORTED[kind].fullmatch(typed)):
        return typed, None
    if kind == "date":
        with suppress(ValueError):
            return date.fromisoformat(typed).isoformat(), None
    for language in (ENGLISH, CHINESE):
        found = find_quantities(typed, language.values)
        if len(found) == 1 and found[0].kind == kind and found[0].status == "found" and found[0].value:
            return found[0].value, found[0].note
    raise ClausewiseError(f"{typed!r} cannot be read as the {name.replace('_', ' ')}; write it like {_EXAMPLES[kind]}")
