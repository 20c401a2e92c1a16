"""A batch from start to end: review what is new, drop what is gone, let the model judge, index, sum up."""

from clausewise.errors import ClausewiseError
from clausewise.pipeline.archiving.batch import Batch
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


def run_batch(batch: Batch, watcher: Watcher, open_pool: OpenPool = local_workers) -> BatchSummary:
    with archive_lock(batch.store, watcher.announce), batch.store.kept_open():
        remove_unfinished(batch.ledger)
        plan, tally = batch.plan(), Tally()
        for entry, problem in plan.set_aside:
            tally.fail(entry, problem)
        try:
            if plan.pending:
                watcher.announce(f"Files to look at: {len(plan.pending):,} of {len(plan.listing.entries):,}")
                review_pending(batch, plan, tally, watcher, open_pool)
            remove_missing(batch, plan, tally)
            judge_doubtful(batch, plan, tally, watcher)
        finally:
            remove_drafts(batch.reports)
        if batch.request.index:
            try:
                index_archive(batch.store, watcher)
            except ClausewiseError as error:
                tally.notices.append(f"The search index was not updated: {error}.")
        summary = tally.summary(batch, plan)
        batch.ledger.clear_news(batch.folder)
        return summary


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
