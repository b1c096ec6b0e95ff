"""Real `paifu` processes, and a pile of games for them to work on."""

import contextlib
import os
import resource
import signal
import sqlite3
import subprocess
import sys

from analyzer.club.store import Club, ClubError
from tests.processes import PATIENCE, wait_until

GAMES = 900


@contextlib.contextmanager
def started(*arguments, largest_file=None, first="", stdout=subprocess.PIPE):
    """A process with a group of its own, as a shell starts one. It does not outlive the test.

    `first` is Python to run in it before the command.
    """
    program = f"{first}\nfrom analyzer.cli import main\nmain()"

    def prepare():
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        if largest_file is not None:
            resource.setrlimit(resource.RLIMIT_FSIZE, (largest_file, largest_file))

    with subprocess.Popen(
        [sys.executable, "-c", program, *map(str, arguments)],
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},  # `largest_file` would cut it off
        stdout=stdout,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        start_new_session=True,
        preexec_fn=prepare,
    ) as process:
        try:
            yield process
        finally:
            if process.returncode is None:
                os.killpg(process.pid, signal.SIGKILL)


def ended(process):
    """Its status and its errors. The pipes close only once its workers have ended too."""
    _, errors = process.communicate(timeout=PATIENCE)
    assert "Traceback" not in errors, errors
    return process.returncode, errors


def run(*arguments, **limits):
    with started(*arguments, **limits) as process:
        return ended(process)


def stored(path):
    try:
        return Club(path, read_only=True).games.count()
    except ClubError as error:
        assert "no club here" in str(error) or "is empty" in str(error)
        return 0


def wait_for_games(process, path, more_than=0):
    wait_until(lambda: stored(path) > more_than or process.poll() is not None)


def whole_games(path):
    """The number of games in a club, each of which must be there in full."""
    with contextlib.closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        tables = ("games", "copies", "packed_seats", "packed_hands", "seats")
        games, *others = (db.execute(f"SELECT count(*) FROM {t}").fetchone()[0] for t in tables)
    assert others == [games, games, games, games * 4]
    return games
