import pytest

from clausewise.agents.steps import CATEGORY_TESTS
from clausewise.document.geometry import Span
from clausewise.evaluation.cuad import FIELD_CATEGORIES
from clausewise.retrieval.passages import Passages
from clausewise.retrieval.predictor import Candidate, Extent, load_predictor
from clausewise.retrieval.selection import pick_clauses
from clausewise.retrieval.topic_predictor import TOPICS
from clausewise.rules.topics import load_topics


@pytest.mark.parametrize(
    ("sentence", "category"),
    [
        ("This Agreement shall be governed by the laws of the State of Oregon.", "Governing Law"),
        (
            "Dealer shall maintain general liability insurance of at least $1,000,000 per occurrence.",
            "Insurance",
        ),
        ("Maker may audit the books and records of Dealer during normal business hours.", "Audit Rights"),
        ("Headings are for ease of reading only.", None),
    ],
)
def test_the_shipped_predictor_names_the_category(read, sentence, category):
    document = read("1. Notices must be in writing.", f"2. {sentence}", "3. This may be signed in counterparts.")
    assert [candidate.category for candidate in load_predictor().candidates(document, 0.5)] == [category] * bool(
        category
    )


def test_the_rules_and_the_agent_use_the_predictors_category_names():
    categories = set(load_predictor().categories)
    assert set(CATEGORY_TESTS) == categories - set(FIELD_CATEGORIES)
    assert {topic.category for topic in load_topics("en").values()} - {None} <= categories | set(TOPICS)


def test_a_passage_runs_along_a_list_but_not_into_the_next_section(read):
    document = read("1. Terms", "1.1 Buyer may:", "(a) inspect; and", "(b) copy.", "1.2 Notices go by post.")
    quotes = {document.quote(passage.span) for at in range(4) for passage in Passages(document).around(at)}
    assert "Buyer may:\n(a) inspect; and\n(b) copy." in quotes
    assert [quote for quote in quotes if "Notices" in quote] == ["Notices go by post."]


def test_a_span_that_overlaps_a_likelier_one_is_marked_down(read):
    document = read("Buyer may audit the books. It may also copy all of the records that it has seen there.")
    first, second = document.sentences
    both = Extent(Span(first.span.start, second.span.end), share=0.5)
    candidate = Candidate("Audit Rights", first, 0.8, (Extent(first.span, 1), both))
    assert [pick.score for pick in pick_clauses(document, [candidate], 0.001)] == [0.8, pytest.approx(0.4 * 0.2)]
