"""What OCR made of one picture, and the cache that keeps it so that no picture is read twice."""

import hashlib
import json
import os
import tempfile
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from clausewise.document.geometry import Box, Line
from clausewise.settings import home_folder

_VERSION = 4  # raise it whenever the same picture would be read differently
_MOST_KEPT = 5000


@dataclass(frozen=True)
class Transcript:
    """In pixels, on the picture as it was turned to stand upright and level."""

    width: int
    height: int
    lines: tuple[Line, ...] = ()
    struck: tuple[Line, ...] = ()
    rules: tuple[Box, ...] = ()
    back: tuple[float, ...] = (1, 0, 0, 1, 0, 0)  # the matrix that undoes the turn
    unread: bool = False  # whether there is print that could not be read
    marked: bool = False  # whether there is handwriting, a seal or a drawing


def cache_folder() -> Path:
    return home_folder() / "ocr"


def cache_path(pixels: bytes | memoryview, width: int) -> Path:
    return cache_folder() / f"{_VERSION}-{width}-{hashlib.sha256(pixels).hexdigest()}.json"


def load(path: Path) -> Transcript | None:
    try:
        checksum, _, body = path.read_bytes().partition(b"\n")
    except OSError:
        return None
    if checksum.decode("latin-1") != hashlib.sha256(body).hexdigest():
        return None
    stored = json.loads(body)
    stored["lines"], stored["struck"] = (tuple(map(_line, stored[name])) for name in ("lines", "struck"))
    return Transcript(**stored | {"rules": tuple(Box(**box) for box in stored["rules"]), "back": tuple(stored["back"])})


def save(path: Path, transcript: Transcript) -> None:
    """Only its owner can read the file, since it holds contract text. Failing to write it costs only time."""
    body = json.dumps(asdict(transcript)).encode()
    with suppress(OSError):
        home_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        path.parent.mkdir(mode=0o700, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as draft:
            draft.write(hashlib.sha256(body).hexdigest().encode() + b"\n" + body)
        Path(draft.name).replace(path)
        if len(kept := list(path.parent.iterdir())) > _MOST_KEPT:
            for old in sorted(kept, key=os.path.getmtime)[: _MOST_KEPT // 10]:
                old.unlink()


def _line(stored: dict[str, Any]) -> Line:
    stored.update(box=Box(**stored["box"]), cell_starts=tuple(stored["cell_starts"]))
    return Line(**stored)
