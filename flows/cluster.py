"""A batch's workers on a Dask cluster.

The flow's tasks stay with the coordinator and only their work is sent, so a worker needs no way to Prefect, the
store or the folder.
"""

import asyncio
import logging
import time
import uuid
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, cast

from distributed import KilledWorker, Security
from distributed.comm.core import connect
from prefect_dask.task_runners import DaskTaskRunner

from clausewise.errors import ClausewiseError
from clausewise.flows.shipment import Shipment, end_run, run_shipment
from clausewise.pipeline.archiving.pool import JobError, Result
from clausewise.settings import load_settings

_CONNECT_SECONDS = 10
_SECONDS_WITHOUT_WORKERS = 60
_WATCH_SECONDS = 1


@contextmanager
def cluster_workers(address: str, jobs: int) -> Iterator["ClusterWorkers"]:
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    warnings.filterwarnings("ignore", module="distributed")  # of large files, and of versions that do not matter
    with ExitStack() as stack:
        try:
            asyncio.run(asyncio.wait_for(_greet(address), _CONNECT_SECONDS))
            runner = DaskTaskRunner(address=address, client_kwargs={"timeout": _CONNECT_SECONDS})
            client = stack.enter_context(runner).client
        except Exception as error:
            raise ClausewiseError(
                f"no Dask scheduler answered at {address} ({type(error).__name__}); start it, or check --cluster "
                "and Dask's TLS settings"
            ) from None
        workers = ClusterWorkers(client, address, jobs)
        stack.callback(workers.close)
        yield workers


async def _greet(address: str) -> None:
    """Dask's client would wait for ever on a port that accepts and then says nothing, as a web server does."""
    security, open_connection = cast(Any, Security)(), cast(Any, connect)
    (await open_connection(address, **security.get_connection_args("client"))).abort()


class ClusterWorkers:
    """A fault of the cluster ends the run. It is no `JobError`, which would cost every file its reports."""

    def __init__(self, client: Any, address: str, jobs: int) -> None:
        self._client, self._address = client, address
        self._run, self._settings, self._closed = uuid.uuid4().hex, load_settings(), False
        with self._naming_faults():
            self._await_workers()
            self.slots = max(min(sum(client.nthreads().values()), jobs), 1)

    def run(self, job: Callable[[], Result]) -> Result:
        shipment = Shipment.of(job, self._run, self._settings)
        with self._naming_faults():
            future = self._client.submit(run_shipment, shipment, key=f"clausewise-{uuid.uuid4().hex}")
            try:
                outcome = self._outcome(future)
            finally:
                future.release()  # Dask keeps a result, and the contract with it, until then
        if outcome is NotImplemented:
            raise ClausewiseError(f"a worker of {self._address} has another Clausewise; install this version there")
        if isinstance(outcome, JobError):
            raise outcome
        return cast(Result, outcome)

    def close(self) -> None:
        self._closed = True
        with suppress(Exception):  # Dask cannot stop a job that has begun
            self._client.run(end_run, self._run, on_error="ignore", callback_timeout=_CONNECT_SECONDS)

    def _outcome(self, future: Any) -> object:
        while not self._closed:
            try:
                return future.result(_WATCH_SECONDS)
            except KilledWorker:
                raise JobError("each worker that took it was killed; the next run will try again") from None
            except TimeoutError:
                self._await_workers()
        raise JobError("the run was stopped")

    def _await_workers(self) -> None:
        deadline = time.monotonic() + _SECONDS_WITHOUT_WORKERS
        while not self._closed and not self._client.nthreads():
            if time.monotonic() > deadline:
                raise ClausewiseError(f"the cluster at {self._address} has no workers; start some, and run again")
            time.sleep(_WATCH_SECONDS)

    @contextmanager
    def _naming_faults(self) -> Iterator[None]:
        try:
            yield
        except ClausewiseError:
            raise
        except Exception as error:
            if self._closed:
                raise JobError("the run was stopped") from None
            raise ClausewiseError(
                f"the cluster at {self._address} failed ({type(error).__name__}); check that it is up, with this "
                "Clausewise on its scheduler and workers; the next run goes on from here"
            ) from None
