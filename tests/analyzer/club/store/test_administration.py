"""Members, penalties, seasons, corrections and the password."""

import datetime

import pytest

import parsers
from analyzer.club.store import Club, ClubError
from analyzer.club.store.states import State
from tests.analyzer.club.store.clubs import log, put, results
from tests.parsers.sheets import GAME_HEADER, sample

pytestmark = pytest.mark.slow

SEPTEMBER = datetime.date(2026, 9, 10)
ONLINE = GAME_HEADER + "2026-10-01,aiko99,40000,X,30000,Y,30000,Z,20000\n"


@pytest.fixture
def club(club):
    put(club, sample("totals-row-per-game"), ONLINE, rules="ema")
    return club


def test_merging_and_splitting(club):
    before = results(club)
    assert club.members.merge("Aiko", ["AIKO99"]) == "Aiko"
    assert results(club)["Aiko"] == 30.1 and "aiko99" not in results(club)
    assert club.games.get(4).players[0] == "Aiko"
    assert club.members.split("aiko99") == "Aiko"
    assert results(club) == before


def test_renaming_carries_aliases_and_penalties_and_can_be_undone(club):
    club.members.merge("Aiko", ["aiko99"])
    club.penalties.add("aiko99", 5, "late")
    club.members.merge("Aiko S.", ["Aiko"])
    assert club.members.all()[0].aliases == ("Aiko", "aiko99")
    assert club.penalties.all()[0].player == "Aiko S."
    club.members.merge("Aiko", ["Aiko S."])
    assert results(club)["Aiko"] == 30.1


def test_two_who_shared_a_table_cannot_be_merged(club):
    with pytest.raises(ClubError, match="both played in game 1"):
        club.members.merge("Aiko", ["Chen"])
    with pytest.raises(ClubError, match="Did you mean Chen"):
        club.members.merge("X", ["Chenn"])
    assert not any(member.aliases for member in club.members.all())


def test_names_that_look_alike_are_pointed_out(club):
    put(club, GAME_HEADER + "2026-10-08,AIKO,45000,X,30000,Y,25000,Z,20000\n")
    club.members.split("AIKO")
    assert club.members.lookalikes() == [["Aiko", "AIKO"]]


def test_a_penalty_counts_in_its_season_until_it_is_cancelled(club):
    club.seasons.set("Autumn", SEPTEMBER, None)
    club.seasons.set("Summer", None, SEPTEMBER - datetime.timedelta(1))
    penalty = club.penalties.add("chen", 20, "late", date=SEPTEMBER)
    autumn, summer = (club.data().select(season=name) for name in ("Autumn", "Summer"))
    assert autumn.penalties[["player", "points"]].values.tolist() == [["Chen", -20]]
    assert (len(autumn.games), len(summer.games), len(summer.penalties)) == (2, 2, 0)
    club.penalties.cancel(penalty)
    assert club.data().penalties.empty and club.penalties.all()[0].cancelled


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda club: club.penalties.add("Chen", 20000, "late"), "in thousands"),
        (lambda club: club.penalties.add("Chen", -20, "late"), "points to take off"),
        (lambda club: club.penalties.add("Chen", float("nan"), "late"), "points to take off"),
        (lambda club: club.penalties.add("Chen", 20, " "), "the reason"),
        (lambda club: club.penalties.cancel(9), "no penalty 9"),
        (lambda club: club.seasons.set("A", SEPTEMBER, datetime.date(2020, 1, 1)), "cannot end"),
        (lambda club: club.seasons.delete("A"), "no season"),
        (lambda club: club.games.remove(1, 10**30), "no game"),
        (lambda club: club.games.correct(1, scores=[1, 2, 3, 4]), "add up to 10, not 120,000"),
        (lambda club: club.games.correct(1, scores=[120000]), "needs 4 scores"),
        (lambda club: club.games.correct(1, players="AABC"), "twice"),
        (lambda club: club.games.correct(1, rules=parsers.load_rules("hkos")), "riichi game"),
        (lambda club: club.settings.set_password("short"), "at least 8"),
    ],
)
def test_a_change_that_makes_no_sense_changes_nothing(club, change, cause):
    revision = club.revision
    with pytest.raises(parsers.PaifuError, match=cause):
        change(club)
    assert club.revision == revision


def test_removing_can_be_undone(club):
    before = results(club)
    club.games.remove(4)
    assert "X" not in results(club) and [game.id for game in club.games.find(State.REMOVED)] == [4]
    club.games.restore(4)
    assert results(club) == before


def test_a_correction_outlasts_imports_and_rebuilds_and_can_be_undone(club):
    before = results(club)
    club.games.correct(4, players=["Aiko", "X", "Y", "Z"], scores=[20000, 30000, 30000, 40000])
    club.games.correct(4, date=datetime.datetime(2026, 10, 2), reason="swapped")
    mended = GAME_HEADER + "2026-10-02,Aiko,20000,X,30000,Y,30000,Z,40000\n"
    assert put(club, ONLINE, mended, rules="ema") == ["duplicate"] * 2
    list(club.games.rebuild(club.games.ids(), jobs=1))
    assert (results(club)["Aiko"], results(club)["Z"]) == (-19.9, 25)
    assert club.games.get(4).correction.reason == "swapped"
    club.games.undo_correction(4)
    assert results(club) == before


def test_correcting_a_logs_scores_leaves_its_hands(club):
    put(club, log("ema"))
    hands = club.data().hands
    club.games.correct(5, scores=[10000, 20000, 40000, 50000])
    assert club.games.get(5).results == (-35, -15, 15, 35)
    assert club.data().hands.drop(columns="net").equals(hands.drop(columns="net"))
    assert list(club.data().hands.groupby("seat")["net"].sum()) == [-20000, -10000, 10000, 20000]


def test_rescoring_sheets_under_house_rules(club, tmp_path):
    put(club, log(), sample("hands-hong-kong"))
    (tmp_path / "house.toml").write_text('preset = "ema"\numa = [30, 10, -10, -30]\n')
    others = [club.games.get(game) for game in (5, 6)]
    assert club.games.rescore_sheets(parsers.load_rules(tmp_path / "house.toml")).games == 4
    assert club.games.get(4).results == (40, 0, 0, -40)
    assert [club.games.get(game) for game in (5, 6)] == others


def test_house_rules_are_stored_whole(club, tmp_path):
    path = tmp_path / "house.toml"
    path.write_text('preset = "hkos"\npoints_table = [1, 2, 3]\n[fan]\nall_pungs = "limit"\n')
    club.settings.set_rules(parsers.load_rules(path))
    assert Club(club.path).settings.rules == (parsers.load_rules(path),)


def test_the_password_is_kept_only_as_a_hash(club):
    assert not club.settings.verify_password("")
    club.settings.set_password("pâte à choux")
    visitor = Club(club.path, read_only=True).settings
    assert visitor.verify_password("pa\u0302te à choux") and not visitor.verify_password("pate")
    assert b"choux" not in club.path.read_bytes()
    club.settings.set_password(None)
    assert not visitor.has_password


def test_a_visitor_sees_every_change_and_makes_none(club):
    visitor = Club(club.path, read_only=True)
    assert visitor.data() is visitor.data()
    club.games.remove(4)
    assert len(visitor.data().games) == 3
    for change in (
        lambda: visitor.games.restore(4),
        lambda: visitor.drafts.save("a", 1),
        lambda: visitor.settings.set_password("long enough"),
        lambda: put(visitor, log()),
    ):
        with pytest.raises(ClubError, match="reading only"):
            change()
