"""Who sits where in the next round, given who met before."""

import random
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from enum import StrEnum
from functools import lru_cache
from itertools import combinations, permutations
from typing import Generic, TypeVar

from analyzer.events.plans import Round, known_plan, with_even_winds
from parsers.errors import PaifuError
from parsers.messages import msg

P = TypeVar("P", bound=Hashable)
MOST_PLAYERS, MOST_ROUNDS = 400, 50
_SWAPS = 6_000  # tried for one round
_SWISS_STEPS = 20_000  # for each number of repeats that is allowed


class Method(StrEnum):
    FEWEST_REPEATS = "fewest-repeats"
    SWISS = "swiss"
    BY_RANK = "by-rank"


METHOD_NAMES = {
    Method.FEWEST_REPEATS: msg("Fewest repeated opponents"),
    Method.SWISS: msg("Swiss: near in rank, but new opponents"),
    Method.BY_RANK: msg("By rank: the leaders at table 1"),
}


class Seating(Generic[P]):
    """`rounds` are the earlier ones, as tables from East."""

    def __init__(self, seats: int, rounds: Sequence[Sequence[Sequence[P]]], seed: object) -> None:
        self._seats, self._chance = seats, random.Random(str(seed))
        self._rounds: list[list[list[P]]] = []
        self._met: Counter[tuple[P, P]] = Counter()
        self._winds: Counter[tuple[P, int]] = Counter()
        self._games: Counter[P] = Counter()
        for tables in rounds:
            self.add([*map(list, tables)])

    def add(self, tables: list[list[P]]) -> None:
        self._rounds.append(tables)
        for table in tables:
            self._met.update(permutations(table, 2))
            self._winds.update((player, wind) for wind, player in enumerate(table))
            self._games.update(table)

    def repeats(self, tables: Sequence[Sequence[P]]) -> int:
        """The pairs at these tables who have met before."""
        return sum(self._met[pair] > 0 for table in tables for pair in combinations(table, 2))

    def next(self, ranked: Sequence[P], method: Method = Method.FEWEST_REPEATS) -> list[list[P]]:
        """`ranked` has the leader first. Those who have played most sit out, if any must."""
        if len(ranked) < self._seats:
            raise PaifuError(msg("a table needs {seats} players", seats=self._seats))
        drawn = self._chance.sample(list(ranked), len(ranked))
        resting = sorted(drawn, key=lambda player: -self._games[player])[: len(drawn) % self._seats]
        if method is Method.FEWEST_REPEATS or not self._rounds:
            tables = self._fewest([player for player in drawn if player not in resting])
        else:
            playing = [player for player in ranked if player not in resting]
            tables = self._swiss(playing) if method is Method.SWISS else self._in_order(playing)
        return [list(min(permutations(table), key=self._winds_had)) for table in tables]

    def _winds_had(self, table: Sequence[P]) -> int:
        return sum(self._winds[player, wind] ** 2 for wind, player in enumerate(table))

    def _in_order(self, players: list[P]) -> list[list[P]]:
        return [players[at : at + self._seats] for at in range(0, len(players), self._seats)]

    def _cost(self, player: P, table: Sequence[P]) -> int:
        return sum(self._met.get((player, other), 0) ** 2 for other in table)

    def _whole_cost(self, tables: list[list[P]]) -> int:
        return sum(self._cost(player, table) for table in tables for player in table)

    def _fewest(self, players: list[P]) -> list[list[P]]:
        starts = [*self._planned(players), self._in_order(players)]
        return self._improved(min(starts, key=self._whole_cost))

    def _planned(self, players: list[P]) -> Iterator[list[list[P]]]:
        """Choosing round by round runs into a dead end, so the first round is taken for the start
        of a whole plan. A newcomer has the part of somebody who left."""
        first = [player for table in self._rounds[0] for player in table] if self._rounds else []
        if len(first) != len(players):
            return
        plan = _plan(len(first), self._seats)
        newcomers = (player for player in players if player not in first)
        cast = [player if player in players else next(newcomers) for player in first]
        parts = dict(zip((part for table in plan[0] for part in table), cast, strict=True))
        yield from ([[parts[part] for part in table] for table in tables] for tables in plan[1:])

    def _improved(self, tables: list[list[P]]) -> list[list[P]]:
        best, cost = [*map(list, tables)], self._whole_cost(tables) // 2
        least, pick = cost, self._chance.randrange
        for _ in range(_SWAPS if len(tables) > 1 else 0):
            if not least:
                break
            one, other = self._chance.sample(tables, 2)
            at = max(range(self._seats), key=lambda s: (self._cost(one[s], one), pick(99)))
            to = pick(self._seats)
            before = self._cost(one[at], one) + self._cost(other[to], other)
            one[at], other[to] = other[to], one[at]
            change = self._cost(one[at], one) + self._cost(other[to], other) - before
            if change > 0 and pick(200):  # a rare step uphill leaves a dead end
                one[at], other[to] = other[to], one[at]
            elif (cost := cost + change) < least:
                best, least = [*map(list, tables)], cost
        return best

    def _swiss(self, ranked: list[P]) -> list[list[P]]:
        """The best unseated player takes the next best, with the fewest repeats that work out."""
        steps = 0

        def seated(done: list[P], left: list[P], repeats: int) -> list[P] | None:
            nonlocal steps
            if not left:
                return done
            table = done[len(done) - len(done) % self._seats :]
            for player in left if table else left[:1]:
                if (steps := steps + 1) > _SWISS_STEPS:
                    return None
                if (spare := repeats - self._cost(player, table)) >= 0:
                    rest = [other for other in left if other != player]
                    if found := seated([*done, player], rest, spare):
                        return found
            return None

        mixed = self._improved(self._in_order(ranked))
        for repeats in range(self._whole_cost(mixed) // 2 + 1)[-3:]:
            steps = 0
            if found := seated([], ranked, repeats):
                return self._in_order(found)
        return sorted(mixed, key=lambda table: sum(map(ranked.index, table)))


@lru_cache(maxsize=16)
def _plan(players: int, seats: int) -> list[Round]:
    rounds = known_plan(players, seats)
    seating = Seating[int](seats, rounds, players)
    while len(rounds) < seats:
        rounds.append(seating._improved(seating._in_order(list(range(players)))))
        seating.add(rounds[-1])
    return with_even_winds(rounds, seats)


def grid(players: int, rounds: int, seed: int = 0, seats: int = 4) -> list[Round]:
    """For players numbered from 1, all of whom stay to the end."""
    seating, made = Seating[int](seats, [], seed), []
    for _ in range(rounds):
        made.append(seating.next(range(1, players + 1)))
        seating.add(made[-1])
    return with_even_winds(made, seats)
