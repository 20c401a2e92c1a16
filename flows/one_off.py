"""`clausewise batch`: the flow on a temporary server, or no Prefect at all when there is nothing for it to show."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import cast

from clausewise.errors import ClausewiseError
from clausewise.flows.temporary_server import temporary_server
from clausewise.pipeline.archiving.batch import Batch
from clausewise.pipeline.archiving.locking import archive_lock
from clausewise.pipeline.archiving.request import Request, discard_request, save_request
from clausewise.pipeline.archiving.running import has_work, run_batch
from clausewise.pipeline.archiving.watching import Watcher
from clausewise.reports.results import BatchSummary

_DRAIN_SECONDS = 20


def run_once(request: Request, announce: Callable[[str], None]) -> BatchSummary:
    batch = Batch(request, announce)
    with archive_lock(batch.store, announce):
        if not has_work(batch):
            return run_batch(batch, Watcher(announce))
        del batch  # with any model that it has loaded: the flow makes its own
        announce("Starting Prefect")
        key = save_request(request, "one-off")
        try:
            return _run_flow(key, announce)
        finally:
            discard_request(key)


def _run_flow(key: str, announce: Callable[[str], None]) -> BatchSummary:
    with temporary_server() as wait_until_ready:
        from prefect.events.worker import EventsWorker
        from prefect.exceptions import CancelledRun

        from clausewise.flows.batch import LOG, review_archive

        wait_until_ready()
        try:
            with _announcing(LOG, announce):
                return cast(BatchSummary, review_archive(key))
        except CancelledRun:
            raise KeyboardInterrupt from None
        except ClausewiseError:
            raise
        except Exception as error:
            raise ClausewiseError(
                f"Prefect failed ({type(error).__name__}), perhaps on a full disk; the next run goes on from here"
            ) from None
        finally:
            EventsWorker.drain_all(timeout=_DRAIN_SECONDS)


@contextmanager
def _announcing(log: logging.Logger, announce: Callable[[str], None]) -> Iterator[None]:
    class Announcer(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            announce(record.getMessage())

    handler = Announcer()
    log.setLevel(logging.INFO)
    log.propagate = False
    log.addHandler(handler)
    try:
        yield
    finally:
        log.removeHandler(handler)
