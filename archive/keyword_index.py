"""The keyword index, and what the filters know of each contract: SQLite's FTS5, in the store."""

import json
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from clausewise.archive.places import Place
from clausewise.archive.store import Store

Terms = Sequence[str]
_POSITIONS = 1 << 24  # as in 004_search.sql


@dataclass(frozen=True)
class Entry:
    sha256: str
    parties: str  # their names, folded, one a line
    kinds: tuple[str, ...]
    date: str | None  # ISO


@dataclass(frozen=True)
class ContractTerms:
    leading: Terms  # those of `proper` that begin a party's name
    proper: Terms  # those of `names` that the contract never uses as ordinary words
    names: Terms  # of its parties, its title and its files
    body: Terms


@dataclass(frozen=True)
class PassageTerms:
    headings: Terms
    body: Terms
    labels: Terms  # the key clauses and fields that cite it


class KeywordIndex:
    def __init__(self, store: Store) -> None:
        self._store = store

    def bases(self) -> dict[str, str | None]:
        """What each document's entry was derived from."""
        return dict(self._store.rows("SELECT document, basis FROM search_entries"))

    def entries(self) -> list[Entry]:
        rows = self._store.rows("SELECT document, parties, kinds, date FROM search_entries")
        return [Entry(sha256, parties, tuple(kinds.split()), date) for sha256, parties, kinds, date in rows]

    def put(self, entry: Entry, basis: str, contract: ContractTerms, passages: Sequence[PassageTerms]) -> None:
        with self._store.transaction() as connection:
            connection.execute("DELETE FROM search_entries WHERE document = ?", (entry.sha256,))
            added = connection.execute(
                "INSERT INTO search_entries SELECT NULL, sha256, ?, ?, ?, ?, ? FROM documents WHERE sha256 = ?",
                (basis, entry.parties, " ".join(entry.kinds), entry.date, len(passages), entry.sha256),
            )
            if not (added.rowcount and added.lastrowid):  # another process has deleted the document
                return
            connection.execute(
                "INSERT INTO contract_terms (rowid, leading, proper, names, body) VALUES (?, ?, ?, ?, ?)",
                (added.lastrowid, *map(" ".join, (contract.leading, contract.proper, contract.names, contract.body))),
            )
            connection.executemany(
                "INSERT INTO passage_terms (rowid, headings, body, labels) VALUES (?, ?, ?, ?)",
                (
                    (rowid, *map(" ".join, (passage.headings, passage.body, passage.labels)))
                    for rowid, passage in enumerate(passages, start=added.lastrowid * _POSITIONS)
                ),
            )

    def drop(self, sha256: str) -> None:
        self._store.rows("DELETE FROM search_entries WHERE document = ?", sha256)

    def erase_dropped(self) -> None:
        """FTS5 only marks a deletion: the terms stay in the file until its segments are merged."""
        with self._store.transaction() as connection:
            for table in ("contract_terms", "passage_terms"):
                connection.execute(f"INSERT INTO {table} ({table}) VALUES ('optimize')")
        self._store.rows("PRAGMA wal_checkpoint(TRUNCATE)")

    def contracts_with(self, terms: Terms, column: str) -> dict[str, set[str]]:
        """For each term, the documents that have it in this field of `ContractTerms`."""
        query = (
            "SELECT document FROM contract_terms JOIN search_entries ON id = contract_terms.rowid"
            " WHERE contract_terms MATCH ?"
        )
        with self._store.transaction() as connection:
            return {term: {row[0] for row in connection.execute(query, (_any(column, [term]),))} for term in terms}

    def passage_counts(self, terms: Collection[str]) -> dict[str, int]:
        """How many passages hold each term, for those that any holds."""
        query = "SELECT term, doc FROM passage_vocabulary WHERE term IN (SELECT value FROM json_each(?))"
        return dict(self._store.rows(query, json.dumps(list(terms))))

    def size(self) -> int:
        """How many passages there are."""
        return int(self._store.rows("SELECT total(passages) FROM search_entries")[0][0])

    def passages_of(self, documents: Iterable[str]) -> dict[Place, PassageTerms]:
        return self._passages((sha256, 0, _POSITIONS - 1) for sha256 in documents)

    def passages_at(self, places: Iterable[Place]) -> dict[Place, PassageTerms]:
        return self._passages((place.sha256, place.position, place.position) for place in dict.fromkeys(places))

    def best(self, groups: Sequence[Collection[str]], among: Collection[str], limit: int) -> list[Place]:
        """The passages of these documents that hold one of the phrases of each group, by BM25."""
        expression = " AND ".join(_any("headings body", phrases) for phrases in groups)
        return self._matches(expression, among, limit) if groups and all(groups) else []

    def labelled(self, labels: Collection[str], among: Collection[str], limit: int) -> list[Place]:
        return self._matches(_any("labels", labels), among, limit) if labels else []

    def _passages(self, ranges: Iterable[tuple[str, int, int]]) -> dict[Place, PassageTerms]:
        query = (
            f"SELECT passage_terms.rowid % {_POSITIONS}, headings, body, labels FROM search_entries JOIN passage_terms"
            f" WHERE document = ? AND passage_terms.rowid BETWEEN id * {_POSITIONS} + ? AND id * {_POSITIONS} + ?"
        )
        with self._store.transaction() as connection:
            return {
                Place(wanted[0], position): PassageTerms(*map(str.split, columns))
                for wanted in ranges
                for position, *columns in connection.execute(query, wanted)
            }

    def _matches(self, expression: str, among: Collection[str], limit: int) -> list[Place]:
        with self._store.transaction() as connection:
            entries = connection.execute("SELECT id, document FROM search_entries")
            documents = {id_: sha256 for id_, sha256 in entries if sha256 in among}
            rows = connection.execute(
                "SELECT rowid FROM passage_terms WHERE passage_terms MATCH ?"
                f" AND rowid / {_POSITIONS} IN (SELECT value FROM json_each(?))"
                " ORDER BY bm25(passage_terms), rowid LIMIT ?",
                (expression, json.dumps(list(documents)), limit),
            )
            places = (divmod(rowid, _POSITIONS) for (rowid,) in rows)
            return [Place(documents[id_], position) for id_, position in places]


def _any(columns: str, terms: Iterable[str]) -> str:
    """A term holds only letters and digits, so quotes keep it from being read as query syntax."""
    return f"{{{columns}}}: (" + " OR ".join(f'"{term}"' for term in terms) + ")"
