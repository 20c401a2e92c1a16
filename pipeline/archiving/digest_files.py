"""The digests of scheduled runs, which no one is there to read. They name parties, so Prefect may not hold them."""

from datetime import datetime
from pathlib import Path

from clausewise.errors import ClausewiseError
from clausewise.reports.results import BatchSummary
from clausewise.settings import home_folder


def digest_folder() -> Path:
    return home_folder().resolve() / "digests"


def keep_digest(summary: BatchSummary) -> Path:
    """One file a day, to which each run adds."""
    path = digest_folder() / f"{datetime.now():%Y-%m-%d}.txt"
    try:
        path.parent.mkdir(exist_ok=True, mode=0o700)
        with path.open("a", encoding="utf-8", errors="replace") as file:
            file.writelines(f"{line.file} ({line.change}): {line.summary}\n" for line in summary.digest)
    except OSError as error:
        raise ClausewiseError(f"the reports are written, but the digest {path} is not: {error.strerror}") from None
    return path
