"""The chance that each opponent can win on each tile.

For each shape that could wait on a tile, count the ways to hold it from the tiles that the player
cannot see, and strike out those that furiten forbids. A network weighs the shapes by the opponent's
discards and calls. Under furiten, a tile with no way left is exactly safe.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from analyzer.review.coach import rivers
from analyzer.review.coach.grid import (
    DEPTH,
    IN_SUIT,
    IS_ORPHAN,
    SUIT,
    Array,
    Features,
    count_rows,
    flags,
    inward,
    one_hot,
    padded,
    side_by_side,
    unseen_of,
)
from analyzer.review.coach.network import AT_ONCE, Models, Weights, chance, layer, relu, sigmoid
from analyzer.seat import SeatView
from parsers.model.tiles import KINDS

SHAPES = (  # English: for programmers
    "inner run",
    "outer run",
    "closed",
    "triplet",
    "pair",
    "thirteen orphans",
)
STEP = dict(zip(range(-3, 4), inward(*range(-3, 4)).T, strict=True))
_CLOSE = inward(*range(-2, 3))
SUIT_MEANS = (IN_SUIT / IN_SUIT.sum(0)).T
TINY = 1e-4


class Dangers(NamedTuple):
    """Opponents are in the order of `SeatView.opponents`."""

    tenpai: Array  # [view, opponent]
    if_tenpai: Array  # [view, opponent, 34]

    @property
    def chances(self) -> Array:
        product: Array = self.tenpai[..., None] * self.if_tenpai
        return product


@dataclass(frozen=True)
class Opponents:
    """What the views show of each opponent. The arrays broadcast to [view, opponent, 34]."""

    unseen: Array
    river: Array
    discarded: Array  # the river, where it bars a win
    passed: Array
    riichi: Array
    dead: Array
    melds: Array
    subjects: list[rivers.Subject]
    which: Array  # [view, opponent]: its subject

    @property
    def safe(self) -> Array:
        either: Array = self.discarded | self.passed | self.dead
        return either

    @cached_property
    def ways(self) -> Array:
        """[view, opponent, 34, shape]: in how many ways each shape could wait on each kind."""
        safe, unseen = padded(self.safe), self.unseen
        left = {step: padded(unseen)[..., kinds] for step, kinds in STEP.items()}
        has_room = self.melds < 4  # with four melds, only a pair is missing
        gone = (unseen == 0) & IS_ORPHAN
        others_left = gone.sum(-1, keepdims=True) == gone
        shapes = (
            left[1] * left[2] * ~safe[..., STEP[3]] * has_room,
            left[-1] * left[-2] * ~safe[..., STEP[-3]] * has_room,
            left[-1] * left[1] * has_room,
            unseen * (unseen - 1) // 2 * has_room,
            unseen,
            IS_ORPHAN & others_left & (self.melds == 0),
        )
        open_kinds = ~safe[..., :KINDS]
        return np.stack([shape * open_kinds for shape in shapes], axis=-1, dtype=np.int8)


def opponents_of(views: Sequence[SeatView]) -> Opponents:
    """Without furiten a river bars nothing, but a tile that just went by is still no wait."""
    rules, (subjects, which) = views[0].rules, rivers.subjects_of(views)
    facts = [
        fact
        for view in views
        for seat in view.opponents
        for fact in (view.discarded[seat], view.passed(seat), view.players[seat].dead)
    ]
    river, passed, dead = np.moveaxis(np.array(facts, np.int64).reshape(len(views), -1, 3), -1, 0)
    shown = [view.players[seat] for view, seat in subjects]
    return Opponents(
        unseen=unseen_of(views)[:, None],
        river=flags(river),
        discarded=flags(river * rules.has_furiten),
        passed=flags(passed),
        riichi=np.array([bool(seat.riichi) and rules.has_riichi for seat in shown])[which, None],
        dead=dead[..., None] > 0,
        melds=np.array([len(seat.melds) for seat in shown])[which, None],
        subjects=subjects,
        which=which,
    )


def surroundings(views: Sequence[SeatView], rivals: Opponents, pairs: Array) -> Features:
    """[pair, 34, feature] for the chosen [view, opponent]: where else the unseen tiles may be.

    The other players hold few of the tiles near those that they cut.
    """
    rows, opponents = np.nonzero(pairs)
    chosen = [views[row] for row in rows.tolist()]
    seats = [view.opponents[at] for view, at in zip(chosen, opponents.tolist(), strict=True)]
    others = rivals.discarded[rows].sum(1) - rivals.discarded[rows, opponents]
    early = [
        [o.tile for s in view.opponents if s != seat for o in view.players[s].river[:6]]
        for view, seat in zip(chosen, seats, strict=True)
    ]
    planes = {  # English: for programmers
        "held": count_rows([view.own.tiles for view in chosen]),
        "unseen": rivals.unseen[rows, 0],
        "cut by the others": others,
        "cut early by the others": count_rows(early),
    }
    shape = len(rows), KINDS
    left = np.array([view.table.tiles_left / 35 for view in chosen])
    near = {f"{n} nearby": padded(p)[:, _CLOSE] / 2 for n, p in planes.items()}  # English: names
    return near | {  # English: for programmers
        "number": np.broadcast_to(one_hot(DEPTH, 6), (*shape, 6)),
        "tiles left": np.broadcast_to(left[:, None], shape),
        "three players": np.full(shape, rivals.riichi.shape[1] == 2),
    }


def shape_logits(weights: Weights, tiles: Array, hands: Array) -> Array:
    """[reading, 34, shape] from the features of each kind, and of the reading as a whole."""
    whole = layer(weights, "whole", hands)[:, None]
    own = relu(layer(weights, "second", relu(layer(weights, "first", tiles) + whole)))
    if "suit" in weights:  # each kind is weighed beside its suit and the other suits
        suits = relu(layer(weights, "suit", SUIT_MEANS @ own))
        beside = layer(weights, "own_suit", suits) + layer(weights, "all", suits.mean(1))[:, None]
        mixed = relu(layer(weights, "third", own) + beside[:, SUIT])
        own = own + relu(layer(weights, "fourth", mixed))
    return layer(weights, "last", own)[..., : len(SHAPES)]


def wait_odds(weights: Weights, shape_weights: Array, counted: Array) -> Array:
    """[..., 34] from the weight and the ways of each shape, both [..., 34, shape].

    A ready hand waits on something, so a tile grows more dangerous as the others are ruled out.
    """
    mass = np.einsum("...s,...s->...", shape_weights, counted.astype(shape_weights.dtype))
    total = mass.sum(-1, keepdims=True) + 1
    odds: Array = mass * total ** -sigmoid(weights["crowding"])
    return odds


def riichi_odds(weights: Weights, odds: Array, around: Array) -> Array:
    """Corrected for what the player sees now. A safe tile stays safe."""
    inputs = np.concatenate([around, np.log(odds + TINY)[..., None]], axis=-1)
    shift = layer(weights, "shift", relu(layer(weights, "around", inputs)))[..., 0]
    corrected: Array = odds * np.exp(shift)
    return corrected


def assess(
    views: Sequence[SeatView], rivals: Opponents, models: Models, about: rivers.About
) -> Dangers:
    """For the views of one game."""
    subjects, chosen = rivals.subjects, rivals.which
    readings, declared = rivers.read(subjects, about), rivals.riichi[..., 0]
    hands, summary = side_by_side(readings.hands), side_by_side(readings.summary)
    in_riichi = readings.hands["riichi"]
    logits = np.zeros((len(subjects), KINDS, len(SHAPES)), models["waits"]["last"].dtype)
    for name, features, whole, rows in (
        ("waits", rivers.tile_features, summary, np.flatnonzero(~in_riichi)),
        ("riichi_waits", rivers.riichi_features, hands, np.flatnonzero(in_riichi)),
    ):
        if len(rows):
            tiles = side_by_side(features(readings, rows), 2)
            for first in range(0, len(rows), AT_ONCE):
                part = slice(first, first + AT_ONCE)
                logits[rows[part]] = shape_logits(models[name], tiles[part], whole[rows[part]])
    shape_weights, counted = np.exp(logits.clip(-30, 30))[chosen], rivals.ways
    odds = wait_odds(models["waits"], shape_weights, counted)
    if declared.any():
        weights, around = models["riichi_waits"], surroundings(views, rivals, declared)
        plain = wait_odds(weights, shape_weights[declared], counted[declared])
        odds[declared] = riichi_odds(weights, plain, side_by_side(around, 2))
    ready = np.where(declared, 1, chance(models["tenpai"], hands)[chosen])
    return Dangers(ready * ~rivals.dead[..., 0], odds / (1 + odds))
