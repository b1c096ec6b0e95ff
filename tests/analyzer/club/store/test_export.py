"""An export holds the whole club."""

import csv
import datetime
import shutil
import tarfile
from pathlib import Path

import pandas as pd
import pytest

import parsers
from analyzer.club import exporting
from analyzer.club.importing import import_sources
from analyzer.club.store import Club
from parsers import limits
from parsers.sources import find
from tests.analyzer.club.store.clubs import assert_same_club, log, put
from tests.parsers.sheets import GAME_HEADER, sample

pytestmark = pytest.mark.slow

NAMES = ("=1+1", "007", "@雀士", "O'Brien")
TWIN = "2026-09-03,A,42100,B,31000,C,28900,D,18000\n"


@pytest.fixture
def club(club):
    put(club, GAME_HEADER + TWIN * 3, rules="ema")
    put(club, log(players=NAMES), sample("hands-hong-kong"), log("hkos"))
    put(club, sample("hands-riichi"), rules="wrc")
    club.games.remove(1)
    club.games.correct(3, scores=[18000, 31000, 28900, 42100], reason="swapped")
    club.games.correct(7, rules=parsers.load_rules("ema"), date=datetime.datetime(2026, 9, 25))
    club.members.merge("Aiko", ["A"])
    club.seasons.set("=Autumn", datetime.date(2026, 9, 1), None)
    for _ in range(3):
        club.penalties.add("A", 2.5, "-late")
    club.penalties.cancel(2)
    club.settings.set_name("Nine Gates")
    club.settings.set_min_games(2)
    club.settings.set_rules(parsers.load_rules("ema-sanma"))
    return club


def export(club, folder, force=False):
    list(exporting.export(club, folder, jobs=1, force=force))
    return folder


def statuses(club, path):
    return {outcome.status for outcome in import_sources(club, find(path), jobs=1)}


def test_an_export_imported_gives_the_same_club_and_again_changes_nothing(club, tmp_path):
    folder, copy = export(club, tmp_path / "out"), Club(tmp_path / "copy", create=True)
    assert statuses(copy, folder) == {"added", "skipped", "settings"}
    assert_same_club(club, copy)
    for again in (club, copy):
        assert statuses(again, folder) == {"duplicate", "removed", "skipped", "settings"}
    assert_same_club(club, copy)
    assert put(copy, GAME_HEADER + TWIN * 3) == ["duplicate", "duplicate", "removed"]


def test_an_export_may_be_packed_in_any_order(club, tmp_path):
    with tarfile.open(tmp_path / "out.tar", "w") as archive:
        for file in sorted(export(club, tmp_path / "out").rglob("*.*"), reverse=True):
            archive.add(file, file.name)
    copy = Club(tmp_path / "copy", create=True)
    assert statuses(copy, tmp_path / "out.tar") == {"added", "skipped", "settings"}
    assert sorted(g.scores for g in copy.games.find()) == sorted(
        g.scores for g in club.games.find()
    )


def test_the_tables_are_exact_in_parquet_and_safe_in_csv(club, tmp_path, monkeypatch):
    monkeypatch.setattr(exporting, "_GAMES_AT_ONCE", 2)
    tables = export(club, tmp_path / "out") / "tables"
    for name in ("games", "seats", "hands", "patterns"):
        rows = len(getattr(club.data(), name))
        assert len(pd.read_parquet(tables / f"{name}.parquet")) == rows
        assert len(pd.read_csv(tables / f"{name}.csv")) == rows
    assert set(NAMES) <= set(pd.read_parquet(tables / "hands.parquet")["player"])
    assert not pd.read_parquet(tables / "games.parquet")["reviewed"].any()
    cells = set()
    for table in tables.glob("*.csv"):
        assert table.read_bytes().count(b"\xef\xbb\xbf") == 1
        cells.update(*csv.reader(table.read_text("utf-8-sig").splitlines()))
    assert {"'=1+1", "'007", "'@雀士", "O'Brien", "'-late", "'=Autumn", "-27.0"} <= cells
    assert not any(cell.startswith(("=", "@", "+")) for cell in cells)


def test_no_text_is_left_for_a_spreadsheet_to_take_for_something_else(club, tmp_path):
    misread = ("1e5", "3/4", "1-2", "TRUE", "false", "12", "1,000", "5%", "(12)", "$5", "12:30")
    misread += ("May 5", "5-Jan", "7pm", "１２", "3月4日", "R8.9.3", "#N/A", " =1", "＝1", ".5")
    plain = ("May", "2Pac", "aiko99", "Truett", "E", "Player 1", "三月")
    for number, name in enumerate((*misread, *plain)):
        club.seasons.set(name, datetime.date(2020, 1, 1 + number), None)
    with (export(club, tmp_path / "out") / "tables" / "seasons.csv").open(encoding="utf-8") as file:
        cells = [row["name"] for row in csv.DictReader(file)]
    assert cells[:-1] == [*(f"'{name.strip()}" for name in misread), *plain]


def test_an_export_that_cannot_be_put_in_place_leaves_the_earlier_one(club, tmp_path, monkeypatch):
    folder = export(club, tmp_path / "out")
    before = {file: file.read_bytes() for file in folder.rglob("*.*")}
    club.games.remove(2)
    rename = Path.rename

    def as_on_windows(path, target):
        if path == folder / "tables":
            raise PermissionError(13, "a table is open in another program")
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", as_on_windows)
    with pytest.raises(parsers.PaifuError, match="open in another program"):
        export(club, folder)
    assert {file: file.read_bytes() for file in folder.rglob("*.*")} == before


def test_the_password_stays_at_home(club, tmp_path):
    club.settings.set_password("long enough")
    files = [file for file in export(club, tmp_path / "out").rglob("*") if file.is_file()]
    assert {file.suffix for file in files} == {".json", ".csv", ".parquet"}
    assert not any(b"salt" in file.read_bytes() for file in files)


def test_an_export_replaces_an_earlier_one_and_nothing_else(club, tmp_path):
    folder = export(club, tmp_path / "out")
    (folder / "notes.txt").write_text("mine")
    export(club, folder)
    (folder / "tables" / "members.csv").write_text("my own figures")
    with pytest.raises(parsers.PaifuError, match="was changed"):
        export(club, folder)
    export(club, folder, force=True)
    with pytest.raises(parsers.PaifuError, match="an export of another club"):
        export(Club(tmp_path / "empty", create=True), folder)
    export(Club(tmp_path / "empty"), folder, force=True)
    assert sorted(file.name for file in folder.iterdir()) == [
        "club.json",
        "games",
        "notes.txt",
        "tables",
    ]
    assert not list((folder / "games").iterdir())
    (folder / "games" / "final.xml").write_text("mine")
    with pytest.raises(parsers.PaifuError, match=r"final\.xml, which is not from an export"):
        export(club, folder, force=True)


def test_a_stopped_export_leaves_the_earlier_one(club, tmp_path):
    folder = export(club, tmp_path / "out")
    before = sorted(folder.rglob("*"))
    running = exporting.export(club, folder, jobs=1)
    next(running)
    running.close()
    assert sorted(folder.rglob("*")) == before


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"paifu_club": 2', '"paifu_club": 3', "newer version"),
        ('"min_games": 2', '"min_games": "two"', "is damaged"),
        ('"preset": "ema"', '"preset": "emma"', "no rule set"),
        ('"points": 2.5', '"points": -1', "points to take off"),
        ("18000,", "", "4 entries"),
    ],
)
def test_a_damaged_manifest_is_named_and_the_games_go_in(club, tmp_path, old, new, cause):
    manifest = export(club, tmp_path / "out") / "club.json"
    manifest.write_text(manifest.read_text("utf-8").replace(old, new), "utf-8")
    copy = Club(tmp_path / "copy", create=True)
    last = list(import_sources(copy, find(manifest.parent), jobs=1))[-1]
    assert "club.json" in last.error and cause in last.error
    assert (copy.games.count(), copy.settings.name) == (7, "")


def test_a_missing_corrected_game_is_reported(club, tmp_path):
    shutil.rmtree(export(club, tmp_path / "out") / "games")
    outcomes = list(import_sources(Club(tmp_path / "copy", create=True), find(tmp_path / "out")))
    assert "corrects 2 games that the club does not have" in outcomes[-1].error


def test_tables_too_large_to_read_are_skipped_too(club, tmp_path):
    with (export(club, tmp_path / "out") / "tables" / "hands.csv").open("ab") as table:
        table.truncate(limits.MAX_FILE_BYTES + 1)
    assert "unreadable" not in statuses(club, tmp_path / "out")
