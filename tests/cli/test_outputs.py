"""No command replaces a file of value, and a backup can always be put back."""

import io
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path, PurePosixPath, PureWindowsPath

import openpyxl
import pytest

from analyzer.club.store import Club
from analyzer.club.store.database import uri_of
from tests.cli.run import paifu
from tests.conftest import ROOT
from tests.parsers.sheets import SHEETS

pytestmark = pytest.mark.slow

TOTALS = SHEETS / "totals-row-per-game.csv"
GAME = ROOT / "sample_logs" / "typed.json"
OF_A_CLUB = [("backup", "-o", "out"), ("report", "-o", "out.html"), ("report", "-o", "out.xlsx")]
WRITERS = [*OF_A_CLUB, ("convert", GAME, "-o", "out"), ("club", "template", "totals", "-o", "out")]


@pytest.fixture(autouse=True)
def _two_clubs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PAIFU_CLUB", "live.sqlite")
    fine("import", TOTALS)
    fine("club", "settings", "--name", "Other", "--club", "other.sqlite")


def fine(*arguments):
    run = paifu(*arguments)
    assert run.status == 0, run.err
    return run


def refused(file, *arguments):
    before, run = Path(file).read_bytes(), paifu(*arguments)
    assert run.status == 2 and Path(file).read_bytes() == before
    return run.err


def crashed(club):
    """Leave its last change in the journal, as a killed program does."""
    with closing(sqlite3.connect(club)) as reader:
        reader.execute("SELECT * FROM games").fetchall()
        Club(club).games.remove(1)
        left = {file: file.read_bytes() for file in Path().glob(f"{club}*")}
    for file, data in left.items():
        file.write_bytes(data)
    assert Path(f"{club}-wal").stat().st_size


@pytest.mark.parametrize("command", WRITERS)
def test_a_file_that_is_there_takes_force(command):
    (file := Path(command[-1])).write_text("mine")
    assert f"{file}: already exists" in refused(file, *command)
    fine(*command, "--force")
    assert file.read_bytes() != b"mine"
    fine(*command)


@pytest.mark.parametrize("command", [*OF_A_CLUB, ("export", "-o", "out")])
def test_only_the_same_clubs_earlier_output_is_replaced_unasked(command):
    file = Path(command[-1], "club.json" if command[0] == "export" else "")
    fine(*command)
    before = file.read_bytes()
    fine("club", "remove", 1)
    fine(*command)
    assert file.read_bytes() != before
    assert "--force" in refused(file, *command, "--club", "other.sqlite")
    fine(*command, "--club", "other.sqlite", "--force")


def test_a_report_that_was_worked_on_is_no_longer_ours():
    fine("report", "-o", "league.xlsx")
    book = openpyxl.load_workbook("league.xlsx")
    book.create_sheet("October")
    book.save("league.xlsx")
    refused("league.xlsx", "report", "-o", "league.xlsx")


def test_a_club_is_not_replaced_by_a_backup_of_another_or_its_own_older_one():
    fine("backup", "-o", "old.sqlite")
    for club in ("other.sqlite", "old.sqlite"):
        refused("live.sqlite", "backup", "-o", "live.sqlite", "--club", club)
    fine("club", "remove", 1, "--club", "old.sqlite")
    refused("old.sqlite", "backup", "-o", "old.sqlite")


def test_not_even_force_replaces_an_input_or_a_club():
    shutil.copy(GAME, "game.json")
    Path("link").symlink_to("game.json")
    Path("house.toml").write_text('preset = "ema"')
    convert = ("convert", "game.json", "--rules", "house.toml", "--force", "-o")
    for file in ("game.json", "link", "house.toml"):
        assert "is also read by this command" in refused(file, *convert, file)
    assert "is a club" in refused("other.sqlite", *convert, "other.sqlite")
    for name in ("./live.sqlite", "live.sqlite-wal"):
        assert "is the club itself" in refused("live.sqlite", "backup", "--force", "-o", name)


def test_simulating_again_replaces_only_with_the_same_games():
    command = ("simulate", "--rules", "tenhou-sanma", "-o", "games", "-j1")
    fine(*command)
    fine(*command)
    (file,) = Path("games").iterdir()
    refused(file, *command, "--bots", "beginner")
    fine(*command, "--bots", "beginner", "--force")


def test_a_backup_is_one_plain_file_even_after_it_is_read():
    assert "Copied 3 games from live.sqlite" in fine("backup", "-o", "copy/a").out
    before = Path("copy/a").read_bytes()
    with Club("copy/a").database.reading() as db:
        assert db.execute("SELECT count(*) FROM games").fetchone() == (3,)
        assert list(Path("copy").iterdir()) == [Path("copy/a")]
    assert Path("copy/a").read_bytes() == before


def test_dated_backups_do_not_replace_each_other():
    for _ in range(3):
        fine("backup")
    assert len(list(Path().glob("live-*.sqlite"))) == 3


def test_restoring_asks_and_keeps_what_it_replaces(monkeypatch):
    fine("backup", "-o", "monday")
    fine("import", GAME)
    Club().settings.set_password("the new password")
    monkeypatch.setattr(sys, "stdin", io.StringIO(""))
    assert "has 4 games, by monday, which has 3" in refused("live.sqlite", "restore", "monday")
    reader = Club(read_only=True)
    assert len(reader.data().games) == 4
    assert "Restored 3 games" in fine("restore", "monday", "--yes").out
    assert len(reader.data().games) == 3 and reader.settings.verify_password("the new password")
    (kept,) = Path().glob("live-before-restore-*")
    assert Club(kept).games.count() == 4
    assert fine("import", GAME, "--json").lines[0]["game"] == 5
    fine("backup", "-o", "monday")


@pytest.mark.parametrize("mishap", ["none", "damaged", "deleted", "copied over"])
def test_a_backup_goes_back_after_a_crash(mishap):
    fine("backup", "-o", "monday")
    crashed("live.sqlite")
    if mishap == "damaged":
        Path("live.sqlite").write_bytes(b"damaged" * 1000)
    elif mishap == "deleted":
        Path("live.sqlite").unlink()
    if mishap == "copied over":
        shutil.copy("monday", "live.sqlite")
    else:
        fine("restore", "monday", "--yes")
    assert Club().games.count() == 3
    if mishap == "none":
        assert Club(*Path().glob("live-before-restore-*")).games.count() == 2


@pytest.mark.parametrize("backup", ["missing", "empty", "cut", TOTALS, "live.sqlite", "."])
def test_what_is_no_sound_backup_restores_nothing(backup):
    Path("empty").touch()
    Path("cut").write_bytes(Path("live.sqlite").read_bytes()[:50_000])
    assert f"{backup}: " in refused("live.sqlite", "restore", backup, "--yes")
    assert not list(Path().glob("live-before-restore-*"))


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\nas\club\our club.sqlite"), "file:////nas/club/our%20club.sqlite?x"),
        (PureWindowsPath(r"C:\Club #1\a"), "file:///C:/Club%20%231/a?x"),
        (PurePosixPath("/club/what?"), "file:///club/what%3F?x"),
    ],
)
def test_a_network_share_is_no_host_to_sqlite(path, uri):
    assert uri_of(path, "x") == uri
