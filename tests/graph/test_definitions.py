import pytest

from clausewise.graph.definitions import find_definitions, find_uses


@pytest.mark.parametrize(
    ("wording", "terms"),
    [
        ("“Flour” means milled wheat.", [("Flour", True)]),
        ("“Sack” or “Bag” shall mean a container.", [("Bag", True), ("Sack", True)]),
        ("Baking Day means any weekday.", [("Baking Day", True)]),
        ("Alder Mills (the “Mill”) shall deliver.", [("Mill", False)]),
        ("The oven is hereinafter called the “Plant”.", [("Plant", False)]),
        ("Pay under Clause 4 (“Payment”) monthly.", []),
        ("”Carter” means whoever hauls the sacks.", [("Carter", True)]),
        ("Milling starts on 3 May 2031 (Start Date) at dawn.", [("Start Date", False)]),
        ("The mill was built in 2011 (Leeds) of brick.", []),
        ("Bake as in Exhibits 2 (“Rye Loaves”), 3 (“Buns”) and 4 (“Pies”) daily.", []),
        ("Bake as in Sections 2.1 (“Rye Loaves”) and 2.2 (“Buns”) daily.", []),
        ("Bake the goods in Exhibits 2 and 3 (“Loaves”) daily.", [("Loaves", False)]),
        ("Each sack is stamped “Fragile” in red.", []),
        ("“面粉”是指小麦磨成的粉。赤杨公司（以下简称“卖方”）负责交付。", [("面粉", True), ("卖方", False)]),
    ],
)
def test_ways_of_defining_a_term(from_text, wording, terms):
    assert [(d.term, d.stated) for d in find_definitions(from_text(f"1. {wording}"))] == terms


def test_a_glossary_needs_no_verb(from_text):
    document = from_text("1. Definitions", "Flour: milled wheat of any grade.", "2. Supply", "Note: sacks are heavy.")
    assert [definition.term for definition in find_definitions(document)] == ["Flour"]


def test_the_meaning_is_preferred_to_a_pointer_to_it(from_text):
    document = from_text("1. “Fee” has the meaning given in Section 2.", "2. The bakery pays ten dollars (the “Fee”).")
    (definition,) = find_definitions(document)
    assert document.clause(definition.clause).label == "2"


def test_uses_are_inflected_and_the_longest_term_wins(from_text):
    document = from_text(
        "1. “Facility” means a mill. “Facility Fee” means rent. “Statement of Work” means an order.",
        "2. Facilities, the Facility Fee, STATEMENTS OF WORK and Facilitys2 are covered.",
    )
    uses = [(d.term, document.quote(span)) for d, span in find_uses(document, find_definitions(document))]
    assert uses == [
        ("Facility", "Facilities"),
        ("Facility Fee", "Facility Fee"),
        ("Statement of Work", "STATEMENTS OF WORK"),
    ]
