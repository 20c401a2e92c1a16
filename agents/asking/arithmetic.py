"""Apply a figure from the contract to one from the question, and show the working."""

from decimal import ROUND_HALF_UP, Decimal

from clausewise.agents.asking.question import Question
from clausewise.rules.quantities import BUSINESS_DAYS, Quantity, split_duration
from clausewise.rules.term_dates import shift


def is_sum(question: Question) -> bool:
    """Whether the question brings a figure for the contract's to be applied to."""
    dated = "date" in question.wants and question.given("date")
    return bool(dated or ("money" in question.wants and question.given("money")))


def calculate(question: Question, figure: Quantity, counts_back: bool) -> str | None:
    """None where the working would need a guess: business days, or a rate for one period and a time in another."""
    say, value = question.phrasing.say, question.phrasing.value
    if figure.status != "found" or not figure.value:
        return None
    date, money, elapsed = question.given("date"), question.given("money"), question.given("duration")
    if figure.kind == "duration" and date and date.value and figure.note != BUSINESS_DAYS:
        result = shift(date.value, figure.value, -1 if counts_back else 1)
        working = "date_before" if counts_back else "date_after"
        return result and say(working, result=result, period=value(figure.value), date=date.value)
    if figure.kind != "rate" or not (money and money.size and money.value):
        return None
    amount = money.size * Decimal(figure.value.partition("%")[0]) / 100
    working = f"{money.value} × {value(figure.value)}"
    if figure.period and elapsed and elapsed.value:
        count, unit = split_duration(elapsed.value)
        if unit != figure.period or elapsed.note:
            return None
        amount, working = amount * Decimal(count), f"{working} × {value(elapsed.value)}"
    result = f"{amount.quantize(Decimal('0.01'), ROUND_HALF_UP).normalize():f} {money.value[-3:]}"
    return say(f"sum_a_{figure.period}" if figure.period and not elapsed else "sum", result=result, working=working)
