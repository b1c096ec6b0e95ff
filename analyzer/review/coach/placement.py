"""The chance of each final place, from where a game stands between two hands."""

# All English: the names of features, for programmers.

from collections.abc import Sequence
from functools import cache
from itertools import permutations

import numpy as np

from analyzer.engine.family import Family
from analyzer.engine.state import Position
from analyzer.review.coach.grid import Array, Features, one_hot, side_by_side
from analyzer.review.coach.network import Weights, perceptron, softmax

MOST_SEATS = 4
_SWING = 1.5  # usual wins: about how far one hand moves the gap between two players


@cache
def orders(seats: int) -> Array:
    """[order, seat, place]: every way in which the seats can finish."""
    return one_hot(np.array(list(permutations(range(seats)))), seats).astype(np.float64)


def odds(weights: Weights, family: Family, positions: Sequence[Position]) -> Array:
    """[position, seat, place]. They add up to 1 for each seat, and for each place."""
    seats = family.rules.seats
    scores = perceptron(weights, side_by_side(seat_features(family, positions), 2))[..., :seats]
    every = orders(seats).reshape(-1, seats * seats)
    chances = softmax(scores.reshape(len(positions), -1) @ every.T)
    by_seat: Array = (chances @ every).reshape(-1, seats, seats)
    return by_seat


def seat_features(family: Family, positions: Sequence[Position]) -> Features:
    """[position, seat, feature]. Gaps count in what the hands left can move, at any length."""
    rules, seats, swing = family.rules, family.rules.seats, _SWING * family.usual_win
    scores = np.array([position.scores for position in positions], float)
    dealt, dealer, honba, sticks = np.array(
        [(p.deal_number, p.dealer, p.honba, p.sticks) for p in positions]
    ).T[..., None]
    deals = rules.rounds(rules.length) * seats
    left = np.maximum(deals - dealt, 1)
    wind = (np.arange(seats) - dealer) % seats
    own_deals = (left - wind + seats - 1) // seats
    others = np.array([[o for o in range(seats) if o != seat] for seat in range(seats)])
    order = np.argsort(-scores[:, others], axis=-1, kind="stable")

    def of_others(values: Array) -> Array:
        """The leader first. Without a third opponent, the last comes twice."""
        ranked = np.take_along_axis(np.broadcast_to(values, scores.shape)[:, others], order, -1)
        return np.concatenate([ranked, ranked[..., -1:]], axis=-1)[..., : MOST_SEATS - 1]

    gaps = (scores[..., None] - of_others(scores)) / swing / np.sqrt(left)[..., None]
    gained = (scores - rules.start_points) / swing
    lowest = np.maximum(scores.min(1, keepdims=True), 0)
    columns = {
        "three players": seats == 3,
        "nearness of the end": left**-0.5,
        "last hand": left == 1,
        "past the last hand": dealt >= deals,
        "dealer": wind == 0,
        "own deals left": own_deals - left / seats,
        "honba": np.minimum(honba, 6) / 3 / left,
        "sticks": np.minimum(sticks, 6) / 2 / left,
        "gain": np.clip(gained / np.sqrt(left), -6, 6),
        "nearness of a bust": np.exp(-lowest / swing) * rules.has_riichi,
        "leader is far ahead": np.tanh(gained.max(1, keepdims=True) - 1) / left,
    }
    return {name: np.broadcast_to(column, scores.shape) for name, column in columns.items()} | {
        "gaps": np.clip(gaps, -6, 6),
        "small gaps": np.tanh(3 * gaps),
        "others' deals left": of_others(own_deals - left / seats),
    }
