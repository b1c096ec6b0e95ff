"""The trained networks, run with NumPy."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TypeAlias

import numpy as np

from analyzer.review.coach.grid import Array

Weights: TypeAlias = dict[str, Array]
"""A layer's matrix under its name, and its bias under the name with "_bias".

Beside them are the names of the inputs, under "..._names", and under "data" a hash of the games.
"""

AT_ONCE = 64  # decisions or readings, so that the large layers stay in the processor's cache


class Models:
    """The networks in one folder, each read when it is first asked for."""

    def __init__(self, folder: Path, dtype: type = np.float64) -> None:
        """In double precision, no rounded result depends on what else was in the batch.

        Single precision is twice as fast, but on some processors a row's place then shows in it.
        """
        self.folder, self.dtype = folder, dtype

    def __getitem__(self, name: str) -> Weights:
        return _load(self.file(name), self.dtype)

    def file(self, name: str) -> Path:
        return self.folder / f"{name}.npz"


@cache
def _load(path: Path, dtype: type) -> Weights:
    with np.load(path) as stored:
        return {k: v.astype(dtype) if v.dtype.kind == "f" else v for k, v in stored.items()}


def layer(weights: Weights, name: str, inputs: Array) -> Array:
    flat = inputs.reshape(-1, inputs.shape[-1]) @ weights[name]  # one product is faster than many
    flat += weights[f"{name}_bias"]
    outputs: Array = flat.reshape(*inputs.shape[:-1], flat.shape[-1])
    return outputs


def relu(values: Array) -> Array:
    zeros = np.zeros(values.shape[-1], values.dtype)  # several times as fast as a plain 0
    rectified: Array = np.maximum(values, zeros, out=values)
    return rectified


def sigmoid(logits: Array) -> Array:
    chances: Array = 0.5 + 0.5 * np.tanh(0.5 * logits)
    return chances


def perceptron(weights: Weights, inputs: Array) -> Array:
    """[row, output] through two hidden layers."""
    return _after_first(weights, layer(weights, "first", inputs))


def perceptron_in_parts(weights: Weights, parts: Sequence[tuple[Array, Array | slice]]) -> Array:
    """The same for inputs that are some rows of each part, side by side. No row is done twice."""
    matrices = np.split(weights["first"], np.cumsum([part.shape[1] for part, _ in parts[:-1]]))
    products = ((part @ own)[rows] for (part, rows), own in zip(parts, matrices, strict=True))
    first = next(products) + weights["first_bias"]
    for product in products:
        first += product
    return _after_first(weights, first)


def _after_first(weights: Weights, first: Array) -> Array:
    return layer(weights, "last", relu(layer(weights, "second", relu(first))))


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
    firsts = np.arange(0, len(starts), AT_ONCE)
    parts = (
        np.split(tiles, starts[firsts[1:]]),
        *(np.split(a, firsts[1:]) for a in (context, starts)),
    )
    scores = [
        _scores(weights, own, around, at - at[0]) for own, around, at in zip(*parts, strict=True)
    ]
    return shares_of(np.concatenate(scores), starts)


def _scores(weights: Weights, tiles: Array, context: Array, starts: Array) -> Array:
    sizes = np.diff(starts, append=len(tiles))

    def spread(by_decision: Array) -> Array:
        return np.repeat(by_decision, sizes, axis=0)

    situation = relu(layer(weights, "context", context))
    own = relu(layer(weights, "first", tiles) + spread(layer(weights, "situation", situation)))
    own = relu(layer(weights, "second", own))
    # [place, decision, unit]. Nothing is below 0, so the empty places change no sum or maximum.
    places = np.zeros((sizes.max(), len(starts), own.shape[1]), own.dtype)
    places[np.arange(len(own)) - spread(starts), spread(np.arange(len(starts)))] = own
    pooled = places.max(0), places.sum(0) / sizes[:, None]
    hand = relu(layer(weights, "pooled", np.hstack([*pooled, situation], dtype=own.dtype)))
    beside = relu(layer(weights, "third", own) + spread(layer(weights, "hand", hand)))
    return layer(weights, "last", own + relu(layer(weights, "fourth", beside)))[:, 0]


def shares_of(scores: Array, starts: Array) -> Array:
    """A softmax within each of the groups that lie end to end."""
    sizes = np.diff(starts, append=len(scores))
    shares = np.exp(scores - np.maximum.reduceat(scores, starts).repeat(sizes))
    normalised: Array = shares / np.add.reduceat(shares, starts).repeat(sizes)
    return normalised
