"""Sheets in the layouts of real clubs and programs, through the commands."""

import json

import pytest

from tests.cli.run import paifu
from tests.parsers.sheets import SHEETS

pytestmark = pytest.mark.slow

CASES = SHEETS / "cases"
LINES = (CASES / "cases.jsonl").read_text("utf-8").splitlines()
# Where a case allows a question in place of its result, these are the ones that get it.
ANSWERS = {
    "slip-in-game-number.csv": "row 6=join",
    "dragged-date.csv": "row 3-4=join",
    "shared-seat.csv": "name Aiko + Emi=Aiko",
}
ANSWERED = {
    "shared-seat.csv": {"totals": {"Aiko": 80, "Ben": -48, "Chen": -12, "Dara": -16, "Emi": -4}}
}


def in_any_order(games):
    return sorted(map(sorted, games))


@pytest.mark.parametrize("case", list(map(json.loads, LINES)), ids=lambda case: case["file"])
def test_a_case(case, tmp_path):
    club = ("--club", tmp_path / "club.sqlite")
    command = ("import", CASES / case["file"], *case.get("args", ()), *club, "-j1")
    run = paifu(*command)
    if "refused" in case:
        assert run.status == 2 and case["refused"] in run.err
        return
    if answer := ANSWERS.get(case["file"]):
        assert run.status == 2 and case["or_names"] in run.err
        assert answer.partition("=")[0] in run.err
        run, case = paifu(*command, "--answer", answer), case | ANSWERED.get(case["file"], {})
    assert run.status == 0, run.err
    assert case.get("mentions", "") in run.out
    games = paifu("club", "games", *club, "--json").lines
    found = {
        "games": len(games),
        "days": sorted((game["date"] or "")[:10] for game in games),
        "players": sorted({player for game in games for player in game["players"]}),
    }
    for key in found.keys() & case.keys():
        assert found[key] == (case[key] if key == "games" else sorted(case[key]))
    for key in {"scores", "results"} & case.keys():
        assert in_any_order(game[key] for game in games) == in_any_order(case[key])
    if "totals" in case:
        members = paifu("stats", *club, "--json").lines
        assert {line["player"]: line["result"] for line in members} == case["totals"]


def test_results_stay_through_a_change_of_rules(tmp_path):
    sheet, club = tmp_path / "results.csv", ("--club", tmp_path / "club.sqlite")
    sheet.write_text("Date,Aiko,Ben,Chen,Dara\n2026-03-01,51.2,7.8,-21.0,-38.0\n")
    paifu("import", sheet, "--uma-included", *club)
    paifu("club", "rules", "tenhou", "--rescore", *club)
    paifu("import", sheet, "--uma-included", *club)
    (game,) = paifu("club", "games", *club, "--json").lines
    assert (game["results"], game["scores"]) == (
        [51.2, 7.8, -21, -38],
        [41200, 27800, 19000, 12000],
    )


@pytest.mark.parametrize("command", ["check", "import", "tables"])
def test_a_column_is_asked_about_and_told(command, tmp_path):
    sheet = tmp_path / "sheet.csv"
    rows = ("Aiko,42100,-10", "Ben,31000,", "Chen,28900,", "Dara,18000,")
    lines = (f"2026-09-03,{game},{row},Library" for game in (1, 2) for row in rows)
    sheet.write_text("\n".join(["Date,Game,Player,Score,Adj,Venue", *lines]))
    more = {
        "import": ("--club", tmp_path / "club.sqlite"),
        "tables": ("-o", tmp_path / "out", "--restart"),
    }
    asked = paifu(command, sheet, *more.get(command, ()))
    assert asked.status == 2 and '--column "Adj=' in asked.err
    told = paifu(command, sheet, *more.get(command, ()), "--column", "adj=penalty")
    assert told.status == 0 and told.out.count("'Venue'") == 1


@pytest.mark.parametrize(
    ("option", "typed", "cause"),
    [
        ("--column", "Final", "a title and a role"),
        ("--column", "Final=scroe", "Did you mean score?"),
        ("--answer", "4=skip", "is no answer"),
        ("--answer", "row four=skip", "names no row"),
        ("--answer", "tab May=maybe", "Choose from read, skip"),
        ("--answer", "year=26", "four digits"),
        ("--answer", "tab=skip", "should be written as"),
    ],
)
def test_a_wrong_answer_is_named(option, typed, cause):
    run = paifu("check", CASES / "german.csv", option, typed)
    assert run.status == 2 and cause in run.err


def test_a_sheet_with_notes_is_a_duplicate_of_itself_and_a_penalty_updates_it(tmp_path):
    club, sheet = ("--club", tmp_path / "club.sqlite", "--json"), CASES / "penalty-column.csv"
    runs = [("--column", "Penalty=ignore"), (), ("--column", "Penalty=penalty"), ()]
    lines = [paifu("import", sheet, *club, *options).lines[0] for options in runs]
    assert [line["status"] for line in lines] == ["added", "duplicate", "updated", "duplicate"]
    assert [line["results"][0] for line in lines] == [27.1, 27.1, 7.1, 7.1]
