"""A rule's threshold, read as a lawyer writes it: 60, "60 days", "2 years", "10%", "18% a year"."""

import math
import re
import unicodedata
from dataclasses import dataclass
from typing import Literal

Unit = Literal["days", "%", "% a month"]

_FIGURE = re.compile(r"((?:\d{1,3}(?:,\d{3})+|\d{1,9})(?:\.\d{1,9})?) ?(.*)")
_PERCENT = re.compile(r"(?:%|per ?cent) ?(?:(?:a|per|each|/) ?)?(.*)")
# The fewest and the most days in each, so that a limit of 12 months is not passed by a term of one year.
_DAYS = {"hour": (1 / 24, 1 / 24), "day": (1, 1), "week": (7, 7), "month": (30, 30.5), "year": (360, 366)}
_A_MONTH = {"day": 30, "week": 30 / 7, "month": 1, "year": 1 / 12}
_PERIODS = {"daily": "day", "weekly": "week", "monthly": "month", "yearly": "year", "annum": "year"}
_PERIODS |= {
    "calendar day": "day",
    "小时": "hour",
    "天": "day",
    "日": "day",
    "周": "week",
    "个月": "month",
    "年": "year",
}


@dataclass(frozen=True)
class Threshold:
    size: float
    unit: Unit

    def __str__(self) -> str:
        number = f"{round(self.size, 6):f}".rstrip("0").rstrip(".")
        return f"{number} day{'s' * (self.size != 1)}" if self.unit == "days" else f"{number}{self.unit}"


def read_threshold(written: object, unit: Unit, *, is_floor: bool = False) -> Threshold | None:
    """None unless it is a figure that can be given in `unit`. A bare number is in that unit already."""
    figure = _FIGURE.fullmatch(" ".join(unicodedata.normalize("NFKC", str(written)).lower().split()))
    if not figure:
        return None
    size, words = float(figure[1].replace(",", "")), figure[2]
    if not words:
        return Threshold(size, unit)
    if unit == "days":
        if not (days := _DAYS.get(_period(words))):
            return None
        return Threshold(math.ceil(size * days[1]) if days[0] != days[1] and not is_floor else size * days[0], unit)
    if not (percent := _PERCENT.fullmatch(words)):
        return None
    if not percent[1]:
        return Threshold(size, unit)
    times = _A_MONTH.get(_period(percent[1]))
    return Threshold(round(size * times, 9), unit) if times and unit == "% a month" else None


def _period(words: str) -> str:
    return _PERIODS.get(words.removesuffix("s"), words.removesuffix("s"))
