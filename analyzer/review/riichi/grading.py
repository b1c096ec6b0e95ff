"""A judgement needs two things: strong players would rarely do it, and it costs something."""

import math

from analyzer.review.results import Grade

Limits = tuple[float, float, float]
"""For an inaccuracy, a mistake and a blunder."""

_GRADES = (None, Grade.INACCURACY, Grade.MISTAKE, Grade.BLUNDER)


def grade(preference: float, rare: Limits, cost: float, costly: Limits) -> Grade | None:
    """The gravest grade that both the move's rarity and its cost reach."""
    by_rarity = sum(preference < limit for limit in rare)
    by_cost = sum(cost >= limit for limit in costly)
    return _GRADES[min(by_rarity, by_cost)]


def weight(preference: float, cost: float, costly: Limits) -> float:
    """From 0 to 1, for the order of the notes of one grade."""
    return round((1 - math.pow(preference, 0.25)) * cost / (cost + costly[1]), 4)
