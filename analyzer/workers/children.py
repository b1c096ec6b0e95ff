"""What every process that we start has in common: it runs our code only, and ends when we do.

loky starts each as a new interpreter on every system, like multiprocessing's `spawn`. Unlike that,
it does not run the main script again, which under Streamlit is the page being drawn.
"""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait

from analyzer.workers.threads import ONE_THREAD

_SECONDS_TO_FINISH = 2.0
_ENVIRONMENT = ONE_THREAD | {
    "PYTHONSAFEPATH": "1",  # the user's folder may hold a `random.py`
    "PYTHONWARNINGS": "ignore:resource_tracker",  # it tidies up after a kill, and need not say so
    "PYTHONFAULTHANDLER": "",  # a worker's death is ours to report
    "LOKY_MAX_MEMORY_LEAK_SIZE": "1e18",  # a large file is no leak
}
_starting = threading.Lock()

writing = threading.Lock()
"""Held in a child for work that, if cut short, could leave half a file behind."""


@contextmanager
def starting() -> Iterator[None]:
    """Start processes in here. loky's own `env` would not reach the trackers that it adds."""
    with _starting, ExitStack() as after:
        for name, value in _ENVIRONMENT.items():
            if name in os.environ:
                after.callback(os.environ.update, {name: os.environ[name]})
            else:
                after.callback(os.environ.pop, name)
            os.environ[name] = value
        if sys.platform != "win32":
            # A child inherits the mask, so Ctrl-C is ours even before it reaches `follow`.
            resource_tracker.ensure_running()  # this would lift the mask
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
            after.callback(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
        yield


def follow(lifeline: Connection) -> None:
    """In a child: end once the parent closes its end of this pipe, or is killed.

    Standard input cannot serve: on Windows, importing NumPy hangs while a thread waits on that.
    """

    def watch() -> None:
        wait([lifeline])
        writing.acquire(timeout=_SECONDS_TO_FINISH)
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
