"""Worker processes on this machine.

Each is a new interpreter with a pipe of its own, on every system alike. `ProcessPoolExecutor`
shares one pipe among its workers, so that one's death fails all the work, or hangs if it was in the
middle of a reply. Its workers also outlive a killed parent, and print tracebacks at Ctrl-C.
"""

import _thread
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import IO

from analyzer.workers import ONE_THREAD
from analyzer.workers.batches import WorkerLostError, answer
from parsers.errors import PaifuError

_SECONDS_TO_TIDY = 2.0  # for a worker that is told to stop, to remove a file half written
# The worker takes our module path before anything else, so it runs the same code as we do.
_PROGRAM = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"


class ProcessPool:
    """A thread looks after each process, and starts another if it has died."""

    seconds_a_batch = 0.2

    def __init__(self, size: int) -> None:
        self._size = size
        self._threads = ThreadPoolExecutor(size)
        self._workers: dict[int, _Worker] = {}  # by thread
        self._lock = threading.Lock()
        self._closed = False

    def size(self) -> int:
        return self._size

    def submit(self, request: bytes) -> Callable[[], bytes]:
        return self._threads.submit(self._ask, request).result

    def close(self) -> None:
        with self._lock:
            self._closed = True
            workers = list(self._workers.values())
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in workers:
            worker.dismiss()
        for worker in workers:
            worker.end()

    def _ask(self, request: bytes) -> bytes:
        thread = threading.get_ident()
        with self._lock:
            if self._closed:
                raise WorkerLostError
            if thread not in self._workers or self._workers[thread].ended:
                self._workers[thread] = _Worker()
        return self._workers[thread].ask(request)


class _Worker:
    def __init__(self) -> None:
        try:
            self._process = subprocess.Popen(
                [sys.executable, *["-B"] * sys.dont_write_bytecode, "-c", _PROGRAM, *sys.path],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | ONE_THREAD,
                # In a group of its own it never sees Ctrl-C, which is ours to handle.
                process_group=0 if os.name == "posix" else None,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        except OSError as error:
            cause = error.strerror or error
            raise PaifuError(f"a worker cannot be started: {cause}. Try --jobs 1") from None
        assert self._process.stdin and self._process.stdout
        self._requests, self._replies = self._process.stdin, self._process.stdout

    @property
    def ended(self) -> bool:
        return self._process.poll() is not None

    def ask(self, request: bytes) -> bytes:
        try:
            _send(self._requests, request)
            return _receive(self._replies)
        except (OSError, EOFError, ValueError):  # the last: we closed the pipe ourselves
            self.dismiss()
            self.end()
            raise WorkerLostError from None

    def dismiss(self) -> None:
        with suppress(OSError):
            self._requests.close()

    def end(self) -> None:
        try:
            self._process.wait(_SECONDS_TO_TIDY)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
        self._replies.close()


def _send(pipe: IO[bytes], message: bytes) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def _receive(pipe: IO[bytes]) -> bytes:
    try:
        message: bytes = pickle.load(pipe)
    except pickle.UnpicklingError:  # cut off
        raise EOFError from None
    return message


def serve() -> None:
    """A worker's life. It ends when its input does: the parent has finished, or been killed."""
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # a stray print must not get among the replies
    requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        threading.Thread(target=_listen, args=[requests], daemon=True).start()
        while request := requests.get():
            _send(replies, answer(request))
    except (KeyboardInterrupt, BrokenPipeError):
        pass
    except Exception:
        traceback.print_exc()
    finally:
        os._exit(0)  # an orderly end could meet the interruption, and print it


def _listen(requests: "queue.SimpleQueue[bytes]") -> None:
    pipe = os.fdopen(0, "rb")
    with suppress(EOFError, OSError):
        while True:
            requests.put(_receive(pipe))
    _thread.interrupt_main()
    requests.put(b"")  # wakes an idle worker
    time.sleep(_SECONDS_TO_TIDY)
    os._exit(1)
