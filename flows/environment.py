"""Point Prefect at a private, local server. This must run before Prefect is imported."""

import os

from clausewise.settings import home_folder


def use_local_prefect() -> None:
    # An API address or key set for other work would send the names of contracts to that server.
    for name in ("PREFECT_API_URL", "PREFECT_API_KEY", "PREFECT_PROFILE", "PREFECT_PROFILES_PATH"):
        os.environ.pop(name, None)
    home = home_folder() / "prefect"
    home.mkdir(parents=True, exist_ok=True)
    os.environ.update(
        PREFECT_API_URL="",
        PREFECT_HOME=str(home),
        PREFECT_SERVER_EPHEMERAL_ENABLED="true",
        PREFECT_SERVER_EPHEMERAL_STARTUP_TIMEOUT_SECONDS="180",
        PREFECT_SERVER_API_CORS_ALLOWED_ORIGINS="http://127.0.0.1",
        PREFECT_LOGGING_LEVEL="CRITICAL",
        PREFECT_LOGGING_INTERNAL_LEVEL="CRITICAL",
        PREFECT_SERVER_LOGGING_LEVEL="CRITICAL",
        PREFECT_RESULTS_PERSIST_BY_DEFAULT="false",
    )
