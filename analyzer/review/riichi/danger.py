"""The chance that each opponent can win on each tile, and the reason in players' terms.

For each shape that could wait on a tile, count the ways to hold it from the tiles that the player
cannot see, and strike out those that furiten forbids. A network weighs the shapes by the opponent's
discards and calls. A tile with no way left is exactly safe.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from analyzer.review.names import RIICHI_REASONS
from analyzer.review.riichi import rivers
from analyzer.review.riichi.grid import (
    DEPTH,
    IS_HONOUR,
    IS_ORPHAN,
    NOWHERE,
    Array,
    flags,
    inward,
    padded,
)
from analyzer.review.riichi.network import Weights, chance, perceptron, sigmoid
from analyzer.seat import SeatView
from parsers.messages import english
from parsers.model.tiles import KINDS

SHAPES = (  # English: for programmers
    "inner run",
    "outer run",
    "closed",
    "triplet",
    "pair",
    "thirteen orphans",
)
_STEP = dict(zip(range(-3, 4), inward(*range(-3, 4)).T, strict=True))

REASONS = tuple(map(english, RIICHI_REASONS))


class Dangers(NamedTuple):
    """Opponents are in the order of `SeatView.opponents`."""

    tenpai: Array  # [view, opponent]
    if_tenpai: Array  # [view, opponent, 34]

    @property
    def chances(self) -> Array:
        product: Array = self.tenpai[..., None] * self.if_tenpai
        return product


class Opponents(NamedTuple):
    """What the views show of each opponent, as arrays that broadcast to [view, opponent, 34]."""

    unseen: Array
    discarded: Array
    passed: Array
    riichi: Array
    dead: Array
    melds: Array

    @property
    def safe(self) -> Array:
        either: Array = self.discarded | self.passed | self.dead
        return either


def opponents_of(views: Sequence[SeatView]) -> Opponents:
    facts = [
        (view.discarded[seat], view.passed(seat), bool(p.riichi), p.dead, len(p.melds))
        for view in views
        for seat in view.opponents
        for p in [view.players[seat]]
    ]
    discarded, passed, riichi, dead, melds = np.moveaxis(
        np.array(facts, np.int64).reshape(len(views), -1, 5), -1, 0
    )
    return Opponents(
        unseen=np.array([view.unseen for view in views], np.int8)[:, None],
        discarded=flags(discarded),
        passed=flags(passed),
        riichi=riichi[..., None] > 0,
        dead=dead[..., None] > 0,
        melds=melds[..., None],
    )


def ways(rivals: Opponents) -> Array:
    """[view, opponent, 34, shape]: in how many ways each shape could be waiting on each kind."""
    safe, unseen = padded(rivals.safe), rivals.unseen
    left = {step: padded(unseen)[..., kinds] for step, kinds in _STEP.items()}
    has_room = rivals.melds < 4  # with four melds, only a pair is missing
    gone = (unseen == 0) & IS_ORPHAN
    others_left = gone.sum(-1, keepdims=True) == gone
    shapes = (
        left[1] * left[2] * ~safe[..., _STEP[3]] * has_room,
        left[-1] * left[-2] * ~safe[..., _STEP[-3]] * has_room,
        left[-1] * left[1] * has_room,
        unseen * (unseen - 1) // 2 * has_room,
        unseen,
        IS_ORPHAN & others_left & (rivals.melds == 0),
    )
    open_kinds = ~safe[..., :KINDS]
    return np.stack([shape * open_kinds for shape in shapes], axis=-1, dtype=np.int8)


def wait_chances(weights: Weights, shape_weights: Array, counted: Array) -> Array:
    """[..., 34] from the weight and the ways of each shape, both [..., 34, shape].

    A ready hand waits on something, so a tile grows more dangerous as the others are ruled out.
    """
    mass = np.einsum("...s,...s->...", shape_weights, counted.astype(shape_weights.dtype))
    total = mass.sum(-1, keepdims=True) + 1
    odds = mass * total ** -sigmoid(weights["crowding"])
    chances: Array = odds / (1 + odds)
    return chances


def assess(
    views: Sequence[SeatView], rivals: Opponents, tenpai: Weights, waits: Weights
) -> Dangers:
    """For the views of one game."""
    subjects, chosen = rivers.subjects_of(views)
    readings = rivers.read(subjects)
    tiles = rivers.tile_features(readings, np.arange(len(subjects)))
    logits = perceptron(waits, tiles.reshape(-1, tiles.shape[-1]))
    shape_weights = np.exp(logits.clip(-30, 30)).reshape(-1, KINDS, len(SHAPES))
    ready = np.where(rivals.riichi[..., 0], 1, chance(tenpai, readings.hands)[chosen])
    return Dangers(
        ready * ~rivals.dead[..., 0], wait_chances(waits, shape_weights[chosen], ways(rivals))
    )


def when_held(dangers: Dangers, rivals: Opponents, held: Weights) -> Dangers:
    """The chances to tell a player about the tiles in their hand.

    The network learns from all 34 kinds. Against a riichi, the kinds that a player still holds
    deal in more often than it says, so their odds get a fitted correction.
    """
    slope, shift = held[f"{rivals.riichi.shape[1] + 1} players"]  # English: a key
    odds = (dangers.if_tenpai / (1 - dangers.if_tenpai)) ** slope * np.exp(shift)
    return dangers._replace(if_tenpai=np.where(rivals.riichi, odds / (1 + odds), dangers.if_tenpai))


def reasons(rivals: Opponents) -> Array:
    """[view, opponent, 34]: the index in `REASONS` of the first that applies."""
    safe, unseen = padded(rivals.safe), padded(rivals.unseen)
    suji, walled, thin = [], [], []
    for side in (1, -1):
        # A run on the outer side of a 1, 2 or 3 is not two-sided.
        one_sided = _STEP[3 * side] == NOWHERE
        fewest = np.minimum(unseen[..., _STEP[side]], unseen[..., _STEP[2 * side]])
        suji.append(one_sided | safe[..., _STEP[3 * side]])
        walled.append(suji[-1] | (fewest == 0))
        thin.append(suji[-1] | (fewest <= 1))
    conditions = (
        rivals.dead,
        rivals.discarded,
        rivals.passed & rivals.riichi,
        rivals.passed,
        ~ways(rivals).any(-1),
        *(IS_HONOUR & (rivals.unseen == left) for left in range(3)),
        IS_HONOUR,
        suji[0] & suji[1],
        walled[0] & walled[1],
        thin[0] & thin[1],
        (suji[0] | suji[1]) & (DEPTH > 3),
    )
    return np.select(np.broadcast_arrays(*conditions), range(len(conditions)), len(conditions))
