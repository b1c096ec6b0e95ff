"""Estimates with their 95% intervals, for whole arrays. No observations give NaN."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]

_Z = 1.959964
# Student's t for 1 to 4 degrees of freedom. From there on, two terms of its series are within 1%.
_SMALL_T = np.array([np.nan, 12.706, 4.303, 3.182, 2.776])


class Estimate(NamedTuple):
    value: Floats
    low: Floats
    high: Floats


def _floats(values: ArrayLike) -> Floats:
    return np.asarray(values, dtype=float)


def _observed(of: ArrayLike) -> Floats:
    return np.where(_floats(of) > 0, _floats(of), np.nan)


def share(count: ArrayLike, of: ArrayLike) -> Estimate:
    """Wilson's interval, which stays honest at 0% and 100% and on few hands."""
    n = _observed(of)
    rate = _floats(count) / n
    centre = (rate + _Z**2 / (2 * n)) / (1 + _Z**2 / n)
    half = _Z * np.sqrt(rate * (1 - rate) / n + _Z**2 / (4 * n**2)) / (1 + _Z**2 / n)
    return Estimate(rate, np.clip(centre - half, 0, rate), np.clip(centre + half, rate, 1))


def mean(total: ArrayLike, of: ArrayLike, squares: ArrayLike) -> Estimate:
    """Student's interval. One observation has none."""
    n, freedom = _observed(of), _observed(_floats(of) - 1)
    value = _floats(total) / n
    variance = np.maximum(_floats(squares) - n * value**2, 0) / freedom
    t = _Z + (_Z**3 + _Z) / (4 * freedom) + (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / (96 * freedom**2)
    small = _SMALL_T[np.clip(np.nan_to_num(freedom), 0, len(_SMALL_T) - 1).astype(int)]
    half = np.where(freedom < len(_SMALL_T), small, t) * np.sqrt(variance / n)
    return Estimate(value, value - half, value + half)


def place(total: ArrayLike, of: ArrayLike, seats: int) -> Estimate:
    """With the spread of evenly shared places, so that two firsts in two games prove nothing."""
    n = _observed(of)
    value = _floats(total) / n
    half = _Z * np.sqrt((seats**2 - 1) / 12 / n)
    return Estimate(value, np.maximum(value - half, 1), np.minimum(value + half, seats))


def per_hundred(count: ArrayLike, of: ArrayLike) -> Estimate:
    """For what can happen several times in a hand: the score interval of a Poisson count."""
    scale, events = 100 / _observed(of), _floats(count)
    centre, half = events + _Z**2 / 2, _Z * np.sqrt(events + _Z**2 / 4)
    return Estimate(events * scale, np.maximum(centre - half, 0) * scale, (centre + half) * scale)
