"""The batch flow: the pipeline's stages as Prefect tasks, a few for each contract.

Tasks are called in the flow's own thread, because PyMuPDF and the loaded model are not thread-safe.
Prefect stores exception messages and flow parameters, so neither may carry contract text.
"""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from prefect import flow, task
from prefect.cache_policies import NO_CACHE

from clausewise.errors import ClausewiseError, ModelUnavailableError
from clausewise.extractors.files import display_name
from clausewise.pipeline.archiving import Batch, is_surely_meant
from clausewise.pipeline.reviewing import analyse
from clausewise.reports.results import BatchSummary, Failure

Result = TypeVar("Result")
Announce = Callable[[str], None]


def run_batch(batch: Batch, files: list[Path], announce: Announce, *, index: bool) -> BatchSummary:
    @flow(name="clausewise-batch")
    def review_folder() -> BatchSummary:
        reviewed = passed_over = 0
        failed: list[Failure] = []
        notices: list[str] = []
        for position, path in enumerate(files, start=1):
            name = display_name(path, within=batch.folder)
            try:
                is_new = _review_file(batch, path, name)
                reviewed += is_new
                announce(f"[{position}/{len(files)}] {name}: {'reviewed' if is_new else 'unchanged'}")
            except ModelUnavailableError:
                raise
            except ClausewiseError as error:
                batch.withdraw(path)
                if is_surely_meant(path):
                    failed.append(Failure(name, str(error)))
                else:
                    passed_over += 1
                    notices.append(f"Not reviewed: {error}.")
                announce(f"[{position}/{len(files)}] {name}: {'failed' if is_surely_meant(path) else 'passed over'}")
        if index and batch.store.has_documents():
            try:
                _stage("index", "all contracts", lambda: _index(batch, announce))
            except ClausewiseError as error:
                notices.append(f"The search index was not updated: {error}.")
        unchanged = len(files) - reviewed - passed_over - len(failed)
        return BatchSummary(reviewed, unchanged, tuple(failed), str(batch.reports), tuple(notices))

    return review_folder()


def _review_file(batch: Batch, path: Path, name: str) -> bool:
    """Write the file's reports, and return whether it had to be reviewed anew."""
    if stored := _stage("look up", name, lambda: batch.stored_review(path)):
        _stage("report", name, lambda: batch.write(path, stored))
        return False
    analysis = _stage("analyse", name, lambda: analyse(path))
    review = _stage("judge", name, lambda: batch.judge(analysis))
    _stage("report", name, lambda: batch.write(path, review))
    _stage("store", name, lambda: batch.keep(path, analysis, review))
    return True


def _index(batch: Batch, announce: Announce) -> None:
    from clausewise.pipeline.searching import update_index

    update_index(batch.store, announce)


def _stage(stage: str, subject: str, work: Callable[[], Result]) -> Result:
    """Run `work` as a task. Its inputs and result stay in the closure, where Prefect does not walk them."""
    results: list[Result] = []

    @task(name=stage, task_run_name=lambda: f"{stage} {subject}", cache_policy=NO_CACHE)
    def run() -> None:
        try:
            results.append(work())
        except ClausewiseError:
            raise
        except Exception as error:
            raise ClausewiseError(f"an internal error ({type(error).__name__}) stopped the {stage} stage") from None

    run()
    return results[0]
