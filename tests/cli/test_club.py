"""`paifu import`, `export`, `backup` and `club ...`"""

import io
import shutil
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace

import analyzer
import parsers
from analyzer.club.store import Club, default_path
from tests.cli.run import paifu
from tests.conftest import ROOT
from tests.parsers.sheets import SHEETS, hands, sample
from tests.simulated import simulated

pytestmark = pytest.mark.slow

TOTALS = SHEETS / "totals-row-per-game.csv"


@pytest.fixture(autouse=True)
def _in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PAIFU_CLUB", str(tmp_path / "new folder?" / "club #1"))


def fine(*arguments):
    run = paifu(*arguments)
    assert run.status == 0, run.err
    return run


def test_importing_twice_adds_nothing_and_says_so():
    first, second = (fine("import", TOTALS, ROOT / "sample_logs" / "tenhou.xml") for _ in range(2))
    assert "Added 4 games" in first.out and "under ema rules" in first.out
    assert "Added no games" in second.out and "Already in the club: 4" in second.out
    assert "left under other rules" not in second.out


def test_rules_that_come_late_are_applied_or_named():
    assert "No rules were given" not in fine("import", TOTALS, "--rules", "ema").out
    fine("club", "correct", 1, "--rules", "m-league")
    told = fine("import", TOTALS, "--rules", "wrc").out
    assert "mended or fuller copy: 3" in told and "left under other rules by a correction" in told
    assert "Scored 2 games again" in fine("club", "rules", "tenhou", "--rescore").out
    rules = [game["rules"] for game in fine("club", "games", "--json").lines]
    assert rules == ["m-league", "tenhou", "tenhou"]


def test_a_held_game_is_told_of_until_it_is_settled():
    fine("import", TOTALS)
    header, first, *_ = sample("totals-row-per-game").splitlines()
    Path("card.csv").write_text(f"{header}\n{first.replace('Chen', 'Chenn')}\n", "utf-8")
    (line,) = fine("import", "card.csv", "--json").lines
    assert (line["status"], line["game"], line["like"]) == ("held", 4, 1)
    for command in (("stats",), ("report", "-o", "a.xlsx"), ("club", "games")):
        assert "in no figure: 1 game" in fine(*command).err
    assert "It may be game 1 over again" in fine("club", "games", "--held").out
    assert "It is game 4 over again" in fine("club", "settle", 4, "--keep", "this").out
    assert "Chenn" in (run := fine("stats")).out and not run.err


def test_the_history_lists_undoes_and_redoes():
    fine("import", TOTALS)
    fine("club", "rename", "Dara", "Dora")
    assert "Imported totals-row-per-game.csv: 3 games added" in fine("club", "history").out
    assert "The club has 0 games" in fine("club", "history", "--undo", 1).out
    lines = fine("club", "history", "--json").lines
    assert [(line["kind"], line["undone"]) for line in lines] == [
        ("import", True),
        ("merge", False),
    ]
    fine("club", "history", "--redo", 1)
    assert "Dora" in fine("stats").out


@pytest.mark.parametrize("command", [("erase", 1), ("forget", "Dara")])
def test_erasing_asks_first(command, monkeypatch):
    fine("import", TOTALS)
    before = fine("club", "games").out
    for answer, status in (("", 2), ("no\n", 2), ("yes\n", 0)):
        assert fine("club", "games").out == before
        monkeypatch.setattr(sys, "stdin", io.StringIO(answer))
        assert paifu("club", *command).status == status
    assert fine("club", "games").out != before


def test_a_game_with_findings_goes_in_marked(tmp_path):
    (tmp_path / "a.csv").write_text(hands("ron,Ben,Chen,1,20,,"))
    for _ in range(2):
        run = paifu("import", "a.csv")
        assert run.status == 1 and "wrong-value: Row 2:" in run.out
    assert "1 finding" in fine("club", "games", "--findings").out


def test_bad_rows_and_files_do_not_cost_the_good_games(tmp_path):
    (tmp_path / "a.csv").write_text(sample("totals-row-per-game").replace("55300", "5530"), "utf-8")
    run = paifu("import", "a.csv", "missing.xml", "--json")
    assert run.status == 2
    assert [(line["status"], line["game"]) for line in run.lines] == [
        ("added", 1),
        ("added", 2),
        ("unreadable", None),
        ("unreadable", None),
    ]
    assert run.lines[2]["error"].startswith("a.csv: row 4: the scores add up to 70,230")


def test_check_reads_sheets_and_takes_their_options(tmp_path):
    (line,) = fine("check", SHEETS / "hands-riichi.csv", "--rules", "ema", "--json").lines
    assert (line["finished"], line["final_scores"]) == (True, [33900, 32000, 26400, 27700])
    (tmp_path / "a.csv").write_text("Date,A,B,C,D\n03/09/2026,12.1,1,-1.1,-12\n")
    assert paifu("check", "a.csv").status == 2
    fine("check", "a.csv", "--day-first", "--no-uma-included")


def test_review_follows_an_import_only_when_asked():
    fine("import", ROOT / "sample_logs" / "typed.json")
    assert Club().reviews.pending() == [1]
    assert "Reviewed 1 game" in fine("import", TOTALS, "--review").out
    assert "Reviewed 0 games" in fine("club", "review").out


def test_the_default_club_is_in_the_users_data_folder(tmp_path, monkeypatch):
    monkeypatch.delenv("PAIFU_CLUB")
    monkeypatch.setattr("platformdirs.user_data_path", lambda name, **_: tmp_path / name)
    fine("import", TOTALS)
    assert default_path() == tmp_path / "paifu" / "club.sqlite" and Club().games.count() == 3


@pytest.mark.parametrize("command", [("club", "games"), ("export", "-o", "out"), ("backup",)])
def test_looking_at_a_missing_club_does_not_start_one(command, tmp_path):
    run = paifu(*command)
    assert run.status == 2 and "no club here yet" in run.err and not list(tmp_path.iterdir())


def test_an_organisers_evening(monkeypatch):
    fine("import", TOTALS)
    assert "Nine Gates" in fine("club", "settings", "--name", "Nine Gates", "--min-games", 2).out
    fine("club", "season", "Autumn", "--from", "1 Sep 2026")
    assert fine("club", "seasons", "--json").lines == [
        {"name": "Autumn", "start": "2026-09-01", "end": None}
    ]
    assert "no seasons" in fine("club", "season", "autumn", "--delete").out
    assert "Emi (also 絵美)" in fine("club", "merge", "Emi", "絵美").out
    assert "Emi -20 (riichi): late" in fine("club", "penalise", "Emi", 20, "--reason", "late").out
    fine("club", "split", "絵美")
    fine("club", "cancel", 1)
    assert "cancelled: 絵美 -20" in fine("club", "penalties").out
    scores = [word for score in (-2300, 55300, 36000, 31000) for word in ("--score", score)]
    assert "Dara -2,300 / Chen 55,300" in fine("club", "correct", 3, *scores).out
    assert "corrected" not in fine("club", "correct", 3, "--undo").out
    fine("club", "remove", 1, 2)
    fine("club", "restore", 2)
    assert [game["id"] for game in fine("club", "games", "--removed", "--json").lines] == [1]
    assert "Rebuilt 3 games" in fine("club", "rebuild").out
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("雀士 password\r\n".encode())))
    fine("club", "password")
    assert Club().settings.verify_password("雀士 password")
    fine("export", "-o", "out")
    fine("import", "out", "--club", "copy")
    assert fine("club", "members", "--club", "copy").out == fine("club", "members").out


def test_a_name_cannot_command_the_terminal(tmp_path):
    (tmp_path / "a.csv").write_text("Date,\x1b[2JA,B,C,D\n2026-09-03,30,30,30,30\n")
    fine("import", "a.csv")
    for listing in ("games", "members"):
        assert "\\x1b[2JA" in fine("club", listing).out


@pytest.mark.parametrize("command", [("import", "game.json"), ("club", "correct", 1)])
def test_a_log_without_an_uma_says_so_and_takes_that_of_the_rules_named(command):
    record = replace(simulated("tenhou", 1), unstated=("uma",), final_results=None)
    Path("game.json").write_bytes(parsers.dumps(record))
    told = fine("import", "game.json").out
    assert "gives no uma: 1" in told and "`--rules tenhou`" in told
    assert "no known uma, and add to no result: 1" in fine("stats").out
    fine(*command, "--rules", "tenhou")
    (game,) = fine("club", "games", "--json").lines
    assert game["results"] == list(analyzer.replay(simulated("tenhou", 1)).standing.results)
    assert "no uma" not in fine("import", "game.json").out


def test_a_game_that_cannot_be_paid_is_not_dropped_from_the_standings_in_silence():
    Path("sheet.csv").write_text(hands("ron,Ben,Aiko,1,30,,", "ron,Ben,Aiko,2,33,,"))
    assert "cannot be paid, so in no standings: 1" in paifu("import", "sheet.csv").out
    assert "no final scores, and are in no standings: 1" in fine("stats").out


def test_checking_an_export_checks_its_games_and_nothing_else():
    fine("import", TOTALS)
    fine("club", "remove", 2)
    fine("export", "-o", "out", "-j1")
    shutil.make_archive("out", "zip", "out")
    for path, games in (("out", 2), ("out/", 2), ("out.zip", 2), ("out/removed", 1)):
        lines = fine("check", path, "--json", "-j1").lines
        assert [line["status"] for line in lines] == ["valid"] * games
    assert "the tables of 2 games" in fine("tables", "out", "-o", "tables", "-j1").out
    assert paifu("check", "out/club.json").status == 2


def test_a_report_says_how_to_get_the_mistakes_that_it_lacks():
    fine("import", TOTALS, ROOT / "sample_logs" / "tenhou.xml")
    assert "lacks the mistakes of 1 game" in fine("report", "-o", "club.xlsx").err
