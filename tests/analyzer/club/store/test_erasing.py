"""What is erased is nowhere in the club's file, and no import brings it back."""

import datetime
import sqlite3
import zlib
from contextlib import closing, suppress

import pytest
from msgspec.structs import replace

import analyzer
import parsers
from analyzer.club.store import Club, ClubError
from analyzer.club.store.backups import back_up
from analyzer.club.store.drafts import Rewrite
from analyzer.club.store.originals import table_source
from analyzer.club.store.states import State
from tests.analyzer.club.store.clubs import exported, imported, last_entry, log, put, results, sheet
from tests.parsers.sheets import hands

ROWS = (
    "2026-09-03,Wilhelmina,42100,Ben,31000,Chen,28900,Dara,18000",
    "2026-09-10,Quentin,50500,Ben,12300,Chen,33200,Dara,24000",
    "2026-09-17,WILHELMINA,35600,Ben,8100,Chen,44400,Dara,31900",
)
ONLINE = {"players": ("雀鬼みな", "Ben", "Chen", "Dara"), "title": "雀鬼みなの対局"}


@pytest.fixture
def club(club):
    sheet(club, ROWS[0], ROWS[1], name="From Wilhelmina.csv")
    sheet(club, *ROWS[:2], "2026-09-24,Emi,27700,Ben,39800,Chen,20200,Dara,32300")
    put(club, log(**ONLINE))
    return club


def everything_in(club):
    """The file's bytes, and all that is compressed in it."""
    found = [file.read_bytes() for file in club.path.parent.glob(f"{club.path.name}*")]
    with closing(sqlite3.connect(club.path)) as db:
        for (table,) in db.execute(
            "SELECT name FROM sqlite_master WHERE type = 'table'"
        ).fetchall():
            for cell in (cell for row in db.execute(f"SELECT * FROM {table}") for cell in row):
                with suppress(TypeError, zlib.error):
                    found.append(zlib.decompress(cell))
    return b"".join(found).decode(errors="ignore").casefold()


def test_an_erased_game_is_gone_and_stays_out(club, tmp_path):
    club.games.correct(2, date=datetime.datetime(2026, 9, 11), reason="Quentin said so")
    old = exported(club, tmp_path / "old")
    assert "quentin" in everything_in(club)
    club.erase_game(2)
    club.erase_game(4)
    erased = last_entry(club)
    assert sheet(club, *ROWS) == ["duplicate", "erased", "added"]
    assert put(club, log(**ONLINE)) == ["erased"]
    assert [outcome.status for outcome in imported(club, old)].count("erased") == 2
    assert club.games.ids(*State) == [1, 3, 5]
    assert not any(word in everything_in(club) for word in ("quentin", "雀鬼"))
    with pytest.raises(ClubError, match="no game 2"):
        club.games.replay(2)
    club.history.undo(erased)
    assert put(club, log(**ONLINE)) == ["added"]


def test_the_score_pads_receipt_goes_with_its_game(club):
    (record,) = parsers.read_bytes(hands("ron,Ben,Chen,3,30,,").replace("Aiko", "Xiaoling"))
    receipt = Rewrite({"players": record.players}, was=None, ended=True)
    game, _ = club.add_record(replace(record, source=table_source("a")), draft="a", receipt=receipt)
    club.erase_game(game)
    assert "xiaoling" not in everything_in(club)


def test_the_copy_that_an_erased_game_stood_for_goes_with_it(club):
    sheet(club, ROWS[1].replace("Quentin", "Quintin"), name="card.csv")
    club.games.answer(5, "other")
    club.erase_game(2)
    assert club.games.ids(*State) == [1, 3, 4]


def test_an_erased_name_is_gone_and_the_figures_stay(club, tmp_path):
    club.members.merge("Wilhelmina", ["雀鬼みな"])
    club.penalties.add("Wilhelmina", 5, "Wilhelmina was late")
    club.games.correct(1, scores=[31000, 42100, 28900, 18000], reason="Told by wilhelmina")
    club.drafts.save("a", {"players": ["Wilhelmina", "Ben"]})
    list(club.reviews.fill(club.reviews.pending(), jobs=1))
    before, old = results(club), exported(club, tmp_path / "old")
    stand_in = club.erase_name("雀鬼みな")
    before[stand_in] = before.pop("Wilhelmina")
    assert results(club) == before and club.penalties.all()[0].player == stand_in
    imported(club, old)
    assert results(club) == before
    assert sheet(club, *ROWS, name="Wilhelmina's.csv")[:3] == ["duplicate", "duplicate", "added"]
    assert club.members.all()[3].games == 3
    assert not any(word in everything_in(club) for word in ("wilhelmina", "雀鬼"))


def test_a_name_that_was_corrected_away_can_be_erased(club):
    club.games.correct(2, players=["Fay", "Ben", "Chen", "Dara"])
    club.erase_name("quentin")
    assert "quentin" not in everything_in(club) and club.games.get(2).players[0] == "Fay"


def test_an_erased_game_bars_its_undated_log_but_not_other_peoples_equal_scores(club):
    even = "2026-10-01,A,48,B,-16,C,-16,D,-16"
    record = log(seed=2, date=None, players=("A", "B", "C", "D"))
    seats = zip(record.players, analyzer.replay(record).standing.scores, strict=True)
    sheet(club, even, name="a.csv", rules="hkos")
    sheet(club, ",".join(["2026-10-02", *(f"{n},{s}" for n, s in seats)]), name="b.csv")
    for game in (5, 6):
        club.erase_game(game)
    assert sheet(club, even, name="a.csv", rules="hkos") + put(club, record) == ["erased"] * 2
    assert sheet(club, "2026-10-01,E,48,F,-16,G,-16,H,-16", name="c.csv", rules="hkos") == ["added"]


def test_an_export_erases_nothing_and_does_not_say_so(club, tmp_path):
    back_up(club, tmp_path / "copy")
    copy = Club(tmp_path / "copy")
    before = results(copy)
    club.erase_game(2)
    club.erase_name("Ben")
    imported(copy, exported(club, tmp_path / "out"))
    assert results(copy) == before and copy.games.ids(*State) == [1, 2, 3, 4]
    assert not any("erased" in line.kind for line in copy.history.lines())
