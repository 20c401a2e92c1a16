"""A contract's reports on disk. Each is noted in the store before it is written, so that none is ever lost track of."""

import errno
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from clausewise.archive.ledger import Ledger, ReportPlace
from clausewise.errors import ClausewiseError
from clausewise.reports.files import write_review
from clausewise.reports.review import Review

SUFFIXES = (".json", ".txt")
_DRAFTS = ".clausewise-drafts"
_FAULTS_OF_ONE_NAME = {errno.ENAMETOOLONG, errno.EISDIR, errno.ENOTDIR, errno.EEXIST, errno.EACCES, errno.EINVAL}


class UnwritableReportError(ClausewiseError):
    """This report cannot be written, though others may be."""


def check_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise ClausewiseError(f"cannot write reports to {folder}: {error.strerror}; choose another --out") from None


def write_reports(ledger: Ledger, place: ReportPlace, path: str, review: Review, edition: str) -> None:
    ledger.note_reports(place, path, None)
    for report in _paths(place):
        draft = place.folder / _DRAFTS / f"report{report.suffix}"
        write_review(review, draft)
        try:
            report.parent.mkdir(parents=True, exist_ok=True)
            draft.replace(report)
        except OSError as error:
            kind = UnwritableReportError if error.errno in _FAULTS_OF_ONE_NAME else ClausewiseError
            raise kind(f"cannot write {str(report).encode(errors='replace').decode()}: {error.strerror}") from None
    ledger.note_reports(place, path, edition)


def are_written(place: ReportPlace) -> bool:
    try:
        return all(report.stat().st_size for report in _paths(place))
    except OSError:
        return False


def remove_reports(ledger: Ledger, place: ReportPlace) -> int:
    """Returns how many files there were."""
    removed = 0
    for report in reversed(_paths(place)):
        try:
            report.unlink()
            removed += 1
        except OSError as error:
            if error.errno not in (errno.ENOENT, errno.ENOTDIR, errno.EISDIR, errno.ENAMETOOLONG):
                raise UnwritableReportError(f"cannot remove {report}: {error.strerror}") from None
    with suppress(OSError):
        for parent in Path(place.name).parents[:-1]:
            (place.folder / parent).rmdir()
    ledger.drop_reports(place)
    return removed


def remove_unfinished(ledger: Ledger) -> None:
    """What a run that was killed while writing has left."""
    for place in ledger.unfinished_reports():
        remove_drafts(place.folder)
        with suppress(UnwritableReportError):
            remove_reports(ledger, place)


def remove_drafts(folder: Path) -> None:
    shutil.rmtree(folder / _DRAFTS, ignore_errors=True)


def _paths(place: ReportPlace) -> list[Path]:
    return [place.folder / f"{place.name}{suffix}" for suffix in SUFFIXES]
