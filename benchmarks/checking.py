"""Games parsed and fully checked a second, for Paifu and `jansou`, and the time to check one game.

    python benchmarks/checking.py FOLDER [--games N]

FOLDER holds Tenhou XML logs; its four-player East-South Houou games are used. Both programs start
from the same bytes and see each game once. They take turns in rounds of ten games, so that a
change in the machine's speed touches both. Times are CPU time on one core.
"""

import argparse
import gc
import gzip
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

from jansou.io.mjlog import parse_mjlog
from jansou.io.replay import replay_paifu
from jansou.validation.check import check_paifu

from analyzer.files.checking import check_source
from parsers.sources import Source

ROUND = 10
WARM_UP = 10
STARTS = 9


def with_paifu(game: Source) -> bool:
    return all(verdict["status"] == "valid" for verdict in check_source(game))


def with_jansou(game: Source) -> bool:
    try:
        paifu = parse_mjlog(game.data)
        verdicts = check_paifu(paifu)
        for _ in replay_paifu(paifu):
            pass
    except Exception:  # the peer's errors have no common class
        return False
    return all(verdict.passed for verdict in verdicts)


def unpacked(path: Path) -> Source:
    data = path.read_bytes()
    return Source(path.name, gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data)


def process_time(*arguments: str) -> float:
    """The median CPU time of a new Python process."""
    times = []
    for _ in range(STARTS):
        before = os.times()
        subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)
        times.append(sum(os.times()[2:4]) - sum(before[2:4]))
    return statistics.median(times)


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("folder", type=Path)
    options.add_argument("--games", type=int, default=500)
    arguments = options.parse_args()
    paths = sorted(arguments.folder.glob("*gm-00a9-*"))[-arguments.games - WARM_UP :]
    games = [unpacked(path) for path in paths]

    contenders = {"paifu": with_paifu, "jansou": with_jansou}
    seconds, failed = dict.fromkeys(contenders, 0.0), dict.fromkeys(contenders, 0)
    for check in contenders.values():
        for game in games[:WARM_UP]:
            check(game)
    games = games[WARM_UP:]
    gc.freeze()  # or each would pay for collecting garbage among the other's modules and tables
    for start in range(0, len(games), ROUND):
        for name, check in contenders.items():
            began = time.process_time()
            failed[name] += sum(not check(game) for game in games[start : start + ROUND])
            seconds[name] += time.process_time() - began

    print(f"{len(games)} hanchan")
    for name in contenders:
        rate, ratio = len(games) / seconds[name], seconds["jansou"] / seconds[name]
        print(f"{name:<8}{rate:7.1f} games/s {ratio:6.1f} x jansou, {failed[name]} failed")
    one_game = process_time("-m", "analyzer.cli", "check", str(paths[-1]))
    bare = process_time("-c", "pass")
    print(f"paifu check of one game, start to exit: {one_game:.2f} s (bare Python: {bare:.2f} s)")


if __name__ == "__main__":
    main()
