"""The time to confirm a hand while many tables record at once, beside that of one table alone.

    python -m benchmarks.event_tables [--tables 20] [--hands 8]

Each table is a thread that asks what the score pad asks, with no pause between hands.
"""

import argparse
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from analyzer.club.store import Club
from analyzer.events import rounds
from analyzer.events.seating import Method
from tests.events import KEY, new_event, ron, send


def record(club, hands, table):
    seconds, entered = [], []
    for number in range(hands):
        # The dealer keeps winning, so that no game ends early.
        hand, entry, started = f"numberedhand{number}", ron(0, 1 + number % 3), time.perf_counter()
        answer = send(club, table.draft, "enter", hand=hand, entry=entry, after=entered)
        seconds.append(time.perf_counter() - started)
        assert answer["done"], answer
        entered.append(hand)
    return seconds


def run(tables, hands):
    with TemporaryDirectory() as folder, ThreadPoolExecutor(tables) as pool:
        club = Club(Path(folder, "club"), create=True)
        new_event(club, [f"Player {number}" for number in range(4 * tables)], minutes=75)
        rounds.seat(club, KEY, Method.FEWEST_REPEATS)
        played = club.events.get(KEY).open_round
        seconds = np.ravel([*pool.map(partial(record, club, hands), played.tables)])
        kept = sum(len(each.sheet.hands) for each in rounds.progress(Club(club.path), played))
    middle, slow = np.percentile(seconds, [50, 95]) * 1000
    print(
        f"{kept} of {len(seconds)} hands kept at {tables}: median {middle:.0f} ms, 95% {slow:.0f}"
    )
    return middle


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tables", type=int, default=20)
    parser.add_argument("--hands", type=int, default=8)
    given = parser.parse_args()
    alone = run(1, given.hands)
    print(f"{run(given.tables, given.hands) / alone:.1f} times as long as alone")
