import shutil

import pytest

from clausewise.archive.store import Store
from clausewise.extractors.formats import extract
from clausewise.pipeline.searching import search
from clausewise.retrieval.chunks import make_chunks
from clausewise.settings import Settings


@pytest.fixture
def stored(supply):
    document = extract(supply, None, Settings())
    Store().add_document(document, supply, make_chunks(document))
    return document


def nearest(query):
    return search(query, 1, print).passages[0].citation.clause


def test_chunks_hold_every_sentence_and_cross_no_clause(stored):
    spans = [(chunk.citation.start, chunk.citation.end) for chunk in make_chunks(stored)]
    assert all(any(start <= s.span.start and s.span.end <= end for start, end in spans) for s in stored.sentences)
    assert all(stored.clause_at(start) == stored.clause_at(end - 1) for start, end in spans)


def test_search_finds_a_clause_by_meaning_in_either_language(stored):
    assert nearest("keeping secrets") == "8.1"
    assert nearest("逾期付款的利息") == "3.4"


def test_the_index_holds_no_text_and_is_rebuilt_from_the_store(stored, home):
    assert nearest("which state's law applies") == "10.3"
    assert not any(b"New York" in file.read_bytes() for file in (home / "index").rglob("*") if file.is_file())
    shutil.rmtree(home / "index")
    assert nearest("which state's law applies") == "10.3"
