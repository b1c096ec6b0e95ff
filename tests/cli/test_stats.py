"""`paifu stats` and `paifu report`."""

from datetime import date

import openpyxl
import pytest

from analyzer.club.store import Club
from tests.cli.run import paifu

TOTALS = """Date,Player 1,Score 1,Player 2,Score 2,Player 3,Score 3,Player 4,Score 4
2026-09-03,Aiko,42100,Benoît,31000,Chen,28900,Dara,18000
2026-09-03,Aiko,22000,Benoît,38000,Chen,38000,絵美,22000
2026-09-17,Dara,55300,Chen,-2300,絵美,36000,Aiko,31000
"""
HONG_KONG = """Date,Game,East,South,West,North,Outcome,Winner,Discarder,Fan
2026-10-01,1,Aiko,[red]B,=1+1,007,discard,=1+1,007,3
2026-10-01,1,Aiko,[red]B,=1+1,007,self-draw,Aiko,,4
2026-10-01,1,Aiko,[red]B,=1+1,007,draw,,,
2026-10-01,1,Aiko,[red]B,=1+1,007,discard,007,Aiko,7
"""


@pytest.fixture
def run(tmp_path):
    def with_club(*arguments):
        return paifu(*arguments, "--club", tmp_path / "club.sqlite")

    def add(text, rules):
        (tmp_path / "sheet.csv").write_text(text, encoding="utf-8")
        assert with_club("import", tmp_path / "sheet.csv", "--rules", rules, "-j1").status == 0

    with_club.add = add
    return with_club


def by_player(run, key):
    return {line["player"]: line[key] for line in run.lines}


def test_results_from_final_scores(run):
    run.add(TOTALS, "ema")
    shown = run("stats", "--json")
    results = {"Aiko": 5.1, "Benoît": 24.0, "Chen": -35.4, "Dara": 13.3, "絵美": -7.0}
    assert (shown.status, by_player(shown, "result")) == (0, results)
    unrecorded = ("hands", "wins", "deal_ins", "riichi", "calls", "win_rate", "deal_in_rate")
    assert {line[key] for line in shown.lines for key in unrecorded} == {None}
    assert by_player(run("stats", "--json", "--min-games", 3), "games") == {"Aiko": 3, "Chen": 3}


def test_the_only_kind_is_taken_and_otherwise_riichi(run):
    run.add(HONG_KONG, "hkos")
    alone = run("stats", "--json")
    assert by_player(alone, "result") == {"Aiko": 24, "[red]B": -72, "=1+1": -32, "007": 80}
    aiko = next(line for line in alone.lines if line["player"] == "Aiko")
    assert [aiko[key] for key in ("hands", "wins", "win_rate", "riichi")] == [4, 1, 0.25, None]
    assert aiko["intervals"]["win_rate"] == {"of": 4, "low": 0.0456, "high": 0.6994}
    run.add(TOTALS, "ema")
    mixed = run("stats", "--json")
    assert set(by_player(mixed, "game").values()) == {"riichi"}
    assert "--game hong-kong" in mixed.err
    assert mixed.lines[0].keys() == aiko.keys()
    assert run("stats", "--json", "--game", "hong-kong").lines == alone.lines
    assert run("stats", "--json", "--game", "sanma")[:2] == (0, "")


def test_tables_for_people(run):
    run.add(HONG_KONG, "hkos")
    rows = [line.split()[:4] for line in run("stats").out.splitlines()]
    assert ["1", "007", "1", "+80"] in rows
    assert ["4", "[red]B", "1", "−72"] in rows
    rows = [line.split()[:4] for line in run("stats", "--player", "aiko").out.splitlines()]
    assert ["Win", "rate", "25.0%", "4.6–69.9%"] in rows


def test_seasons_and_aliases(run, tmp_path):
    run.add(TOTALS, "ema")
    club = Club(tmp_path / "club.sqlite")
    club.seasons.set("Opening", date(2026, 9, 1), date(2026, 9, 10))
    club.members.merge("Emi", ["絵美"])
    shown = run("stats", "--json", "--season", "opening", "--player", "絵美")
    assert by_player(shown, "result") == {"Emi": -18.0}


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["stats", "--player", "Aika"], "Did you mean Aiko?"),
        (["stats", "--season", "Winter"], "no season called 'Winter'"),
        (["stats", "--game", "poker"], "poker"),
        (["report", "-o", "report.pdf"], ".html or .xlsx"),
    ],
)
def test_a_wrong_call_is_explained(run, arguments, said):
    run.add(TOTALS, "ema")
    refused = run(*arguments)
    assert (refused.status, refused.out) == (2, "")
    assert said in refused.err


def test_reports(run, tmp_path):
    run.add(TOTALS, "ema")
    run.add(HONG_KONG, "hkos")
    assert run("report", "-o", tmp_path / "out" / "emi.html", "--player", "絵美").status == 0
    page = (tmp_path / "out" / "emi.html").read_text(encoding="utf-8")
    assert "<h1>絵美</h1>" in page
    assert "<h2>Hong Kong</h2>" not in page
    assert run("report", "-o", tmp_path / "club.xlsx", "--game", "hong-kong").status == 0
    rows = list(openpyxl.load_workbook(tmp_path / "club.xlsx")["Standings"].values)
    assert [row[1] for row in rows[1:]] == ["007", "Aiko", "=1+1", "[red]B"]
