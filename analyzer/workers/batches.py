"""Work in batches, of which a bounded number are under way. A pool only carries their bytes."""

import pickle
import time
import traceback
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple, Protocol, TypeVar

from parsers.errors import PaifuError
from parsers.limits import MEGABYTE
from parsers.messages import msg

T = TypeVar("T")
R = TypeVar("R")

_BATCHES_AHEAD = 3  # for each worker
_TRIES_ALONE = 2  # for each item of a batch whose worker died
_MOST_ITEMS = 500  # in a batch, however quick they are
_MOST_BYTES = 2 * MEGABYTE


class WorkerLostError(PaifuError):
    def __init__(self) -> None:
        super().__init__(msg("worker processes keep being ended, perhaps for lack of memory"))


class Pool(Protocol):
    seconds_a_batch: float  # long enough that the journey to a worker costs little

    def size(self) -> int:
        """How many batches can be worked on at once."""

    def submit(self, request: bytes) -> Callable[[], bytes]:
        """Have a worker `answer`. What is returned waits for that, or raises `WorkerLostError`."""


class _Reply(NamedTuple):
    results: list[Any]
    error: Exception | None  # that the next item raised
    seconds: float


def answer(request: bytes) -> bytes:
    """What a worker does with a batch."""
    work, items = pickle.loads(request)
    started, results, failure = time.monotonic(), [], None
    try:
        for item in items:
            results.append(work(pickle.loads(item)))
    except Exception as error:
        error.add_note(f"In a worker:\n{traceback.format_exc()}")  # English: for programmers
        failure = error
    return pickle.dumps(_Reply(results, failure, time.monotonic() - started))


def spread(
    pool: Pool, work: Callable[[T], R], items: Iterator[T], lost: Callable[[T], R] | None
) -> Iterator[R]:
    def submit(batch: list[bytes]) -> Callable[[], bytes]:
        return pool.submit(pickle.dumps((work, batch)))

    def alone(item: bytes) -> _Reply:
        for _ in range(_TRIES_ALONE):
            with suppress(WorkerLostError):
                return _received(submit([item]))
        if lost is None:
            raise WorkerLostError
        _received(submit([]))  # if workers die without it too, the item is not to blame
        return _Reply([lost(pickle.loads(item))], None, 0)

    pending: deque[tuple[list[bytes], Callable[[], bytes]]] = deque()
    size = 1
    while True:
        while len(pending) < pool.size() * _BATCHES_AHEAD and (batch := _take(items, size)):
            pending.append((batch, submit(batch)))
        if not pending:
            return
        batch, wait = pending.popleft()
        try:
            reply = _received(wait)
        except WorkerLostError:
            for item in batch:
                yield from _results(alone(item))
        else:
            fitting = len(batch) * pool.seconds_a_batch / max(reply.seconds, 1e-6)
            size = max(1, min(int(fitting), 4 * len(batch), _MOST_ITEMS))
            yield from _results(reply)


def _take(items: Iterator[object], most: int) -> list[bytes]:
    batch, room = [], _MOST_BYTES
    for item in items:
        batch.append(pickle.dumps(item))
        room -= len(batch[-1])
        if len(batch) == most or room < 0:
            break
    return batch


def _received(wait: Callable[[], bytes]) -> _Reply:
    reply: _Reply = pickle.loads(wait())
    return reply


def _results(reply: _Reply) -> Iterator[Any]:
    yield from reply.results
    if reply.error:
        raise reply.error
