"""What a batch needs of its workers, whether they are on this machine or on a cluster."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Protocol, TypeVar

from clausewise.errors import ClausewiseError, ModelUnavailableError

Result = TypeVar("Result")


class JobError(ClausewiseError):
    """Why a job gave no result, in words that hold no contract text.

    A lasting cause lies in the file, which is set aside until it changes. Any other is tried again by the next run.
    """

    def __init__(self, reason: str, lasting: bool = False) -> None:
        super().__init__(reason)
        self.lasting = lasting


class Pool(Protocol):
    @property
    def slots(self) -> int:
        """How many jobs can run at once."""

    def run(self, job: Callable[[], Result]) -> Result:
        """Run a picklable job and wait for it, or raise `JobError`. Up to `slots` threads call this at once."""


# Takes the most jobs that there will be. Leaving the context must end every `run` that is still waiting.
OpenPool = Callable[[int], AbstractContextManager[Pool]]


def guarded(job: Callable[[], Result]) -> Result:
    """Run a job, raising only `JobError`. Any other exception may quote the contract, so not even a link is kept."""
    try:
        return job()
    except JobError as error:
        failure = JobError(str(error), error.lasting)
    except ClausewiseError as error:
        failure = JobError(str(error), not _is_passing(error))
    except Exception as error:
        cause = error.strerror if isinstance(error, OSError) and error.errno else type(error).__name__
        failure = JobError(f"an internal error ({cause}) stopped the review", not _is_passing(error))
    raise failure


def _is_passing(error: BaseException | None) -> bool:
    """Whether the machine was at fault. Libraries raise `OSError` for damaged files too, but without a number."""
    while error:
        if isinstance(error, MemoryError | ImportError | ModelUnavailableError) or getattr(error, "errno", None):
            return True
        error = error.__context__
    return False
