from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from clausewise.document.contract import RecordedReference
from clausewise.document.geometry import Span
from clausewise.graph.references import find_references

OPENING = "This Agreement is made between the mill and the bakery, which have agreed on what is written below."
BODY = [
    OPENING,
    "1. Supply",
    "1.1 The mill shall deliver flour each week.",
    "1.2 The bakery shall:",
    "(a) pay on delivery;",
    "(b) return the sacks; and",
    "(c) keep the flour dry.",
    "1.3 The mill may (i) weigh or (ii) count the sacks.",
    "1.4 [Reserved]",
    "2. Insurance",
    "2.1 Each side shall insure its own premises.",
    "2.2 The bakery shall pay the Storage Fee monthly.",
    "3. Confidentiality",
    "3.1 Recipes are secret.",
]
EXHIBIT = ["EXHIBIT A", "1. Flour costs ten dollars a sack.", "2. Sacks cost one dollar."]
CHINESE = [
    "甲方与乙方经过友好协商，就面粉的买卖事宜订立本合同，条款如下：",
    "第一条 付款",
    "1、甲方应当按月付款。",
    "2、乙方应当开具发票：",
    "（1）发票应当真实；",
    "（2）发票应当及时。",
    "3、双方每季度对账。",
    "第二条 交货",
    "1、乙方应当每周交货。",
]


def outcomes(document):
    return [(r.status, [document.clause(t).label for t in r.targets]) for r in find_references(document)]


@pytest.mark.parametrize(
    ("mention", "status", "targets"),
    [
        ("Article II", "resolved", ["2"]),
        ("Section 2.0", "resolved", ["2"]),
        ("SECTION 1.2(B)", "resolved", ["1.2(b)"]),
        ("1.2 (c)", "resolved", ["1.2(c)"]),
        ("Sections 1.1 through 1.3, 2 and 1.2(a)–(b)", "resolved", ["1.1", "1.2", "1.3", "2", "1.2(a)", "1.2(b)"]),
        ("Section 1.3(ii)", "resolved", ["1.3"]),
        ("Section 2.1 or (y), if sooner,", "resolved", ["2.1"]),
        ("Section 2.1 and 30 days of grace", "resolved", ["2.1"]),
        ("Section 2 (Insurance)", "resolved", ["2"]),
        ("this Article", "resolved", ["3"]),
        ("this Section", "resolved", ["3.2"]),
        ("the preceding Section", "resolved", ["3.1"]),
        ("Section 2 (Confidentiality)", "broken", []),
        ("this Section 2.1", "broken", []),
        ("Section 1.4", "broken", []),
        ("Section 1.2(d)", "broken", []),
        ("Sections 2.1 and 2.7", "broken", ["2.1"]),
        ("Exhibits A and B", "broken", ["Exhibit A"]),
        ("Section 2 of the Flour Act", "external", []),
        ("Section 365(n)", "external", []),
        ("11 U.S.C. § 2", "external", []),
        ("Exhibit B to the Lease Agreement", "external", []),
    ],
)
def test_a_mention_leads_where_a_lawyer_would_follow_it(from_text, mention, status, targets):
    assert outcomes(from_text(*BODY, f"3.2 Disputes are settled under {mention} in every case.", *EXHIBIT)) == [
        (status, targets)
    ]


def test_the_owner_after_the_last_of_a_list_owns_them_all(from_text):
    document = from_text(*BODY, "3.2 Section 1.1, Section 2.1 and Section 8 of the Lease Agreement apply.")
    assert outcomes(document) == [("external", [])] * 3


def test_an_item_is_found_inside_the_clause_named_after_it(from_text):
    document = from_text(*BODY, "3.2 Both clause (b) of Section 1.2 and Section 2 of Exhibit A apply.", *EXHIBIT)
    assert [targets for _, targets in outcomes(document)] == [["1.2(b)"], ["1.2"], ["Exhibit A, 2"], ["Exhibit A"]]


def test_an_exhibit_cites_its_own_clauses_unless_it_names_the_agreement(from_text):
    document = from_text(
        *BODY, *EXHIBIT, "3. Section 2 and Section 3.1 apply here. So does Section 1 of the Agreement."
    )
    assert [targets for _, targets in outcomes(document)] == [["Exhibit A, 2"], ["3.1"], ["1"]]


def test_an_item_above_is_in_the_nearest_list(from_text):
    document = from_text(
        *BODY, "3.2 The mill shall:", "(a) lock its doors; and", "(b) report a breach of clause (a) above."
    )
    assert outcomes(document) == [("resolved", ["3.2(a)"])]


@pytest.mark.parametrize("words", ["the preceding sentence", "the foregoing"])
def test_a_reference_to_a_sentence_gives_its_passage(from_text, words):
    document = from_text(*BODY, f"3.2 Prices are secret. Names are secret. Despite {words}, auditors may see them.")
    (reference,) = find_references(document)
    assert reference.relative
    assert document.quote(reference.passage) == "Names are secret."


def test_a_clause_on_another_subject_is_broken_and_the_likely_one_is_named(from_text):
    document = from_text(*BODY, "3.2 Nothing reduces the Storage Fee set forth in Section 2.1.")
    (reference,) = find_references(document)
    assert reference.status == "broken"
    assert document.clause(reference.flaws[0].meant).label == "2.2"


def test_an_amendment_cites_the_contract_that_it_amends(from_text):
    document = from_text(
        "This Amendment is made between the mill and the bakery, which agree to change their contract.",
        "1. Section 2 of the Agreement is deleted.",
        "2. Section 14.3 is replaced, subject to Section 1 above.",
    )
    assert outcomes(document) == [("external", []), ("external", []), ("resolved", ["1"])]


def test_an_amendment_that_names_itself_cites_its_own_clauses(from_text):
    document = from_text(
        "This Amendment is made between the mill and the bakery, which agree to change their contract.",
        "1. The price rises as Section 2 of this Amendment says.",
        "2. It rises by a tenth, subject to Section 5 of this Amendment No. 2 and to Section 9 of this Agreement.",
    )
    assert outcomes(document) == [("resolved", ["2"]), ("broken", []), ("external", [])]


def test_nothing_is_called_broken_while_a_page_is_unread(from_text):
    document = replace(from_text(*BODY, "3.2 Section 9 applies."), unread_pages=(2,))
    assert outcomes(document) == [("ambiguous", [])]


def test_a_field_that_shows_an_old_number_is_broken(from_text):
    document = from_text(*BODY, "3.2 Section 1.1 applies.")
    shown = document.text.rindex("1.1")
    field = RecordedReference(Span(shown, shown + 3), document.text.index("2.1"))
    (reference,) = find_references(replace(document, recorded_references=(field,)))
    assert [(flaw.kind, document.clause(flaw.meant).label) for flaw in reference.flaws] == [("stale", "2.1")]


@pytest.mark.parametrize(
    ("mention", "status", "targets"),
    [
        ("本合同第一条第2款第（1）、（2）项", "resolved", ["第一条第2款第1项", "第一条第2款第2项"]),
        ("第一条第1至第3款", "resolved", ["第一条第1款", "第一条第2款", "第一条第3款"]),
        ("本条第1款", "resolved", ["第二条第1款"]),
        ("上述第1项", "resolved", ["第二条第1款"]),
        ("前款", "resolved", ["第二条第1款"]),
        ("第九条", "broken", []),
        ("附件二", "broken", []),
        ("《民法典》第一条", "external", []),
        ("主合同第一条", "external", []),
    ],
)
def test_chinese_mentions_resolve(from_text, mention, status, targets):
    assert outcomes(from_text(*CHINESE, f"2、争议按{mention}处理。"))[-1] == (status, targets)


PIECES = [
    "Section ",
    "clauses ",
    "this ",
    "Exhibit ",
    "Article ",
    "Part ",
    "1.2",
    "0",
    "(a)",
    "(ii)",
    "A",
    " of ",
    " to ",
]


@given(st.lists(st.sampled_from([*PIECES, ", ", " above", "the foregoing ", "“", " "]), max_size=14))
def test_any_wording_gives_references_that_are_in_order_and_name_real_clauses(from_text, pieces):
    document = from_text(*BODY, f"3.2 Apply {''.join(pieces)} now.")
    references = find_references(document)
    assert all(a.span.end <= b.span.start for a, b in pairwise(references))
    assert all(document.clause(target) for reference in references for target in reference.targets)
    for reference in references:
        assert any(flaw.kind != "unprinted" for flaw in reference.flaws) == (reference.status == "broken")
