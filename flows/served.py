"""The batch as `serve` deploys it. Each run is a process of its own, so the model's memory is given back."""

import logging
import multiprocessing
import os
import sys
import threading
from datetime import datetime
from multiprocessing.process import BaseProcess
from typing import Any
from uuid import UUID

from prefect import Flow, State, flow
from prefect.client.schemas.objects import FlowRun
from prefect.logging.handlers import APILogHandler
from prefect.runtime import deployment, flow_run
from prefect.states import Completed, Failed

from clausewise.errors import ClausewiseError
from clausewise.flows.batch import FLOW_NAME, run_watched
from clausewise.flows.history import close_abandoned, skip_overdue
from clausewise.flows.pools import workers_for
from clausewise.pipeline.archiving.batch import Batch
from clausewise.pipeline.archiving.digest_files import keep_digest
from clausewise.pipeline.archiving.request import load_request
from clausewise.pipeline.archiving.running import run_batch
from clausewise.pipeline.archiving.watching import Watcher
from clausewise.reports.results import BatchSummary

# Progress lines, which hold file names and no contract text.
LOG = logging.getLogger("clausewise.batch")


def _run_name() -> str:
    folder = load_request().folder.name.encode(errors="replace").decode()
    return f"{folder} {datetime.now():%Y-%m-%d %H:%M:%S}"


def _after_a_crash(flow: Flow[..., Any], flow_run: FlowRun, state: State) -> None:
    _say(f"{flow_run.name}: its process was killed. The next run goes on from here.")
    if flow_run.deployment_id:
        close_abandoned(flow_run.deployment_id)


@flow(name=FLOW_NAME, flow_run_name=_run_name, persist_result=False, on_crashed=[_after_a_crash])
def served_batch() -> State:
    """Review the folder's new and changed contracts."""
    if parent := multiprocessing.parent_process():
        threading.Thread(target=_end_with, args=(parent,), daemon=True).start()
    LOG.setLevel(logging.INFO)
    LOG.propagate = False
    LOG.addHandler(APILogHandler())
    _say(f"{flow_run.name}: started")
    skip_overdue(UUID(deployment.id))
    try:
        outcome = run_watched(_review, LOG.info)
        state = _conclude(outcome) if isinstance(outcome, BatchSummary) else outcome
    except ClausewiseError as error:
        LOG.error("%s", error)
        state = Failed(message=str(error))
    _say(f"{flow_run.name}: {state.message}")
    return state


def _review(watcher: Watcher) -> BatchSummary:
    request = load_request()
    return run_batch(Batch(request, watcher.announce), watcher, workers_for(request))


def _conclude(summary: BatchSummary) -> State:
    for failure in summary.failed:
        LOG.error("Failed: %s: %s", failure.file, failure.reason)
    for notice in summary.notices:
        LOG.warning("%s", notice)
    message = f"{summary.reviewed} reviewed, {summary.unchanged} unchanged, {len(summary.failed)} failed."
    if summary.digest:
        message += f" The digest is in {keep_digest(summary)}"
    LOG.info("%s", message)
    return Completed(name="Some failed" if summary.failed else "Completed", message=message)


def _end_with(parent: BaseProcess) -> None:
    """A run whose `serve` was killed has no one to report to, and a batch can be cut short anywhere."""
    parent.join()
    os._exit(1)


def _say(line: str) -> None:
    print(line, file=sys.stderr, flush=True)
