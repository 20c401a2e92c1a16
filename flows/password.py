"""The password of the lasting server. It is never printed, since a service's output is logged."""

import os
import secrets
from dataclasses import dataclass, field

from clausewise.errors import ClausewiseError
from clausewise.flows.environment import prefect_folder

VARIABLE = "CLAUSEWISE_SERVE_PASSWORD"
_SHORTEST = 12


@dataclass(frozen=True)
class Password:
    secret: str = field(repr=False)
    place: str  # where the user finds it


def server_password() -> Password:
    """From the environment, or else from a file that is made on first use."""
    if VARIABLE in os.environ:
        password = Password(os.environ[VARIABLE], VARIABLE)
    else:
        file = prefect_folder() / "password"
        file.touch(mode=0o600)
        file.chmod(0o600)
        if not file.stat().st_size:
            file.write_text(f"{secrets.token_urlsafe(24)}\n", encoding="ascii")
        password = Password(file.read_text("ascii", "replace").strip(), str(file))
    secret = password.secret
    if len(secret) < _SHORTEST or not secret.isascii() or not secret.isprintable() or " " in secret:
        raise ClausewiseError(
            f"the password in {password.place} must be {_SHORTEST} or more ASCII characters without spaces; "
            "change it, or remove it to have one made"
        )
    return password
