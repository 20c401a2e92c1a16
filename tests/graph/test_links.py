import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from clausewise.graph.links import link
from clausewise.graph.neighbours import neighbours, whole_statement

BODY = [
    "1. “Goods” means flour. “Goods Price” means ten dollars a sack.",
    "2. Supply",
    "2.1 The Mill shall deliver the Goods.",
    "2.2 The Baker shall:",
    "(a) pay the Goods Price; and",
    "(b) return the sacks.",
    "2.3 The Mill may (i) weigh or (ii) count the sacks. However, it shall not open them.",
]


@pytest.mark.parametrize(
    ("mention", "status", "targets"),
    [
        ("Section 2.1", "resolved", ["2.1"]),
        ("Article II", "resolved", ["2"]),
        ("Sections 2.1 through 2.3", "resolved", ["2.1", "2.2", "2.3"]),
        ("Sections 1 and 2.2(a)-(b)", "resolved", ["1", "2.2(a)", "2.2(b)"]),
        ("Section 2.3(ii)", "resolved", ["2.3"]),
        ("Section 2.1 and 30 days of grace", "resolved", ["2.1"]),
        ("Section 2.2(c)", "broken", []),
        ("Section 9", "broken", []),
        ("Exhibit C", "broken", []),
        ("Section 2 of the Sale of Goods Act", "external", []),
    ],
)
def test_references_resolve(read, mention, status, targets):
    graph = link(read(*BODY, f"3. Disputes follow {mention} in every case."))
    (reference,) = graph.references
    assert (reference.status, [graph.document.clause(t).label for t in reference.targets]) == (
        status,
        targets,
    )


def test_a_chinese_reference_resolves_and_a_statute_is_external(read):
    graph = link(
        read(
            "第一条 付款",
            "1、甲方应当付款。",
            "2、乙方应当开票。",
            "第二条 按本合同第一条第2款及《民法典》第五百条处理。",
        )
    )
    found = [(r.status, [graph.document.clause(t).label for t in r.targets]) for r in graph.references]
    assert found == [("resolved", ["第一条第2款"]), ("external", [])]


def sentence_with(document, words):
    return next(sentence for sentence in document.sentences if words in document.quote(sentence.span))


def test_an_item_is_read_with_its_lead_in_override_and_longest_term(read):
    graph = link(read(*BODY, "3. Notwithstanding Section 2.2(a), samples are free."))
    around = neighbours(graph, sentence_with(graph.document, "pay the"))
    assert [(neighbour.relation, graph.document.quote(neighbour.span)) for neighbour in around] == [
        ("lead-in", "The Baker shall:"),
        ("overrides", "Notwithstanding Section 2.2(a), samples are free."),
        ("definition", "“Goods Price” means ten dollars a sack."),
    ]


@pytest.mark.parametrize(("words", "ending"), [("weigh", "not open them."), ("Baker shall", "return the sacks.")])
def test_a_quote_runs_through_its_proviso_or_list(read, words, ending):
    document = read(*BODY)
    assert document.quote(whole_statement(document, sentence_with(document, words))).endswith(ending)


def test_a_quote_runs_on_past_a_break_in_mid_sentence(read):
    document = read(*BODY, "3. The Mill answers for all", "Losses, unless the Baker caused them.")
    assert document.quote(whole_statement(document, sentence_with(document, "answers"))).endswith("caused them.")


@settings(max_examples=20)
@given(st.lists(st.integers(1, 6), min_size=4, max_size=4))
def test_references_in_any_pattern_of_cycles_lead_where_they_say(read, cited):
    graph = link(
        read(*(f"{n}. This duty is subject to Section {target} always." for n, target in enumerate(cited, start=1)))
    )
    targets = [[graph.document.clause(t).label for t in reference.targets] for reference in graph.references]
    assert targets == [[str(target)] if target <= 4 else [] for target in cited]
    assert all(len(neighbours(graph, sentence)) <= 3 for sentence in graph.document.sentences)
