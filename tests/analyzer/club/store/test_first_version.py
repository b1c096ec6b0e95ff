"""Files that the first version of Paifu wrote. Every later version has to open them."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

import analyzer
import parsers
from analyzer.club.store import Club
from analyzer.club.store.states import State
from tests.analyzer.club.store.clubs import put, results
from tests.cli.run import paifu
from tests.conftest import ROOT
from tests.parsers.sheets import sample

M_LEAGUE = b'{"rules":{"preset":"m-league"}}'
FILES = ROOT / "tests" / "fixtures" / "version-1"


@pytest.fixture
def club(tmp_path):
    return Club(shutil.copyfile(FILES / "club.sqlite", tmp_path / "club.sqlite"))


def test_the_game():
    game = analyzer.replay(parsers.read(FILES / "game.json"))
    assert game.valid and game.standing.scores == (1300, 54500, 13500, 30700)


@pytest.mark.parametrize("rebuilt", [False, True])
def test_the_clubs_games(club, rebuilt):
    if rebuilt:
        assert list(club.games.rebuild(club.games.ids(*State), jobs=1)) == [1, 2, 3, 4, 5, 6]
    totals = results(club)
    assert (totals["Emi"], totals["Chen"], totals["Fast bot"]) == (11, -103, 42.8)
    assert len(club.data().hands) == 4 * (6 + 4 + len(club.games.replay(6).hands))


def test_the_club_still_knows_its_games(club):
    files = (sample("totals-row-per-player"), sample("hands-riichi"), club.games.upload(6).data)
    statuses = put(club, *files) + put(club, club.games.replay(6).record)
    assert statuses == ["duplicate", "removed", *["duplicate"] * 4]


def test_what_the_organiser_set(club):
    settings = club.settings
    assert (settings.name, settings.min_games, settings.rules[0].preset) == ("Nine Gates", 2, "ema")
    assert settings.verify_password("an old password")
    assert club.data().select(season="Autumn").penalties["points"].tolist() == [-20]
    assert club.games.get(3).correction.reason == "miscounted"
    assert club.drafts.load("table 1") == {"hands": []}


@pytest.fixture
def eventful(tmp_path):
    """It was rescored, corrected, merged and exported, and then some of that was taken back."""
    return shutil.copyfile(FILES / "eventful.sqlite", tmp_path / "eventful.sqlite")


def assert_figures(path, which):
    """Those that the first version printed."""
    due = json.loads((FILES / "eventful-figures.json").read_text())[which]
    lines = paifu("stats", "--json", "--club", path).lines
    assert {line["player"]: {key: line[key] for key in due["Ben"]} for line in lines} == due


def test_an_eventful_club_has_the_same_figures_even_after_its_older_export(eventful):
    assert_figures(eventful, "club")
    assert paifu("import", FILES / "eventful-export.zip", "--club", eventful).status == 0
    assert paifu("import", FILES / "league.csv", "--club", eventful).status == 0
    assert_figures(eventful, "club")


def test_its_export_gives_the_club_as_it_was(tmp_path):
    assert paifu("import", FILES / "eventful-export.zip", "--club", tmp_path / "new").status == 0
    assert_figures(tmp_path / "new", "export")
    assert {game.source for game in Club(tmp_path / "new").games.find()} == {"From an export"}


def test_a_read_only_one_opens_and_restores_and_stays_as_it_is(eventful, tmp_path):
    eventful.chmod(0o444)
    assert_figures(eventful, "club")
    eventful.chmod(0o644)
    assert paifu("restore", eventful, "--club", tmp_path / "new").status == 0
    assert_figures(tmp_path / "new", "club")
    assert eventful.read_bytes() == (FILES / "eventful.sqlite").read_bytes()


def test_its_decisions_come_apart(eventful):
    club = Club(eventful)
    club.games.undo_correction(4)
    assert (club.games.get(4).rules, club.games.get(4).scores[0]) == ("wrc", 35600)
    club.games.rescore_sheets(parsers.load_rules("tenhou"))
    assert (club.games.get(5).rules, club.games.get(8).results) == (
        "m-league",
        (51.2, 7.8, -21, -38),
    )


def test_two_games_own_rules_are_no_rescore(eventful):
    with closing(sqlite3.connect(eventful)) as db, db:
        db.execute("UPDATE originals SET correction = ? WHERE game = 1", (M_LEAGUE,))
    assert Club(eventful).games.rescore_sheets(parsers.load_rules("ema")).with_own_rules == [1, 5]


def test_scores_that_a_rescore_had_spoilt_add_up_again(eventful):
    with closing(sqlite3.connect(eventful)) as db, db:
        spoilt = b'{"scores":[8100,35600,44400,31900],"rules":{"preset":"tenhou"}}'
        db.execute("UPDATE originals SET correction = ? WHERE game = 4", (spoilt,))
    assert Club(eventful).games.get(4).scores == (3100, 30600, 39400, 26900)


def test_a_reader_that_has_become_stricter_drops_no_game(eventful, tmp_path, monkeypatch):
    due = results(Club(shutil.copyfile(eventful, tmp_path / "copy")))
    monkeypatch.setattr("parsers.reading.read_text", lambda *_: None)
    assert results(Club(eventful)) == due
    up_to_date = Club(tmp_path / "copy")
    list(up_to_date.games.rebuild(up_to_date.games.ids(), jobs=1))
    assert results(up_to_date) == due and up_to_date.games.get(11).depth == "moves"
