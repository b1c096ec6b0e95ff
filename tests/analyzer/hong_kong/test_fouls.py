"""Liabilities and fouls, typed out move by move. Seat 0 deals; other hands are hidden."""

import pytest

from parsers.model.events import Penalty, PenaltyKind, Win
from tests.analyzer.hong_kong.hands import house
from tests.analyzer.typed import found, passes, play

LIVE = 144 - 14 - 52
READY = "123m45699p22278s"
HALF_FLUSH = "11123478m33344z"

BAMBOO = "1123566s99s1234z"
THREE_SETS = (
    "0 pass 1s, 1 pung 1s, 1 discard 1z, 2 pass 6s, 1 pung 6s, 1 discard 2z,"
    + passes(2, 2)
    + "0 pass 4s, 1 chow 4s 23s, 1 discard 3z,"
    + passes(2, 3)
    + "1 draw 5s, 1 discard 4z,"
)
FOURTH_SET = "2 pass 7z, 3 pass 9s, 1 pung 9s, 1 discard 5s," + passes(2, 3) + "1 draw 5s, 1 win"


def paid(replay):
    assert found(replay) == []
    return replay.hands[0].deltas, replay.hands[0].wins[0].liable


@pytest.mark.parametrize(
    ("rules", "moves", "expected"),
    [
        # Full flush and no flowers are 7 fan, a unit of 32; a self-draw stays in that band.
        (house("hkos"), "2 pass 9s, 1 win", ((0, 128, -128, 0), 2)),
        (house("hkos", liability=()), "2 pass 9s, 1 win", ((-32, 128, -64, -32), None)),
        (house("hkos"), passes(2, 3) + "1 draw 9s, 1 win", ((-64, 192, -64, -64), None)),
        (house("hkos"), FOURTH_SET, ((0, 192, 0, -192), 3)),
        (house("hkma"), FOURTH_SET, ((0, 576, 0, -576), 3)),  # 9 fan, a unit of 96
    ],
)
def test_nine_and_twelve_tiles(rules, moves, expected):
    assert paid(play({1: BAMBOO}, THREE_SETS, moves, rules=rules)) == expected


def test_big_dragons():
    moves = (
        "0 pass 5z, 1 pung 5z, 1 discard 1z, 2 pass 6z, 1 pung 6z, 1 discard 2z, 2 pass 1z,"
        "3 pass 7z, 1 pung 7z, 1 discard 3z," + passes(2, 3) + "1 draw 3m, 1 win"
    )
    hands = {1: "12m99s123556677z"}
    assert paid(play(hands, moves, rules="hkma")) == ((0, 768, 0, -768), 3)
    assert paid(play(hands, moves, rules="hkos")) == ((-128, 384, -128, -128), None)


@pytest.mark.parametrize(
    ("rules", "first", "left", "liable"),
    [
        (house("hkos"), "7z", 4, True),
        (house("hkos"), "7z", 5, False),
        (house("hkos"), "9m", 4, False),
        (house("hkos", last_five_counts_dead_wall=True), "7z", 4, False),
    ],
)
def test_the_last_five_tiles(rules, first, left, liable):
    discarder = (LIVE - left - 1) % 4
    moves = f"0 pass {first}," + passes(1, LIVE - left - 2) + f"{discarder} pass 9m, 3 win"
    deltas, seat = paid(play({3: HALF_FLUSH}, moves, rules=rules))
    assert (deltas[3], deltas[discarder]) == (64, -64 if liable else -32)
    assert seat == (discarder if liable else None)


def test_a_liability_that_the_table_overlooked():
    win = Win(1, 2, deltas=(-32, 128, -64, -32))
    replay = play({1: BAMBOO}, THREE_SETS, "2 pass 9s", win, rules="hkos")
    assert found(replay) == [("wrong-payment", 1)]


def test_fan_that_the_table_miscounted():
    replay = play({1: BAMBOO}, THREE_SETS, "2 pass 9s", Win(1, 2, han=6), rules="hkos")
    assert "6 fan instead of 7" in replay.findings[0].message


FALSE_WINS = [("2 pass 1z, 1 win", "incomplete-hand"), ("2 pass 9s, 1 win", "below-minimum")]


@pytest.mark.parametrize(("moves", "code"), FALSE_WINS)
def test_a_false_win_that_went_unnoticed(moves, code):
    replay = play({1: READY}, passes(0, 2), moves, rules="hkos")
    assert found(replay) == [(code, 1)]
    assert "128 points to each opponent" in replay.findings[0].penalty


@pytest.mark.parametrize(("moves", "code"), FALSE_WINS)
def test_a_false_win_that_was_penalised(moves, code):
    replay = play({1: READY}, passes(0, 2), moves, "1 chombo", rules="hkos")
    assert found(replay) == []
    assert [(penalty.code, penalty.seat) for penalty in replay.penalties] == [(code, 1)]
    assert replay.hands[0].deltas == (128, -384, 128, 128)
    assert replay.next_position.label == "East 1"


def test_a_win_below_the_minimum_says_what_it_had():
    replay = play({1: READY}, passes(0, 2), "2 pass 9s, 1 win", rules="hkos")
    assert replay.findings[0].message == (
        "South won on 9s with 1 fan (no flowers), but the minimum is 3."
    )
    assert Win not in map(type, replay.legal_moves(0, 6, 1))


def test_a_win_below_the_minimum_may_go_unpenalised():
    rules = house("hkos", below_minimum_penalised=False)
    replay = play({1: READY}, passes(0, 2), "2 pass 9s, 1 win", rules=rules)
    assert [(finding.code, finding.penalty) for finding in replay.findings] == [
        ("below-minimum", None)
    ]
    assert Win not in map(type, replay.legal_moves(0, 6, 1))


def test_the_amount_of_a_penalty():
    fine = Penalty(1, PenaltyKind.CHOMBO, deltas=(50, -150, 50, 50))
    hand = ({1: READY}, "0 pass 1z, 1 win", fine)
    assert found(play(*hand, rules="hkos")) == [("wrong-payment", 1)]
    assert found(play(*hand, rules=house("hkos", false_win_penalty=50))) == []
    unstated = play(*hand, rules="hkma")
    assert found(unstated) == []
    assert any("no amount" in note for note in unstated.unchecked)
    assert unstated.next_position.scores == (2050, 1850, 2050, 2050)
    assert unstated.next_position.label == "East 2"


LONG_HAND = "0 pass 7z, 1 draw 7z, 1 draw 6z,"


def test_a_wrong_tile_count_that_went_unnoticed():
    replay = play({1: HALF_FLUSH}, LONG_HAND, "1 discard 7z, 2 pass 1z", rules="hkos")
    assert found(replay) == [("wrong-tile-count", 1)]
    assert replay.findings[0].penalty == "a dead hand"


def test_a_dead_hand_plays_on_but_cannot_win():
    dead = ({1: HALF_FLUSH}, LONG_HAND, "1 dead hand, 1 discard 7z")
    replay = play(*dead, "2 pass 4z, 1 pung 4z, 1 discard 6z", rules="hkos")
    assert found(replay) == []
    assert [penalty.code for penalty in replay.penalties] == ["wrong-tile-count"]
    assert found(play(*dead, "2 pass 9m, 1 win", rules="hkos")) == [("incomplete-hand", 1)]


def test_a_wrong_tile_count_may_cost_as_much_as_a_false_win():
    hand = ({1: HALF_FLUSH}, LONG_HAND, "1 chombo")
    assert found(play(*hand, rules="hkos")) == [("wrong-tile-count", 1)]
    replay = play(*hand, rules=house("hkos", wrong_tile_count="false-win"))
    assert found(replay) == []
    assert replay.hands[0].deltas == (128, -384, 128, 128)
