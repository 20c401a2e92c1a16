"""Prefect's runner, which starts the deployment's runs one at a time and cancels them on request."""

import asyncio
import multiprocessing
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from typing import cast
from uuid import UUID

from prefect.runner import Runner
from prefect.schedules import Schedule
from prefect.types.entrypoint import EntrypointType

from clausewise.flows.history import close_abandoned
from clausewise.flows.served import served_batch
from clausewise.flows.server import Server

_POLL_SECONDS = 3
_STOP_SECONDS = 45  # Prefect gives a cancelled run 30 before it kills it


@contextmanager
def taking_runs(server: Server, schedule: Schedule, description: str) -> Iterator[threading.Thread]:
    """Gives the runner's thread. Leaving cancels a run that is under way."""
    # Not a concurrency limit on the server: a killed run would hold its slot there.
    runner = Runner("clausewise", query_seconds=_POLL_SECONDS, prefetch_seconds=0, limit=1, pause_on_shutdown=False)
    deployment = cast(
        UUID,
        runner.add_flow(
            served_batch,
            name="archive",
            schedule=schedule,
            description=description,
            entrypoint_type=EntrypointType.MODULE_PATH,
        ),
    )
    close_abandoned(deployment)
    resource_tracker.ensure_running()  # started from the thread below, it would unblock Ctrl-C there

    def take_runs() -> None:
        # A run inherits the mask, so a terminal's signals reach only this process, which stops things in order.
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGHUP})
        with suppress(Exception):  # the caller sees the thread end
            asyncio.run(runner.start())

    thread = threading.Thread(target=take_runs, daemon=True)
    thread.start()
    try:
        yield thread
    finally:
        if runner.started and server.process.poll() is None:
            runner.handle_sigterm()
            thread.join(_STOP_SECONDS)
        for run in multiprocessing.active_children():
            run.kill()
