"""Time and peak memory of check, review, import, export and tables, for few games and for many.

    python benchmarks/scale.py FOLDER [--games FEW MANY] [--reviews FEW MANY] [--keep DIR]

FOLDER holds Tenhou XML logs. Where it has too few, more are derived from them by exchanging the
suits and rotating the dragons, which makes other games that are as legal (but for the rare hand
that becomes all green, which earns a finding). A review takes about a second, so reviews are
measured on fewer games. Each command runs on all cores. CPU time and memory (resident, sampled) are
those of the command and its workers together.
"""

import argparse
import contextlib
import gzip
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import cache
from itertools import islice, permutations, product
from pathlib import Path
from typing import NamedTuple

import psutil

from analyzer.club.store import Club
from analyzer.club.store.backups import back_up
from analyzer.workers import core_count

WHITE, WHITE_YAKU, ALL_GREEN = 31, 18, 43  # Tenhou's numbers
THREE_PLAYERS = 0x10
MOVE = re.compile(r"<([T-WD-G])(\d+)")
NUMBERS = re.compile(r' (hai\d?|machi|doraHai|doraHaiUra|m|seed|yaku)="([\d,]+)"')


class Change(NamedTuple):
    suits: tuple[int, ...]
    dragons: int  # steps; a rotation keeps what each dora indicator points to

    def kind(self, kind: int) -> int:
        if kind >= WHITE:
            return WHITE + (kind - WHITE + self.dragons) % 3
        return self.suits[kind // 9] * 9 + kind % 9 if kind < 27 else kind

    def tile(self, tile: int) -> int:
        return self.kind(tile // 4) * 4 + tile % 4

    def meld(self, code: int) -> int:
        if code & 0x4:  # a chow: 21 runs, by the tile that was called
            suit, rest = divmod(code >> 10, 21)
            return (self.suits[suit] * 21 + rest) << 10 | code & 0x3FF
        if code & 0x18:  # a pung, or a kong made of one
            kind, called = divmod(code >> 9, 3)
            return (self.kind(kind) * 3 + called) << 9 | code & 0x1FF
        return self.tile(code >> 8) << 8 | code & 0xFF

    def numbers(self, found: re.Match[str]) -> str:
        name, values = found[1], [int(value) for value in found[2].split(",")]
        if name == "seed":
            values[-1] = self.tile(values[-1])
        elif name == "yaku":
            dragons = {WHITE_YAKU + n: WHITE_YAKU + (n + self.dragons) % 3 for n in range(3)}
            values[::2] = [dragons.get(yaku, yaku) for yaku in values[::2]]
        else:
            values = list(map(self.meld if name == "m" else self.tile, values))
        return f' {name}="{",".join(map(str, values))}"'

    def apply(self, log: str) -> str | None:
        """None where the game depends on its suits: three players lack most of the characters."""
        lobby = re.search(r'<GO type="(\d+)"', log)
        if not lobby or (int(lobby[1]) & THREE_PLAYERS and self.suits[0]):
            return None
        if re.search(rf'yakuman="[\d,]*{ALL_GREEN}', log):
            return None
        tiles = tile_names(self)
        return NUMBERS.sub(self.numbers, MOVE.sub(lambda m: f"<{m[1]}{tiles[m[2]]}", log))


@cache
def tile_names(change: Change) -> dict[str, int]:
    return {str(tile): change.tile(tile) for tile in range(136)}


def games(folder: Path) -> Iterator[tuple[str, bytes]]:
    """The real games, in an order that makes any stretch typical, and then the derived ones."""
    paths = sorted(folder.iterdir())
    random.Random(0).shuffle(paths)
    yield from ((f"real/{path.name}", path.read_bytes()) for path in paths)
    changes = [Change(suits, step) for step, suits in product(range(3), permutations(range(3)))]
    changes.sort(key=lambda change: change.suits[0])  # first those that suit three players too
    for (number, change), path in product(enumerate(changes[1:], 1), paths):
        data = path.read_bytes()
        log = (gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data).decode()
        if derived := change.apply(log):
            yield f"derived-{number:02}/{path.name}", gzip.compress(derived.encode(), 1, mtime=0)


def pile(folder: Path, count: int, home: Path) -> Path:
    """A folder of so many games. One that an earlier run kept is used again."""
    target, draft, written = home / f"games-{count}", home / f"draft-{count}", 0
    if not target.exists():
        for name, data in islice(games(folder), count):
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).write_bytes(data)
            written += 1
        if written < count:
            sys.exit(f"{folder} gives only {written:,} games")
        draft.rename(target)
    return target


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float


def measured(*arguments: object) -> Cost:
    command = [sys.executable, "-m", "analyzer.cli", *map(str, arguments)]
    before, started, peak = os.times(), time.monotonic(), 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        tree, samples = [process], 0
        while process.poll() is None:
            with contextlib.suppress(psutil.NoSuchProcess):
                if (samples := samples + 1) % 10 == 0:  # finding children is the costly part
                    tree = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in tree))
            time.sleep(0.05)
    if process.returncode == 1:  # the work is the same, so the figures stand
        print(f"{arguments[0]} found a broken rule in some games.", flush=True)
    elif process.returncode != 0:
        sys.exit(f"{' '.join(command[3:])} ended with status {process.returncode}")
    cpu = sum(os.times()[2:4]) - sum(before[2:4])
    return Cost(cpu, time.monotonic() - started, peak / 2**20)


def compare(title: str, runs: dict[int, list[object]]) -> Cost:
    """Print a line for each size, and their ratios. Returns the cost of the smaller."""
    costs = []
    for count, arguments in runs.items():
        costs.append(cost := measured(*arguments))
        figures = f"{cost.cpu:>9.1f}{cost.wall:>9.1f}{cost.megabytes:>9.0f}"
        print(f"{title:<16}{count:>8,}{figures}{1000 * cost.cpu / count:>12.1f}", flush=True)
    if len(costs) > 1:
        ratios = "".join(f"{many / few:>8.2f}x" for few, many in zip(*costs, strict=True))
        print(f"{'':<16}{max(runs) / min(runs):>7.0f}x{ratios}", flush=True)
    return costs[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--games", type=int, nargs=2, default=(3000, 30_000), metavar="N")
    parser.add_argument("--reviews", type=int, nargs=2, default=(30, 300), metavar="N")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="for games-N and club-N.paifu")
    parser.add_argument("--tables", action="store_true", help="also measure `paifu tables`")
    options = parser.parse_args()
    sizes, real = options.games, len(list(options.folder.iterdir()))
    print(f"{core_count()} cores. Games after the first {real:,} are derived from those.")
    print(f"{'':<16}{'games':>8}{'CPU s':>9}{'wall s':>9}{'peak MB':>9}{'CPU ms/game':>12}")
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        home = options.keep or scratch
        piles = {n: pile(options.folder, n, home) for n in (*sizes, *options.reviews)}
        clubs = {n: scratch / f"club-{n}.paifu" for n in sizes}
        compare("import", {n: ["import", piles[n], "--club", clubs[n]] for n in sizes})
        for count, club in clubs.items():
            if (stored := Club(club).games.count()) != count:
                print(f"The club of {count:,} holds {stored:,} distinct games.")
            if options.keep:
                back_up(Club(club), options.keep / club.name)
        spread = compare("check", {n: ["check", piles[n], "--json"] for n in sizes})
        alone = compare("check --jobs 1", {sizes[0]: ["check", piles[sizes[0]], "--json", "-j1"]})
        print(f"All cores check {alone.wall / spread.wall:.2f} times as fast as one.", flush=True)
        out = {n: scratch / f"out-{n}" for n in sizes}
        compare("export", {n: ["export", "--club", clubs[n], "-o", out[n]] for n in sizes})
        for folder in out.values():
            shutil.rmtree(folder)
        compare("review", {n: ["review", piles[n], "--json"] for n in options.reviews})
        if options.tables:
            compare("tables", {n: ["tables", piles[n], "-o", out[n]] for n in sizes})


if __name__ == "__main__":
    main()
