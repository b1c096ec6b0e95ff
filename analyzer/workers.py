"""The same work for many files, on all cores, in the order given and in flat memory."""

import os
import signal
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import TypeVar

from parsers.errors import PaifuError

T = TypeVar("T")
R = TypeVar("R")

# Starting processes costs about this long, so work that is done by then never starts any.
_SECONDS_ALONE = 0.3
_SECONDS_A_BATCH = 0.2
_BATCHES_AHEAD = 3  # for each process


def core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def map_in_order(
    work: Callable[[T], R], items: Iterable[T], jobs: int | None = None
) -> Iterator[R]:
    """`map`, on `jobs` processes or all cores. `work`, the items and the results must pickle."""
    jobs, rest = jobs or core_count(), iter(items)
    started, done = time.monotonic(), 0
    for item in rest:
        spent = time.monotonic() - started
        if jobs > 1 and spent > _SECONDS_ALONE and done:
            size = max(1, int(done * _SECONDS_A_BATCH / spent))
            yield from _in_processes(work, chain([item], rest), jobs, size)
            return
        yield work(item)
        done += 1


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


def _in_processes(work: Callable[[T], R], items: Iterator[T], jobs: int, size: int) -> Iterator[R]:
    from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor

    pool = ProcessPoolExecutor(jobs, initializer=_follow_parent)
    pending: deque[Future[list[R]]] = deque()
    try:
        while batch := list(islice(items, size)):
            pending.append(pool.submit(_work_through, work, batch))
            if len(pending) >= jobs * _BATCHES_AHEAD:
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()
    except BrokenExecutor:
        raise PaifuError("a worker process was ended, perhaps for lack of memory") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _work_through(work: Callable[[T], R], batch: list[T]) -> list[R]:
    return [work(item) for item in batch]


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end with it: a killed one cannot shut its workers down."""
    import multiprocessing
    import threading

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()
