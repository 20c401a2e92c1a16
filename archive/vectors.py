"""Chunk vectors in the store. Neither Chroma nor the embedding model is needed to read them."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from clausewise.archive.places import Place
from clausewise.archive.store import Store

Vectors = NDArray[np.float32]


def keep_vectors(store: Store, sha256: str, model: str, vectors: Vectors) -> None:
    """One row for each stored chunk. Vectors of a document that has gone or changed meanwhile are dropped."""
    with store.transaction() as connection:
        connection.execute("DELETE FROM vectors WHERE document = ?", (sha256,))
        connection.execute(
            "INSERT INTO vectors SELECT sha256, :model, :chunks, :content FROM documents"
            " WHERE sha256 = :key AND (SELECT count(*) FROM chunks WHERE document = :key) = :chunks",
            {"key": sha256, "model": model, "chunks": len(vectors), "content": vectors.astype("<f2").tobytes()},
        )


def load_vectors(store: Store, sha256: str, model: str) -> Vectors | None:
    rows = store.rows("SELECT chunks, content FROM vectors WHERE document = ? AND model = ?", sha256, model)
    if not rows:
        return None
    chunks, content = rows[0]
    return np.frombuffer(content, "<f2").astype(np.float32).reshape(chunks, -1 if chunks else 0)


def load_chunk_vectors(store: Store, places: Sequence[Place], model: str) -> list[Vectors | None]:
    """Only the rows asked for are read."""
    query = "SELECT rowid, chunks FROM vectors WHERE document = ? AND model = ? AND chunks > ?"
    found: list[Vectors | None] = []
    with store.transaction() as connection:
        connection.execute("BEGIN")  # one snapshot for the rows and their blobs
        for place in places:
            if not (row := connection.execute(query, (place.sha256, model, place.position)).fetchone()):
                found.append(None)
                continue
            with connection.blobopen("vectors", "content", row[0], readonly=True) as blob:
                size = len(blob) // row[1]
                blob.seek(size * place.position)
                found.append(np.frombuffer(blob.read(size), "<f2").astype(np.float32))
    return found


def embedded(store: Store, model: str) -> dict[str, int]:
    """The archived documents that have vectors, and how many each has."""
    query = "SELECT document, chunks FROM vectors WHERE model = ? AND document IN (SELECT document FROM archived)"
    return dict(store.rows(query, model))


def unembedded(store: Store, model: str) -> dict[str, int]:
    """The archived documents that have no vectors, and how many chunks each has."""
    query = (
        "SELECT document, (SELECT count(*) FROM chunks WHERE chunks.document = archived.document) FROM archived"
        " WHERE document NOT IN (SELECT document FROM vectors WHERE model = ?) ORDER BY path"
    )
    return dict(store.rows(query, model))
