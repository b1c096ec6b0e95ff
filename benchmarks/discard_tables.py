"""Discard tables a second, for Paifu, `jansou` and `mahjong`, on hands from real games.

    python benchmarks/discard_tables.py FOLDER [--games N]

A table gives, for each different discard from one hand, the shanten and the number of tiles
accepted. Every contender makes the same tables from its own form of input, and the answers are
compared. Each hand is seen once, so caches fill as they would in use. Times are CPU time.
"""

import argparse
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from jansou.analysis.efficiency import discard_evaluation
from jansou.analysis.shanten import probe_shantens
from jansou.core import hand as jansou_hand
from jansou.core import tiles as jansou_tiles
from mahjong.shanten import Shanten

import parsers
from analyzer.hands import batch
from analyzer.hands.shanten import discard_table
from analyzer.hands.shapes import count_kinds
from parsers.model.events import AddedKong, Bonus, Call, ConcealedKong, Deal, Discard, Draw
from parsers.model.tiles import KINDS

Hands = list[list[int]]
Table = dict[int, tuple[int, int]]  # discard: shanten, tiles accepted

MAHJONG_SAMPLE = 300  # it is too slow for them all
GAME_SIZE = 500
START_UP = """
import time, numpy, parsers
start = time.process_time()
from analyzer.hands import batch
batch.discard_tables([[1] * 14 + [0] * 20])
print(time.process_time() - start)
"""


def decisions(record: parsers.Record) -> Iterator[list[int]]:
    """The concealed tiles before each discard, as counts."""
    for hand in record.hands:
        held: list[list[int]] = []
        for event in hand.events:
            match event:
                case Deal():
                    held = [list(tiles) for tiles in event.hands]
                case Draw():
                    held[event.seat].append(event.tile)
                case Discard() | AddedKong() | Bonus():
                    if isinstance(event, Discard):
                        yield count_kinds(held[event.seat])
                    held[event.seat].remove(event.tile)
                case Call(own=tiles) | ConcealedKong(tiles=tiles):
                    for tile in tiles:
                        held[event.seat].remove(tile)


def timed(work: Callable[[Any], Any], inputs: Sequence[Any]) -> tuple[float, list[Any]]:
    start = time.process_time()
    answers = [work(each) for each in inputs]
    return time.process_time() - start, answers


def paifu_batch(hands: Hands, size: int) -> tuple[float, list[Table]]:
    def work(counts: Any) -> Any:
        table = batch.discard_tables(counts)
        return table.shanten, batch.accepted_copies(table.accepted, 4 - counts)

    parts = [np.array(hands[at : at + size], np.int8) for at in range(0, len(hands), size)]
    seconds, answers = timed(work, parts)
    steps, copies = (np.concatenate(arrays).tolist() for arrays in zip(*answers, strict=True))
    return seconds, [
        {kind: (steps[row][kind], copies[row][kind]) for kind in range(KINDS) if counts[kind]}
        for row, counts in enumerate(hands)
    ]


def paifu_single(hands: Hands) -> tuple[float, list[Table]]:
    def work(counts: list[int]) -> Table:
        unseen = [4 - count for count in counts].__getitem__
        table = discard_table(counts)
        return {kind: (steps, sum(map(unseen, kinds))) for kind, steps, kinds in table}

    return timed(work, hands)


def jansou(hands: Hands) -> tuple[float, list[Table]]:
    def converted(counts: list[int]) -> Any:
        kinds = np.repeat(range(KINDS), counts).tolist()
        tiles = [jansou_tiles.Tile(jansou_tiles.TileKind(kind)) for kind in kinds]
        # It only counts the melds, so any will do.
        meld = jansou_hand.Meld(jansou_hand.MeldType.ANKAN, (tiles[0],) * 4)
        return jansou_hand.Hand(tuple(tiles), (meld,) * (4 - len(tiles) // 3))

    def work(hand: Any) -> Table:
        # It counts the discard itself as unseen.
        return {
            each.discard: (each.shanten, each.total_acceptance - (each.discard in each.acceptance))
            for each in discard_evaluation(hand)
        }

    return timed(work, [converted(counts) for counts in hands])


def jansou_kernel(hands: Hands) -> tuple[float, list[Table]]:
    """The thin wrapper of its compiled kernel, which is quicker than its own discard table."""

    def work(counts: list[int]) -> Table:
        melds, left, table = 4 - sum(counts) // 3, list(counts), {}
        for kind, steps in enumerate(probe_shantens(counts, melds, -1)):
            if counts[kind]:
                left[kind] -= 1
                drawn = zip(counts, probe_shantens(left, melds, 1), strict=True)
                table[kind] = (
                    steps,
                    sum([4 - held for held, to in drawn if held < 4 and to < steps]),
                )
                left[kind] += 1
        return table

    return timed(work, hands)


def mahjong(hands: Hands) -> tuple[float, list[Table]]:
    def after(counts: list[int], discard: int) -> tuple[int, int]:
        left = list(counts)
        left[discard] -= 1
        steps, copies = Shanten.calculate_shanten(left), 0
        for kind in range(KINDS):
            if counts[kind] < 4:
                left[kind] += 1
                copies += (4 - counts[kind]) * (Shanten.calculate_shanten(left) < steps)
                left[kind] -= 1
        return steps, copies

    def work(counts: list[int]) -> Table:
        return {kind: after(counts, kind) for kind in range(KINDS) if counts[kind]}

    return timed(work, hands[:MAHJONG_SAMPLE])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, help="game records with every tile shown")
    parser.add_argument("--games", type=int, default=60)
    arguments = parser.parse_args()
    paths = sorted(path for path in arguments.folder.glob("*") if path.is_file())
    if not paths:
        parser.error(f"there are no files in {arguments.folder}")
    paths = paths[:: max(1, len(paths) // arguments.games)][: arguments.games]
    hands = [counts for path in paths for counts in decisions(parsers.read(path))]

    jansou(hands[:1])  # its tables load on first use, which is not what is measured
    results = {
        "paifu, all at once": paifu_batch(hands, len(hands)),
        f"paifu, {GAME_SIZE} at a time": paifu_batch(hands, GAME_SIZE),
        "paifu, one at a time": paifu_single(hands),
        "jansou": jansou(hands),
        "jansou, native kernel": jansou_kernel(hands),
        "mahjong": mahjong(hands),
    }
    rates = {name: len(tables) / seconds for name, (seconds, tables) in results.items()}
    ours = results["paifu, all at once"][1]
    print(f"{len(hands):,} decisions from {len(paths)} games")
    print(f"{'':24}{'tables/s':>10}{'x jansou':>10}{'x kernel':>10}{'differ':>8}")
    for name, (_, tables) in results.items():
        differ = sum(one != other for one, other in zip(ours, tables, strict=False))
        ratios = [rates[name] / rates[peer] for peer in ("jansou", "jansou, native kernel")]
        print(f"{name:24}{rates[name]:10,.0f}{ratios[0]:10.2f}{ratios[1]:10.2f}{differ:8}")
    start_up = float(subprocess.check_output([sys.executable, "-c", START_UP]))
    print(f"Loading the tables and the first batch, in a fresh process: {start_up:.3f} s")


if __name__ == "__main__":
    main()
