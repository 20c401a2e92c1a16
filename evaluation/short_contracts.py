"""Short, distinct contracts in any number, for measuring how an archive grows and survives."""

import random
from pathlib import Path

_TREES = ("Alder", "Birch", "Cedar", "Elm", "Hazel", "Larch", "Maple", "Rowan", "Spruce", "Willow")
_GOODS = ("valves", "flour", "cartons", "cables", "resin", "bearings", "lenses", "timber")
_LAWS = ("New York", "Delaware", "California", "Texas")
_OPTIONAL = (
    "Liability. Supplier's total liability under this Agreement shall not exceed ${cap:,}.",
    "Termination. Buyer may terminate this Agreement for convenience on {days} days' written notice.",
    "Delay. Supplier shall pay liquidated damages of {rate}% of the price for each day of delay.",
    "Exclusivity. Buyer shall purchase all of its requirements for {goods} exclusively from Supplier.",
    "Assignment. Neither party may assign this Agreement without the other party's written consent.",
)


def short_contract(number: int) -> str:
    """The same number always gives the same text."""
    chance = random.Random(number)
    supplier, buyer = chance.sample(_TREES, 2)
    goods, days = chance.choice(_GOODS), chance.choice((15, 30, 45, 60, 90))
    values = {"cap": chance.randrange(1, 99) * 10_000, "days": days, "rate": chance.randrange(1, 4), "goods": goods}
    clauses = [
        f"Supply. Supplier shall deliver {number + 100:,} lots of {goods} to Buyer.",
        f"Payment. Buyer shall pay ${chance.randrange(1, 900) * 1000:,} within {days} days of each invoice.",
        f"Term. This Agreement expires on March {chance.randrange(1, 29)}, {chance.randrange(2028, 2035)}.",
        *(clause.format(**values) for clause in chance.sample(_OPTIONAL, 3)),
        f"Governing Law. This Agreement is governed by the laws of the State of {chance.choice(_LAWS)}.",
    ]
    opening = (
        f"This Agreement is made between {supplier} Mills Ltd. (“Supplier”) and {buyer} Foods Inc. (“Buyer”). "
        "The parties agree as follows:"
    )
    numbered = (f"{position}. {clause}" for position, clause in enumerate(clauses, start=1))
    return "\n\n".join(("SUPPLY AGREEMENT", opening, *numbered)) + "\n"


def write_short_contracts(folder: Path, numbers: range) -> None:
    """As one-page PDFs."""
    import pymupdf

    folder.mkdir(parents=True, exist_ok=True)
    for number in numbers:
        with pymupdf.open() as pdf:
            page = pdf.new_page()
            text = short_contract(number).replace("“", '"').replace("”", '"')
            page.insert_textbox(pymupdf.Rect(72, 72, 523, 770), text, fontsize=11)
            pdf.save(folder / f"contract-{number:06}.pdf", no_new_id=True)
