"""A Prefect server that lasts for one batch."""

import secrets
import socket
from collections.abc import Iterator
from contextlib import contextmanager

from clausewise.flows.environment import use_local_prefect
from clausewise.flows.server import Server, running_server

# A batch needs only the service that records its tasks.
_SETTINGS = {"PREFECT_SERVER_SERVICES_EVENT_PERSISTER_ENABLED": "false", "PREFECT_SERVER_UI_ENABLED": "false"}


@contextmanager
def temporary_server() -> Iterator[Server]:
    """It is still starting when it is given."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        use_local_prefect(listener.getsockname()[1], f"clausewise:{secrets.token_urlsafe()}")
        with running_server(listener, _SETTINGS) as server:
            yield server
