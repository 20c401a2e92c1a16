"""The Chroma index. It holds only ids and vectors, and can be rebuilt from the store."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import chromadb
from chromadb.config import Settings
from filelock import FileLock, Timeout

from clausewise.archive.store import Passage, Store
from clausewise.errors import ClausewiseError
from clausewise.inference.embedder import Embedder

_ADDS_PER_CALL = 5000  # Chroma's limit is a little higher
_LOCK_SECONDS = 60
_EF_SEARCH = 400


class Index:
    def __init__(self, store: Store, embedder: Embedder) -> None:
        self._store = store
        self._embedder = embedder
        self._folder = store.path.with_name("index")

    def pending(self) -> list[str]:
        """The stored documents that the index lacks: all of them, if its folder has been deleted."""
        with self._collection() as collection:
            if not collection.count():
                self._store.mark_index_lost()
        return self._store.unindexed(self._embedder.name)

    def add(self, sha256: str) -> None:
        chunks = self._store.chunks(sha256)
        vectors = self._embedder.embed([f"{chunk.headings}\n{chunk.citation.quote}".strip() for chunk in chunks])
        with self._collection() as collection:
            collection.delete(where={"document": sha256})  # adding an existing id would keep the old vector
            for start in range(0, len(chunks), _ADDS_PER_CALL):
                positions = range(start, min(start + _ADDS_PER_CALL, len(chunks)))
                collection.add(
                    ids=[f"{sha256}:{position}" for position in positions],
                    embeddings=vectors[positions.start : positions.stop],
                    metadatas=[{"document": sha256}] * len(positions),
                )
        self._store.mark_indexed(sha256, self._embedder.name)

    def search(self, query: str, limit: int) -> list[Passage]:
        vector = self._embedder.embed([query])
        with self._collection() as collection:
            ids = collection.query(query_embeddings=vector, n_results=limit, include=[])["ids"][0]
        located = (self._store.locate(sha256, int(position)) for sha256, position in (id_.split(":") for id_ in ids))
        return [passage for passage in located if passage]

    @contextmanager
    def _collection(self) -> Iterator[Any]:
        """Opened afresh under a lock: two writers corrupt the folder, and an open reader goes stale."""
        try:
            with FileLock(self._folder.with_suffix(".lock"), timeout=_LOCK_SECONDS):
                settings = Settings(anonymized_telemetry=False)
                client: Any = chromadb.PersistentClient(self._folder, settings)
                try:
                    yield client.get_or_create_collection(
                        self._embedder.name,
                        embedding_function=None,
                        configuration={"hnsw": {"space": "cosine", "ef_search": _EF_SEARCH}},
                    )
                finally:
                    client.close()
        except Timeout:
            raise ClausewiseError(f"another process is holding the index {self._folder}; try again") from None
        except chromadb.errors.ChromaError as error:
            raise ClausewiseError(f"the index is damaged ({error}); delete {self._folder} to rebuild it") from None
