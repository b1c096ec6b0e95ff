"""The workers of a Dask scheduler. They need Paifu, and neither the logs nor a shared disk."""

import asyncio
import logging
import time
import uuid
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import partial
from importlib import import_module
from importlib.metadata import version
from typing import Any

from analyzer.workers.batches import WorkerLostError
from parsers.errors import PaifuError
from parsers.messages import msg

_VERSION = version("paifu")
_SECONDS_TO_CONNECT = 10
_SECONDS_BETWEEN_COUNTS = 5  # workers come and go
_LOGS = ("distributed", "distributed.client", "tornado", "tornado.application", "asyncio")


class ClusterPool:
    """A batch goes to a worker as data. Dask would keep its last thousand tasks in a log."""

    seconds_a_batch = 1.0

    def __init__(self, address: str, tell: Callable[[str], None]) -> None:
        self._address, self._tell = address, tell
        self._task = _task_for(_VERSION)
        self._client = _connect(address)
        self._threads, self._counted = -1, 0.0
        try:
            with self._reported():
                for worker, reply in self._client.run(self._task, None).items():
                    _checked(reply, msg("the Dask worker at {worker}", worker=worker))
                self._count()
        except BaseException:
            self.close()
            raise

    def size(self) -> int:
        if time.monotonic() > self._counted + _SECONDS_BETWEEN_COUNTS:
            with self._reported():
                self._count()
        return max(self._threads, 1)

    def submit(self, request: bytes) -> Callable[[], bytes]:
        with self._reported():
            batch = self._send(request)
            future = self._client.submit(self._task, batch, key=f"paifu-{uuid.uuid4().hex}")
        return partial(self._result, future)

    def _send(self, request: bytes) -> Any:
        while True:
            try:
                return self._client.scatter(request, hash=False, timeout=_SECONDS_BETWEEN_COUNTS)
            except OSError:  # there is no worker, or the chosen one has just gone
                self._count()

    def close(self) -> None:
        with suppress(OSError):
            self._client.close()

    def _result(self, future: Any) -> bytes:
        with self._reported():
            while True:
                try:
                    reply = future.result(_SECONDS_BETWEEN_COUNTS)
                    return _checked(reply, msg("a Dask worker that has just joined"))
                except TimeoutError:
                    self._count()
                except CancelledError:
                    self._count()  # which fails if it was the scheduler that went
                    raise WorkerLostError from None

    def _count(self) -> None:
        threads = sum(self._client.nthreads().values())
        if self._threads and not threads:
            self._tell(
                msg(
                    "the Dask scheduler at {address} has no workers. Waiting for one",
                    address=self._address,
                )
            )
        self._threads, self._counted = threads, time.monotonic()

    @contextmanager
    def _reported(self) -> Iterator[None]:
        from distributed import KilledWorker

        try:
            yield
        except KilledWorker:
            raise WorkerLostError from None
        except PaifuError:
            raise
        except Exception as error:
            # Dask has no one error for a scheduler that has gone.
            gone = self._client.status != "running" or isinstance(error, OSError | CancelledError)
            address = self._address
            if gone:
                raise PaifuError(
                    msg("the Dask scheduler at {address} was lost", address=address)
                ) from None
            raise PaifuError(
                msg(
                    "the Dask scheduler at {address} failed: {error:.200}",
                    address=address,
                    error=repr(error),
                )
            ) from None


def _connect(address: str) -> Any:
    try:
        import dask.config
        from dask.utils import parse_timedelta

        distributed: Any = import_module("distributed")  # much of it has no types
    except ImportError:
        raise PaifuError(
            msg(
                "--scheduler needs Dask, which comes with Paifu's `cluster` extra. In Paifu's "
                "folder, run: pip install '.[cluster]'"
            )
        ) from None
    # It and its event loop log tracebacks, for faults that we report in a line and for Ctrl-C.
    for log in map(logging.getLogger, _LOGS):
        log.handlers, log.propagate = [logging.NullHandler()], False
    warnings.filterwarnings("ignore", "Sending large graph")  # English: Dask's own words
    configured = parse_timedelta(dask.config.get("distributed.comm.timeouts.connect"))
    seconds = min(configured, _SECONDS_TO_CONNECT)
    try:
        # A client would wait for ever on a port that accepts it and then says nothing.
        asyncio.run(asyncio.wait_for(_knock(distributed, address), seconds))
        return distributed.Client(address, timeout=seconds, set_as_default=False)
    except Exception as error:  # a wrong address fails in as many ways as there are protocols
        if isinstance(error, OSError):
            raise PaifuError(
                msg(
                    "no Dask scheduler answers at {address} within {seconds:g} s",
                    address=address,
                    seconds=seconds,
                )
            ) from None
        raise PaifuError(
            msg(
                "no Dask scheduler answers at {address} ({error!s:.200})",
                address=address,
                error=error,
            )
        ) from None


async def _knock(distributed: Any, address: str) -> None:
    security = distributed.Security().get_connection_args("client")
    (await distributed.comm.connect(address, **security)).abort()


def _task_for(wanted: str) -> Callable[[bytes | None], bytes | str]:
    # A nested function travels whole, so it runs where Paifu is missing and can say so.
    def task(request: bytes | None) -> bytes | str:  # English: there may be no catalogue
        try:
            from analyzer.workers.batches import answer

            found = version("paifu")
        except ImportError as error:
            return f"cannot load Paifu ({error}). Install Paifu {wanted} on every worker"
        if found != wanted:
            return f"has Paifu {found}. Install Paifu {wanted} on every worker"
        return answer(request) if request else b""

    return task


def _checked(reply: bytes | str, worker: str) -> bytes:
    if isinstance(reply, str):
        raise PaifuError(f"{worker} {reply}")
    return reply
