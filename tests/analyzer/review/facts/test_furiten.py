import pytest

from parsers.model.events import Win
from parsers.model.tiles import parse_tile
from tests.analyzer.review.facts.notes import brief, notes
from tests.analyzer.riichi.hands import PINFU
from tests.analyzer.typed import passes, rules_with

# It waits on 3p and 6p after a 4p.
ONE_AWAY = "234m567m345s88s5p1z"
ROUND = passes(1, 3)
INTO_FURITEN = f"0 pass 6p, {ROUND} 0 draw 4p,"


@pytest.mark.parametrize("rules", ["tenhou", "mahjong-soul", "ema", "wrc", "m-league"])
def test_furiten_names_its_cause_and_is_noted_once_while_it_lasts(rules):
    moves = f"{INTO_FURITEN} 0 discard 1z, {ROUND} 0 pass 9m, {ROUND} 0 pass 9p"
    (note,) = notes({0: ONE_AWAY}, moves, rules=rules)
    assert (note.code, note.event, note.cause, note.until) == ("furiten-tenpai", 10, 2, None)
    assert "3p or 6p (7 tiles left): you discarded 6p on turn 1" in note.message
    assert note.grade == "info"


def test_a_wait_that_is_not_in_the_river_is_no_furiten():
    assert not notes({0: ONE_AWAY}, f"0 pass 7p, {ROUND} 0 draw 4p, 0 discard 1z")


def test_furiten_that_ends_and_comes_back_is_noted_again():
    first, second = notes(
        {0: ONE_AWAY},
        f"{INTO_FURITEN} 0 discard 1z, {ROUND} 0 draw 5p, 0 discard 4p,",
        f"{ROUND} 0 draw 7p, 0 discard 5p",
    )
    assert (first.event, first.until, second.event) == (10, 18, 26)
    assert "on turn 3" in first.message


def test_a_called_discard_and_a_red_five_still_count():
    (note,) = notes(
        {0: "234m567m345s88s6p1z"},
        f"0 pass 0p, 1 pung 0p 55p, 1 discard 9m, {passes(2, 2)} 0 draw 7p, 0 discard 1z",
    )
    assert note.cause == 2
    assert "red 5p on turn 1 (it still counts after being called)" in note.message


def test_the_discard_that_avoids_furiten_and_the_win_that_was_lost():
    furiten, blocked = notes(
        {0: "234m567m345s88s35p"},
        f"0 pass 6p, {ROUND} 0 draw 7p, 0 discard 3p, 1 pass 6p, 2 pass ?",
    )
    assert (furiten.grade, furiten.better) == ("mistake", parse_tile("7p"))
    assert "Cutting 7p waits on 4p (4 tiles left) without furiten" in furiten.message
    assert "cost you a ron on South's 6p for 2,000 points" in furiten.message
    assert (blocked.code, blocked.event, blocked.cause) == ("win-blocked-by-furiten", 12, 2)


def test_furiten_for_the_sake_of_a_safe_tile_is_information():
    (note,) = notes(
        {0: "234m567m345s88s35p"},
        f"0 pass 6p, 1 draw 3p, 1 riichi 3p, {passes(2, 2)} 0 draw 7p, 0 discard 3p",
    )
    assert note.grade == "info"
    assert "3p was safe against South's riichi" in note.message


def test_a_wide_furiten_riichi_is_information_and_a_thin_one_a_mistake():
    wide = notes({0: "234m345s88s3456p1z"}, f"0 pass 8p, {ROUND} 0 draw 7p, 0 riichi 1z")
    thin = notes({0: ONE_AWAY}, f"0 pass 6p, {ROUND} 0 draw 7p, 0 riichi 1z")
    assert brief(wide + thin) == [("furiten-riichi", 10, "info"), ("furiten-riichi", 10, "mistake")]


def test_a_riichi_is_noted_even_if_the_hand_was_furiten_before():
    found = notes({0: ONE_AWAY}, f"{INTO_FURITEN} 0 discard 1z, {ROUND} 0 draw 9m, 0 riichi 9m")
    assert [note.code for note in found] == ["furiten-tenpai", "furiten-riichi"]


def test_a_ron_declared_in_furiten_is_a_blunder():
    moves = f"{INTO_FURITEN} 0 discard 1z, 1 pass 3p"
    found = notes({0: ONE_AWAY}, moves, Win(0, 1), valid=False)
    assert brief(found)[-1] == ("win-blocked-by-furiten", 12, "blunder")


def test_temporary_furiten_ends_with_the_next_turn():
    missed, blocked, again = notes(
        {0: PINFU}, "0 pass 1z, 1 pass 3p, 2 pass 6p, 3 pass ?,", "0 pass 1z, 1 pass 6p, 2 pass ?"
    )
    assert (missed.code, missed.event, missed.until) == ("missed-win", 4, 10)
    assert "temporary furiten" in missed.message
    assert (blocked.code, blocked.cause, blocked.until) == ("win-blocked-by-furiten", 4, 10)
    assert (again.code, again.event) == ("missed-win", 12)


def test_a_win_passed_in_riichi_blocks_the_rest_of_the_hand():
    missed, blocked = notes(
        {0: PINFU}, f"0 draw 1z, 0 riichi 1z, 1 pass 3p, {passes(2, 2)} 0 pass 1z, 1 pass 6p"
    )
    assert "rest of the hand" in missed.message
    assert (blocked.code, blocked.cause, blocked.until) == ("win-blocked-by-furiten", 4, None)


def test_a_wait_without_a_yaku_is_no_missed_win_but_makes_furiten():
    (note,) = notes(
        {1: "234m678p2355s177z"},
        "0 pass 1s, 1 chow 1s 23s, 1 discard 1z, 2 pass 5s, 3 pass 7z, 0 pass ?",
    )
    assert (note.code, note.event, note.cause) == ("win-blocked-by-furiten", 8, 6)
    assert "even if you could not have won on it" in note.message


def test_a_north_set_aside_can_be_missed_with_three_players():
    rules = rules_with("tenhou-sanma")
    moves = "0 pass 1m, 1 draw 4z, 1 bonus 4z, 1 pass ?"
    (note,) = notes({0: "234567p345s5554z"}, moves, rules=rules)
    assert note.code == "missed-win"
    assert "the North wind that South set aside" in note.message


def test_hong_kong_rules_have_no_furiten():
    assert not notes({0: ONE_AWAY}, f"{INTO_FURITEN} 0 discard 1z", rules="nine-dragons")
