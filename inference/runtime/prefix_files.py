"""The KV states of fixed prompt prefixes, kept on disk between runs. Losing one costs only time."""

import hashlib
import os
import tempfile
import zlib
from contextlib import suppress
from pathlib import Path

from clausewise.inference.runtime.context import Tokens

_MAX_BYTES = 512 * 10**6
_CHECKSUM_BYTES = 4


class PrefixFiles:
    def __init__(self, folder: Path, made_by: str, max_bytes: int = _MAX_BYTES) -> None:
        """`made_by` names everything besides the tokens that a state's bytes depend on."""
        self._folder, self._made_by, self._max_bytes = folder, made_by, max_bytes

    def read(self, tokens: Tokens) -> bytearray | None:
        path = self._path(tokens)
        try:
            with path.open("rb") as file:
                checksum = file.read(_CHECKSUM_BYTES)
                state = bytearray(min(os.fstat(file.fileno()).st_size, self._max_bytes) - len(checksum))
                file.readinto(state)
        except OSError:
            return None
        with suppress(OSError):
            os.utime(path)
        return state if checksum == _checksum(path, state) else None

    def write(self, tokens: Tokens, state: bytearray) -> None:
        if len(state) + _CHECKSUM_BYTES > self._max_bytes:
            return
        path = self._path(tokens)
        with suppress(OSError):  # a full or read-only disk
            self._folder.parent.mkdir(parents=True, exist_ok=True, mode=0o700)  # as the store would make it
            self._folder.mkdir(exist_ok=True)
            self._make_room(len(state) + _CHECKSUM_BYTES)
            descriptor, draft = tempfile.mkstemp(".kv", "partial-", self._folder)
            try:
                with os.fdopen(descriptor, "wb") as file:
                    file.writelines((_checksum(path, state), state))
                Path(draft).replace(path)
            finally:
                Path(draft).unlink(missing_ok=True)

    def _make_room(self, needed: int) -> None:
        """The longest unused go first; so, in time, does a draft left by a killed run."""
        files = [(path.stat(), path) for path in self._folder.glob("*.kv")]
        for status, path in sorted(files, key=lambda file: -file[0].st_mtime_ns):
            needed += status.st_size
            if needed > self._max_bytes:
                path.unlink(missing_ok=True)

    def _path(self, tokens: Tokens) -> Path:
        return self._folder / f"{hashlib.sha256(repr((self._made_by, tokens)).encode()).hexdigest()[:32]}.kv"


def _checksum(path: Path, state: bytearray) -> bytes:
    return zlib.crc32(state, zlib.crc32(path.name.encode())).to_bytes(_CHECKSUM_BYTES)
