"""A job on its way to a Dask worker, and what the worker does with it. Nothing here may import Prefect."""

import multiprocessing
import os
import pickle
import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from clausewise.errors import UnreadableFileError
from clausewise.extractors.files import check_file
from clausewise.pipeline.archiving.jobs import ReviewJob
from clausewise.pipeline.archiving.pool import JobError, guarded
from clausewise.pipeline.archiving.workers import LocalWorkers
from clausewise.pipeline.versions import stage_version
from clausewise.settings import Settings

# On a worker: for each of Dask's threads, the run that it last served and the process that it keeps for that run.
_READERS: dict[threading.Thread, tuple[str, LocalWorkers]] = {}


@dataclass(frozen=True, repr=False)  # Dask logs a failed task's arguments
class Shipment:
    run: str
    version: str  # a review is stored under the coordinator's, so a worker must have the same
    settings: Settings
    job: bytes  # pickled, so that Dask neither walks nor shows it
    content: bytes | None  # of the file, unless the job brings it parsed

    @staticmethod
    def of(job: Callable[[], object], run: str, settings: Settings) -> "Shipment":
        content = guarded(partial(_content_of, job)) if isinstance(job, ReviewJob) and not job.packed else None
        return Shipment(run, stage_version("review"), settings, pickle.dumps(job), content)


def run_shipment(shipment: Shipment) -> object:
    """The job's result, its `JobError`, or `NotImplemented` from a worker of another version.

    The job runs in a watched process, as on one machine, so a file that crashes or hangs it spares Dask's worker.
    """
    from distributed import get_worker

    if shipment.version != stage_version("review"):
        return NotImplemented
    worker = get_worker()
    reader = _reader(shipment, worker.state.nthreads)
    with TemporaryDirectory(dir=worker.local_directory) as scratch:
        try:
            return reader.run(partial(_unpacked, shipment, Path(scratch)))
        except JobError as error:
            return error


def end_run(run: str) -> None:
    for served, reader in list(_READERS.values()):
        if served == run:
            reader.close()


def _content_of(job: ReviewJob) -> bytes:
    """A file that is refused for its size or kind is not sent."""
    check_file(job.path, job.settings)
    try:
        return job.path.read_bytes()
    except OSError as error:
        raise UnreadableFileError(f"{job.path} cannot be read: {error.strerror}") from None


def _reader(shipment: Shipment, threads: int) -> LocalWorkers:
    # Dask's workers are daemons, which may not have children lest they be orphaned. These end with their parent.
    multiprocessing.current_process().daemon = False
    thread = threading.current_thread()
    served, reader = _READERS.get(thread, (None, None))
    if reader and served == shipment.run:
        return reader
    if reader:
        reader.close()
    reader = LocalWorkers(threads, shipment.settings)
    _READERS[thread] = (shipment.run, reader)
    return reader


def _unpacked(shipment: Shipment, scratch: Path) -> object:
    os.environ["CLAUSEWISE_HOME"] = str(scratch / "home")  # a scan's cached text goes when the file does
    job = pickle.loads(shipment.job)
    if shipment.content is not None:
        (scratch / "in").mkdir()
        job = replace(job, path=scratch / "in" / job.path.name)
        job.path.write_bytes(shipment.content)
    return job()
