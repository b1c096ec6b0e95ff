"""Seating grids, and seating round by round as people come and go."""

from collections import Counter
from itertools import combinations

import pytest

from analyzer.events.seating import Method, Seating, grid
from tests.cli.run import paifu

PERFECT = [
    (16, 5),
    (20, 5),
    (24, 7),
    (28, 9),
    (32, 9),
    (36, 11),
    (40, 13),
    (44, 8),
    (48, 8),
    (64, 10),
]


def repeats(rounds):
    tables = (table for tables in rounds for table in tables)
    met = Counter(frozenset(pair) for table in tables for pair in combinations(table, 2))
    return sum(times - 1 for times in met.values())


def winds(rounds):
    return Counter(seat for tables in rounds for table in tables for seat in enumerate(table))


def live(attendance, method=Method.FEWEST_REPEATS, seats=4):
    rounds = []
    for number, here in enumerate(attendance):
        rounds.append(Seating(seats, rounds, number).next(list(here), method))
    return rounds


@pytest.mark.parametrize(("players", "rounds"), PERFECT)
def test_nobody_meets_twice_and_four_rounds_give_each_wind(players, rounds):
    everybody = list(range(1, players + 1))
    for made in (grid(players, rounds, seed=3), live([everybody] * rounds)):
        assert all(sorted(p for table in tables for p in table) == everybody for tables in made)
        assert repeats(made) == 0
        assert len(winds(made[:4])) == 4 * players


@pytest.mark.parametrize("players", [4, 8, 12, 13, 18, 23])
def test_any_number_gets_even_winds_and_fair_turns_at_sitting_out(players):
    made = grid(players, 8)
    assert max(winds(made[:4]).values()) == max(winds(made[4:]).values()) == 1
    games = Counter(player for tables in made for table in tables for player in table)
    assert len(games) == players and max(games.values()) - min(games.values()) <= 1


def test_a_substitute_takes_the_leavers_part_in_the_plan():
    first, later = range(16), [*range(15), 99]
    assert repeats(live([first, first, later, later, later])) == 0


def test_somebody_late_is_not_the_one_to_sit_out():
    *_, third = live([range(8), range(8), range(9)])
    assert any(8 in table for table in third)


def test_by_rank_and_swiss():
    first = [[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11], [12, 13, 14, 15]]
    seated = {m: [*map(sorted, Seating(4, [first], 0).next(range(16), m))] for m in Method}
    assert seated[Method.BY_RANK] == first
    assert seated[Method.SWISS] == [[0, 4, 8, 12], [1, 5, 9, 13], [2, 6, 10, 14], [3, 7, 11, 15]]
    crowded = live([range(8)] * 3, Method.SWISS)
    assert all(sorted(p for table in tables for p in table) == [*range(8)] for tables in crowded)


def test_tables_of_three():
    made = live([range(9)] * 4, seats=3)
    assert (repeats(made), len(winds(made[:3]))) == (0, 27)


def test_the_command():
    def lines(*more):
        return paifu("seating", "--rounds", "4", "--json", *more).lines

    assert [line["round"] for line in lines("--players", "16")] == [1, 2, 3, 4]
    assert [line["tables"] for line in lines("--players", "16")] == grid(16, 4)
    assert lines("--players", "16", "--seed", "1") != lines("--players", "16")
    assert len(lines("--players", "18")[0]["resting"]) == 2
    assert "0 pairs meet again" in paifu("seating", "--players", "20", "--rounds", "5").out
    assert paifu("seating", "--players", "3", "--rounds", "1").status == 2
