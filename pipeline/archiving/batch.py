"""A request made ready to run, and how its folder differs from what the store knows of it."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from clausewise.archive.decisions import decided_files, decisions_on, linked_versions
from clausewise.archive.ledger import FileRecord, Ledger, ReportPlace
from clausewise.archive.store import Store
from clausewise.errors import ClausewiseError
from clausewise.extractors.files import content_hash
from clausewise.inference.remote import Endpoint
from clausewise.pipeline.archiving.jobs import Terms
from clausewise.pipeline.archiving.listing import Entry, Listing, list_folder
from clausewise.pipeline.archiving.pool import JobError
from clausewise.pipeline.archiving.report_files import are_written, check_folder
from clausewise.pipeline.archiving.request import Request
from clausewise.pipeline.escalating import Remote
from clausewise.pipeline.models import ModelSupply
from clausewise.pipeline.reviewing import load_overlay
from clausewise.pipeline.versions import stage_version
from clausewise.settings import load_settings


@dataclass
class Plan:
    listing: Listing
    records: dict[str, FileRecord]  # as the run found them
    pending: list[Entry] = field(default_factory=list)
    set_aside: list[tuple[Entry, str]] = field(default_factory=list)  # earlier, and why


class Batch:
    def __init__(self, request: Request, announce: Callable[[str], None]) -> None:
        self.request = request
        self.folder, self.reports = request.folder.resolve(), request.reports.resolve()
        self.settings = settings = load_settings()
        self.terms = Terms(request.parties, request.profile, load_overlay(request.playbook))
        self.supply = ModelSupply(request.model, announce, request.profile)
        self.remote = _remote(*request.remote, announce) if request.remote else None
        self.store = Store()
        self.ledger = Ledger(self.store)
        version, playbook = stage_version("review"), self.terms.playbook
        readers = (self.supply.choice, *(request.remote or ()))
        self._key = _hash(version, request.parties, request.profile, playbook.name, playbook.sha256, *readers)
        # A file that was set aside gets another try when any of these changes.
        self.limits = _hash(
            version,
            playbook.sha256,
            settings.max_pages,
            settings.max_megabytes,
            settings.worker_seconds,
            settings.worker_megabytes,
        )

    @property
    def wants_a_model(self) -> bool:
        return self.supply.wanted or self.remote is not None

    def options(self, reader: str = "") -> str:
        """The key of a review on this run's terms. All begin alike, and end with the model that has read it."""
        return f"{self._key}:{reader}"

    def place(self, entry: Entry) -> ReportPlace:
        return ReportPlace(self.reports, entry.name)

    def edition(self, entry: Entry, sha256: str, options: str) -> str:
        """All that a file's reports depend on. They are written again when it changes."""
        versions = linked_versions(self.store, sha256) if self.has_decisions else ()
        decisions = sorted(number for version in versions for number, _ in decisions_on(self.store, version))
        return _hash(entry.key, sha256, options, decisions, stage_version("report"))

    @cached_property
    def has_decisions(self) -> bool:
        return bool(decided_files(self.store))

    def plan(self) -> Plan:
        """Opens no contract."""
        plan = Plan(list_folder(self.folder, self.reports), self.ledger.under(self.folder))
        if not plan.listing.entries and not plan.records:
            raise ClausewiseError(f"{self.folder} holds no PDFs or other contracts")
        if self.folder in plan.listing.empty and not self.request.prune:
            raise ClausewiseError(
                f"{self.folder} is empty, though the archive has files from it, so nothing was changed; "
                "mount it, or pass --prune if they are gone for good"
            )
        if plan.listing.entries:
            check_folder(self.reports)
        editions = self.ledger.editions(self.reports)
        for entry in plan.listing.entries:
            record = plan.records.get(entry.key)
            if not record or record.stamp != entry.stamp:
                plan.pending.append(entry)
            elif record.problem and record.limits == self.limits:
                plan.set_aside.append((entry, record.problem))
            elif not self._is_reported(entry, record, editions.get(entry.name)):
                plan.pending.append(entry)
        return plan

    def content_of(self, entry: Entry, plan: Plan) -> str:
        """A file is hashed only if it has been touched."""
        record = plan.records.get(entry.key)
        if record and record.stamp == entry.stamp:
            return record.sha256
        try:
            if entry.stamp and not entry.path.is_file():  # opening a pipe would wait for ever
                raise JobError(f"{entry.label} is not an ordinary file")
            return content_hash(entry.path)
        except OSError as error:
            raise JobError(f"{entry.label} cannot be read: {error.strerror}") from None

    def known_problem(self, entry: Entry, sha256: str) -> str | None:
        """Why the same content was set aside under any name, unless the suffix, which can be the cause, differs."""
        for record in self.ledger.holding(sha256):
            if record.problem and record.limits == self.limits and record.path.endswith(entry.path.suffix):
                return record.problem.replace(Path(record.path).name, Path(entry.label).name)
        return None

    def _is_reported(self, entry: Entry, record: FileRecord, edition: str | None) -> bool:
        if not record.options or not record.options.startswith(self.options()):
            return False
        return edition == self.edition(entry, record.sha256, record.options) and are_written(self.place(entry))


def _remote(url: str, model: str, announce: Callable[[str], None]) -> Remote:
    return Remote(Endpoint(url, model), lambda _: True, announce)


def _hash(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16]
