"""One run at a time changes an archive. Readers, such as `ask`, never wait for this lock."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from filelock import FileLock, Timeout

from clausewise.archive.store import Store


@contextmanager
def archive_lock(store: Store, announce: Callable[[str], None]) -> Iterator[None]:
    """The system frees it when its holder is killed. A thread that holds it may take it again."""
    lock = FileLock(store.path.with_name("archive.lock"), is_singleton=True)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        announce("Waiting for another run on this archive to finish")
        lock.acquire(poll_interval=0.2)
    try:
        yield
    finally:
        lock.release()
