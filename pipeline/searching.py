"""Bring the index up to date with the store, and search it."""

from collections.abc import Callable

from clausewise.archive.store import Store
from clausewise.errors import ClausewiseError
from clausewise.inference.embedder import Embedder
from clausewise.reports.results import SearchResult
from clausewise.retrieval.index import Index


def update_index(store: Store, announce: Callable[[str], None]) -> Index:
    index = Index(store, Embedder(announce))
    pending = index.pending()
    for done, sha256 in enumerate(pending, start=1):
        announce(f"Indexing {done} of {len(pending)}")
        index.add(sha256)
    return index


def search(query: str, limit: int, announce: Callable[[str], None]) -> SearchResult:
    store = Store()
    if not query.strip():
        raise ClausewiseError("the query is empty; say what to look for")
    if not store.has_documents():
        raise ClausewiseError("there is nothing to search yet; run `clausewise batch DIR` first")
    return SearchResult(tuple(update_index(store, announce).search(query, limit)))
