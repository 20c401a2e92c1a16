"""The key terms in words, for a terminal."""

import re
from collections.abc import Sequence

from rich.text import Text

from clausewise.document.contract import Citation
from clausewise.reports.text import plain
from clausewise.rules.decision import Decision
from clausewise.rules.field import Fee, Field, NamedParty, TerminationRight
from clausewise.rules.quantities import spoken_duration

STATUS_WORDS = {
    "found": "found",
    "absent": "not found",
    "redacted": "redacted",
    "blank": "left blank",
    "illegible": "not found on the pages that could be read",
    "elsewhere": "in a document not supplied",
    "uncertain": "not found, but may be worded unusually",
    "not_checked": "not checked, or only in part",
}

_CITED_STATUS_WORDS = {"uncertain": "read the clause", "illegible": "could not be read", "absent": "none"}


def field_line(name: str, field: Field) -> Text:
    title = plain(f"{name.replace('_', ' ').capitalize()}: ", "bold")
    return title + plain(field_value(field)) + plain(f" ({field.note})" if field.note else "", "yellow")


def field_parts(field: Field) -> list[tuple[str, Sequence[Citation]]]:
    """A line for each right or fee, with its citations. Any other field has its citations and no line."""
    parts: list[tuple[str, Sequence[Citation]]] = []
    for item in field.value if isinstance(field.value, tuple) else ():
        if isinstance(item, TerminationRight):
            parts.append((_right(item), item.citations[::-1]))
        elif isinstance(item, Fee):
            amount = field_value(Field(item.status, item.amount, item.citations))
            parts.append((f"{item.name.capitalize()}: {amount}", item.citations[::-1]))
    return parts or [("", field.citations)]


def decision_words(decision: Decision) -> str:
    was = f" (it was {_spoken(decision.was)})" if decision.was else ""
    carried = f", on another version ({decision.carried_from})" if decision.carried_from else ""
    note = f": {decision.note}" if decision.note else ""
    return f"{decision.verdict.capitalize()}{was} by {decision.by}, {decision.at[:10]}{carried}{note}"


def _right(right: TerminationRight) -> str:
    holder = " or ".join(right.parties) or "party not identified"
    notice = f", on notice of {spoken_duration(right.notice)}" if right.notice else ""
    cure = f", with {spoken_duration(right.cure_period)} to cure" if right.cure_period else ""
    return f"{right.ground.replace('_', ' ').capitalize()}: {holder}{notice}{cure}"


def field_value(field: Field) -> str:
    if isinstance(field.value, tuple):
        parties = [party for party in field.value if isinstance(party, NamedParty)]
        names = (f"{p.name or 'name not given'}{f' ({p.aliases[0]})' if p.aliases else ''}" for p in parties)
        noun = "fee" if any(isinstance(item, Fee) for item in field.value) else "right"
        return "; ".join(names) or f"{len(field.value)} {noun}{'s' * (len(field.value) != 1)}"
    if field.value is None:
        return (_CITED_STATUS_WORDS if field.citations else {}).get(field.status, STATUS_WORDS[field.status])
    value = _spoken(field.value)
    return value if field.status == "found" else f"{value}, {field.status}"


def _spoken(value: str) -> str:
    return spoken_duration(value) if re.fullmatch(r"P[\d.]+[DWMY]", value) else value
