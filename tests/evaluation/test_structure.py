from dataclasses import replace

from clausewise.evaluation.contents_truth import read_contents
from clausewise.evaluation.structure import against_contents
from clausewise.extractors.formats import extract
from clausewise.settings import Settings

TOPICS = ["Supply", "Price", "Payment", "Delivery", "Warranty", "Term", "Notices", "Law"]


def test_an_outline_is_scored_against_its_own_contents(make_pdf):
    entries = [f"{number}. {topic} ........ 2" for number, topic in enumerate(TOPICS, start=1)]
    body = [f"{number}. {topic}. The Supplier shall see to it." for number, topic in enumerate(TOPICS, start=1)]
    path = make_pdf("Contents", *entries, *body)
    truth, document = read_contents(path), extract(path, None, Settings())
    assert [entry.opening for entry in truth] == TOPICS
    assert against_contents(document, truth).figures()["f1"] == 1

    *kept, last, _ = document.clauses
    spoilt = replace(document, clauses=(*kept, replace(last, parent=kept[-1].id)))
    score = against_contents(spoilt, truth)
    assert (score.right, len(score.misnested), len(score.missed)) == (6, 1, 1)
