"""The trained networks, run with NumPy."""

from functools import cache
from pathlib import Path
from typing import NamedTuple, TypeAlias

import numpy as np

from analyzer.review.riichi.grid import Array

FOLDER = Path(__file__).with_name("weights")

Weights: TypeAlias = dict[str, Array]
"""A layer's matrix under its name, and its bias under the name with "_bias"."""


class Models(NamedTuple):
    tenpai: Weights
    waits: Weights
    discard: Weights
    riichi: Weights
    call: Weights
    held: Weights


def load(path: Path, dtype: type = np.float64) -> Weights:
    """In double precision, no rounded result depends on what else was in the batch."""
    with np.load(path) as stored:
        return {name: stored[name].astype(dtype) for name in stored.files}


@cache
def load_models(folder: Path = FOLDER) -> Models:
    return Models(*(load(folder / f"{name}.npz") for name in Models._fields))


def layer(weights: Weights, name: str, inputs: Array) -> Array:
    outputs: Array = inputs @ weights[name]
    outputs += weights[f"{name}_bias"]
    return outputs


def relu(values: Array) -> Array:
    rectified: Array = np.maximum(values, 0, out=values)
    return rectified


def sigmoid(logits: Array) -> Array:
    chances: Array = 0.5 + 0.5 * np.tanh(0.5 * logits)
    return chances


def perceptron(weights: Weights, inputs: Array) -> Array:
    """[row, output] through two hidden layers."""
    hidden = relu(layer(weights, "second", relu(layer(weights, "first", inputs))))
    return layer(weights, "last", hidden)


def chance(weights: Weights, inputs: Array) -> Array:
    return sigmoid(perceptron(weights, inputs)[:, 0])


def preferences(weights: Weights, tiles: Array, context: Array, starts: Array) -> Array:
    """Each candidate's share of its decision. `starts` are each decision's first row of `tiles`.

    Every candidate is described on its own, and then judged beside the others of its hand.
    """
    sizes = np.diff(starts, append=len(tiles))

    def spread(by_decision: Array) -> Array:
        return np.repeat(by_decision, sizes, axis=0)

    situation = relu(layer(weights, "context", context))
    own = relu(layer(weights, "first", tiles) + spread(layer(weights, "situation", situation)))
    own = relu(layer(weights, "second", own))
    pooled = np.maximum.reduceat(own, starts), np.add.reduceat(own, starts) / sizes[:, None]
    hand = relu(layer(weights, "pooled", np.hstack([*pooled, situation], dtype=own.dtype)))
    beside = relu(layer(weights, "third", own) + spread(layer(weights, "hand", hand)))
    scores = layer(weights, "last", own + relu(layer(weights, "fourth", beside)))[:, 0]
    shares = np.exp(scores - spread(np.maximum.reduceat(scores, starts)))
    normalised: Array = shares / spread(np.add.reduceat(shares, starts))
    return normalised
