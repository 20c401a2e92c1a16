"""The search index comes last, since embedding a contract costs far more than reviewing it."""

from clausewise.archive.store import Store
from clausewise.inference.catalogue import EMBEDDING_MODEL
from clausewise.pipeline.archiving.watching import Watcher


def is_index_behind(store: Store) -> bool:
    return bool(store.unindexed(EMBEDDING_MODEL.name))


def index_archive(store: Store, watcher: Watcher) -> None:
    if is_index_behind(store):
        from clausewise.pipeline.searching import update_index

        update_index(store, watcher.announce)
