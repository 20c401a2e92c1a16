import sqlite3
from contextlib import closing
from dataclasses import replace
from importlib.resources import files

import pytest

from clausewise.archive.ledger import Ledger
from clausewise.archive.store import Archived, Store
from clausewise.errors import ClausewiseError
from clausewise.retrieval.chunks import make_chunks


def test_what_is_stored_is_there_after_reopening(read, tmp_path):
    document = read("1. The Buyer shall pay'; DROP TABLE chunks; --.")
    Store().add_document(document, tmp_path / "a.pdf", make_chunks(document))
    Store().add_review(document.sha256, "options", "{}")
    assert Store().chunks(document.sha256) == make_chunks(document) != []
    assert (Store().review(document.sha256, "options"), Store().review(document.sha256, "other")) == (
        "{}",
        None,
    )


def test_a_store_from_a_newer_release_is_refused():
    with closing(sqlite3.connect(Store().path)) as connection:
        connection.execute("PRAGMA user_version = 999")
    with pytest.raises(ClausewiseError, match="newer"):
        Store()


def test_a_damaged_store_is_named_and_left_alone(tmp_path):
    (tmp_path / "store").write_bytes(b"not a database" * 100)
    with pytest.raises(ClausewiseError, match="cannot be used"):
        Store(tmp_path / "store")
    assert (tmp_path / "store").read_bytes() == b"not a database" * 100


def test_a_released_store_becomes_an_archive_with_its_latest_versions_and_reviews(tmp_path):
    with closing(sqlite3.connect(tmp_path / "store")) as old, old:
        old.executescript(files("clausewise.archive").joinpath("001_initial.sql").read_text("utf-8"))
        old.execute("PRAGMA user_version = 1")
        for key, path in (("v2", "/c/a.pdf"), ("v1", "/c/a.pdf"), ("b", "/c/b.pdf")):
            old.execute("INSERT INTO documents VALUES (?, ?, 1, 'en', 'text', 'embedder')", (key, path))
            old.execute("INSERT INTO chunks VALUES (?, 0, '', '{}')", (key,))
        reviews = [("v1", "x", "1"), ("v2", "y", "2"), ("v2", "x", "3"), ("b", "x", "4")]
        old.executemany("INSERT INTO reviews VALUES (?, ?, ?)", reviews)
        old.execute("INSERT INTO cache VALUES ('key', '7')")
    store = Store(tmp_path / "store")
    assert list(store.archived()) == [Archived("/c/a.pdf", "v2", "3"), Archived("/c/b.pdf", "b", "4")]
    assert Ledger(store).versions("/c/a.pdf") == ["v1", "v2"]
    assert store.rows("SELECT * FROM reviews ORDER BY rowid") == reviews
    assert (store.rows("SELECT count(*) FROM chunks"), store.recall("key")) == ([(3,)], 7)


def test_a_document_that_was_only_stored_is_not_in_the_archive_and_a_rereading_keeps_one_that_is(read, tmp_path):
    store, document = Store(), read("1. The Buyer shall pay.")
    store.add_document(document, tmp_path / "a.pdf", make_chunks(document))
    assert not list(store.archived())
    store.add_review(document.sha256, "options", "{}")
    store.add_document(replace(document, text="As a newer parser reads it."), tmp_path / "a.pdf", [])
    assert (len(list(store.archived())), store.chunks(document.sha256)) == (1, [])
