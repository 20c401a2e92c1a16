"""What a batch is asked to do. A served one names parties, so it is kept under the home folder, not in Prefect."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from clausewise.errors import ClausewiseError
from clausewise.settings import Profile, home_folder


@dataclass(frozen=True)
class Request:
    """Give absolute paths if another process is to run it."""

    folder: Path
    reports: Path
    parties: tuple[str, ...] = ()  # the names that we go by
    model: str | None = None
    profile: Profile = "default"
    playbook: Path | None = None
    index: bool = True
    prune: bool = False  # whether to believe that a whole folder's contracts are gone
    cluster: str | None = None  # a Dask scheduler's address
    remote: tuple[str, str] | None = None  # an endpoint and its model: giving them is consent to send


def save_request(request: Request) -> None:
    _path().touch(mode=0o600)
    _path().write_text(json.dumps(asdict(request), default=str), encoding="ascii")


def load_request() -> Request:
    if not _path().is_file():
        raise ClausewiseError(f"{_path()} is gone; start serve again")
    saved = json.loads(_path().read_text(encoding="ascii"))
    paths = {name: Path(saved[name]) for name in ("folder", "reports", "playbook") if saved[name]}
    tuples = {name: tuple(saved[name]) for name in ("parties", "remote") if saved.get(name) is not None}
    return Request(**saved | paths | tuples)


def discard_request() -> None:
    _path().unlink(missing_ok=True)


def _path() -> Path:
    return home_folder() / "served.json"
