"""Keep the deployment's runs true to what is happening. Only one of them runs at a time."""

from datetime import UTC, datetime
from uuid import UUID

from prefect import State, get_client
from prefect.client.schemas.filters import DeploymentFilter, FlowRunFilter, TaskRunFilter
from prefect.states import Cancelled, Crashed

_UNDER_WAY = {"state": {"type": {"any_": ["PENDING", "RUNNING", "CANCELLING", "PAUSED"]}}}


def close_abandoned(deployment: UUID) -> None:
    """For when nothing is running: what Prefect still shows as under way was killed."""
    ours, killed = _only(deployment), "Its process was killed. The next run goes on from here."
    with get_client(sync_client=True) as client:
        for run in client.read_flow_runs(
            deployment_filter=ours, flow_run_filter=FlowRunFilter.model_validate(_UNDER_WAY)
        ):
            client.set_flow_run_state(run.id, Crashed(message=killed), force=True)
        for task in client.read_task_runs(
            deployment_filter=ours, task_run_filter=TaskRunFilter.model_validate(_UNDER_WAY)
        ):
            client.set_task_run_state(task.id, Crashed(message=killed), force=True)


def skip_overdue(deployment: UUID) -> None:
    """For a run that is about to list the folder, and so does the work of all that are waiting behind it."""
    overdue = FlowRunFilter.model_validate(
        {"state": {"type": {"any_": ["SCHEDULED"]}}, "expected_start_time": {"before_": datetime.now(UTC)}}
    )
    with get_client(sync_client=True) as client:
        for run in client.read_flow_runs(deployment_filter=_only(deployment), flow_run_filter=overdue):
            skipped: State = Cancelled(name="Skipped", message="Another run that was waiting has done its work.")
            client.set_flow_run_state(run.id, skipped, force=True)


def _only(deployment: UUID) -> DeploymentFilter:
    return DeploymentFilter.model_validate({"id": {"any_": [deployment]}})
