"""A sheet checks itself: a game's figures add up to the starting points, or to nothing."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from enum import Enum
from itertools import pairwise
from statistics import median

from parsers.formats.sheets.cells import readings
from parsers.model.rules.riichi import STICK

Figures = tuple[Decimal, ...]
"""One for each player of a game."""

UNITS = (1, 100, 1000)
MOST_STICKS = 8
_THIRD_PLAYERS_SHARE = 10_000  # what each starts with more, at a table of three
LEAST_START = 10_000  # in riichi


class Sum(Enum):
    START = "start"
    ZERO = "zero"
    SHORT = "short"  # of either, by some riichi sticks
    WRONG = "wrong"

    @property
    def weight(self) -> int:
        """How well it speaks for a reading."""
        return {Sum.SHORT: 1, Sum.WRONG: 0}.get(self, 2)


def total_of(figures: Iterable[Decimal]) -> Decimal:
    return sum(figures, Decimal(0))


def sum_of(figures: Sequence[Decimal], starts: Iterable[int]) -> Sum:
    seats, total = len(figures), sum(figures)
    if not any(figures):
        return Sum.WRONG
    if total == 0:
        return Sum.ZERO
    if seats not in (3, 4):
        return Sum.WRONG
    short = any(sticks_short(figures, 0, unit) for unit in UNITS)
    for start in starts:
        if start < LEAST_START:
            if total == start * seats:
                return Sum.START
            continue
        for each in (start, start + _THIRD_PLAYERS_SHARE) if seats == 3 else (start,):
            lacking = [sticks_short(figures, each * seats, unit) for unit in UNITS]
            if 0 in lacking:
                return Sum.START
            short = short or any(lacking)
    return Sum.SHORT if short else Sum.WRONG


def figures_in(typed: Sequence[str], starts: Iterable[int] = ()) -> Figures:
    """A cell without a number gives 0. Whether 3.900 is 3900 or 3.9 is told by the sum."""
    both = [readings(cell) or (Decimal(0),) for cell in typed]
    large, small = (tuple(reading[end] for reading in both) for end in (0, -1))
    if large == small or sum_of(large, starts).weight >= sum_of(small, starts).weight:
        return large
    return small


def are_gains(figures: Figures) -> bool:
    """Whether they come nearer to cancelling out than scores do."""
    return abs(total_of(figures)) * 2 < total_of(map(abs, figures))


def sticks_short(figures: Sequence[Decimal], due: int, unit: int) -> int | None:
    """How many riichi sticks the figures lack of their due. None if it is no such amount."""
    lacking = due - sum(figures) * unit
    if not 0 <= lacking <= MOST_STICKS * STICK or lacking % STICK:
        return None
    return int(lacking // STICK)


def says_sticks(typed: Decimal, sticks: int) -> bool:
    """Whether a number is these sticks, counted or in any unit."""
    return any(abs(typed) * unit == sticks * STICK for unit in UNITS)


def unit_of_gains(games: Sequence[Figures], by_hand: bool) -> int | None:
    """Figures that add up to 0 show their unit only by their size. None if that leaves a doubt."""
    values = [value for game in games for value in game]
    usual = median(max(map(abs, game)) for game in games)
    if usual >= 500 and sum(bool(value % 100) for value in values) * 2 < len(values):
        return 1
    if any(value % 1 for value in values) or usual < (13 if by_hand else 150):
        return 1000
    if usual >= 5000:
        return 1
    return 100 if by_hand or usual >= 500 else None


def in_points(gains: Figures, unit: int) -> Figures:
    """One game may have been typed in another unit than the rest of its column."""
    largest = max(map(abs, gains))
    if largest >= (5000 if unit == 100 else 500):
        unit = 1
    elif any(value % 1 for value in gains) or (unit == 1 and any(value % 100 for value in gains)):
        unit = 1000
    return tuple(value * unit for value in gains)


def gains_of(scores: Figures) -> Figures:
    mean = total_of(scores) / len(scores)
    return tuple(score - mean for score in scores)


def has_uma(gains: Figures, results: Figures) -> bool:
    """Whether some uma leads from gains to results, which may be rounded. Both are in points."""
    ranked = sorted(zip(gains, results, strict=True), reverse=True)
    prizes = [result - gain for gain, result in ranked]
    falling = all(high > low - 2000 for high, low in pairwise(prizes))
    return falling and 2000 < prizes[0] - prizes[-1] <= 300_000
