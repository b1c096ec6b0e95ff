"""How a hand may end for one seat: the chance of each ending, and the points that it brings."""

from typing import NamedTuple, Self

import numpy as np

from analyzer.engine.results import HandResult
from analyzer.review.coach.grid import Array
from analyzer.review.coach.network import softmax

OPPONENTS = 3
MOST_WINS = 24  # usual wins: the networks learn nothing of hands that are worth more

# Each of the three in the middle has a column for every opponent.
RON, TSUMO, DEAL_IN, THEIR_TSUMO, THEIR_RON, READY_AT_DRAW, DRAW = 0, 1, 2, 5, 8, 11, 12
ENDINGS = DRAW + 1
_WINS, _DEAL_INS = slice(RON, DEAL_IN), slice(DEAL_IN, THEIR_TSUMO)


class Forecasts(NamedTuple):
    """Both are [..., ending]. A share is the chance times the points, so shares add up."""

    chances: Array
    shares: Array

    @classmethod
    def of(cls, outputs: Array, opponents: int, usual_win: int) -> Self:
        """From what a network gives, which counts in usual wins."""
        absent = [first + OPPONENTS - 1 for first in (DEAL_IN, THEIR_TSUMO, THEIR_RON)]
        logits = outputs[..., :ENDINGS].copy()
        logits[..., absent[: 3 * (OPPONENTS - opponents)]] = -np.inf
        chances = softmax(logits)
        return cls(chances, chances * outputs[..., ENDINGS : 2 * ENDINGS] * usual_win)

    def after_risk(self, danger: Array, price: Array) -> Self:
        """These hold if a tile passes. Both arguments are [..., opponent], for if it does not."""
        passes = (1 - danger).prod(-1, keepdims=True)
        hits = danger * (1 - passes) / np.maximum(danger.sum(-1, keepdims=True), 1e-12)
        chances, shares = self.chances * passes, self.shares * passes
        chances[..., _DEAL_INS] += hits
        shares[..., _DEAL_INS] += hits * price
        return type(self)(chances, shares)

    def at(self, rows: Array | int | slice) -> Self:
        return type(self)(self.chances[rows], self.shares[rows])

    @property
    def win(self) -> Array:
        return np.asarray(self.chances[..., _WINS].sum(-1))

    @property
    def deal_in(self) -> Array:
        return np.asarray(self.chances[..., _DEAL_INS].sum(-1))

    @property
    def value(self) -> Array:
        return np.asarray(self.shares.sum(-1))

    @property
    def stake(self) -> Array:
        """The points that hang on the seat's own play: those that it may win, and may deal in."""
        return np.asarray(np.abs(self.shares[..., :THEIR_TSUMO]).sum(-1))

    @property
    def win_points(self) -> Array:
        """What a win would bring."""
        return np.asarray(self.shares[..., _WINS].sum(-1) / np.maximum(self.win, 1e-12))

    @property
    def deal_in_points(self) -> Array:
        return np.asarray(-self.shares[..., _DEAL_INS].sum(-1) / np.maximum(self.deal_in, 1e-12))


def ending_of(result: HandResult, seat: int, opponents: list[int]) -> int:
    """`opponents` are in the order of the columns."""
    wins = result.wins
    if own := next((win for win in wins if win.seat == seat), None):
        return TSUMO if own.self_drawn else RON
    if wins:
        first = (
            DEAL_IN if wins[0].source == seat else THEIR_TSUMO if wins[0].self_drawn else THEIR_RON
        )
        return first + opponents.index(wins[0].seat)
    return READY_AT_DRAW if result.outcome and seat in (result.outcome.ready or ()) else DRAW
