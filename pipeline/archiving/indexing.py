"""The search index comes last, since embedding a contract costs far more than reviewing it."""

from functools import partial
from pathlib import PurePath

from clausewise.archive.store import Store
from clausewise.pipeline.archiving.pool import guarded
from clausewise.pipeline.archiving.watching import Progress, Watcher
from clausewise.pipeline.cataloguing import update_catalogue
from clausewise.retrieval.index import Index


def index_archive(store: Store, watcher: Watcher) -> None:
    """Keywords first, so that the archive can be searched while it is embedded."""
    files = update_catalogue(store, watcher.announce)
    index = Index(store)
    if pending := index.pending():
        from clausewise.inference.embedder import Embedder

        index, progress = Index(store, Embedder(watcher.announce)), Progress("index", len(pending))
        for sha256 in pending:
            name = PurePath(files[sha256][0]).name
            watcher.task("index", name, partial(guarded, partial(index.keep, sha256)))
            progress.advance()
            watcher.step(progress, name, "embedded")
    # Opening Chroma loads every vector, which a run with nothing to do should not wait for.
    if index.is_behind():
        index.reconcile()
