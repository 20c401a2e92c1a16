"""The SQLite store: documents by content hash, their chunks and reviews, and cached model answers."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Any

from filelock import FileLock
from pydantic import TypeAdapter

from clausewise.document.contract import Citation, Document
from clausewise.errors import ClausewiseError
from clausewise.settings import home_folder

_CITATION = TypeAdapter(Citation)


@dataclass(frozen=True)
class Chunk:
    headings: str
    citation: Citation


@dataclass(frozen=True)
class Passage:
    file: str
    citation: Citation


@dataclass(frozen=True)
class Archived:
    path: str
    sha256: str
    report: str  # the review, as JSON


class Store:
    """Each call is one short transaction on its own connection, so threads and processes may share it."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or home_folder() / "store.sqlite3"
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            with FileLock(self.path.with_suffix(".lock")), self.transaction() as connection:
                self._migrate(connection)
        except OSError as error:
            raise ClausewiseError(
                f"{self.path.parent} cannot be written ({error.strerror}); set CLAUSEWISE_HOME"
            ) from None

    def add_document(self, document: Document, path: Path, chunks: Sequence[Chunk]) -> None:
        """Store a document. Its chunks and vectors are kept unless its text has changed."""
        key = document.sha256
        with self.transaction() as connection:
            connection.execute("DELETE FROM documents WHERE sha256 = ? AND text != ?", (key, document.text))
            connection.execute(
                "INSERT INTO documents VALUES (?, ?, ?, ?, ?, NULL) ON CONFLICT DO UPDATE SET path = excluded.path",
                (key, _storable(path), document.pages, document.language.code, document.text),
            )
            if not connection.execute("SELECT 1 FROM chunks WHERE document = ?", (key,)).fetchone():
                rows = [(key, i, c.headings, _CITATION.dump_json(c.citation).decode()) for i, c in enumerate(chunks)]
                connection.executemany("INSERT INTO chunks VALUES (?, ?, ?, ?)", rows)

    def record_path(self, sha256: str, path: Path) -> None:
        self.rows("UPDATE documents SET path = ? WHERE sha256 = ?", _storable(path), sha256)

    def chunks(self, sha256: str) -> list[Chunk]:
        rows = self.rows("SELECT headings, citation FROM chunks WHERE document = ? ORDER BY position", sha256)
        return [Chunk(headings, _CITATION.validate_json(citation)) for headings, citation in rows]

    def locate(self, sha256: str, position: int) -> Passage | None:
        """The file that a chunk came from, and its citation."""
        query = (
            "SELECT path, citation FROM chunks JOIN documents ON sha256 = document WHERE document = ? AND position = ?"
        )
        return next(
            (Passage(path, _CITATION.validate_json(cited)) for path, cited in self.rows(query, sha256, position)),
            None,
        )

    def unindexed(self, embedding_model: str) -> list[str]:
        query = "SELECT sha256 FROM documents WHERE embedding_model IS NOT ? ORDER BY rowid"
        return [sha256 for (sha256,) in self.rows(query, embedding_model)]

    def has_documents(self) -> bool:
        return bool(self.rows("SELECT 1 FROM documents LIMIT 1"))

    def mark_indexed(self, sha256: str, embedding_model: str) -> None:
        self.rows("UPDATE documents SET embedding_model = ? WHERE sha256 = ?", embedding_model, sha256)

    def mark_index_lost(self) -> None:
        self.rows("UPDATE documents SET embedding_model = NULL")

    def review(self, sha256: str, options: str) -> str | None:
        rows = self.rows("SELECT report FROM reviews WHERE document = ? AND options = ?", sha256, options)
        return rows[0][0] if rows else None

    def add_review(self, sha256: str, options: str, report: str) -> None:
        self.rows("INSERT OR REPLACE INTO reviews VALUES (?, ?, ?)", sha256, options, report)

    def archived(self) -> Iterator[Archived]:
        """Every file now in the archive, one at a time, by path."""
        with self.transaction() as connection:
            for row in connection.execute("SELECT path, document, report FROM archived ORDER BY path"):
                yield Archived(*row)

    def recall(self, key: str) -> Any:
        rows = self.rows("SELECT value FROM cache WHERE key = ?", key)
        return json.loads(rows[0][0]) if rows else None

    def remember(self, key: str, value: object) -> None:
        self.rows("INSERT OR REPLACE INTO cache VALUES (?, ?)", key, json.dumps(value))

    def rows(self, query: str, *parameters: object) -> list[Any]:
        with self.transaction() as connection:
            return connection.execute(query, parameters).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self.path, timeout=30)) as connection, connection:
                connection.execute("PRAGMA foreign_keys = ON")
                yield connection
        except sqlite3.Error as error:
            raise ClausewiseError(f"the store {self.path} cannot be used: {error}") from None

    def _migrate(self, connection: sqlite3.Connection) -> None:
        scripts = sorted((file for file in files(__package__).iterdir() if file.name.endswith(".sql")), key=str)
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if version > len(scripts):
            raise ClausewiseError(f"the store {self.path} was written by a newer Clausewise; upgrade to open it")
        connection.execute("PRAGMA journal_mode = WAL")
        for number, script in enumerate(scripts[version:], start=version + 1):
            connection.executescript(f"BEGIN; {script.read_text('utf-8')} PRAGMA user_version = {number}; COMMIT;")


def _storable(path: Path) -> str:
    return str(path.resolve()).encode(errors="replace").decode()  # a file name need not be valid Unicode
