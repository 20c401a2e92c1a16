from contextlib import nullcontext
from dataclasses import replace

import pytest

from clausewise.archive.store import Store
from clausewise.evaluation.short_contracts import short_contract
from clausewise.pipeline.archiving import settling
from clausewise.pipeline.archiving.batch import Batch
from clausewise.pipeline.archiving.pool import guarded
from clausewise.pipeline.archiving.request import Request
from clausewise.pipeline.archiving.running import run_batch
from clausewise.pipeline.archiving.watching import Watcher


class Archive:
    """A folder of contracts, and a pool that runs its real jobs in this process and notes them."""

    slots = 1

    def __init__(self, root):
        self.folder, self.reports = root / "contracts", root / "reports"
        self.folder.mkdir()
        self.jobs, self.lines = [], []
        self.before_job = lambda job: None

    def add(self, name, number, extra=""):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(short_contract(number) + extra, encoding="utf-8")
        return path

    def prepared(self, **changes):
        return Batch(replace(Request(self.folder, self.reports, model="none", index=False), **changes), print)

    def batch(self, announce=None, **changes):
        self.jobs, self.lines = [], []
        return run_batch(self.prepared(**changes), Watcher(announce or self.lines.append), lambda _: nullcontext(self))

    def run(self, job):
        self.jobs.append(job)
        guarded(lambda: self.before_job(job))
        return guarded(job)

    @property
    def names(self):
        return [archived.path.removeprefix(f"{self.folder}/") for archived in Store().archived()]

    @property
    def written(self):
        return sorted(str(path.relative_to(self.reports)) for path in self.reports.rglob("*") if path.is_file())


@pytest.fixture
def archive(tmp_path, monkeypatch):
    monkeypatch.setattr(settling, "QUIET_SECONDS", 0)
    return Archive(tmp_path)
