"""The batch as a Prefect flow. Prefect stores parameters, exceptions and artifacts: none may quote a contract."""

import time
from collections.abc import Callable
from typing import cast, get_args
from uuid import UUID

from prefect import State, task
from prefect.artifacts import create_markdown_artifact, create_progress_artifact, update_progress_artifact
from prefect.cache_policies import NO_CACHE
from prefect.exceptions import TerminationSignal
from prefect.states import Cancelled

from clausewise.flows.summary_artifact import summary_markdown
from clausewise.pipeline.archiving.pool import Result, guarded
from clausewise.pipeline.archiving.watching import Progress, Stage, Watcher
from clausewise.reports.results import BatchSummary

FLOW_NAME = "clausewise-batch"
_SECONDS_BETWEEN_UPDATES = 2


def run_watched(run: Callable[[Watcher], BatchSummary], announce: Callable[[str], None]) -> BatchSummary | State:
    """The body of a flow."""

    def run_and_sum_up() -> BatchSummary:
        summary = run(_PrefectWatcher(announce))
        create_markdown_artifact(summary_markdown(summary), key="summary")
        return summary

    try:
        return guarded(run_and_sum_up)
    except (KeyboardInterrupt, TerminationSignal):  # which Prefect would record as a crash
        return Cancelled(message="Stopped. The next run goes on from here.")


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

    def show(self, progress: Progress) -> None:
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
