"""Where a chunk stands in the archive, and reading it back."""

from collections.abc import Iterator
from dataclasses import dataclass

from pydantic import TypeAdapter

from clausewise.archive.store import Chunk, Store
from clausewise.document.contract import Citation

_CITATION = TypeAdapter(Citation)


@dataclass(frozen=True, order=True)
class Place:
    sha256: str
    position: int  # among the document's chunks


def chunk_at(store: Store, place: Place) -> Chunk | None:
    """None if another process has deleted it."""
    return next(_chunks(store, place.sha256, place.position, place.position), None)


def chunks_before(store: Store, place: Place, count: int) -> Iterator[Chunk]:
    """Nearest first."""
    return _chunks(store, place.sha256, place.position - count, place.position - 1)


def _chunks(store: Store, sha256: str, first: int, last: int) -> Iterator[Chunk]:
    query = "SELECT headings, citation FROM chunks WHERE document = ? AND position BETWEEN ? AND ? ORDER BY -position"
    return (Chunk(above, _CITATION.validate_json(cited)) for above, cited in store.rows(query, sha256, first, last))
