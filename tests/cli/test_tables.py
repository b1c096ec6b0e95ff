import json
import shutil
from pathlib import Path

import pandas as pd
import pytest
from pyarrow import parquet

import sample_logs
from analyzer.archive import folder, rows, writing
from analyzer.files import checking
from analyzer.review import reporting, reviewing
from tests.cli.run import paifu
from tests.parsers.sheets import SHEETS
from tests.tables import read_tables, same_tables

pytestmark = pytest.mark.slow

SAMPLES = Path(sample_logs.__file__).parent
LOGS = ("tenhou.xml", "furiten-ron.xml", "hong-kong.json", "three-player.json", "typed.json")


@pytest.fixture
def logs(tmp_path, monkeypatch):
    """Every depth and rule family, and a file that is no log. A part holds two games."""
    monkeypatch.setattr(writing, "_PART_GAMES", 2)
    (tmp_path / "logs").mkdir()
    sheets = (SHEETS / name for name in ("totals-row-per-game.csv", "hands-riichi.csv"))
    for file in (*(SAMPLES / name for name in LOGS), *sheets):
        shutil.copy(file, tmp_path / "logs")
    (tmp_path / "logs" / "picture").write_bytes(b"\x89PNG\r\n" + bytes(range(256)))
    return tmp_path / "logs"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def tables(*arguments):
    return paifu("tables", *arguments, "--jobs", 1)


def contents(path):
    return {file: file.read_bytes() for file in path.rglob("*") if file.is_file()}


def test_the_tables_say_what_check_says(logs, out):
    run, lines = tables(logs, "-o", out), paifu("check", logs, "--json", "-j1").lines
    found, games = read_tables(out), [line for line in lines if not line["error"]]
    assert run.status == 2 and "tables of 9 games" in run.out and "picture" in run.err
    assert list(found["games"].game) == list(range(1, 10))
    assert list(found["games"].source) == [line["source"] for line in games]
    assert list(found["seats"].name) == [name for line in games for name in line["players"]]
    (finding,) = found["findings"].to_dict("records")
    assert finding == {"game": 1, **games[0]["findings"][0]}
    (bad,) = found["unreadable"].itertuples()
    assert [f"{bad.source}: {bad.cause}"] == [line["error"] for line in lines if line["error"]]


def test_the_rows_are_those_of_a_clubs_export(logs, out, tmp_path):
    (logs / "furiten-ron.xml").unlink()
    tables(logs, "-o", out)
    paifu("import", logs, "--club", tmp_path / "club", "-j1")
    paifu("export", "--club", tmp_path / "club", "-o", tmp_path / "export", "-j1")
    for name in ("seats", "hands", "patterns"):
        theirs = pd.read_parquet(tmp_path / "export" / "tables" / f"{name}.parquet")
        assert len(theirs) > 10
        pd.testing.assert_frame_equal(
            pd.read_parquet(out / name), theirs.rename(columns={"paifu_id": "game"})
        )


def test_a_game_that_comes_twice_is_there_once_even_across_runs(logs, out):
    tables(logs, "-o", out)
    paifu("convert", logs / "tenhou.xml", "--to", "mjai", "-o", logs / "z.jsonl")
    shutil.copy(SHEETS / "totals-column-per-member.csv", logs / "z.csv")
    run = tables(logs, "-o", out)
    assert "tables of 9 games" in run.out and "Second copies, left out: 4" in run.out
    assert read_tables(out)["seats"]["game"].nunique() == 9


def test_every_part_has_the_same_schema_even_an_empty_one(logs, out, monkeypatch):
    monkeypatch.setattr(writing, "_PART_GAMES", 1)
    tables(logs, "-o", out)
    for name in read_tables(out):
        first, *others = map(parquet.read_schema, (out / name).iterdir())
        assert others == [first] * 7
        assert "null" not in map(str, first.types)


def test_review_notes(out):
    log = SAMPLES / "mistakes.json"
    tables(log, SHEETS / "hands-riichi.csv", "-o", out, "--review")
    notes = paifu("review", log, "--json").lines[0]["notes"]
    keys = ["hand", "event", "seat", "code", "grade", "message"]
    written = pd.read_parquet(out / "notes")[keys].to_dict("records")
    assert notes and written == [{key: note[key] for key in keys} for note in notes]
    assert tables(log, "-o", out, "--restart").status == 0
    assert not (out / "notes").exists()


@pytest.mark.parametrize("writes", [2, 9])
def test_a_run_that_stops_at_any_write_goes_on(logs, out, tmp_path, monkeypatch, writes):
    whole, left, write = tables(logs, "-o", tmp_path / "whole"), [writes], parquet.write_table

    def failing(*arguments, **options):
        left[0] -= 1
        if not left[0]:
            raise OSError(28, "No space left on device")
        write(*arguments, **options)

    monkeypatch.setattr(parquet, "write_table", failing)
    assert "No space left" in tables(logs, "-o", out).err
    assert not json.loads((out / "_journal.json").read_bytes())["complete"]
    assert tables(logs, "-o", out).status == whole.status
    assert json.loads((out / "_journal.json").read_bytes())["complete"]
    same_tables(out, tmp_path / "whole")


def test_finished_work_is_not_done_again_and_later_files_are_added(logs, out, monkeypatch):
    tables(logs, "-o", out)
    refereed, replay = [], checking.replay
    monkeypatch.setattr(checking, "replay", lambda record: refereed.append(1) or replay(record))
    run = tables(logs, SAMPLES / "riichi.json", "-o", out)
    assert "tables of 10 games" in run.out and "From earlier runs: 9" in run.out
    assert (len(refereed), run.status) == (1, 2)


CHANGES = {
    "edited": lambda log: log.write_bytes(log.read_bytes() + b" "),
    "removed": Path.unlink,
    "renamed": lambda log: log.rename(log.with_suffix(".txt")),
    "added": lambda log: shutil.copy(log, log.with_name("a")),
}


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_changed_input_is_noticed(logs, out, tmp_path, change):
    tables(logs, "-o", out)
    before = contents(out)
    change(logs / "typed.json")
    run = tables(logs, "-o", out)
    assert run.status == 2 and "input has changed" in run.err
    assert contents(out) == before
    tables(logs, "-o", out, "--restart")
    tables(logs, "-o", tmp_path / "new")
    same_tables(out, tmp_path / "new")


def test_changed_options_and_damage_are_noticed(logs, out):
    tables(logs, "-o", out)
    for option in (["--rules", "ema"], ["--review"], ["--day-first"], ["--uma-included"]):
        assert f"another choice of {option[0]}" in tables(logs, "-o", out, *option).err
    (out / "hands" / "part-000001.parquet").unlink()
    assert "part-000001.parquet: is missing" in tables(logs, "-o", out).err
    (out / "_journal.json").write_text("{")
    assert "is damaged" in tables(logs, "-o", out).err


def test_other_files_are_safe(logs, out):
    (out / "games").mkdir(parents=True)
    (out / "games" / "part-000000.parquet").write_text("mine")
    assert "already holds games" in tables(logs, "-o", out, "--restart").err
    assert list(contents(out).values()) == [b"mine"]
    assert "inside the input" in tables(logs, "-o", logs / "out").err
    assert "cannot be written" in tables(SAMPLES / "riichi.json", "-o", logs / "picture").err


def test_a_mistyped_path_costs_no_tables(logs, out):
    tables(logs, "-o", out)
    before = contents(out)
    assert "no such file" in tables(logs / "typo", "-o", out, "--restart").err
    assert contents(out) == before


def test_one_run_at_a_time(logs, out):
    with folder.opened(out, {}, restart=False):
        assert "another `paifu tables` is writing" in tables(logs, "-o", out).err


def failing_on_hong_kong(function):
    def failing(game):
        if game.rules.seats == 4 and not hasattr(game.rules, "return_points"):
            raise RuntimeError("a fault of ours")
        return function(game)

    return failing


@pytest.mark.parametrize(
    ("command", "module", "name"),
    [("check", checking, "replay"), ("review", reporting, "review"), ("tables", rows, "game_rows")],
)
def test_a_fault_of_ours_costs_one_game(command, module, name, out, monkeypatch):
    monkeypatch.setattr(module, name, failing_on_hong_kong(getattr(module, name)))
    files = SAMPLES / "hong-kong.json", SAMPLES / "typed.json"
    run = paifu(command, *files, *(["-o", out] if command == "tables" else []))
    assert run.status == 2
    assert "hong-kong.json: holds something that Paifu did not expect (RuntimeError" in run.err
    assert ("1 game" if command == "tables" else "typed.json") in run.out


def test_a_fault_of_ours_costs_a_club_one_review(tmp_path, monkeypatch):
    monkeypatch.setattr(reviewing, "review", failing_on_hong_kong(reviewing.review))
    files = SAMPLES / "furiten-ron.json", SAMPLES / "hong-kong.json"
    run = paifu("import", *files, "--club", tmp_path / "club", "--review", "--jobs", 1)
    assert "game 2 could not be reviewed (RuntimeError" in run.err
    assert "Reviewed 1 game." in run.out
