"""The contract price, as the base of a penalty."""

from collections.abc import Iterable
from dataclasses import dataclass

from clausewise.document.geometry import Span
from clausewise.rules.quantities import Quantity
from clausewise.rules.stipulations import Stipulation


@dataclass(frozen=True)
class Price:
    quantity: Quantity
    span: Span


def stated_price(stipulations: Iterable[Stipulation]) -> Price | None:
    """The sum that the contract says its price is, unless it gives two or the figure is in doubt."""
    prices = [
        Price(quantity, stipulation.sentence.span)
        for stipulation in stipulations
        for cue in stipulation.cues(stipulation.grammar["whole_price"])
        for at, quantity in stipulation.quantities(Span(cue.end(), stipulation.own.end))[:1]
        if quantity.kind in ("money", "placeholder") and stipulation.says("price_is", Span(cue.end(), at))
        if not stipulation.says("unit_price", Span(at + 1, at + 12))
    ]
    agreed = len({price.quantity.value for price in prices}) == 1
    return prices[0] if agreed and prices[0].quantity.status == "found" else None
