import pytest

from clausewise.agents.steps import CATEGORY_TESTS
from clausewise.evaluation.cuad import FIELD_CATEGORIES
from clausewise.retrieval.predictor import load_predictor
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
