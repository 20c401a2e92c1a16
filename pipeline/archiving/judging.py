"""The model's pass: one loaded model, in the coordinator, takes the most doubtful contracts first."""

from collections import defaultdict
from dataclasses import replace
from functools import partial

from clausewise.archive.parsed import load_parsed
from clausewise.extractors.files import display_name
from clausewise.inference.catalogue import LANGUAGE_MODELS, NO_MODEL
from clausewise.pipeline.archiving import filing
from clausewise.pipeline.archiving.batch import Batch, Plan
from clausewise.pipeline.archiving.listing import Entry
from clausewise.pipeline.archiving.pool import JobError, guarded
from clausewise.pipeline.archiving.report_files import UnwritableReportError
from clausewise.pipeline.archiving.tally import Tally
from clausewise.pipeline.archiving.watching import Progress, Watcher
from clausewise.pipeline.reviewing import analyse_document, draft, refine
from clausewise.pipeline.versions import stage_version
from clausewise.reports.json_form import to_json
from clausewise.reports.review import Review


def unjudged(batch: Batch, plan: Plan) -> dict[str, list[Entry]]:
    """By content, the files that the best model to be had has not read. A better one may have come since."""
    if not batch.wants_a_model:
        return {}
    entries = {entry.key: entry for entry in plan.listing.entries}
    queue = defaultdict(list)
    for record in sorted(batch.ledger.under(batch.folder).values(), key=lambda record: (-record.doubt, record.path)):
        entry, options = entries.get(record.path), record.options or ""
        if not entry or entry.stamp != record.stamp or not options.startswith(batch.options()):
            continue
        if options == batch.options(batch.supply.choice):
            continue
        if options == batch.options() or _has_a_better_reader(batch, record.sha256, options):
            queue[record.sha256].append(entry)
    return queue


def judge_doubtful(batch: Batch, plan: Plan, tally: Tally, watcher: Watcher) -> None:
    queue = unjudged(batch, plan)
    progress = Progress("judge", len(queue))
    for sha256, entries in queue.items():
        first, options = entries[0], _best_options(batch, sha256)
        try:
            review = filing.stored_review(batch, sha256, options)
            if not review:
                review = watcher.task("judge", first.label, partial(guarded, partial(_judge, batch, first, sha256)))
                batch.ledger.keep_review(sha256, options, to_json(review))
                if tally.reviewed.isdisjoint(entries):
                    tally.reviewed.add(first)
            for entry in entries:
                filing.publish(batch, entry, options, review)
            outcome = f"read by {' and '.join(review.run.readers)}" if review.run.readers else "no model could read it"
        except (JobError, UnwritableReportError) as error:
            outcome = tally.fail(first, f"the model's review failed, so the one without it stands: {error}")
        progress.advance()
        watcher.step(progress, first.label, outcome)


def _has_a_better_reader(batch: Batch, sha256: str, options: str) -> bool:
    """A run that is short of memory must not replace a larger model's review with a smaller one's."""
    ranked = [batch.options(name) for name in (*(model.name for model in LANGUAGE_MODELS), NO_MODEL)]
    best = _best_options(batch, sha256)
    no_better = ranked[ranked.index(options) :] if options in ranked else (options, batch.options(NO_MODEL))
    return best not in no_better


def _best_options(batch: Batch, sha256: str) -> str:
    ((language,),) = batch.store.rows("SELECT language FROM documents WHERE sha256 = ?", sha256)
    model = batch.supply.best(language)
    return batch.options(model.name if model else NO_MODEL)


def _judge(batch: Batch, entry: Entry, sha256: str) -> Review:
    document = load_parsed(batch.store, sha256, stage_version("parse"))
    if not document:
        raise JobError("another version of Clausewise has replaced its parsed text; upgrade both to the same")
    analysis = analyse_document(replace(document, file=display_name(entry.path)))
    options, notices = batch.terms.options(analysis)
    review = refine(analysis, options, draft(analysis, options), batch.supply, remote=batch.remote)
    return replace(review, notices=(*notices, *review.notices))
