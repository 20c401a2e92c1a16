"""Where a chunk stands in the archive, and reading it back."""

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
    return next(iter(chunks_up_to(store, place, 1)), None)


def chunks_up_to(store: Store, place: Place, count: int) -> list[Chunk]:
    """The chunk at the place, then those before it, nearest first."""
    query = "SELECT headings, citation FROM chunks WHERE document = ? AND position <= ? ORDER BY position DESC LIMIT ?"
    rows = store.rows(query, place.sha256, place.position, count)
    return [Chunk(headings, _CITATION.validate_json(citation)) for headings, citation in rows]
