"""A term's value as something that can be compared, sorted and put in a typed cell."""

import datetime
import re
from dataclasses import dataclass
from decimal import Decimal

from clausewise.reports.fields_terminal import field_parts, field_value
from clausewise.rules.field import Field
from clausewise.rules.quantities import BUSINESS_DAYS, split_duration

_DAYS = {"day": 1, "week": 7, "month": 30, "year": 360}  # so that twelve months are a year
_KINDS = {
    "date": ("_date", "_deadline", "next_expiry", "next_notice"),
    "duration": ("_term", "_notice", "_period", "_tail"),
    "money": ("amount",),
    "rate": ("_rate",),
}
_DURATION = re.compile(r"P\d+(?:\.\d+)?[DWMY]")
_MONEY = re.compile(r"(\d+(?:\.\d+)?) ([A-Z]{3})")
_RATE = re.compile(r"(\d+(?:\.\d+)?)%(?: per (day|week|month|year))?")
_DATE = re.compile(r"\d{4}-\d\d-\d\d")


@dataclass(frozen=True)
class Measure:
    scale: str  # only sizes on one scale compare: dates, days, a currency, a share, or a share a year
    size: Decimal
    figure: Decimal | datetime.date  # as the contract gives it
    unit: str


def kind_of(name: str) -> str | None:
    return next((kind for kind, endings in _KINDS.items() if name.endswith(endings)), None)


def measure_of(field: Field) -> Measure | None:
    if not isinstance(value := field.value, str):
        return None
    if _DURATION.fullmatch(value):
        count, unit = split_duration(value)
        if BUSINESS_DAYS in (field.note or "").split("; "):
            return Measure("days", Decimal(count) * 7 / 5, Decimal(count), "business day")
        return Measure("days", Decimal(count) * _DAYS[unit], Decimal(count), unit)
    if money := _MONEY.fullmatch(value):
        return Measure(money[2], Decimal(money[1]), Decimal(money[1]), money[2])
    if rate := _RATE.fullmatch(value):
        percent, period = Decimal(rate[1]), rate[2]
        if not period:
            return Measure("%", percent, percent, "%")
        return Measure("% a year", percent * _DAYS["year"] / _DAYS[period], percent, f"% per {period}")
    try:
        day = datetime.date.fromisoformat(value) if _DATE.fullmatch(value) else None
    except ValueError:
        return None
    return Measure("date", Decimal(day.toordinal()), day, "") if day else None


def searchable(field: Field) -> str:
    """All its words, without its status."""
    if isinstance(field.value, tuple):
        return " ".join(words for words, _ in field_parts(field)) or field_value(field)
    return field_value(Field("found", field.value))
