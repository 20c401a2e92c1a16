"""The batch as a Prefect flow. Prefect stores parameters, exceptions and artifacts: none may quote a contract."""

import logging
import time
from collections.abc import Callable
from functools import partial
from typing import cast, get_args
from uuid import UUID

from prefect import State, flow, task
from prefect.artifacts import create_markdown_artifact, create_progress_artifact, update_progress_artifact
from prefect.cache_policies import NO_CACHE
from prefect.exceptions import TerminationSignal
from prefect.states import Cancelled

from clausewise.flows.summary_artifact import summary_markdown
from clausewise.pipeline.archiving.batch import Batch
from clausewise.pipeline.archiving.pool import OpenPool, Result, guarded
from clausewise.pipeline.archiving.request import load_request
from clausewise.pipeline.archiving.running import run_batch
from clausewise.pipeline.archiving.watching import Progress, Stage, Watcher
from clausewise.pipeline.archiving.workers import local_workers
from clausewise.reports.results import BatchSummary

# Progress lines, which hold file names and no contract text.
LOG = logging.getLogger("clausewise.batch")
_SECONDS_BETWEEN_UPDATES = 2


@flow(name="clausewise-batch", persist_result=False)
def review_archive(request: str) -> BatchSummary | State:
    """Review a folder. `request` is the key of a batch that was saved under the home folder."""
    return run_watched(request)


def run_watched(request: str, open_pool: OpenPool | None = None) -> BatchSummary | State:
    """The body of a flow, on the request's workers unless others are given."""

    def run() -> BatchSummary:
        batch = Batch(load_request(request), LOG.info)
        summary = run_batch(batch, _PrefectWatcher(LOG.info), open_pool or _workers_at(batch.request.cluster))
        create_markdown_artifact(summary_markdown(summary), key="summary")
        return summary

    try:
        return guarded(run)
    except (KeyboardInterrupt, TerminationSignal):  # which Prefect would record as a crash
        return Cancelled(message="Stopped. The next run goes on from here.")


def _workers_at(cluster: str | None) -> OpenPool:
    if not cluster:
        return local_workers
    from clausewise.flows.cluster import cluster_workers

    return partial(cluster_workers, cluster)


class _PrefectWatcher(Watcher):
    def __init__(self, announce: Callable[[str], None]) -> None:
        super().__init__(announce)
        self._bars: dict[Stage, UUID] = {}
        self._updated = 0.0

    def task(self, stage: Stage, file: str, work: Callable[[], Result]) -> Result:
        """The result stays in a closure, where Prefect neither walks it nor holds it until the flow ends."""
        results: list[Result] = []
        _TASKS[stage](file, lambda: results.append(work()))
        return results.pop()

    def step(self, progress: Progress, file: str, outcome: str) -> None:
        super().step(progress, file, outcome)
        share = 100 * progress.done / progress.total
        if progress.stage not in self._bars:
            self._bars[progress.stage] = cast(UUID, create_progress_artifact(share, description=str(progress)))
        elif progress.done == progress.total or time.monotonic() > self._updated + _SECONDS_BETWEEN_UPDATES:
            update_progress_artifact(self._bars[progress.stage], share, str(progress))
            self._updated = time.monotonic()


def _do(file: str, work: Callable[[], None]) -> None:
    work()


_TASKS = {
    stage: task(name=stage, task_run_name=f"{stage} {{file}}", cache_policy=NO_CACHE, persist_result=False)(_do)
    for stage in get_args(Stage)
}
