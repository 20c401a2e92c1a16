import sqlite3
from contextlib import closing

import pytest

from clausewise.archive.store import Store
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
