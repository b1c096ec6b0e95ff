from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec.structs import replace

from analyzer.club.store import Club, ClubError
from analyzer.club.store.drafts import Rewrite
from analyzer.club.store.states import State
from analyzer.recording.changes import apply_changes, load_sheet, saved_game, unfinished
from analyzer.recording.edits import (
    Delete,
    Discard,
    Enter,
    Finish,
    Reopen,
    Reseat,
    Seating,
    Start,
)
from analyzer.recording.entries import Entry
from analyzer.recording.sheet import finish
from parsers.house_rules import choose_rules
from parsers.limits import MAX_HANDS
from parsers.model.rules import Length
from tests.analyzer.recording.tables import EVENING, PLAYERS, sheet, tiles, win

GAME = "firsttable"
START = Start(PLAYERS, "hkos", Length.FOUR_ROUNDS, EVENING, id="start")
FIRST = Enter("one", win(1, 0, 4), after=(), id="first")
SECOND = Enter("two", win(2, 2, 3), after=("one",), id="second")
FINISH = Finish((FIRST.entry,), id="finish")
SEATED = Seating(PLAYERS, (0, 1, 2, 3))


@pytest.fixture
def club(tmp_path):
    return Club(tmp_path / "club.sqlite", create=True)


def test_changes_sent_again_and_again_are_made_once(club):
    changes = [START, FIRST, SECOND, Delete("two", SECOND.entry, id="undo"), FINISH]
    for count in (1, 2, 2, 3, 4, 3, 5, 5):
        receipt = apply_changes(club, GAME, changes[:count])
        assert receipt == ([change.id for change in changes[:count]], None)
    assert apply_changes(club, GAME, [FINISH]).done == ["finish"]
    assert [game.results for game in club.games.find()] == [(-32, 64, -16, -16)]
    assert saved_game(club, GAME).date == EVENING
    assert unfinished(club) == {}


def test_a_discarded_game_stays_discarded(club):
    changes = [START, FIRST, Discard((FIRST.entry,), id="discard")]
    for _ in range(2):
        assert apply_changes(club, GAME, changes).refusal is None
        assert (unfinished(club), club.games.count()) == ({}, 0)
    assert "discarded" in apply_changes(club, GAME, [SECOND]).refusal.message


def test_a_hand_for_a_saved_game_is_refused_though_a_save_follows_it(club):
    apply_changes(club, GAME, [START, FIRST, FINISH])
    done, refusal = apply_changes(club, GAME, [SECOND, replace(FINISH, id="again")])
    assert (done, refusal.change, refusal.cause) == ([], "second", "ended")


def test_a_change_that_was_refused_is_never_made(club):
    apply_changes(club, GAME, [START, FIRST, FINISH, SECOND])
    assert apply_changes(club, GAME, [Reopen(id="reopen"), SECOND]).refusal.cause == "passed"
    assert list(load_sheet(club, GAME).hands) == ["one"]


def test_a_saved_game_is_not_discarded_from_the_table(club):
    changes = [START, FIRST, FINISH, Reopen(id="reopen"), Discard((FIRST.entry,), id="discard")]
    assert "Admin page" in apply_changes(club, GAME, changes).refusal.message


def test_a_save_that_fails_leaves_the_draft_open(club, monkeypatch):
    def failing(*_):
        raise ClubError("the disk is full")

    monkeypatch.setattr("analyzer.club.store.adding.Adding.add", failing)
    with pytest.raises(ClubError, match="full"):
        apply_changes(club, GAME, [START, FIRST, FINISH])
    assert unfinished(club)[GAME].made == ("start", "first")


def test_another_programs_change_is_not_written_over(club):
    apply_changes(club, GAME, [START])
    stored = club.drafts.load(GAME)
    apply_changes(Club(club.path), GAME, [FIRST])
    with pytest.raises(ClubError, match="Another program"):
        club.drafts.rewrite(GAME, Rewrite(stored, was=stored, ended=False))
    assert list(load_sheet(club, GAME).hands) == ["one"]


def test_a_refusal_holds_up_what_follows(club):
    receipt = apply_changes(club, GAME, [START, replace(FIRST, entry=win(1, 0, 2)), SECOND])
    assert (receipt.done, receipt.refusal.change) == (["start"], "first")
    assert load_sheet(club, GAME).hands == {}


@pytest.mark.parametrize(
    ("change", "cause", "rival"),
    [
        (replace(SECOND, hand="other"), "taken", "two"),
        (replace(SECOND, hand="other", after=(), before=("two",)), "taken", "one"),
        (replace(FIRST, entry=win(3, 0, 5), was=win(1, 0, 3)), "changed", "one"),
        (replace(FIRST, hand="deleted", was=win(1, 0, 3)), "gone", None),
        (Delete("one", win(1, 0, 3), id=""), "changed", "one"),
        (FINISH, "changed", None),
        (Reseat(*[replace(SEATED, seating=(1, 0, 2, 3))] * 2, id=""), "changed", None),
        (Reseat(replace(SEATED, seating=(0, 0, 2, 3)), SEATED, id=""), "wrong", None),
        (Reseat(Seating(PLAYERS[:3], (0, 1, 2)), SEATED, id=""), "wrong", None),
        (Reseat(replace(SEATED, players=("Ann", "ann", "Cy", "Di")), SEATED, id=""), "wrong", None),
    ],
)
def test_a_change_is_made_only_to_what_it_was_meant_for(club, change, cause, rival):
    refusal = apply_changes(club, GAME, [START, FIRST, SECOND, replace(change, id="late")]).refusal
    assert (refusal.change, refusal.cause, refusal.rival) == ("late", cause, rival)
    assert load_sheet(club, GAME).hands == {"one": FIRST.entry, "two": SECOND.entry}


def test_a_correction_keeps_its_place(club):
    fixed = replace(FIRST, entry=win(3, 0, 5), was=FIRST.entry, id="fix")
    apply_changes(club, GAME, [START, FIRST, SECOND, fixed])
    assert list(load_sheet(club, GAME).hands.values()) == [fixed.entry, SECOND.entry]


def test_a_game_takes_no_more_hands_than_can_be_saved(club):
    club.drafts.save(GAME, full := sheet("hkos", *[Entry("draw")] * MAX_HANDS))
    refusal = apply_changes(club, GAME, [replace(FIRST, after=tuple(full.hands))]).refusal
    assert "at most 500 hands" in refusal.message


@pytest.mark.parametrize(
    "played",
    [
        sheet(
            "ema",
            win(1, 3, tiles=tiles("23567m111z34555s4m", dora="1m"), riichi=(1,)),
            Entry("draw", riichi=(2,), ready=(0, 2)),
            Entry("penalty", seats=(0,)),
        ),
        sheet("hkma", win(1, 2, 3, robbed=True), Entry("penalty", seats=(3,), fine=50)),
    ],
)
def test_a_game_saved_without_a_receipt_reopens_whole(club, played):
    record = finish(played).record
    club.add_record(replace(record, source=f"recorded at the table ({GAME})"))
    assert apply_changes(club, GAME, [Reopen(id="reopen")]).refusal is None
    assert finish(unfinished(club)[GAME]).record == record


def test_tables_record_at_once_and_games_that_look_alike_are_held(club):
    def table(number):
        start = replace(START, started=EVENING.replace(minute=number))
        return apply_changes(club, f"tablenumber{number}", [start, FIRST, FINISH])

    with ThreadPoolExecutor(4) as pool:
        assert all(receipt.refusal is None for receipt in pool.map(table, range(4)))
    assert (club.games.count(), club.games.count(State.HELD)) == (1, 3)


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
    club.drafts.save(GAME, {"version": 3})
    assert unfinished(club) == {}
    with pytest.raises(ClubError, match="another version"):
        apply_changes(club, GAME, [START])
    assert club.drafts.load(GAME) == {"version": 3}
