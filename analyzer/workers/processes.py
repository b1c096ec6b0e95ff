"""Worker processes on this machine.

Each has a loky executor to itself. In a shared one, a worker's death would kill the others in the
middle of their files, and nothing would tell which item was to blame.
"""

import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from multiprocessing import Pipe

from loky import BrokenProcessPool, ProcessPoolExecutor

from analyzer.workers import children
from analyzer.workers.batches import WorkerLostError, answer
from parsers.errors import PaifuError
from parsers.messages import msg


class ProcessPool:
    """A thread feeds each executor, one batch at a time, and replaces it if it has broken."""

    seconds_a_batch = 0.2

    def __init__(self, size: int) -> None:
        self._size = size
        self._threads = ThreadPoolExecutor(size)
        self._executors: dict[int, ProcessPoolExecutor] = {}  # by thread
        self._lifeline, self._our_end = Pipe(duplex=False)

    def size(self) -> int:
        return self._size

    def submit(self, request: bytes) -> Callable[[], bytes]:
        return self._threads.submit(self._ask, request).result

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._our_end.close()
        for executor in list(self._executors.values()):
            executor.shutdown()

    def _ask(self, request: bytes) -> bytes:
        try:
            reply: Future[bytes] = self._executors[threading.get_ident()].submit(_answer, request)
        except (KeyError, BrokenProcessPool):
            reply = self._start(request)
        try:
            return reply.result()
        except BrokenProcessPool:
            raise WorkerLostError from None

    def _start(self, request: bytes) -> Future[bytes]:
        try:
            with children.starting():
                executor = ProcessPoolExecutor(
                    1, initializer=children.follow, initargs=[self._lifeline]
                )
                reply: Future[bytes] = executor.submit(_answer, request)
        except OSError as error:
            cause = error.strerror or error
            raise PaifuError(
                msg("a worker cannot be started: {cause}. Try --jobs 1", cause=cause)
            ) from None
        # With our copy open, loky would wait for ever for the rest of a dead worker's reply.
        executor._result_queue._writer.close()
        self._executors[threading.get_ident()] = executor
        return reply


def _answer(request: bytes) -> bytes:
    with children.writing:
        return answer(request)
