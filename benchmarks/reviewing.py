"""Processor time for a full review, beside that of release 0.1.0.

    python -m benchmarks.reviewing FOLDER [--games N] [--simulated N]

FOLDER holds Tenhou XML logs; its four-player East-South Houou games are used. The Hong Kong games
are simulated, a third under each preset. Each version has a process of its own, which reviews one
game to load its models and then sees each other game once. They take turns, so that a change in the
machine's speed touches both.
"""

import argparse
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from analyzer.workers.threads import ONE_THREAD
from benchmarks.baseline import RELEASE, checkouts, environment

REVIEWER = """
import sys, time, analyzer, parsers
for line in sys.stdin:
    game = analyzer.replay(parsers.read(line.strip()))
    began = time.process_time()
    analyzer.review_game(game)
    print(time.process_time() - began, flush=True)
"""


def compare(title: str, games: list[Path], versions: dict[str, Path]) -> None:
    seconds = {label: [] for label in versions}
    with ExitStack() as running:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
        command = [sys.executable, "-c", REVIEWER]
        reviewers = {
            label: running.enter_context(
                subprocess.Popen(command, env=environment(checkout) | ONE_THREAD, **pipes)
            )
            for label, checkout in versions.items()
        }
        for game in games:
            for label, reviewer in reviewers.items():
                print(game, file=reviewer.stdin)
                seconds[label].append(float(reviewer.stdout.readline()))
    before, now = (sum(seconds[label][1:]) / len(games[1:]) for label in (RELEASE, "today"))
    print(f"{title:<12}{len(games[1:]):>6}{before:>10.3f}{now:>10.3f}{now / before:>8.2f}")


def simulated(count: int, release: Path, folder: Path) -> list[Path]:
    """By the release, so that both can read them."""
    for preset in ("hkos", "hkma", "nine-dragons"):
        asked = ["--rules", preset, "--games", str(count // 3), "--seed", "1", "-o", str(folder)]
        command = [sys.executable, "-m", "analyzer.cli", "simulate", *asked]
        subprocess.run(command, env=environment(release), check=True, capture_output=True)
    return sorted(folder.iterdir())


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("folder", type=Path)
    options.add_argument("--games", type=int, default=100)
    options.add_argument("--simulated", type=int, default=30)
    given = options.parse_args()
    print(f"{'CPU s a game':<12}{'games':>6}{RELEASE:>10}{'today':>10}{'ratio':>8}")
    with tempfile.TemporaryDirectory() as name:
        versions = checkouts(Path(name))
        compare("Riichi", sorted(given.folder.glob("*gm-00a9-*"))[-given.games - 1 :], versions)
        games = simulated(given.simulated, versions[RELEASE], Path(name) / "games")
        compare("Hong Kong", games, versions)


if __name__ == "__main__":
    main()
