"""Erase a contract: every version in the store, the index, the caches and the reports that a batch wrote."""

import shutil
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from clausewise.archive import erasure
from clausewise.archive.ledger import Ledger
from clausewise.archive.store import Store, stored_path
from clausewise.errors import ClausewiseError
from clausewise.extractors.files import content_hash
from clausewise.extractors.scans.transcript import cache_folder
from clausewise.pipeline.archiving.digest_files import digest_folder
from clausewise.pipeline.archiving.locking import archive_lock
from clausewise.pipeline.archiving.report_files import remove_drafts, remove_reports, remove_unfinished
from clausewise.retrieval.index import Index


@dataclass(frozen=True)
class Forgotten:
    versions: int
    reports: int
    copies: tuple[str, ...]  # other files with the same content, which have left the archive too
    spared: tuple[str, ...]  # other files whose content is an earlier version of this one, which is therefore kept


def forget(file: Path, announce: Callable[[str], None]) -> Forgotten:
    if file.is_dir():
        raise ClausewiseError(f"{file} is a folder; name one contract")
    store = Store()
    ledger = Ledger(store)
    path = stored_path(file.parent.resolve() / file.name)  # a batch knows a link by its own name
    with archive_lock(store, announce):
        on_disk = {content_hash(file)} if file.is_file() else set()
        past = erasure.contents_at(store, path) | erasure.contents_at(store, stored_path(file.resolve()))
        if not past and not on_disk:
            raise ClausewiseError(f"{file} does not exist, and the store has nothing from that path; check the path")
        filed = {sha256 for sha256 in past if any(record.path == path for record in ledger.holding(sha256))}
        latest = (on_disk | filed) or set(ledger.versions(path)[-1:]) or past
        spared = {record.path: record.sha256 for sha256 in past - latest for record in ledger.holding(sha256)}
        contents = (past | on_disk) - set(spared.values())
        versions = sum(erasure.is_known(store, sha256) for sha256 in contents)
        copies = sorted({record.path for sha256 in contents for record in ledger.holding(sha256)} - {path})

        reports = sum(_remove_reports(ledger, holder) for holder in (path, *copies))
        remove_unfinished(ledger)
        with suppress(FileNotFoundError):  # pages are cached by their pixels, which name no contract
            shutil.rmtree(cache_folder())
        with suppress(FileNotFoundError):
            shutil.rmtree(digest_folder())
        erasure.delete_contents(store, path, contents)
        if past or versions:
            Index(store).remove(*contents)
        erasure.scrub(store, path, contents)
    return Forgotten(versions, reports, tuple(copies), tuple(sorted(spared)))


def _remove_reports(ledger: Ledger, path: str) -> int:
    places = ledger.reports_of(path)
    for place in places:
        remove_drafts(place.folder)
    return sum(remove_reports(ledger, place) for place in places)
