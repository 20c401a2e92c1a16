"""A Prefect server that lasts for one batch.

Prefect's own temporary server outlives a killed batch and dies of Ctrl-C before the run's end is recorded.
This one has a session of its own, and stops when its standard input closes, however that comes about.
"""

import gc
import os
import secrets
import socket
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from filelock import FileLock

from clausewise.errors import ClausewiseError
from clausewise.flows.environment import prefect_folder, use_local_prefect

_STOP_SECONDS = 20
_READY = b"ready\n"
# A batch needs only the service that records its tasks, and that costs a seventh as much writing many at once.
_SERVER_SETTINGS = {
    "PREFECT_SERVER_REGISTER_BLOCKS_ON_START": "false",
    "PREFECT_SERVER_SERVICES_EVENT_PERSISTER_ENABLED": "false",
    "PREFECT_SERVER_SERVICES_TASK_RUN_RECORDER_BATCH_SIZE": "200",
    "PREFECT_SERVER_SERVICES_TRIGGERS_ENABLED": "false",
    "PREFECT_SERVER_UI_ENABLED": "false",
}


@contextmanager
def temporary_server() -> Iterator[Callable[[], None]]:
    """Gives a function that waits for the server, so that the caller can import Prefect meanwhile."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        use_local_prefect(listener.getsockname()[1], f"clausewise:{secrets.token_urlsafe()}")
        server = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, str(listener.fileno())],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=prefect_folder(),
            env=os.environ | _SERVER_SETTINGS,
            pass_fds=[listener.fileno()],
            start_new_session=True,
        )

    def wait_until_ready() -> None:
        if _READY not in (server.stdout or ()):
            raise ClausewiseError(
                f"Prefect did not start; free some disk space, or delete its history in {prefect_folder()}"
            )

    try:
        yield wait_until_ready
    finally:
        try:
            server.communicate(timeout=_STOP_SECONDS)
        except subprocess.TimeoutExpired:
            server.kill()
            server.communicate()


def _serve(listener: socket.socket) -> None:
    import uvicorn
    from prefect.server.api.server import create_app

    # Prefect's migrations cannot be resumed, so a database that was never finished is begun again.
    database, unfinished = prefect_folder() / "prefect.db", prefect_folder() / "unfinished"

    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            if self.started:
                unfinished.unlink(missing_ok=True)
                os.write(1, _READY)

    server = Server(uvicorn.Config(create_app(ephemeral=True, final=True), log_level="critical", lifespan="on"))

    def stop_with_the_batch() -> None:
        os.read(0, 1)
        if not server.started and unfinished.exists():
            os._exit(0)
        server.should_exit = True

    with FileLock(prefect_folder() / "temporary.lock"):
        if unfinished.exists() or not database.exists():
            unfinished.touch()
            for part in prefect_folder().glob("prefect.db*"):
                part.unlink()
        threading.Thread(target=stop_with_the_batch, daemon=True).start()
        server.run([listener])


if __name__ == "__main__":
    gc.set_threshold(100_000)  # starting is a long import, and little of it is garbage
    _serve(socket.socket(fileno=int(sys.argv[1])))
    os._exit(0)  # all is written, and the batch is waiting
