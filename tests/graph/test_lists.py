import pytest

from clausewise.extractors.formats import extract
from clausewise.graph.lists import lead_ins, tails, whole_statement
from clausewise.settings import Settings


@pytest.fixture(scope="module")
def document(tmp_path_factory):
    paragraphs = (
        "1. The Mill shall grind the wheat.",
        "2. The Baker shall:",
        "(a) pay for the flour; and",
        "(b) return the sacks,",
        "provided that the Mill has first sent a written account of them.",
        "The Baker shall not do any of the following things at any time:",
        "(a) resell the flour; or",
        "(b) store it:",
        "(i) outdoors; or",
        "(ii) near fuel.",
        "3. The Mill shall keep its scales true.",
    )
    path = tmp_path_factory.mktemp("lists") / "contract.txt"
    path.write_text("\n\n".join("    " * p.startswith("(") + "    " * p.startswith("(i") + p for p in paragraphs))
    return extract(path, None, Settings())


def sentence_with(document, words):
    return next(sentence for sentence in document.sentences if words in document.quote(sentence.span))


@pytest.mark.parametrize(
    ("item", "openings", "endings"),
    [
        ("return the", ["The Baker shall:"], ["provided that th"]),
        ("resell", ["The Baker shall "], []),
        ("near fuel", ["The Baker shall ", "store it:"], []),
        ("scales", [], []),
    ],
)
def test_each_list_has_its_own_lead_ins_and_tail(document, item, openings, endings):
    sentence = sentence_with(document, item)
    assert [document.quote(s.span)[:16] for s in lead_ins(document, sentence)] == openings
    assert [document.quote(s.span)[:16] for s in tails(document, sentence)] == endings


def test_a_quote_takes_in_its_tail_and_stops_before_the_next_list(document):
    assert document.quote(whole_statement(document, sentence_with(document, "shall:"))).endswith("account of them.")
