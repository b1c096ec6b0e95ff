"""Examples on disk, in shards: they are too many for memory, and too slow to make twice."""

# All English: training is for programmers.

import gc
import hashlib
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numpy.lib.format import read_array, write_array

from analyzer.engine.replay import Replay
from analyzer.review.coach.grid import Array, Features, names_of, side_by_side
from analyzer.review.training.games import Part, fingerprint, valid_games
from parsers.sources import Source

Maker = Callable[[Replay], Features]
"""Gives one game's examples. An array's name starts with that of its model."""


class Shard(NamedTuple):
    """Those of some games that are in one part."""

    folder: Path
    part: Part
    sources: Sequence[Source]


def named(name: str, features: Features, rows: Array | slice, axes: int = 1) -> Features:
    """Some rows of a network's inputs, and the names of their columns."""
    return {
        name: side_by_side(features, axes)[rows].astype(np.float16),
        f"{name}_names": np.array(names_of(features, axes)),
    }


def joined(parts: Iterable[Features]) -> Features:
    """The examples end to end."""
    gathered: dict[str, list[Array]] = {}
    for part in parts:
        for name, array in part.items():
            gathered.setdefault(name, []).append(array)
    return {
        name: arrays[0] if name.endswith("_names") else np.concatenate(arrays)
        for name, arrays in gathered.items()
    }


def write_shard(shard: Shard, make: Maker) -> None:
    """A file for each model, and the games' fingerprints last. A finished folder is left alone."""
    folder, games = shard.folder, valid_games(shard.sources, [shard.part])
    if (folder / "games").exists():
        return
    gc.freeze()  # or each collection goes through all the sources
    examples = joined(
        found | {"games": np.array([fingerprint(game.record)], np.uint64)}
        for game in games
        if (found := make(game))
    )
    folder.mkdir(parents=True, exist_ok=True)
    for model in sorted({name.split(".")[0] for name in examples}, key="games".__eq__):
        names = [name for name in examples if name.split(".")[0] == model]
        with pa.output_stream(folder / model, "zstd") as file:
            for array in (np.array(names), *(examples[name] for name in names)):
                write_array(file, array, allow_pickle=False)


def read_shard(folder: Path, model: str) -> Features:
    """One model's arrays, without its name before theirs."""
    if not (folder / model).exists():
        return {}
    with pa.input_stream(folder / model, "zstd") as file:
        return {name.split(".")[-1]: read_array(file) for name in read_array(file).tolist()}


def data_hash(shards: Sequence[Path]) -> str:
    games = joined(read_shard(shard, "games") for shard in shards)["games"]
    return f"{len(games)} games, sha256 {hashlib.sha256(np.sort(games).tobytes()).hexdigest()}"
