"""Where a batch's contracts are read."""

from functools import partial

from clausewise.pipeline.archiving.pool import OpenPool
from clausewise.pipeline.archiving.request import Request
from clausewise.pipeline.archiving.workers import local_workers


def workers_for(request: Request) -> OpenPool:
    if not request.cluster:
        return local_workers
    from clausewise.flows.cluster import cluster_workers

    return partial(cluster_workers, request.cluster)
