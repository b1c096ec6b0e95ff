"""Loads, while one page is being read, what the next is likely to need."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache

from analyzer.club.store import Club
from dashboards.server import session
from parsers import PaifuError

FEW_GAMES = 200  # they load in a moment anyway
_PAUSE_SECONDS = 0.4  # for the page in view to reach the browser first
_lock = threading.Lock()
_threads: dict[Club, threading.Thread] = {}


@cache
def once(work: Callable[[], None]) -> None:
    """For what is the same for every club."""
    timer = threading.Timer(_PAUSE_SECONDS, work)
    timer.daemon = True
    timer.start()


def start(prepare: Callable[[Club], None]) -> None:
    """The statistics, once for each club. It is cheap to call."""
    with suppress(PaifuError):
        _start(session.club(), prepare)


def _start(club: Club, prepare: Callable[[Club], None]) -> None:
    with _lock:
        if club not in _threads and club.games.count() > FEW_GAMES:
            _threads[club] = threading.Thread(target=_load, args=(club, prepare), daemon=True)
            _threads[club].start()


def wait() -> None:
    """Before loading the same things a second time."""
    with _lock:
        started = list(_threads.values())
    for thread in started:
        thread.join()


def _load(club: Club, prepare: Callable[[Club], None]) -> None:
    time.sleep(_PAUSE_SECONDS)
    with suppress(PaifuError):  # the page itself will say what is wrong
        prepare(club)
