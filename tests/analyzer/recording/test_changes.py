from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec.structs import replace

from analyzer.club.store import Club, ClubError
from analyzer.recording.changes import (
    Discard,
    Enter,
    Finish,
    Start,
    Undo,
    apply_changes,
    load_sheet,
    saved_game,
    unfinished,
)
from parsers.model.rules import Length
from parsers.model.rules.house import choose_rules
from tests.analyzer.recording.tables import EVENING, PLAYERS, win

GAME = "firsttable"
START = Start(PLAYERS, "hkos", Length.FOUR_ROUNDS, EVENING, id="start", device="phone")
FIRST = Enter(win(1, 0, 4), id="first", device="phone", seen=1)
SECOND = Enter(win(2, 2, 3), id="second", device="phone", seen=1)
FINISH = Finish(id="finish", device="phone", seen=1)


@pytest.fixture
def club(tmp_path):
    return Club(tmp_path / "club.sqlite", create=True)


def test_changes_sent_again_and_again_are_made_once(club):
    changes = [START, FIRST, SECOND, Undo("second", id="undo", device="phone"), FINISH]
    for count in (1, 2, 2, 3, 4, 4, 5, 5):
        receipt = apply_changes(club, GAME, changes[:count])
        assert receipt == ([change.id for change in changes[:count]], None)
    assert apply_changes(club, GAME, [FINISH]).done == ["finish"]
    assert [game.results for game in club.games.find()] == [(-32, 64, -16, -16)]
    assert saved_game(club, GAME).date == EVENING
    assert unfinished(club) == {}


def test_a_discarded_game_stays_discarded(club):
    changes = [START, FIRST, Discard(id="discard", device="phone")]
    apply_changes(club, GAME, changes[:2])
    for _ in range(2):
        assert apply_changes(club, GAME, changes).refusal is None
        assert (unfinished(club), club.games.count()) == ({}, 0)
    assert "discarded" in apply_changes(club, GAME, [SECOND]).refusal.message


def test_a_hand_for_a_saved_game_is_refused(club):
    apply_changes(club, GAME, [START, FIRST, FINISH])
    assert "saved" in apply_changes(club, GAME, [SECOND]).refusal.message


def test_a_refusal_holds_up_what_follows(club):
    receipt = apply_changes(club, GAME, [START, replace(FIRST, entry=win(1, 0, 2)), SECOND])
    assert (receipt.done, receipt.refusal.change) == (["start"], "first")
    assert load_sheet(club, GAME).hands == {}


def test_two_devices_do_not_both_enter_one_hand(club):
    apply_changes(club, GAME, [START, FIRST])
    late = replace(FIRST, id="late", device="tablet")
    assert apply_changes(club, GAME, [late]).refusal.conflict
    assert apply_changes(club, GAME, [replace(late, seen=2)]).done == ["late"]


def test_a_correction_keeps_its_place(club):
    fixed = Enter(win(3, 0, 5), "first", id="fix", device="phone")
    apply_changes(club, GAME, [START, FIRST, SECOND, fixed])
    assert list(load_sheet(club, GAME).hands.values()) == [fixed.entry, SECOND.entry]


def test_tables_record_at_once_and_equal_games_are_both_kept(club):
    def table(number):
        start = replace(START, started=EVENING.replace(minute=number))
        return apply_changes(club, f"tablenumber{number}", [start, FIRST, SECOND, FINISH])

    with ThreadPoolExecutor(4) as pool:
        assert all(receipt.refusal is None for receipt in pool.map(table, range(4)))
    assert club.games.count() == 4


def test_a_game_keeps_the_rules_that_it_began_with(club):
    club.settings.set_rules(choose_rules({"preset": "hkos", "limit": 8}))
    apply_changes(club, GAME, [replace(START, rules="club-hkos")])
    club.settings.set_rules(choose_rules({"preset": "hkos", "limit": 13}))
    assert load_sheet(club, GAME).rules.limit == 8


def test_a_typed_name_means_the_member(club):
    apply_changes(club, GAME, [START, FIRST, FINISH])
    club.members.merge("Annabel", ["Ann"])
    apply_changes(club, "secondtable", [replace(START, players=(" ann ", "BO", "Ed", "陳"))])
    assert load_sheet(club, "secondtable").players == ("Annabel", "Bo", "Ed", "陳")


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"players": ("Ann", "ann", "Cy", "Di")}, "two seats"),
        ({"players": ("Ann", " ", "Cy", "Di")}, "a player's name"),
        ({"players": ("Ann", "Bo")}, "for 4 players"),
        ({"rules": "club-hkos"}, "no longer on offer"),
    ],
)
def test_a_bad_start_is_refused(club, change, why):
    assert why in apply_changes(club, GAME, [replace(START, **change)]).refusal.message
    assert unfinished(club) == {}


def test_a_draft_from_a_later_version_is_left_alone(club):
    club.drafts.save(GAME, {"version": 2})
    assert unfinished(club) == {}
    with pytest.raises(ClubError, match="another version"):
        apply_changes(club, GAME, [START])
    assert club.drafts.load(GAME) == {"version": 2}
