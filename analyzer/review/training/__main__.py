"""Train the five networks in turn, and calibrate the danger. It needs the `train` extra."""

# All English: training is for programmers.

import argparse
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import torch

from analyzer.engine.replay import Replay
from analyzer.review.riichi import network
from analyzer.review.riichi.grid import Features
from analyzer.review.training import examples
from analyzer.review.training.calibration import fit_held
from analyzer.review.training.fitting import Plan, fit
from analyzer.review.training.games import Part, houou_games
from analyzer.review.training.nets import Discards, Net, Waits, YesOrNo
from analyzer.review.training.store import stored

MODELS: dict[str, tuple[Callable[[Features], Net], Plan]] = {
    "tenpai": (partial(YesOrNo, "tenpai", width=64), Plan(3, 1024, 0.02, 0.05)),
    "waits": (partial(Waits, width=64), Plan(3, 256, 0.02, 0.1)),
    "discard": (partial(Discards, width=160), Plan(3, 512, 0.02, 0.02)),
    "riichi": (partial(YesOrNo, "riichi", width=64), Plan(4, 256, 0.02, 0.2)),
    "call": (partial(YesOrNo, "call", width=96), Plan(4, 512, 0.02, 0.1)),
}
_CALL_SAMPLE = 3  # one game in so many gives calls enough
_HELD_SAMPLE = 4


def train(records: Path, out: Path, cache: Path, every: int, seed: int) -> None:
    def learn(names: list[str], make: Callable[[Replay], Features], sample: int = 1) -> None:
        train, tune = (
            stored(
                cache / f"{names[0]}-{part}",
                map(make, houou_games(records, [part], every * sample)),
            )
            for part in (Part.TRAIN, Part.TUNE)
        )
        if not train or not tune:
            raise SystemExit(f"{records} has too few Houou games in Tenhou's XML to learn from")
        for name in names:
            build, plan = MODELS[name]
            torch.manual_seed(seed)
            net = build(train)
            print(f"{name}: {net.count(train):,} examples")
            fit(net, train, tune, plan, seed)
            np.savez_compressed(out / f"{name}.npz", allow_pickle=False, **net.export())

    torch.set_num_threads(1)  # the order of sums, and so the result, depends on the threads
    torch.set_flush_denormal(True)
    out.mkdir(parents=True, exist_ok=True)
    learn(["tenpai", "waits"], examples.danger_examples)
    tenpai, waits = (network.load(out / f"{name}.npz", np.float32) for name in ("tenpai", "waits"))
    learn(["discard", "riichi"], partial(examples.choice_examples, tenpai=tenpai, waits=waits))
    learn(["call"], partial(examples.call_examples, tenpai=tenpai, waits=waits), _CALL_SAMPLE)
    games = houou_games(records, [Part.TRAIN, Part.TUNE], every * _HELD_SAMPLE)
    np.savez_compressed(out / "held.npz", allow_pickle=False, **fit_held(games, tenpai, waits))


def main() -> None:
    parser = argparse.ArgumentParser("python -m analyzer.review.training", description=__doc__)
    parser.add_argument("records", type=Path, help="a folder or archive of Tenhou XML games")
    parser.add_argument("--out", type=Path, default=network.FOLDER, help="where the weights go")
    parser.add_argument("--cache", type=Path, help="keep the examples here, and use them again")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="use one file in N")
    parser.add_argument("--seed", type=int, default=0)
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        cache = asked.cache or Path(scratch)
        train(asked.records, asked.out, cache, max(asked.every, 1), asked.seed)


if __name__ == "__main__":
    main()
