import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

DUTY = "The Supplier shall deliver the goods on time."


def labels(document):
    return [clause.label for clause in document.clauses if clause.kind != "preamble"]


@pytest.mark.parametrize(
    ("printed", "cited"),
    [
        (
            ["1.", "1.1", "(a)", "(i)", "(ii)", "(b)", "2."],
            ["1", "1.1", "1.1(a)", "1.1(a)(i)", "1.1(a)(ii)", "1.1(b)", "2"],
        ),
        (["ARTICLE ONE", "1.1", "ARTICLE TWO", "2.1"], ["Article ONE", "1.1", "Article TWO", "2.1"]),
        (["Section 1.", "A.", "B.", "Section 2."], ["1", "1(A)", "1(B)", "2"]),
        (["1.0", "1.1", "2.0", "2.1"], ["1.0", "1.1", "2.0", "2.1"]),
        (["1.", "2.", "4.", "5."], ["1", "2", "4", "5"]),
    ],
)
def test_numbers_become_full_labels(read, printed, cited):
    assert labels(read(*(f"{number} {DUTY}" for number in printed))) == cited


@pytest.mark.parametrize(("following", "label"), [("(j)", "1(i)"), ("(ii)", "1(h)(i)")])
def test_i_after_h_is_read_from_what_follows(read, following, label):
    items = [f"({letter}) {DUTY}" for letter in "abcdefghi"]
    assert labels(read(f"1. {DUTY}", *items, f"{following} {DUTY}"))[9] == label


def test_chinese_levels(read):
    document = read(
        "第一条 付款", "1、甲方应当按时付款。", "（1）首付款为三成。", "2、乙方应当开具发票。", "第二条 交货"
    )
    assert labels(document) == ["第一条", "第一条第1款", "第一条第1款第1项", "第一条第2款", "第二条"]


def test_a_wrapped_reference_opens_no_clause(read):
    wrapped = "<p>2. The Buyer shall pay as the parties have stated in Section<br/>3. Nothing else is owed.</p>"
    assert labels(read(f"1. {DUTY}", html=f"{wrapped}<p>3. {DUTY}</p>")) == ["1", "2", "3"]


def test_an_exhibit_has_its_own_numbers(read):
    exhibit = f'<h2 class="schedule">Exhibit B</h2><p>1. {DUTY}</p><p>2. {DUTY}</p>'
    assert labels(read(f"1. {DUTY}", f"2. {DUTY}", html=exhibit))[2:] == [
        "Exhibit B",
        "Exhibit B, 1",
        "Exhibit B, 2",
    ]


def test_contents_are_not_clauses(read):
    topics = ["Supply", "Price", "Term", "Notices", "Law"]
    entries = [f"{number}. {topic} ........ {number}" for number, topic in enumerate(topics, start=1)]
    body = [f"{number}. {topic}. {DUTY}" for number, topic in enumerate(topics, start=1)]
    document = read("Contents", *entries, *body)
    assert labels(document) == ["contents", "1", "2", "3", "4", "5"]
    assert [clause.heading for clause in document.clauses[1:]] == topics


def test_an_unnumbered_contract_is_cited_by_heading(read):
    document = read(DUTY, html=f"<h2>Delivery</h2><p>{DUTY}</p><h2>Payment</h2><p>{DUTY}</p>")
    assert labels(document) == ["Delivery", "Payment"]


def test_a_short_sentence_in_capitals_is_not_lost_as_a_heading(read):
    document = read(f"1. {DUTY}", "2. SUPPLIER SHALL NOT BE LIABLE.", f"3. {DUTY}")
    assert "SUPPLIER SHALL NOT BE LIABLE." in [document.quote(sentence.span) for sentence in document.sentences]


@settings(max_examples=25)
@given(st.lists(st.lists(st.integers(0, 4), min_size=1, max_size=3), min_size=2, max_size=4))
def test_any_regular_outline_is_recovered(read, shape):
    printed, cited = [], []
    for article, sections in enumerate(shape, start=1):
        printed.append(f"{article}.")
        cited.append(str(article))
        for section, items in enumerate(sections, start=1):
            printed += [f"{article}.{section}", *(f"({letter})" for letter in "abcd"[:items])]
            cited += [
                f"{article}.{section}",
                *(f"{article}.{section}({letter})" for letter in "abcd"[:items]),
            ]
    document = read(*(f"{number} {DUTY}" for number in printed))
    assert labels(document) == cited
    assert all(document.clause(c.parent).span.contains(c.span) for c in document.clauses if c.parent)
