"""A player's leaks over many games."""

import pytest

from analyzer.club.kinds import GameKind
from analyzer.club.statistics import Unit
from analyzer.club.statistics.leaks import Played, basis, leaks
from analyzer.review.results import Grade, Note, NoteCode, Situation
from tests.habits import played_with


def game(number, **costs):
    place = {"code": NoteCode.RISKY_DISCARD, "event": 9, "seat": 0, "grade": Grade.MISTAKE}
    notes = [
        Note(**place, hand=hand, message="", cost=cost, situation=Situation[name])
        for hand, (name, cost) in enumerate(costs.items())
    ]
    return Played(number, 10, notes, sum(costs.values()), 0)


def test_a_leak_has_its_mean_its_interval_and_its_costliest_examples():
    games = [game(n, PUSH_FAR=cost, CALL=400) for n, cost in enumerate([0, 1000, 2000, 3000, 4000])]
    first, second = leaks(games, GameKind.RIICHI)
    assert (first.situation, first.value, second.situation) == ("push-far", 2000, "call")
    assert (first.low, first.high) == pytest.approx((37, 3963), abs=1)  # 2.776 * 1581 / 5 ** 0.5
    assert [(number, note.cost) for number, note in first.examples] == [
        (4, 4000),
        (3, 3000),
        (2, 2000),
    ]
    assert ["may be chance" in leak.beside(Unit.WHOLE) for leak in (first, second)] == [True, False]
    assert 0 < first.houou < first.value
    assert leaks(games, GameKind.HONG_KONG)[0].houou is None


def test_what_costs_a_houou_player_as_much_is_no_leak():
    assert leaks([game(n, PUSH_NEAR=1) for n in range(9)], GameKind.RIICHI) == []


@pytest.mark.parametrize(
    ("later", "said"), [(500, "Getting better"), (2000, "No clear change"), (4000, "Getting worse")]
)
def test_a_trend_is_named_only_beyond_chance(later, said):
    costs = [base + 300 * (n % 2) for base in (2100, later) for n in range(6)]
    (leak,) = leaks([game(n, FOLD=cost) for n, cost in enumerate(costs)], GameKind.RIICHI)
    assert leak.trend(Unit.WHOLE).startswith(said)


def test_too_few_games_is_said_plainly():
    assert leaks([game(n, FOLD=9000) for n in range(4)], GameKind.RIICHI) == []
    assert "too few" in basis(4)
    assert "That is few" in basis(5)
    assert "few" not in basis(20)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("habit", "leak"),
    [("never folds", "push-"), ("never declares", "silence"), ("calls everything", "call")],
)
def test_a_planted_habit_is_the_first_leak(habit, leak):
    games = [played_with(habit, f"0-{number}") for number in range(30)]
    assert leaks(games, GameKind.RIICHI)[0].situation.startswith(leak)
