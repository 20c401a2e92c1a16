"""How a run shows what it is doing. The flow's watcher also tells Prefect."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Literal

from clausewise.pipeline.archiving.pool import Result

Stage = Literal["review", "judge", "index"]


@dataclass
class Progress:
    stage: Stage
    total: int
    done: int = 0
    _worked: int = 0
    _started: float = field(default_factory=time.monotonic)

    def advance(self, *, worked: bool = True) -> None:
        """A file that cost nothing, as a copy does, says nothing about the pace."""
        self.done += 1
        self._worked += worked

    def __str__(self) -> str:
        count = f"{self.stage} {self.done}/{self.total}"
        if not self._worked or self.done >= self.total:
            return count
        seconds = (time.monotonic() - self._started) / self._worked * (self.total - self.done)
        return f"{count}, about {timedelta(seconds=round(seconds))} left"


class Watcher:
    def __init__(self, announce: Callable[[str], None]) -> None:
        self.announce = announce

    def task(self, stage: Stage, file: str, work: Callable[[], Result]) -> Result:
        """Do one stage for one contract. Several threads may call this at once."""
        return work()

    def step(self, progress: Progress, file: str, outcome: str) -> None:
        self.announce(f"[{progress}] {file}: {outcome}")
        self.show(progress)

    def show(self, progress: Progress) -> None:
        """For a watcher that keeps a progress bar."""
