"""Take a contract out of the store, down to the bytes of its file.

A contract's rows in `file_versions` go last, so an erasure that was cut short can be found and finished.
"""

from collections.abc import Collection

from clausewise.archive.decisions import forget_decisions
from clausewise.archive.store import Store
from clausewise.errors import ClausewiseError


def contents_at(store: Store, path: str) -> set[str]:
    """Every content that was ever reviewed, asked about or decided on at a path."""
    query = (
        "SELECT document FROM files WHERE path = ?1 UNION SELECT document FROM file_versions WHERE path = ?1 "
        "UNION SELECT sha256 FROM documents WHERE path = ?1 UNION SELECT document FROM decided WHERE path = ?1"
    )
    return {sha256 for (sha256,) in store.rows(query, path)}


def is_known(store: Store, sha256: str) -> bool:
    query = (
        "SELECT 1 FROM files WHERE document = ?1 UNION SELECT 1 FROM documents WHERE sha256 = ?1 "
        "UNION SELECT 1 FROM decided WHERE document = ?1"
    )
    return bool(store.rows(query, sha256))


def delete_contents(store: Store, path: str, contents: Collection[str]) -> None:
    """Cached answers are kept under hashes that name no contract, so all of them go. A model's scores stay."""
    with store.transaction() as connection:
        connection.execute("DELETE FROM cache WHERE key NOT GLOB 'votes:*'")
        for sha256 in contents:
            connection.execute("INSERT INTO file_versions (path, document) VALUES (?, ?)", (path, sha256))
            connection.execute("DELETE FROM files WHERE document = ?", (sha256,))
            connection.execute("DELETE FROM documents WHERE sha256 = ?", (sha256,))
            forget_decisions(connection, sha256)


def scrub(store: Store, path: str, contents: Collection[str]) -> None:
    """Rewriting the file also drops what an older release deleted without overwriting."""
    store.rows("VACUUM")
    _empty_log(store)
    with store.transaction() as connection:
        connection.execute("DELETE FROM file_versions WHERE path = ?", (path,))
        connection.executemany("DELETE FROM file_versions WHERE document = ?", [(sha256,) for sha256 in contents])
    _empty_log(store)


def _empty_log(store: Store) -> None:
    ((blocked, _, _),) = store.rows("PRAGMA wal_checkpoint(TRUNCATE)")
    if blocked:
        raise ClausewiseError(f"another process is reading {store.path}, so its log was not erased; forget it again")
