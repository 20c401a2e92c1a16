"""Prices that the text works out wrongly or states twice."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from math import prod

from clausewise.document.geometry import Span
from clausewise.document.numerals import read_digits
from clausewise.rules.conflicts.passages import Passage, Terms
from clausewise.rules.conflicts.problems import Problem, figure
from clausewise.rules.conflicts.tables import multiplies_out, read_entry, row_span, total_rows


@dataclass(frozen=True)
class Price:
    amount: Decimal
    currency: str
    passage: Passage


def contract_prices(terms: Terms) -> list[Price]:
    """Each statement of what the whole contract is worth."""
    return [
        Price(money.size, money.value[-3:], passage)
        for passage, cue in terms.cues(terms.book.wording["contract_price"])
        if (money := passage.value(cue)) and money.size and money.value
    ]


def faulty_prices(terms: Terms) -> Iterator[Problem]:
    yield from _equations(terms)
    yield from _extensions(terms)
    yield from _two_prices(terms)


def _equations(terms: Terms) -> Iterator[Problem]:
    wording, scales = terms.book.wording["equation"], terms.document.language.values.scales
    for sentence in terms.sentences(wording):
        for match in wording.matches("cue", terms.words(sentence.span)):
            factors, results = (
                [
                    (read_digits(n["number"].replace("，", "")) or Decimal(0))
                    * scales.get(n["scale"] or "", 1)
                    / (100 if n["percent"] else 1)
                    for n in wording.matches("number", match[side])
                ]
                for side in ("factors", "result")
            )
            if len(factors) > 1 and not multiplies_out(product := Decimal(prod(factors)), results[0]):
                yield _product((sentence.span,), factors[0], Decimal(prod(factors[1:])), product, results[0])


def _extensions(terms: Terms) -> Iterator[Problem]:
    """A quantity, a unit price and a total in one sentence, or the only ones in the contract."""
    wording = terms.book.wording["extension"]
    sentences = terms.sentences(wording)
    if not any(wording.search("priced_by_unit", terms.words(sentence.span)) for sentence in sentences):
        return
    passages = [terms.passage(sentence) for sentence in sentences]
    for group in (*([passage] for passage in passages), passages):
        if any(wording.search("extras", passage.text) for passage in group):
            continue
        found: list[dict[Decimal, Span]] = [{}, {}, {}]
        for passage in group:
            for figures, role in zip(found, ("count", "unit_price", "total"), strict=True):
                for match in wording.matches(role, passage.text):
                    money = passage.value(match)
                    if number := money.size if money else read_digits(match.groupdict().get("number") or ""):
                        figures.setdefault(number, passage.span)
        if all(len(figures) == 1 for figures in found):
            (count,), (price,), (total,) = found
            if not multiplies_out(count * price, total):
                spans = (found[2][total], found[1][price], found[0][count])
                yield _product(spans, count, price, count * price, total)


def _product(spans: tuple[Span, ...], count: Decimal, price: Decimal, product: Decimal, stated: Decimal) -> Problem:
    values = {"count": count, "price": price, "product": product, "stated": stated}
    return Problem("quantity_times_price", spans, {name: figure(number) for name, number in values.items()})


def _two_prices(terms: Terms) -> Iterator[Problem]:
    wording, tables = terms.book.wording["contract_price"], terms.book.wording["tables"]
    stated = contract_prices(terms)
    prices = [price for price in stated if not wording.search("qualified", price.passage.text)]
    if not prices or len(prices) < len(stated):
        return
    first = prices[0]
    rivals = [(p.amount, p.passage.span) for p in prices if p.currency == first.currency]
    totalled = [(table, rows[-1]) for table in terms.document.tables if (rows := total_rows(table, tables))]
    if len(totalled) == 1 and wording.search("price_table", " ".join(totalled[0][0].rows[0]).lower()):
        table, row = totalled[0]
        sums = [entry.number for cell in table.row(row) if (entry := read_entry(cell, terms)) and entry.unit != "%"]
        scales = (1, *terms.document.language.values.scales.values())
        if sums and not any(number * scale == first.amount for number in sums for scale in scales):
            rivals.append((max(sums), row_span(table, row)))
    for amount, span in rivals:
        if amount != first.amount:
            yield Problem(
                "two_prices", (first.passage.span, span), {"first": figure(first.amount), "second": figure(amount)}
            )
            return
