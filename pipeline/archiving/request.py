"""What a batch is asked to do. It is kept under the home folder, so that a flow needs only a key to it."""

import hashlib
import json
import re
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


def save_request(request: Request, key: str | None = None) -> str:
    """The key is a hash of the request, unless one is given."""
    text = json.dumps(asdict(request), default=str)
    key = key or hashlib.sha256(text.encode()).hexdigest()[:16]
    home_folder().mkdir(parents=True, exist_ok=True, mode=0o700)
    _path(key).parent.mkdir(exist_ok=True, mode=0o700)
    draft = _path(key).with_suffix(".partial")
    draft.write_text(text, encoding="ascii")
    draft.replace(_path(key))
    return key


def load_request(key: str) -> Request:
    if not re.fullmatch(r"[0-9a-z-]{1,64}", key) or not _path(key).is_file():
        raise ClausewiseError(f"no batch has been saved under that key in {home_folder()}")
    saved = json.loads(_path(key).read_text(encoding="ascii"))
    paths = {name: Path(saved[name]) for name in ("folder", "reports", "playbook") if saved[name]}
    tuples = {name: tuple(saved[name]) for name in ("parties", "remote") if saved.get(name) is not None}
    return Request(**saved | paths | tuples)


def discard_request(key: str) -> None:
    _path(key).unlink(missing_ok=True)


def _path(key: str) -> Path:
    return home_folder() / "requests" / f"{key}.json"
