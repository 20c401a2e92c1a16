"""The key terms in words, in the reader's language."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from clausewise.document.contract import Citation
from clausewise.reports.html.labels import Labels
from clausewise.rules.field import Fee, Field, NamedParty, TerminationRight
from clausewise.rules.quantities import split_duration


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
    return Term(key, field, tuple(_parts(field, t)), _status(field, t), inputs)


def spoken(value: str, t: Labels) -> str:
    if re.fullmatch(r"P[\d.]+[DWMY]", value):
        count, unit = split_duration(value)
        return t(unit, n=count)
    if amount := re.fullmatch(r"(\d+(?:\.\d+)?) ([A-Z]{3})", value):
        return f"{Decimal(amount[1]):,} {amount[2]}"
    return t.value(value)


def _status(field: Field, t: Labels) -> str:
    if field.status == "found":
        return ""
    if field.status == "uncertain" and field.value is not None:
        return t("to_check")
    cited = t.group("cited_status") if field.citations else {}
    return cited.get(field.status) or t.name("status", field.status)


def _parts(field: Field, t: Labels) -> Iterator[Part]:
    if not isinstance(field.value, tuple):
        yield Part(spoken(field.value or "", t), field.citations)
        return
    if parties := [_party(party, t) for party in field.value if isinstance(party, NamedParty)]:
        yield Part(t("semicolon").join(parties), field.citations)
    for item in field.value:
        if isinstance(item, TerminationRight):
            yield Part(_right(item, t), item.citations)
        elif isinstance(item, Fee):
            amount = spoken(item.amount, t) if item.amount else t.name("status", item.status)
            doubt = t("bracketed", words=t("to_check")) if item.amount and item.status != "found" else ""
            yield Part(t("pair", name=item.name[:1].upper() + item.name[1:], value=amount + doubt), item.citations)


def _party(party: NamedParty, t: Labels) -> str:
    return (party.name or t("no_name")) + (t("bracketed", words=party.aliases[0]) if party.aliases else "")


def _right(right: TerminationRight, t: Labels) -> str:
    words = t("or").join(right.parties) or t("no_party")
    words += t("on_notice", period=spoken(right.notice, t)) if right.notice else ""
    words += t("to_cure", period=spoken(right.cure_period, t)) if right.cure_period else ""
    return t("pair", name=t.name("ground", right.ground), value=words)
