"""Reviews a club's new games in a process of its own, at low priority, so that no page waits."""

import sys
import threading
from contextlib import suppress
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path

import psutil
from loky.backend import get_context

from analyzer.club.store import Club
from analyzer.workers import children
from parsers import PaifuError

_lock = threading.Lock()
_running: dict[Path, BaseProcess] = {}
_seen: dict[Path, int] = {}  # the revision at which each club was last looked at
_lifeline, _our_end = Pipe(duplex=False)  # open for as long as the server lives


def keep_up(club: Club) -> None:
    """Start on whatever the club lacks, unless that is under way. It is cheap to call."""
    with _lock:
        if is_busy(club) or _seen.get(club.path) == (revision := club.revision):
            return
        _seen[club.path] = revision
        if (club.reviews.pending() or club.games.stale()) and Club(club.path).writable:
            given = (club.path.absolute(), _lifeline)
            process = get_context("loky").Process(target=_behind, args=given, daemon=True)
            with children.starting():
                process.start()
            _running[club.path] = process


def is_busy(club: Club) -> bool:
    return club.path in _running and _running[club.path].is_alive()


def _behind(path: Path, lifeline: Connection) -> None:
    children.follow(lifeline)
    psutil.Process().nice(psutil.IDLE_PRIORITY_CLASS if sys.platform == "win32" else 19)
    # Pages report a club that cannot be used, and the next start takes up the rest.
    with suppress(PaifuError):
        _work(Club(path))


def _work(club: Club) -> None:
    for _ in club.games.rebuild(club.games.stale(), jobs=1):
        pass
    tried = set(club.games.stale())  # these can no longer be read
    while games := [game for game in club.reviews.pending() if game not in tried]:
        tried.update(games)
        for result in club.reviews.fill(games, jobs=1):
            if isinstance(result, PaifuError):
                print(f"paifu: {result}", file=sys.stderr)
