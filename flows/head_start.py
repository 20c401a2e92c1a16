"""Prefect takes seconds to start, so a batch begins without it, and its flow is told afterwards what was done."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from functools import partial

from clausewise.pipeline.archiving.pool import JobError, Result
from clausewise.pipeline.archiving.watching import Progress, Stage, Watcher

# A job carries the context in which it was queued, so one from before the flow finds nothing here.
_FLOWS_WATCHER: ContextVar[Watcher | None] = ContextVar("flows_watcher", default=None)


class HeadStart(Watcher):
    def __init__(self, announce: Callable[[str], None]) -> None:
        super().__init__(announce)
        self._untold: deque[tuple[Stage, str, JobError | None]] = deque()
        self._progress: Progress | None = None

    def finish_with(self, watcher: Watcher, finish: Callable[[], Result]) -> Result:
        """Call this inside the flow."""
        token = _FLOWS_WATCHER.set(watcher)
        try:
            if self._progress:
                self.show(self._progress)
            return finish()
        finally:
            _FLOWS_WATCHER.reset(token)

    def task(self, stage: Stage, file: str, work: Callable[[], Result]) -> Result:
        if watcher := _FLOWS_WATCHER.get():
            return watcher.task(stage, file, work)
        try:
            result = work()
        except JobError as error:
            self._untold.append((stage, file, error))
            raise
        self._untold.append((stage, file, None))
        return result

    def show(self, progress: Progress) -> None:
        self._progress = progress
        if watcher := _FLOWS_WATCHER.get():
            while self._untold:
                stage, file, error = self._untold.popleft()
                with suppress(JobError):
                    watcher.task(stage, file, partial(_end_as, error))
            watcher.show(progress)


def _end_as(error: JobError | None) -> None:
    if error:
        raise JobError(str(error))
