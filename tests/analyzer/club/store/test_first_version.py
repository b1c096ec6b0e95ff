"""Files that the first version of Paifu wrote. Every later version has to open them."""

import shutil

import pytest

import analyzer
import parsers
from analyzer.club.store import Club
from tests.analyzer.club.store.clubs import put, results
from tests.conftest import ROOT
from tests.parsers.sheets import sample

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
        assert list(club.games.rebuild(club.games.ids(), jobs=1)) == [1, 2, 3, 4, 5, 6]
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
