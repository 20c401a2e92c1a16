"""The key terms in words, in the reader's language."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from clausewise.document.contract import Citation
from clausewise.reports.labels import Labels
from clausewise.rules.field import Fee, Field, NamedParty, TerminationRight


@dataclass(frozen=True)
class Part:
    """A line of a key term: its value, or one of its parties, rights or fees."""

    words: str
    citations: tuple[Citation, ...]


@dataclass(frozen=True)
class Term:
    key: str
    field: Field
    parts: tuple[Part, ...]
    status: str  # in words; empty when the value was simply found
    inputs: str


def term_of(key: str, field: Field, t: Labels) -> Term:
    inputs = t.listed(f"{t.name('field', given.name)} {spoken(given.value, t)}" for given in field.inputs)
    return Term(key, field, tuple(_parts(field, t)), t.field_status(field), inputs)


def spoken(value: str, t: Labels) -> str:
    if amount := re.fullmatch(r"(\d+(?:\.\d+)?) ([A-Z]{3})", value):
        return f"{Decimal(amount[1]):,} {amount[2]}"
    return t.value(value)


def _parts(field: Field, t: Labels) -> Iterator[Part]:
    if not isinstance(field.value, tuple):
        yield Part(spoken(field.value or "", t), field.citations)
        return
    if parties := [t.party(party) for party in field.value if isinstance(party, NamedParty)]:
        yield Part(t("semicolon").join(parties), field.citations)
    for item in field.value:
        if isinstance(item, TerminationRight):
            yield Part(t.right(item), item.citations)
        elif isinstance(item, Fee):
            amount = spoken(item.amount, t) if item.amount else t.name("status", item.status)
            doubt = t("bracketed", words=t("to_check")) if item.amount and item.status != "found" else ""
            yield Part(t("pair", name=item.name[:1].upper() + item.name[1:], value=amount + doubt), item.citations)
