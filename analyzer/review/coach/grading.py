"""What a move cost, and its grade. Both need two things: forecasts, and what strong players do."""

import numpy as np

from analyzer.review.coach.grid import Array
from analyzer.review.coach.stakes import Priced
from analyzer.review.results import COST_DIGITS, LEAST_COSTS, Grade, rounded

# What a step of `rarity` is taken to lose: a share of the points at stake, and a little more. The
# forecasts show 3 to 4%, and are blind to the finer points of shape.
_SHARE_A_STEP, _WINS_A_STEP = 0.05, 0.0025
_RAREST = 8.0
_LEAST_RARITIES = {Grade.BLUNDER: 4.5, Grade.MISTAKE: 3.5, Grade.INACCURACY: 2.0}


def rarity(preference: Array | float, best: Array | float) -> Array:
    """How many times e fewer strong players would choose it."""
    return np.asarray(
        np.log(np.maximum(best, 1e-9) / np.maximum(preference, 1e-9)).clip(0, _RAREST)
    )


def is_rare(rare: float) -> bool:
    return rare >= _LEAST_RARITIES[Grade.INACCURACY]


def in_doubt(rare: float) -> float:
    """For a move that is an inaccuracy at worst."""
    return min(rare, _LEAST_RARITIES[Grade.MISTAKE] - 0.01)


def tempered(gain: Array | float, rare: Array | float, stake: Array, usual_win: int) -> Array:
    """An option's gain over the first choice. Little is known of one that players avoid, so
    a forecast that is kinder to it than they are counts only half."""
    implied = -rare * (_SHARE_A_STEP * stake + _WINS_A_STEP * usual_win)
    return np.asarray(gain + np.minimum(0, implied - gain) / 2)


def cost_of(played: Priced, better: Priced, rare: float, usual_win: int) -> float:
    stake = np.maximum(played.ahead.stake, better.ahead.stake)
    gain = tempered(played.worth - better.worth, rare, stake, usual_win)
    return rounded(-float(gain), usual_win, COST_DIGITS)


def grade_of(rare: float, cost: float) -> Grade | None:
    """Here and below, the cost is in usual wins."""
    reached = (
        g for g, least in _LEAST_RARITIES.items() if rare >= least and cost >= LEAST_COSTS[g]
    )
    return next(reached, None)


def weight_of(cost: float) -> float:
    """From 0 to 1."""
    return round(cost / (cost + LEAST_COSTS[Grade.MISTAKE]), 4)
