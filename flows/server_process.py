"""The process that `flows.server` starts: Prefect's own application, on a socket that is already listening."""

import gc
import os
import socket
import sys
import threading
import time
from pathlib import Path

import uvicorn
from filelock import FileLock

from clausewise.flows.enclosure import enclosed
from clausewise.flows.server import READY, STOP_SECONDS

_SECONDS_FOR_OPEN_PAGES = 2
_DATABASE = Path("prefect.db")
# Prefect's migrations cannot be resumed in SQLite, so a database that was never finished is begun again.
_UNFINISHED = Path("unfinished")


def _serve(listener: socket.socket) -> None:
    """The working directory is Prefect's folder."""
    upgrading = threading.Event()

    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            with FileLock("starting.lock"):  # a batch's server and a lasting one share the database
                if os.environ["PREFECT_SERVER_DATABASE_CONNECTION_URL"].startswith("sqlite") and _begin_database():
                    await super().startup(sockets)
                    if self.started:
                        _UNFINISHED.unlink()
                else:
                    upgrading.set()
                    await super().startup(sockets)
            if self.started:
                os.write(1, READY)

    def application() -> object:
        from prefect.server.api.server import create_app

        return enclosed(create_app(ephemeral=os.environ["PREFECT_SERVER_UI_ENABLED"] != "true", final=True))

    config = uvicorn.Config(application, factory=True, log_level="critical", lifespan="on")
    config.timeout_graceful_shutdown = _SECONDS_FOR_OPEN_PAGES
    server = Server(config)

    def stop_with_the_parent() -> None:
        os.read(0, 1)
        if server.started or upgrading.is_set():
            server.should_exit = True
            time.sleep(STOP_SECONDS)
        os._exit(0)

    threading.Thread(target=stop_with_the_parent, daemon=True).start()
    server.run([listener])


def _begin_database() -> bool:
    """Whether there is no finished one."""
    if _DATABASE.exists() and not _UNFINISHED.exists():
        return False
    _UNFINISHED.touch()
    for part in Path().glob(f"{_DATABASE}*"):
        part.unlink()
    return True


if __name__ == "__main__":
    gc.set_threshold(100_000)  # starting is a long import, and little of it is garbage
    _serve(socket.socket(fileno=int(sys.argv[1])))
    os._exit(0)  # all is written, and the parent is waiting
