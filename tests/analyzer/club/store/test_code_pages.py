"""A club that the first version filled from files in Shift-JIS, Big5 and EUC-KR."""

import shutil

import pytest

from analyzer.club.importing import import_sources
from analyzer.club.store import Club
from parsers.sources import Source
from tests.conftest import ROOT

# That version took Korean for GBK. The names are the club's all the same.
FIRST_PLAYERS = {1: "山田", 2: "山田", 3: "辫刮霖", 4: "辫刮霖", 5: "陳大文", 6: "沥抗篮"}


@pytest.fixture
def club(tmp_path):
    stored = ROOT / "tests" / "fixtures" / "version-1" / "code-pages.sqlite"
    return Club(shutil.copyfile(stored, tmp_path / "club.sqlite"))


def first_players(club):
    return {game.id: game.players[0] for game in club.games.find()}


def test_it_keeps_its_names_and_hands(club):
    assert first_players(club) == FIRST_PLAYERS
    assert [len(club.games.replay(game).hands) for game in (5, 6)] == [1, 1]


@pytest.mark.parametrize(
    ("game", "statuses"),
    [(1, ["duplicate"] * 2), (3, ["held"] * 2), (5, ["duplicate"]), (6, ["duplicate"])],
)
def test_its_files_imported_again_double_nothing(club, game, statuses):
    again = import_sources(club, [Source(*club.games.upload(game))], jobs=1)
    assert [outcome.status for outcome in again] == statuses
    assert first_players(club) == FIRST_PLAYERS
