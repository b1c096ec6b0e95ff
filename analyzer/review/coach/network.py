"""The trained networks, run with NumPy."""

from functools import cache
from pathlib import Path
from typing import TypeAlias

import numpy as np

from analyzer.review.coach.grid import Array

Weights: TypeAlias = dict[str, Array]
"""A layer's matrix under its name, and its bias under the name with "_bias".

Beside them are the names of the inputs, under "..._names", and under "data" a hash of the games.
"""

_BLOCK = 192  # rows; a multiple of what each processor's matrix code takes at a time


class Models:
    """The networks in one folder, each read when it is first asked for."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def __getitem__(self, name: str) -> Weights:
        return _load(self.file(name))

    def file(self, name: str) -> Path:
        return self.folder / f"{name}.npz"


@cache
def _load(path: Path) -> Weights:
    with np.load(path) as stored:
        return {k: v.astype(np.float32) if v.dtype.kind == "f" else v for k, v in stored.items()}


def layer(weights: Weights, name: str, inputs: Array) -> Array:
    """Every product has the same shape, so no row's last digits depend on the rest of the batch."""
    matrix, rows = weights[name], inputs.reshape(-1, inputs.shape[-1])
    flat = np.empty((len(rows), matrix.shape[1]), matrix.dtype)
    for start in range(0, len(rows), _BLOCK):
        block = np.ascontiguousarray(rows[start : start + _BLOCK], matrix.dtype)
        if (size := len(block)) < _BLOCK:
            block = np.vstack([block, np.zeros((_BLOCK - size, len(matrix)), matrix.dtype)])
        np.add((block @ matrix)[:size], weights[f"{name}_bias"], out=flat[start : start + size])
    return flat.reshape(*inputs.shape[:-1], flat.shape[-1])


def last_layer(weights: Weights, inputs: Array) -> Array:
    """In double precision, like all that is made of it."""
    return layer(weights, "last", inputs).astype(np.float64)


def relu(values: Array) -> Array:
    rectified: Array = np.maximum(values, 0, out=values)
    return rectified


def sigmoid(logits: Array) -> Array:
    chances: Array = 0.5 + 0.5 * np.tanh(0.5 * logits)
    return chances


def perceptron(weights: Weights, inputs: Array) -> Array:
    """[row, output] through two hidden layers."""
    hidden = relu(layer(weights, "second", relu(layer(weights, "first", inputs))))
    return last_layer(weights, hidden)


def chance(weights: Weights, inputs: Array) -> Array:
    return sigmoid(perceptron(weights, inputs)[:, 0])


def softmax(logits: Array) -> Array:
    shares = np.exp(logits - logits.max(-1, keepdims=True))
    normalised: Array = shares / shares.sum(-1, keepdims=True)
    return normalised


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
    scores = last_layer(weights, own + relu(layer(weights, "fourth", beside)))[:, 0]
    return shares_of(scores, starts)


def shares_of(scores: Array, starts: Array) -> Array:
    """A softmax within each of the groups that lie end to end."""
    sizes = np.diff(starts, append=len(scores))
    shares = np.exp(scores - np.maximum.reduceat(scores, starts).repeat(sizes))
    normalised: Array = shares / np.add.reduceat(shares, starts).repeat(sizes)
    return normalised
