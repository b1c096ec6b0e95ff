"""Luck that comes out the same on every machine."""

import random
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


class Randomness:
    """Of `random`, Python promises to keep only seeding and `random()` as they are."""

    def __init__(self, *seed: int | str) -> None:
        self._random = random.Random()
        self._random.seed("/".join(map(str, seed)), version=2)

    def below(self, limit: int) -> int:
        return int(self._random.random() * limit)

    def happens(self, percent: int) -> bool:
        return percent > 0 and self.below(100) < percent

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        result = list(items)
        for last in range(len(result) - 1, 0, -1):
            other = self.below(last + 1)
            result[last], result[other] = result[other], result[last]
        return result
