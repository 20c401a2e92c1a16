"""The version of each stage: a hash of the code and data that it runs on, so that none can be forgotten."""

import hashlib
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path
from typing import Literal

Stage = Literal["parse", "review", "report"]

_FOLDERS: dict[Stage, tuple[str, ...]] = {
    "parse": ("document", "extractors"),
    "review": ("document", "extractors", "graph", "retrieval", "rules", "agents", "pipeline"),
    "report": ("reports",),
}
_SUFFIXES = {".py", ".toml", ".json", ".npz"}
_READERS = ("pymupdf", "rapidocr")


@cache
def stage_version(stage: Stage) -> str:
    digest = hashlib.sha256(" ".join(map(version, _READERS)).encode())
    for name in _FOLDERS[stage]:
        for path in sorted(Path(str(files(f"clausewise.{name}"))).rglob("*")):
            if path.suffix in _SUFFIXES:
                digest.update(path.read_bytes())
    return digest.hexdigest()[:16]
