"""The same work for many files, on all cores or a cluster, in order and in flat memory."""

import os
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from itertools import chain, islice
from typing import NamedTuple, TypeAlias, TypeVar

T = TypeVar("T")
R = TypeVar("R")

# Starting the workers costs about this much CPU time, so work that is done by then starts none.
_SECONDS_ALONE = 0.8


class Cluster(NamedTuple):
    """The workers of a Dask scheduler. `tell` is given what the user should know meanwhile."""

    address: str
    tell: Callable[[str], None] = print


Workers: TypeAlias = int | Cluster | None
"""Who does the work: so many processes, a cluster, or all of this machine's cores."""


def core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def map_in_order(
    work: Callable[[T], R],
    items: Iterable[T],
    workers: Workers = None,
    lost: Callable[[T], R] | None = None,
) -> Iterator[R]:
    """`map`, spread over the workers. `work`, the items and the results must pickle.

    What a worker held when it died is done again, so `work` must be safe to repeat. An item that
    keeps ending its worker gets the result `lost(item)`, or without that ends the run.
    """
    rest = iter(items)
    if not isinstance(workers, Cluster):
        workers = workers or core_count()
        due = time.process_time() + _SECONDS_ALONE
        for item in rest:
            yield work(item)
            if workers > 1 and time.process_time() > due:
                break
        following = list(islice(rest, 2))
        if len(following) < 2:
            yield from map(work, following)
            return
        rest = chain(following, rest)

    from analyzer.workers.batches import spread
    from analyzer.workers.cluster import ClusterPool
    from analyzer.workers.processes import ProcessPool

    pool = ClusterPool(*workers) if isinstance(workers, Cluster) else ProcessPool(workers)
    with closing(pool):
        yield from spread(pool, work, rest, lost)


def in_batches(items: Iterable[T], seconds: float = 0.5, most: int = 200) -> Iterator[list[T]]:
    """Results in groups, to be stored together: none waits long, and none is large."""
    batch: list[T] = []
    due = time.monotonic() + seconds
    for item in items:
        batch.append(item)
        if len(batch) >= most or time.monotonic() >= due:
            yield batch
            batch, due = [], time.monotonic() + seconds
    if batch:
        yield batch
