import gzip
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import parsers
import sample_logs
from analyzer import workers
from tests.cli.run import paifu

SAMPLES = Path(sample_logs.__file__).parent
GAME, FOUL = SAMPLES / "tenhou.xml", SAMPLES / "furiten-ron.xml"


def test_a_valid_game():
    run = paifu("check", GAME, "--json")
    (line,) = run.lines
    assert (run.status, run.err) == (0, "")
    assert (line["status"], line["error"], line["rules"]) == ("valid", None, "tenhou")
    assert (line["source"], line["finished"], line["findings"]) == (str(GAME), True, [])
    assert line["hands"][0]["label"] == "East 1"
    changes = [sum(hand["deltas"][seat] for hand in line["hands"]) for seat in range(4)]
    assert line["final_scores"] == [25_000 + change for change in changes]
    win = next(win for hand in line["hands"] for win in hand["wins"])
    assert {"seat", "han", "fu", "points", "patterns"} <= set(win)


def test_a_foul_is_status_one_and_a_sentence():
    run = paifu("check", FOUL)
    assert run.status == 1
    assert "furiten-ron" in run.out
    assert "while furiten: it had" in run.out
    (finding,) = paifu("check", FOUL, "--json").lines[0]["findings"]
    assert {"code", "hand", "event", "seat", "message"} <= set(finding)


def test_wins_are_the_engines_own(tmp_path):
    text = GAME.read_text(encoding="utf-8")
    start = text.index(' ten="', text.index("<AGARI")) + len(' ten="')
    (tmp_path / "a.xml").write_text(text[:start] + "1" + text[start:], encoding="utf-8")
    true, tampered = paifu("check", GAME, tmp_path / "a.xml", "--json").lines
    assert [finding["code"] for finding in tampered["findings"]] == ["wrong-value"]
    assert tampered["hands"] == true["hands"]


@pytest.mark.parametrize("packed", [False, True])
def test_a_cut_off_log_is_refereed_as_far_as_it_goes(tmp_path, packed):
    data = GAME.read_bytes()
    cut = data[: data.rindex(b"<INIT") + 500]
    (tmp_path / "cut").write_bytes(gzip.compress(cut) if packed else cut)
    whole, part = paifu("check", GAME, tmp_path / "cut", "--json").lines
    assert (part["status"], part["finished"], part["final_scores"]) == ("valid", False, None)
    assert part["hands"][:-1] == whole["hands"][:-1]
    assert part["hands"][-1]["deltas"] is None
    assert "unfinished" in paifu("check", tmp_path / "cut").out


def test_bad_files_get_one_line_each_and_stop_no_batch(tmp_path):
    (tmp_path / "a").write_bytes(b"")
    (tmp_path / "b").write_bytes(b"\x89PNG\r\n" + bytes(range(256)))
    (tmp_path / "c").write_bytes(FOUL.read_bytes())
    run = paifu("check", tmp_path, tmp_path / "missing")
    assert run.status == 2
    assert [line.split(": ")[1][-1] for line in run.err.splitlines()] == ["a", "b", "g"]
    assert run.out.splitlines()[-1] == "1 invalid, 3 unreadable"
    lines = paifu("check", tmp_path, "--json").lines
    assert [line["status"] for line in lines] == ["unreadable", "unreadable", "invalid"]
    assert set(lines[0]) == set(lines[2])


def test_rules_override_the_logs_own():
    run = paifu("check", GAME, "--rules", "ema", "--json")
    assert (run.status, run.lines[0]["rules"]) == (1, "ema")
    assert paifu("check", GAME, "--rules", "hkos", "--json").lines[0]["status"] == "unreadable"
    wrong = paifu("check", GAME, "--rules", "tenho")
    assert wrong.status == 2
    assert "tenhou" in wrong.err


def test_worker_processes_give_the_same_lines_in_order(monkeypatch):
    paths = [GAME, FOUL, SAMPLES / "hong-kong.json", SAMPLES / "missing"] * 3
    alone = paifu("check", *paths, "--json", "--jobs", 1)
    monkeypatch.setattr(workers, "_SECONDS_ALONE", 0)
    assert paifu("check", *paths, "--json", "--jobs", 2)[:2] == alone[:2]


def named(tmp_path, name):
    document = json.loads((SAMPLES / "riichi.json").read_bytes())
    document["players"][0] = name
    (tmp_path / "a.json").write_text(json.dumps(document, ensure_ascii=False), encoding="utf-8")
    return tmp_path / "a.json"


def test_a_name_cannot_steer_the_terminal(tmp_path):
    assert "\\x1b[2J[red]" in paifu("check", named(tmp_path, "\x1b[2J[red]")).out


def test_names_survive_an_ascii_locale_and_nothing_heavy_is_loaded(tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "analyzer.cli", "check"]
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    run = subprocess.run([*command, named(tmp_path, "雀士")], capture_output=True, env=ascii_only)
    assert "雀士" in run.stdout.decode()
    loaded = {line.split("|")[-1].strip() for line in run.stderr.decode().splitlines()}
    assert "msgspec" in loaded
    assert loaded.isdisjoint({"numpy", "pandas", "plotly", "streamlit"})


@pytest.mark.parametrize("to", ["paifu", "mjai", "tenhou-json"])
def test_convert_keeps_the_game(tmp_path, to):
    assert paifu("convert", GAME, "--to", to, "-o", tmp_path / "out") == (0, "", "")
    before, after = paifu("check", GAME, tmp_path / "out", "--json").lines
    for key in ("status", "players", "hands", "final_scores", "results"):
        assert after[key] == before[key]


def test_convert_refuses_with_the_reason_and_writes_nothing(tmp_path):
    run = paifu("convert", SAMPLES / "hong-kong.json", "--to", "mjai", "-o", tmp_path / "out")
    assert run.status == 2
    assert "Hong Kong" in run.err
    assert not list(tmp_path.iterdir())


def test_printed_rules_load_back(tmp_path):
    names = [line["preset"] for line in paifu("rules", "--json").lines]
    assert all(name in paifu("rules").out for name in names)
    for name in [*names, "tenhou-sanma"]:
        (tmp_path / "house.toml").write_text(paifu("rules", name).out, encoding="utf-8")
        assert parsers.load_rules(tmp_path / "house.toml").rules == parsers.preset(name)
