"""Reviews a club's new games in a process of its own, at low priority, so that no page waits."""

import os
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

from analyzer.club.store import Club
from parsers import PaifuError

_lock = threading.Lock()
_running: dict[Path, "subprocess.Popen[bytes]"] = {}
_seen: dict[Path, int] = {}  # the revision at which each club was last looked at


def keep_up(club: Club) -> None:
    """Start on whatever the club lacks, unless that is under way. It is cheap to call."""
    with _lock:
        if is_busy(club) or _seen.get(club.path) == (revision := club.revision):
            return
        _seen[club.path] = revision
        if (club.reviews.pending() or club.games.stale()) and Club(club.path).writable:
            # -P keeps the user's folder, which may have a `parsers.py`, off the module path.
            command = [sys.executable, "-P", "-m", __name__, str(club.path.absolute())]
            one_core = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
            _running[club.path] = subprocess.Popen(command, stdin=subprocess.PIPE, env=one_core)


def is_busy(club: Club) -> bool:
    process = _running.get(club.path)
    if process and process.stdin and process.poll() is not None:
        process.stdin.close()
    return process is not None and process.returncode is None


def _end_with_the_server() -> None:
    os.read(0, 1)  # returns when the pipe closes, however the server ended
    os._exit(0)


def _work(path: str) -> None:
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(19)
    club = Club(path)
    for _ in club.games.rebuild(club.games.stale(), jobs=1):
        pass
    tried = set(club.games.stale())  # these can no longer be read
    while games := [game for game in club.reviews.pending() if game not in tried]:
        tried.update(games)
        for result in club.reviews.fill(games, jobs=1):
            if isinstance(result, PaifuError):
                print(f"paifu: {result}", file=sys.stderr)


if __name__ == "__main__":
    # Pages report a club that cannot be used, and the next start takes up the rest.
    with suppress(KeyboardInterrupt, PaifuError):
        _work(sys.argv[1])
