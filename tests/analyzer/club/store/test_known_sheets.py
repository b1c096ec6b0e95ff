"""A club remembers what it was told of a sheet, and knows a later copy by its rows."""

import json
import shutil

import pytest

from analyzer.club.store import Club
from analyzer.club.store.backups import back_up
from tests.analyzer.club.store.clubs import exported, imported
from tests.cli.run import paifu
from tests.conftest import ROOT
from tests.parsers.sheets import GAME_HEADER, workbook

NETS = "Date,Aiko,Benoît,Chen,Dara\n2026-03-07,52,8,-22,-38\n2026-03-14,-18,46,-38,10\n"
MORE = "2026-03-21,-16,-52,6,62\n"
ADJUSTED = "Date,Player,Score,Adj\n" + "".join(
    f"2026-03-07,{cells}\n" for cells in ("Aiko,42100,-10", "Ben,31000", "Chen,28900", "Dara,18000")
)


@pytest.fixture
def give(club, tmp_path):
    def run(data, *options, name="league.csv"):
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return paifu("import", tmp_path / name, "--club", club.path, "--json", "-j1", *options)

    return run


def statuses(run):
    return [line["status"] for line in run.lines]


def test_a_later_copy_needs_no_answers_whatever_its_name(give):
    give(NETS, "--uma-included")
    wider = (NETS + MORE).replace("Date,", "Date,Emi,").replace("07,", "07,0,")
    run = give(wider.replace("14,", "14,,").replace("21,", "21,,"), name="league (1).csv")
    assert statuses(run) == ["duplicate", "duplicate", "added"]
    assert run.lines[2]["results"] == [-16, -52, 6, 62]
    assert "given for league.csv" in run.lines[0]["notes"][0]


def test_another_sheet_with_the_same_header_and_name_is_asked_about(give, club):
    give(NETS, "--uma-included")
    stakes = "Date,Aiko,Benoît,Chen,Dara\n2026-04-01,64,-32,-16,-16\n"
    assert give(stakes).lines[0]["question"]["topic"] == "figures"
    give(stakes, "--rules", "hkos")
    assert give(stakes + "2026-04-08,-8,32,-8,-16").lines[1]["rules"] == "hkos"
    assert give(NETS + MORE).lines[2]["rules"] == "ema"
    assert len(club.sheets.all()) == 2


def test_a_columns_role_holds_for_its_header_and_is_named(give):
    give(ADJUSTED, "--column", "Adj=penalty")
    (line,) = give(ADJUSTED.replace("-07", "-14").replace("-10", "-20"), name="april.csv").lines
    assert line["results"][0] == 7.1 and "'Adj' as penalty" in line["notes"][0]
    other = give(ADJUSTED.replace("-07", "-21").replace("Date", "Day"), name="other.csv")
    assert other.lines[0]["question"]["subject"] == "Adj"


def test_an_answer_about_a_row_follows_it_and_not_its_twin(give):
    header, row = "Date,Aiko,Ben,Chen,Dara\n", "24,-72,-32,80\n"
    give(f"{header}2026-10-01,{row},{row}", "--rules", "hkos", "--answer", "row 3=skip")
    run = give(f"{header}2026-09-24,8,-8,16,-16\n2026-10-01,{row},{row}")
    assert statuses(run) == ["added", "duplicate"]


def test_a_told_year_runs_on_through_the_tabs_and_is_not_next_years(give, club):
    def tabs(*months):
        rows = {
            m: [["Date", *"ABCD"], [f"3 {m}", 40 + len(m), 30, 30, 20 - len(m)]] for m in months
        }
        return workbook(**rows)

    give(tabs("November", "December"), "--answer", "year=2024", name="a.xlsx")
    give(tabs("November", "December", "January"), name="a.xlsx")
    days = sorted(str(game.date.date()) for game in club.games.find())
    assert days == ["2024-11-03", "2024-12-03", "2025-01-03"]
    assert give(tabs("March"), name="a.xlsx").lines[0]["question"]["topic"] == "year"


def test_the_dates_of_a_later_copy_overrule_a_remembered_order(give):
    rows = "Date,A,B,C,D\n03/04/2026,42100,31000,28900,18000\n"
    give(rows, "--day-first")
    assert give(rows + "05/04/2026,30000,31000,29000,30000").status == 0
    assert give(rows + "03/25/2026,32000,31000,29000,28000").status == 0


def test_a_sheets_own_rules_last_until_the_club_sets_new_ones(give, club):
    rows = [f"2026-03-0{day},A,4{day}000,B,30000,C,{20 - day}000,D,10000\n" for day in (1, 2, 3)]
    give(GAME_HEADER + rows[0], "--rules", "m-league")
    assert give(GAME_HEADER + "".join(rows[:2])).lines[1]["rules"] == "m-league"
    paifu("club", "rules", "mahjong-soul", "--rescore", "--club", club.path)
    assert {line["rules"] for line in give(GAME_HEADER + "".join(rows)).lines} == {"mahjong-soul"}


def test_undoing_the_import_or_forgetting_the_sheet_asks_afresh(give, club):
    give(NETS, "--uma-included")
    give(NETS + MORE)
    club.history.undo(1)
    assert give(NETS).status == 2
    club.history.redo(1)
    assert "league.csv  Figures" in paifu("club", "sheets", "--club", club.path).out
    assert paifu("club", "sheets", "--forget", 2, "--club", club.path).status == 2
    paifu("club", "sheets", "--forget", 1, "--club", club.path)
    assert give(NETS).status == 2 and club.games.count() == 3


def test_backups_and_exports_carry_them_and_revive_none(give, club, tmp_path):
    give(NETS, "--uma-included")
    (known,) = club.sheets.all()
    back_up(club, tmp_path / "backup.sqlite")
    assert Club(tmp_path / "backup.sqlite").sheets.all() == [known]
    export, copy = exported(club, tmp_path / "export"), Club(tmp_path / "copy", create=True)
    imported(copy, export)
    assert [(each.marks, each.layout) for each in copy.sheets.all()] == [
        (known.marks, known.layout)
    ]
    club.sheets.forget(known)
    imported(club, export)
    assert club.sheets.all() == []


def test_an_export_with_an_impossible_answer_is_refused(give, club, tmp_path):
    give(NETS, "--uma-included")
    manifest = exported(club, tmp_path / "export") / "club.json"
    edited = json.loads(manifest.read_bytes())
    edited["sheets"][0]["layout"]["answers"] = [["unit", "", "many"]]
    manifest.write_text(json.dumps(edited))
    outcomes = imported(Club(tmp_path / "copy", create=True), manifest.parent)
    assert "the unit cannot be 'many'" in outcomes[-1].error


def test_an_erased_name_leaves_them_and_stays_out(give, club):
    sheet = NETS.replace("Dara", "Dara + Benoît")
    answers = ("--uma-included", "--answer", "name Dara + Benoît=Dara")
    give(sheet, *answers, name="kept by Benoît.csv")
    assert "Benoît" in repr(club.sheets.all())
    club.erase_name("Benoît")
    assert "Benoît".encode() not in club.path.read_bytes()
    assert statuses(give(sheet + MORE, *answers, name="kept by Benoît.csv"))[-1] == "added"
    assert "Benoît" not in repr(club.sheets.all())


@pytest.mark.parametrize("options", [(), ("--uma-included",)])
def test_a_dry_run_says_what_the_import_will_and_changes_nothing(give, club, options):
    give(GAME_HEADER + "2026-01-01,AIKO,42100,Ben,31000,Chen,28900,Dara,18000")
    before = club.path.read_bytes()
    tried = give(NETS + "2026-03-21,1,2,3,4", "--dry-run", *options)
    assert club.path.read_bytes() == before and club.sheets.all() == []
    real = give(NETS + "2026-03-21,1,2,3,4", *options)
    assert (tried.status, tried.lines) == (real.status, real.lines)


def test_a_dry_run_shows_roles_games_rules_members_and_standings(tmp_path):
    (tmp_path / "s.csv").write_text(ADJUSTED, "utf-8")
    club = ("--club", tmp_path / "new" / "club.sqlite")
    run = paifu("import", tmp_path / "s.csv", "--dry-run", "--column", "Adj=penalty", *club)
    said = " ".join(run.out.split())
    for text in (
        "penalty 'Adj'",
        "added 2026-03-07 Aiko 42,100 (+17.1)",
        "The uma is +15 / +5 / -5 / -15",
        "New members Aiko, Ben, Chen and Dara",
        "1 Aiko 1 +17.1",
        "This would add 1 game",
    ):
        assert text in said
    assert run.status == 0 and not (tmp_path / "new").exists()


def test_a_dry_run_does_not_bring_an_old_club_up_to_date(tmp_path):
    released = next((ROOT / "tests" / "fixtures").rglob("*.sqlite"))
    old = shutil.copy(released, tmp_path / "old.sqlite")
    (tmp_path / "s.csv").write_text(NETS, "utf-8")
    run = paifu("import", tmp_path / "s.csv", "--dry-run", "--uma-included", "--club", old)
    assert "This would add 2 games" in run.out
    assert old.read_bytes() == released.read_bytes()
    assert sorted(file.name for file in tmp_path.iterdir()) == ["old.sqlite", "s.csv"]
