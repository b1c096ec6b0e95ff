"""Each decision stands by itself, and any one can be undone."""

import datetime

import pytest

import parsers
from analyzer.club.store import Club, ClubError
from analyzer.club.store.states import WAITING
from tests.analyzer.club.store.clubs import (
    assert_same_club,
    exported,
    imported,
    last_entry,
    results,
    scores,
    sheet,
)

pytestmark = pytest.mark.slow

ROWS = (
    "2026-09-03,Aiko,42100,Ben,31000,Chenn,28900,Dara,18000",
    "2026-09-10,Emi,50500,Ben,12300,Chen,33200,Dara,24000",
    "2026-09-17,Owl,35600,Ben,8100,Chen,44400,Dara,31900",
    "2026-09-24,Heron,27700,Ben,39800,Chen,20200,Dara,32300",
)
BOTH = "2026-10-01,Aiko,51500,Heron,22600,Chen,19000,Dara,26900"
TENHOU, WRC = parsers.load_rules("tenhou"), parsers.load_rules("wrc")


@pytest.fixture
def club(club):
    sheet(club, *ROWS, rules="ema")
    return club


def members(club):
    return {member.name: member.aliases for member in club.members.all() if member.aliases}


def test_corrected_scores_follow_a_rescore_and_its_undoing(club):
    club.games.correct(1, scores=[18000, 31000, 28900, 42100])
    club.games.rescore_sheets(TENHOU)
    assert club.games.get(1).scores == (13000, 26000, 23900, 37100)
    assert round(sum(club.games.get(1).results), 1) == 0
    club.games.correct(2, scores=[40000, 30000, 20000, 10000])
    club.history.undo(3)
    assert club.games.get(2).scores == (45000, 35000, 25000, 15000)


def test_undoing_a_correction_leaves_the_rescore(club):
    club.games.correct(1, scores=[18000, 31000, 28900, 42100])
    club.games.rescore_sheets(TENHOU)
    club.games.undo_correction(1)
    game = club.games.get(1)
    assert (game.rules, game.scores[0], game.correction) == ("tenhou", 37100, None)


def test_a_rescore_leaves_a_games_own_rules_and_says_so(club):
    club.games.correct(2, rules=WRC)
    assert club.games.rescore_sheets(TENHOU).message.endswith("own corrected rules: game 2.")
    assert [club.games.get(game).rules for game in (1, 2)] == ["tenhou", "wrc"]
    club.games.undo_correction(2)
    assert club.games.get(2).rules == "tenhou"


def test_one_correction_of_several_is_undone_alone(club):
    club.games.correct(1, players=["Aiko", "Ben", "Chen", "Dara"], reason="A slip")
    club.games.correct(1, players=["Emi", "Ben", "Chen", "Dara"])
    club.history.undo(2)
    assert club.games.get(1).players == ("Emi", "Ben", "Chenn", "Dara")


def test_a_reason_can_be_cleared(club):
    club.games.correct(1, date=datetime.datetime(2026, 9, 4), reason="Friday")
    club.games.correct(1, reason="")
    assert (club.games.get(1).correction.reason, club.games.get(1).date.day) == ("", 4)


def test_a_correction_stays_with_its_people_when_the_sheet_is_mended_to_match(club):
    club.games.correct(1, players=["Ben", "Aiko", "Chenn", "Dara"])
    sheet(club, "2026-09-03,Dara,18000,Ben,42100,Aiko,31000,Chen,28900", *ROWS[1:])
    assert scores(club)[0] == {"Ben": 42100, "Aiko": 31000, "Chen": 28900, "Dara": 18000}


def test_a_split_takes_the_names_that_were_merged_into_it(club):
    club.members.merge("Emi", ["Owl"])
    club.members.merge("Aiko", ["Emi"])
    assert members(club) == {"Aiko": ("Emi", "Owl")}
    club.members.split("Emi")
    assert members(club) == {"Emi": ("Owl",)}
    club.history.undo(2)
    assert members(club) == {}


def test_a_game_with_two_names_of_one_member_is_held_whole(club):
    club.members.merge("Aiko", ["Heron"])
    before = results(club)
    assert sheet(club, BOTH, name="october.csv") == ["held"]
    assert results(club) == before
    assert club.games.get(5).why_not == "Aiko and Heron have a seat each, but are one member."
    club.members.split("Heron")
    assert club.games.count() == 5 and not club.games.count(*WAITING)
    club.history.undo(last_entry(club))
    club.games.correct(5, players=["Aiko", "Emi", "Chen", "Dara"])
    assert club.games.count() == 5


def test_no_correction_or_undoing_seats_a_member_twice_in_silence(club):
    club.members.merge("Aiko", ["Heron"])
    with pytest.raises(ClubError, match="Aiko and Heron are one member"):
        club.games.correct(1, players=["Aiko", "Heron", "Chenn", "Dara"])
    club.games.correct(1, players=["Emi", "Ben", "Chenn", "Dara"])
    club.games.correct(1, players=["Emi", "Aiko", "Chenn", "Dara"])
    club.history.undo(3)
    assert club.games.ids(*WAITING) == [1]


@pytest.mark.parametrize("in_the_sheet", [False, True])
def test_a_penalty_follows_a_name_that_is_put_right(club, in_the_sheet):
    club.penalties.add("Chenn", 10, "Late")
    if in_the_sheet:
        sheet(club, ROWS[0].replace("Chenn", "Chen"), *ROWS[1:])
    else:
        club.games.correct(1, players=["Aiko", "Ben", "Chen", "Dara"])
    assert list(club.data().penalties["player"]) == ["Chen"]
    club.history.undo(last_entry(club))
    assert list(club.data().penalties["player"]) == ["Chenn"]


def test_renaming_never_joins_two_members(club):
    for taken in ("Emi", "EMI"):
        with pytest.raises(ClubError, match="a member called 'Emi' already"):
            club.members.rename("Aiko", taken)
    assert club.members.rename("Aiko", "AIKO") == "AIKO"
    assert club.members.rename("AIKO", "Aiko") == "Aiko"


def test_a_year_of_two_digits_is_refused(club):
    with pytest.raises(ClubError, match="the year 26 cannot be meant"):
        club.penalties.add("Ben", 5, "Late", date=datetime.date(26, 1, 7))


def test_an_import_is_undone_redone_and_made_again(club):
    before = results(club)
    sheet(club, BOTH, name="october.csv")
    club.games.correct(5, date=datetime.datetime(2026, 10, 2))
    after = results(club)
    club.history.undo(2)
    assert results(club) == before
    assert sheet(club, BOTH, name="october.csv") == ["added"]
    club.history.redo(2)
    assert results(club) == after and club.games.get(5).date.day == 2


def test_the_history_in_words(club):
    sheet(club, *ROWS)
    club.games.correct(1, players=["Aiko", "Ben", "Chen", "Dara"], reason="A slip")
    club.games.rescore_sheets(TENHOU)
    club.games.remove(2)
    club.games.restore(2)
    club.seasons.set("Autumn", datetime.date(2026, 9, 1), None)
    club.seasons.delete("Autumn")
    assert [(line.text, line.undone) for line in reversed(club.history.lines())] == [
        ("Imported league.csv: 4 games added", False),
        ("Corrected game 1: Chenn is Chen; reason: A slip", False),
        ("Scored 4 games again under tenhou", False),
        ("Removed game 2", True),
        ("Set the season Autumn: 2026-09-01 to now", False),
        ("Deleted the season Autumn", False),
    ]
    club.history.undo(6)
    assert [season.name for season in club.seasons.all()] == ["Autumn"]
    for wrong, cause in ((club.history.undo, "undone already"), (club.history.redo, "no entry")):
        with pytest.raises(ClubError, match=cause):
            wrong(4 if cause == "undone already" else 10**30)


def test_the_clubs_older_export_revives_nothing(club, tmp_path):
    sheet(club, BOTH, name="october.csv")
    club.games.remove(2)
    club.games.correct(3, scores=[8100, 35600, 44400, 31900])
    club.members.merge("Emi", ["Owl"])
    club.penalties.add("Ben", 5, "Late")
    club.seasons.set("Autumn", datetime.date(2026, 9, 1), None)
    club.settings.set_name("Four Winds")
    old = exported(club, tmp_path / "old")
    club.history.undo(2)
    club.games.restore(2)
    club.games.undo_correction(3)
    club.members.split("Owl")
    club.penalties.cancel(1)
    club.seasons.delete("Autumn")
    club.settings.set_name("")
    sheet(club, ROWS[0].replace("Chenn", "Chen"), *ROWS[1:])
    revision = club.revision
    assert "unreadable" not in {outcome.status for outcome in imported(club, old)}
    assert club.revision == revision


def test_a_newer_export_brings_a_copy_of_the_club_up_to_date(club, tmp_path):
    club.games.remove(2)
    copy = Club(tmp_path / "copy", create=True)
    imported(copy, exported(club, tmp_path / "out"))
    club.games.restore(2)
    club.members.merge("Emi", ["Owl"])
    sheet(club, ROWS[0].replace("42100", "42000").replace("18000", "18100"), name="card.csv")
    imported(copy, exported(club, tmp_path / "out"))
    assert results(copy) == results(club) and copy.games.count(*WAITING) == 1


def test_an_export_keeps_where_its_games_came_from(club, tmp_path):
    copy = Club(tmp_path / "copy", create=True)
    imported(copy, exported(club, tmp_path / "out"))
    assert {game.source for game in copy.games.find()} == {"league.csv"}
    mended = (ROWS[0].replace("Chenn", "Chen"), *ROWS[1:])
    assert sheet(copy, *mended, name="new.csv") == ["updated", *["duplicate"] * 3]


def test_undoing_the_import_of_an_export_undoes_its_decisions(club, tmp_path):
    club.members.merge("Emi", ["Owl"])
    club.penalties.add("Ben", 5, "Late")
    copy = Club(tmp_path / "copy", create=True)
    imported(copy, folder := exported(club, tmp_path / "out"))
    copy.history.undo(1)
    assert copy.members.all() == [] and copy.data().penalties.empty
    imported(copy, folder)
    assert_same_club(club, copy)


def test_another_clubs_export_does_not_overrule_this_ones_choices(club, tmp_path):
    other = Club(tmp_path / "other", create=True)
    sheet(other, *ROWS, name="theirs.csv", rules="ema")
    for each, day in ((club, 4), (other, 5)):
        each.games.correct(1, date=datetime.datetime(2026, 9, day))
        each.penalties.add("Ben", 5, "Late")
    other.games.remove(3)
    *_, last = imported(club, exported(other, tmp_path / "out"))
    assert last.remark.endswith("export: 1. Left out, because the club's own choices stand: 2.")
    assert (club.games.ids(), club.games.get(1).date.day) == ([1, 2, 4], 4)
    assert len(club.penalties.all()) == 1
