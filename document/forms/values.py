"""What a language must say of how contracts write durations, amounts, rates and dates."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from re import Pattern

REDACTED = r"\[[ .…]{0,5}\*[ *.…]{0,20}\]|(?<!\*)\*{3,20}|\[(?i:redacted|omitted)[^\]]{0,30}\]|\[[Xx]{2,}\]"
BLANK = r"(?<!_)_{3,}+|\[[ ●•·_]{0,40}\]|【[ _]{0,40}】"
ILLEGIBLE = "\ufffd"  # stands for a character that could not be read
PLACEHOLDER = rf"(?:{REDACTED}|{BLANK})"


@dataclass(frozen=True)
class ValueForms:
    read_number: Callable[[str], Decimal | None]
    duration: Pattern[str]  # groups `number` and `unit`; may have `words` and `business`
    units: Mapping[str, str]  # to D, W, M or Y
    money: tuple[Pattern[str], ...]  # groups `number` and `currency`; may have `scale`
    currencies: Mapping[str, str]
    scales: Mapping[str, int]
    rates: tuple[Pattern[str], ...]  # groups `number` and `per`
    rate_divisors: Mapping[str, int]
    floating: Pattern[str]  # near a rate that is a margin over a published one
    periods: Mapping[str, Pattern[str]]  # day, week, month or year, as said of a rate
    dates: tuple[Pattern[str], ...]  # groups `year`, `month` and `day`
    read_month: Callable[[str], int | None]
    blank_date: Pattern[str]
    numerals: Pattern[str]  # a run of numerals, legible or not
    stand_ins: tuple[str, ...]  # numbers of different lengths that can be a count, or a date's day or year
