"""Train the review's networks, on Houou games or simulated ones. It needs the `train` extra."""

# All English: training is for programmers.

import argparse
import tempfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
import torch

from analyzer.review.coach.network import Models
from analyzer.review.hong_kong.school import HONG_KONG
from analyzer.review.riichi.school import RIICHI
from analyzer.review.training import nets
from analyzer.review.training.choice_examples import choice_examples
from analyzer.review.training.first_examples import first_examples
from analyzer.review.training.fitting import Plan, fit
from analyzer.review.training.games import Part, houou_sources
from analyzer.review.training.simulated import simulated_sources
from analyzer.review.training.store import Maker, Shard, write_shard
from analyzer.workers import map_in_order
from parsers.sources import Source

# The second stage's features hold the danger, so its examples wait for the first's networks.
RIICHI_STAGES = {
    "first": {
        "placement": Plan(nets.Placement, 64, epochs=6, batch=512, decay=0.1, at_once=200),
        "tenpai": Plan(nets.YesOrNo, 96, epochs=2, batch=1024, decay=0.05, at_once=200),
        "waits": Plan(nets.Waits, 72, epochs=2, batch=256, decay=0.1, at_once=25),
        "riichi_waits": Plan(nets.Waits, 120, epochs=5, batch=256, decay=0.2, at_once=200),
    },
    "second": {
        "riichi": Plan(nets.YesOrNo, 128, epochs=8, batch=512, decay=0.15, at_once=200),
        "moves": Plan(nets.Moves, 224, epochs=5, batch=1024, decay=0.1, at_once=200),
        "forecast": Plan(nets.Forecast, 160, epochs=3, batch=4096, decay=0.1, at_once=200),
        "discard": Plan(nets.Discards, 240, epochs=2, batch=1024, decay=0.02, at_once=6),
    },
}
HONG_KONG_STAGES = {
    "first": {
        "placement": Plan(nets.Placement, 24, epochs=4, batch=512, decay=0.3, at_once=200),
        "tenpai": Plan(nets.YesOrNo, 96, epochs=3, batch=1024, decay=0.1, at_once=200),
        "waits": Plan(nets.Waits, 72, epochs=3, batch=256, decay=0.1, at_once=25),
    },
    "second": {
        "moves": Plan(nets.Moves, 128, epochs=4, batch=1024, decay=0.2, at_once=200),
        "forecast": Plan(nets.SteadyForecast, 160, epochs=6, batch=2048, decay=0.1, at_once=2),
        "discard": Plan(nets.Discards, 96, epochs=1, batch=1024, decay=0.02, at_once=3),
    },
}
_SHARD_GAMES = 250
_TUNING_SHARDS = 24


def train(asked: argparse.Namespace, cache: Path) -> None:
    models = Models(asked.out, np.float32)
    if asked.hong_kong:
        school, stages = HONG_KONG._replace(models=models), HONG_KONG_STAGES
        sources = simulated_sources(cache / "games", asked.hong_kong, asked.seed)
    else:
        school, stages = RIICHI._replace(models=models), RIICHI_STAGES
        sources = houou_sources(asked.records, asked.every)
    makers: dict[str, Maker] = {
        "first": partial(first_examples, school=school),
        "second": partial(choice_examples, school=school, one_in=asked.short),
    }
    torch.set_num_threads(asked.threads)
    torch.set_flush_denormal(True)
    asked.out.mkdir(parents=True, exist_ok=True)
    for stage, plans in stages.items():
        wanted = [name for name in plans if name in (asked.only or plans)]
        if not (wanted := [n for n in wanted if asked.force or not models.file(n).exists()]):
            continue
        shards = _shards(cache / stage, sources)
        for _ in map_in_order(partial(write_shard, make=makers[stage]), shards):
            pass
        for name in wanted:
            learned, kept_back = (
                [s.folder for s in shards if s.part is part and (s.folder / name).exists()]
                for part in (Part.TRAIN, Part.TUNE)
            )
            if not learned or not kept_back:
                raise SystemExit("There are too few games to learn from")
            weights = fit(name, plans[name], learned, kept_back, asked.seed)
            np.savez_compressed(models.file(name), allow_pickle=False, **weights)


def _shards(folder: Path, sources: Sequence[Source]) -> list[Shard]:
    firsts = range(0, len(sources), _SHARD_GAMES)
    return [
        Shard(folder / f"{part}-{number}", part, sources[first : first + _SHARD_GAMES])
        for part, chosen in ((Part.TUNE, firsts[:_TUNING_SHARDS]), (Part.TRAIN, firsts))
        for number, first in enumerate(chosen)
    ]


def main() -> None:
    parser = argparse.ArgumentParser("python -m analyzer.review.training", description=__doc__)
    add, names = parser.add_argument, [name for plans in RIICHI_STAGES.values() for name in plans]
    add("records", type=Path, nargs="*", help="folders or archives of Houou games in Tenhou's XML")
    add("--hong-kong", type=int, metavar="N", help="learn Hong Kong's networks from N bots' games")
    add("--out", type=Path, required=True, help="where the weights go; those there are kept")
    add("--force", action="store_true", help="replace weights that are there")
    add("--only", nargs="+", choices=names, metavar="NAME", help="train just these networks")
    add("--cache", type=Path, help="keep the examples here, and use them again")
    add("--every", type=int, default=1, metavar="N", help="use one file in N")
    add("--short", type=float, default=1, metavar="N", help="learn choices from 1 East game in N")
    add(
        "--threads", type=int, default=1, help="the order of sums, and so the result, depends on it"
    )
    add("--seed", type=int, default=0)
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        train(asked, asked.cache or Path(scratch))
