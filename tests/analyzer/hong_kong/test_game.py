"""Whole games at the depth of a score sheet: who deals, when it ends, and who has what."""

import pytest

import analyzer
from parsers.model.events import NoWin, Penalty, PenaltyKind, Win
from parsers.model.record import Hand
from parsers.model.rules import Length
from tests.analyzer.hong_kong.hands import house
from tests.analyzer.typed import found, typed_record


def sheet(rules, *outcomes, **fields):
    hands = (Hand(events=(outcome,)) for outcome in outcomes)
    return analyzer.replay(typed_record(*hands, rules=rules, **fields))


def dealer_loses(count):
    return [Win((hand + 1) % 4, hand % 4, han=3) for hand in range(count)]


def test_a_score_sheet():
    outcomes = (Win(2, 3, han=3), Win(0, 0, han=4), NoWin(), Win(3, 0, han=7))
    replay = sheet(house("hkos", length=Length.TIMED), *outcomes, finished=True)
    assert found(replay) == []
    assert [hand.label for hand in replay.hands] == ["East 1", "East 2", "East 3", "East 3"]
    assert replay.standing.results == (24, -72, -32, 80)
    assert replay.standing.places == (2, 4, 3, 1)


@pytest.mark.parametrize(
    ("setting", "outcome"),
    [
        ("dealer_stays_after_win", Win(0, 1, han=3)),
        ("dealer_stays_after_draw", NoWin()),
        ("dealer_stays_after_false_win", Penalty(2, PenaltyKind.CHOMBO)),
    ],
)
def test_when_east_deals_again(setting, outcome):
    assert sheet(house(), outcome).next_position.label == "East 1"
    assert sheet(house(**{setting: False}), outcome).next_position.label == "East 2"
    assert sheet(house("hkma"), outcome).next_position.label == "East 2"


@pytest.mark.parametrize(
    ("length", "hands", "last"),
    [
        (Length.ONE_HAND, 1, "East 1"),
        (Length.EAST, 4, "East 4"),
        (Length.EAST_SOUTH, 8, "South 4"),
        (Length.FOUR_ROUNDS, 16, "North 4"),
        (Length.TIMED, 16, "North 4"),
    ],
)
def test_the_length_of_a_game(length, hands, last):
    rules = house(length=length)
    whole = sheet(rules, *dealer_loses(hands), finished=True)
    assert (found(whole), whole.hands[-1].label) == ([], last)
    assert found(sheet(rules, *dealer_loses(hands + 1))) == [("wrong-progression", None)]


def test_a_game_that_stops_early():
    assert found(sheet(house(), *dealer_loses(15), finished=True)) == [("wrong-progression", None)]


def test_the_last_dealer_repeats_too():
    replay = sheet(house(), *dealer_loses(15), Win(3, 3, han=1))
    assert replay.next_position.label == "North 4"


def test_the_starting_points():
    rules = house(start_points=500, length=Length.ONE_HAND)
    standing = sheet(rules, Win(1, 0, han=3), finished=True).standing
    assert (standing.scores, standing.places) == ((484, 532, 492, 492), (4, 1, 2, 2))


@pytest.mark.parametrize(
    ("rules", "win", "deltas"),
    [
        ("hkos", Win(1, 1, han=6, liable=3), (0, 96, 0, -96)),
        ("hkos", Win(1, 2, han=13), (-64, 256, -128, -64)),
        ("hkos", Win(1, 2, points=64), (-16, 64, -32, -16)),
        ("hkma", Win(1, 2, patterns=(("all_pungs", 3), ("robbing_kong", 1))), (0, 96, -96, 0)),
        ("hkos", Win(1, 2), None),
    ],
)
def test_what_a_sheet_may_write_for_a_win(rules, win, deltas):
    replay = sheet(rules, win)
    assert (found(replay), replay.hands[0].deltas) == ([], deltas)


@pytest.mark.parametrize(
    ("win", "code"),
    [
        (Win(1, 2, han=2), "below-minimum"),
        (Win(1, 2, points=50), "wrong-value"),
        (Win(1, 2, han=3, points=64), "wrong-value"),
        (Win(1, 2, han=3, deltas=(0, 32, -32, 0)), "wrong-payment"),
    ],
)
def test_mistakes_on_a_sheet(win, code):
    assert found(sheet("hkos", win)) == [(code, 1)]


def test_final_scores_alone_must_add_up():
    assert sheet("hkos", final_scores=(2100, 1900, 2000, 2000)).valid
    replay = sheet("hkos", final_scores=(2100, 2000, 2000, 2000))
    assert found(replay) == [("wrong-result", None)]
