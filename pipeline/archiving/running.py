"""A batch from start to end: review what is new, drop what is gone, let the model judge, index, sum up."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass

from clausewise.errors import ClausewiseError
from clausewise.pipeline.archiving.batch import Batch, Plan
from clausewise.pipeline.archiving.indexing import index_archive
from clausewise.pipeline.archiving.judging import judge_doubtful, unjudged
from clausewise.pipeline.archiving.locking import archive_lock
from clausewise.pipeline.archiving.pool import JobError, OpenPool
from clausewise.pipeline.archiving.removals import remove_missing
from clausewise.pipeline.archiving.report_files import remove_drafts, remove_unfinished
from clausewise.pipeline.archiving.streaming import review_pending
from clausewise.pipeline.archiving.tally import Tally
from clausewise.pipeline.archiving.watching import Watcher
from clausewise.pipeline.archiving.workers import local_workers
from clausewise.reports.results import BatchSummary
from clausewise.retrieval.index import Index


@dataclass(frozen=True)
class Run:
    batch: Batch
    plan: Plan
    tally: Tally
    watcher: Watcher
    fast_pass: Iterator[None]  # a caller may take some of its steps before `finish` takes the rest

    def finish(self) -> BatchSummary:
        batch, plan, tally, watcher = self.batch, self.plan, self.tally, self.watcher
        for _ in self.fast_pass:
            pass
        remove_missing(batch, plan, tally)
        judge_doubtful(batch, plan, tally, watcher)
        if batch.request.index:
            try:
                index_archive(batch.store, watcher)
            except ClausewiseError as error:
                tally.notices.append(f"The search index was not updated: {error}.")
        return tally.summary(batch, plan)


def run_batch(batch: Batch, watcher: Watcher, open_pool: OpenPool = local_workers) -> BatchSummary:
    with open_run(batch, watcher, open_pool) as run:
        return run.finish()


@contextmanager
def open_run(batch: Batch, watcher: Watcher, open_pool: OpenPool) -> Iterator[Run]:
    """Leaving by an exception stops the workers, and leaves the digest's lines to the next run."""
    with archive_lock(batch.store, watcher.announce), batch.store.kept_open():
        remove_unfinished(batch.ledger)
        plan, tally = batch.plan(), Tally()
        for entry, problem in plan.set_aside:
            tally.fail(entry, problem)
        try:
            with closing(review_pending(batch, plan, tally, watcher, open_pool)) as fast_pass:
                yield Run(batch, plan, tally, watcher, fast_pass)
        finally:
            remove_drafts(batch.reports)
        batch.ledger.clear_news(batch.folder)


def has_work(batch: Batch) -> bool:
    """Whether any contract must be reviewed, judged or embedded. Renames and removals are only bookkeeping."""
    plan = batch.plan()
    for entry in plan.pending:
        try:
            sha256 = batch.content_of(entry, plan)
        except JobError:
            continue
        if not batch.ledger.newest_options(sha256, batch.options()) and not batch.known_problem(entry, sha256):
            return True
    return bool(unjudged(batch, plan) or (batch.request.index and Index(batch.store).pending()))
