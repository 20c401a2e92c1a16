"""What can be checked of `--cluster` before Prefect or Dask is loaded."""

from importlib.util import find_spec
from urllib.parse import urlsplit

from clausewise.errors import ClausewiseError


def checked_cluster(address: str | None) -> str | None:
    if address is None:
        return None
    if not _is_a_scheduler_address(address):
        raise ClausewiseError(f"--cluster {address!r} is not a Dask scheduler's address, such as tls://scheduler:8786")
    if not find_spec("prefect_dask"):
        raise ClausewiseError("--cluster needs prefect-dask; install Clausewise with its extra, as clausewise[cluster]")
    return address


def _is_a_scheduler_address(address: str) -> bool:
    try:
        parts = urlsplit(address if "://" in address else f"tcp://{address}")
        return parts.scheme in ("tcp", "tls") and bool(parts.hostname and parts.port) and not parts.path
    except ValueError:
        return False
