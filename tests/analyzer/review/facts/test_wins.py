import pytest

from parsers.model.events import DrawReason, NoWin, Win
from tests.analyzer.review.facts.notes import brief, notes
from tests.analyzer.riichi.hands import OTHER_PINFU, PINFU, THIRD_PINFU

FLUSH = "123456789p1122z"


def test_a_ron_that_went_by_has_its_value():
    (note,) = notes({1: PINFU}, "0 pass 3p, 1 pass 1z")
    assert (note.code, note.event, note.seat, note.grade) == ("missed-win", 2, 1, "mistake")
    assert "East's 3p for 2,000 points (2 han)" in note.message


def test_a_tsumo_that_was_thrown_away_makes_furiten_but_is_faulted_once():
    found = notes({0: PINFU}, "0 pass 1z, 1 pass ?, 2 pass ?, 3 pass ?, 0 pass 3p")
    assert brief(found) == [("missed-win", 9, "mistake"), ("furiten-tenpai", 10, "info")]


def test_a_kan_that_could_be_robbed():
    (note,) = notes(
        {2: "123m789m123s99s12p"},
        "0 pass 3p, 1 pung 3p 33p, 1 discard 1z, 2 pass 1z, 3 pass ?, 0 pass ?,",
        "1 draw 3p, 1 added_kong 3p, 1 draw ?",
        code="missed-win",
    )[1:]
    assert "the 3p that South declared" in note.message


@pytest.mark.parametrize(
    "moves",
    [
        ("0 pass 3p", Win(1, 0)),
        ("0 pass 3p",),
        ("0 pass 1z, 1 draw 3p",),
        ("0 pass 2p, 1 pass 1z",),
    ],
    ids=["taken", "still on offer", "still in hand", "no wait"],
)
def test_no_win_was_missed(moves):
    assert not notes({1: PINFU}, *moves)


@pytest.mark.parametrize(
    ("rules", "winner", "missed"), [("wrc", 1, []), ("wrc", 2, [1]), ("tenhou", 1, [2])]
)
def test_a_win_lost_to_a_head_bump_was_not_missed(rules, winner, missed):
    found = notes({1: PINFU, 2: OTHER_PINFU}, "0 pass 3p", Win(winner, 0), rules=rules)
    assert [note.seat for note in found] == missed


@pytest.mark.parametrize("ending", [[NoWin(DrawReason.TRIPLE_RON)], [Win(1, 0), Win(2, 0)]])
def test_a_third_ron_would_abort_the_hand(ending):
    assert not notes({1: PINFU, 2: OTHER_PINFU, 3: THIRD_PINFU}, "0 pass 3p", *ending)


@pytest.mark.parametrize(
    ("scores", "wind", "grade"),
    [
        ((40_000, 10_000, 25_000, 25_000), 1, "info"),
        ((40_000, 19_000, 20_000, 21_000), 1, "mistake"),
        ((40_000, 10_000, 25_000, 25_000), 0, "mistake"),
    ],
    ids=["stays last", "climbs", "not the last hand"],
)
def test_a_win_passed_for_placement_is_information(scores, wind, grade):
    moves = "3 pass ?, 0 pass 3p, 1 pass 1z"
    (note,) = notes({1: PINFU}, moves, wind=wind, dealer=3, scores=scores)
    assert note.grade == grade


def test_passing_the_cheap_side_of_a_yakuman_is_information():
    (note,) = notes({1: "123m55p55566677z"}, "0 pass 5p, 1 pass 1z")
    assert note.grade == "info"
    assert "red dragon would pay 32,000 points" in note.message


def test_passing_a_ron_for_four_concealed_triplets_is_information():
    (note,) = notes({1: "111m333s999s55p88p"}, "0 pass 8p, 1 pass 1z")
    assert note.grade == "info"
    assert "self-draw would pay 32,000 points" in note.message


def test_hong_kong_win_must_reach_the_minimum_to_be_missed():
    moves = "0 pass 1m, 1 pass 9s, 2 pass 3p, 3 pass ?"
    assert notes({1: PINFU}, moves, rules="nine-dragons", code="missed-win")
    assert not notes({1: PINFU}, moves, rules="hkos", code="missed-win")


def test_a_passed_tile_is_barred_where_the_rules_say_so():
    moves = "0 pass 1m, 1 pass 9s, 2 pass 1z, 3 pass 1z, 0 pass ?"
    missed, blocked = notes({1: FLUSH}, moves, rules="hkma")
    assert (missed.code, blocked.code) == ("missed-win", "win-blocked-by-furiten")
    assert blocked.cause == missed.event
    assert [note.code for note in notes({1: FLUSH}, moves, rules="hkos")] == ["missed-win"] * 2


def test_a_flower_win_can_be_missed():
    shown = "".join(f"0 draw {n}f, 0 bonus {n}f," for n in range(1, 8))
    hands = {0: "147m258p369s1234z"}
    (note,) = notes(hands, f"{shown} 0 pass 9m", rules="hkma")
    assert "with your 7 flowers" in note.message
    assert not notes(hands, f"{shown} 0 draw 9m", Win(0, 0), rules="hkma")
