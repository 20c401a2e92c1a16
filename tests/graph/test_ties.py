import pytest
from hypothesis import given
from hypothesis import strategies as st

from clausewise.errors import ClausewiseError
from clausewise.extractors.formats import extract
from clausewise.graph.context import estimate_tokens, reading_context
from clausewise.graph.labels import find_clause
from clausewise.graph.links import link
from clausewise.settings import Settings

MILL = ("1. The Mill shall grind the wheat.", "2. The Baker shall pay for the flour.")
MILL_ZH = ("第一条 乙方应当研磨小麦。", "第二条 甲方应当支付面粉价款。")


@pytest.fixture(scope="module")
def linked(tmp_path_factory):
    path = tmp_path_factory.mktemp("ties") / "contract.txt"

    def make(*paragraphs):
        path.write_text("\n\n".join(paragraphs), encoding="utf-8")
        return link(extract(path, None, Settings()))

    return make


def ties(graph):
    label = {clause.id: clause.label for clause in graph.document.clauses}
    return sorted({f"{label[t.source]} {t.kind}{'?' * t.inferred} {label[t.target]}" for t in graph.ties})


@pytest.mark.parametrize(
    ("clause", "expected"),
    [
        ("Subject to Section 1, the Mill may rest.", ["3 subject_to 1"]),
        ("Subject to the weather, the Mill may rest as Section 1 allows.", []),
        ("Notwithstanding Section 1 and Section 2, samples are free.", ["3 overrides 1", "3 overrides 2"]),
        ("Section 2 does not apply to samples.", ["3 overrides 2"]),
        ("Except as provided in Section 2, nothing is owed.", ["3 excepts 2"]),
        ("Except for (a) fraud, or (b) a breach of Section 1, damages are limited.", ["3 excepts 1"]),
        ("If the Mill breaches Section 1, the Baker may buy elsewhere.", ["1 sets_off 3"]),
        ("Sections 1 and 2 survive termination.", ["3 survives 1", "3 survives 2"]),
        ("If Section 1 and Section 2 conflict, Section 2 prevails.", ["2 overrides 1"]),
        ("Notwithstanding the foregoing, the first sack is free.", ["3 overrides 2"]),
        ("Notices follow Section 1.", []),
    ],
)
def test_the_words_around_a_reference_type_its_edge(linked, clause, expected):
    assert ties(linked(*MILL, f"3. {clause}")) == expected


@pytest.mark.parametrize(
    ("clause", "expected"),
    [
        ("尽管有第二条的约定，样品不收费。", ["第三条 overrides 第二条"]),
        ("除第二条约定的情形外，甲方不承担费用。", ["第三条 excepts 第二条"]),
        ("除第二条约定的价款外，甲方还应承担运费。", []),
        ("乙方违反第一条的，应当赔偿损失。", ["第一条 sets_off 第三条"]),
        ("本合同终止后，第二条继续有效。", ["第三条 survives 第二条"]),
    ],
)
def test_chinese_words_type_an_edge(linked, clause, expected):
    assert ties(linked(*MILL_ZH, f"第三条 {clause}")) == expected


def test_an_open_exception_leads_to_the_clause_that_provides_otherwise(linked):
    graph = linked(
        *MILL,
        "3. Except as otherwise provided in this Agreement, neither party may terminate this Agreement.",
        "4. The Baker may terminate this Agreement if the flour is damp.",
    )
    assert ties(graph) == ["3 excepts? 4"]
    assert graph.document.quote(graph.ties[0].span) == "Except as otherwise provided in this Agreement"


def test_a_chinese_open_exception_leads_to_the_clause_that_provides_otherwise(linked):
    graph = linked(
        *MILL_ZH, "第三条 除本合同另有约定外，任何一方不得解除本合同。", "第四条 面粉受潮的，甲方有权解除本合同。"
    )
    assert ties(graph) == ["第三条 excepts? 第四条"]


def test_the_body_prevails_over_its_exhibits(linked):
    graph = linked(
        *MILL, "3. If an exhibit conflicts with it, this Agreement prevails.", "Exhibit A", "Sacks are free."
    )
    assert ties(graph) == ["3 overrides Exhibit A"]


def test_context_follows_an_exception_to_its_definition_and_names_what_did_not_fit(linked):
    graph = linked(
        "1. “Spoilage” means mould or damp.",
        "2. The Mill answers for Spoilage.",
        "3. Except as provided in Section 2, the Mill owes nothing.",
        "4. Notwithstanding Section 3, the Mill refunds any short weight.",
    )
    clause = find_clause(graph.document, "3")

    def relations(passages):
        return [(p.relation, graph.document.clause_at(p.span.start).label) for p in passages]

    assert relations(reading_context(graph, clause).passages) == [
        ("overrides", "4"),
        ("exception", "2"),
        ("definition", "1"),
    ]
    assert relations(reading_context(graph, clause, 16).left_out) == [("exception", "2")]


@given(st.lists(st.tuples(st.integers(1, 5), st.booleans()), min_size=5, max_size=5), st.integers(0, 60))
def test_context_keeps_to_its_budget_in_any_pattern_of_cycles(linked, cited, budget):
    cues = ("Subject to", "Notwithstanding")
    graph = linked(
        *(f"{n}. {cues[cue]} Section {to}, the Mill may rest." for n, (to, cue) in enumerate(cited, start=1))
    )
    for clause in graph.document.clauses:
        spans = [passage.span for passage in reading_context(graph, clause, budget).passages]
        assert sum(estimate_tokens(graph.document.quote(span)) for span in spans) <= budget
        assert not any(a.overlaps(b) for n, a in enumerate(spans) for b in (clause.span, *spans[:n]))


@pytest.fixture(scope="module")
def labelled(linked):
    return linked(
        "1. Supply",
        "1.1 The Mill shall:",
        "(a) grind the wheat; and",
        "(b) bag the flour.",
        "1.2 The Mill may (i) weigh or (ii) count the sacks.",
        "2. The Baker shall pay.",
        "IN WITNESS WHEREOF, the parties have signed this Agreement.",
        "EXHIBIT B",
        "1. Sacks are of jute.",
        "2. Sacks hold fifty pounds.",
    ).document


@pytest.mark.parametrize(
    ("typed", "label"),
    [
        ("Section 1.1", "1.1"),
        ("§1.1 (A)", "1.1(a)"),
        ("1.1b", "1.1(b)"),
        ("article II", "2"),
        ("1.2(ii)", "1.2"),
        ("Exhibit B 2", "Exhibit B, 2"),
        ("section 2 of exhibit b", "Exhibit B, 2"),
        ("supply", "1"),
    ],
)
def test_a_label_is_found_as_people_type_it(labelled, typed, label):
    assert find_clause(labelled, typed).label == label


@pytest.mark.parametrize("typed", ["第二条", "第2条", "2"])
def test_a_chinese_label_is_found_in_either_numerals(linked, typed):
    assert find_clause(linked(*MILL_ZH).document, typed).label == "第二条"


def test_an_unknown_label_is_answered_with_the_nearest(labelled):
    with pytest.raises(ClausewiseError, match=r"no clause '1\.3'; the nearest are .*1\.2"):
        find_clause(labelled, "1.3")


@given(st.text(max_size=12))
def test_any_label_gives_a_clause_or_an_error(labelled, typed):
    try:
        assert find_clause(labelled, typed) in labelled.clauses
    except ClausewiseError as error:
        assert "\n" not in str(error)
