"""A club's import, export and loading: CPU time and peak memory, for few games and for many.

    python benchmarks/club_store.py FOLDER [--few N] [--many N]

FOLDER holds one log a file. Its first N files and then all of them are imported and exported, each
in one process. Loading is also timed for a club whose rows are copied up to --many games.
"""

import argparse
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from analyzer.club.store import Club

COPIED = ("seats", "packed_games", "packed_seats", "packed_hands", "packed_patterns")


def measured(title: str, games: int, *arguments: object) -> None:
    command = [sys.executable, "-m", "analyzer.cli", *map(str, arguments), "--jobs", "1"]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        sys.exit(f"{title} failed")
    seconds = usage.ru_utime + usage.ru_stime
    print(
        f"{title:<14}{games:>7,} games{seconds:>8.1f} s{usage.ru_maxrss / 1024:>7.0f} MB",
        flush=True,
    )


def grow(path: Path, games: int) -> None:
    """Repeat the rows that loading reads, under new numbers."""
    with closing(sqlite3.connect(path)) as db, db:
        while (last := db.execute("SELECT max(id) FROM games").fetchone()[0]) < games:
            for table, number in (("games", "id"), *((table, "game") for table in COPIED)):
                db.execute(
                    f"CREATE TEMP TABLE more AS SELECT * FROM {table} "
                    f"WHERE {number} <= {games - last}"
                )
                db.execute(f"UPDATE more SET {number} = {number} + {last}")
                if table == "games":
                    db.execute("UPDATE more SET key = id")
                db.execute(f"INSERT INTO {table} SELECT * FROM more")
                db.execute("DROP TABLE more")


def loading(path: Path) -> None:
    club, times = Club(path), [time.process_time()]
    steps = {
        "revision": lambda: club.revision,
        "totals": club.data,
        "hands": lambda: club.data().hands,
    }
    for step in steps.values():
        step()
        times.append(time.process_time())
    spent = (
        f"{name} {end - start:.3f} s"
        for name, start, end in zip(steps, times, times[1:], strict=False)
    )
    print(f"{'load':<14}{club.games.count():>7,} games  {', '.join(spent)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--few", type=int, default=400)
    parser.add_argument("--many", type=int, default=30_000)
    options = parser.parse_args()
    files = sorted(options.folder.iterdir())
    with tempfile.TemporaryDirectory() as scratch:
        for paths, games in ((files[: options.few], options.few), ([options.folder], len(files))):
            club = Path(scratch, f"{games}.sqlite")
            measured("import", games, "import", *paths, "--club", club)
            measured("import again", games, "import", *paths, "--club", club)
            measured("export", games, "export", "-o", Path(scratch, "export"), "--club", club)
        print(f"{'club file':<14}{len(files):>7,} games{club.stat().st_size / 2**20:>17.0f} MB")
        Club(club).data()  # so that importing pandas is not timed
        loading(club)
        many = Path(shutil.copy(club, Path(scratch, "many.sqlite")))
        grow(many, options.many)
        loading(many)


if __name__ == "__main__":
    main()
