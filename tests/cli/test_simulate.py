import os
import subprocess
import sys

import pytest

import parsers
from analyzer import workers
from tests.cli.run import paifu


@pytest.fixture
def short(tmp_path):
    """House rules under which a game is one hand."""
    path = tmp_path / "short.toml"
    path.write_text('preset = "ema"\nlength = "one-hand"\n')
    return path


def written(folder):
    return {path.name: path.read_bytes() for path in sorted(folder.iterdir())}


def test_one_valid_simulated_file_for_each_game(short, tmp_path):
    out = tmp_path / "new" / "games"
    run = paifu("simulate", "--rules", short, "--games", 3, "--seed", 7, "-o", out)
    assert (run.status, run.out) == (0, f"Wrote 3 simulated games (3 hands) to {out}\n")
    assert [*written(out)] == ["ema-7-0001.json", "ema-7-0002.json", "ema-7-0003.json"]
    assert [line["status"] for line in paifu("check", out, "--json").lines] == ["valid"] * 3
    records = [parsers.read(path) for path in sorted(out.iterdir())]
    assert all(record.simulated for record in records)
    assert [record.players[0] for record in records] == ["Fast bot", "Closed bot", "Cautious bot"]


def test_every_seed_and_game_has_its_own_wall(short, tmp_path):
    for seed in (-1, 1, 2):
        paifu("simulate", "--rules", short, "--games", 2, "--seed", seed, "-o", tmp_path / "out")
    assert len({parsers.read(path).hands[0].wall for path in (tmp_path / "out").iterdir()}) == 6


def test_the_same_bytes_with_several_jobs_and_any_hash_order(short, tmp_path, monkeypatch):
    options = ["simulate", "--rules", str(short), "--games", "4", "-o"]
    monkeypatch.setattr(workers, "_SECONDS_ALONE", 0)
    paifu(*options, tmp_path / "two", "--jobs", 2)
    subprocess.run(
        [sys.executable, "-m", "analyzer.cli", *options, tmp_path / "one", "--jobs", "1"],
        env=os.environ | {"PYTHONHASHSEED": "12345"},
        check=True,
    )
    assert written(tmp_path / "one") == written(tmp_path / "two")


def test_three_named_players(tmp_path):
    options = ["--bots", "fast", "--players", "Ai, Bo,雀", "-o", tmp_path]
    assert paifu("simulate", "--rules", "tenhou-sanma", *options).status == 0
    assert parsers.read(tmp_path / "tenhou-sanma-0-0001.json").players == ("Ai", "Bo", "雀")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--bots", "fast,cautios"], "Did you mean cautious?"),
        (["--bots", "fast,closed"], "for 4 players, but 2 bots"),
        (["--players", "A,B,C"], "give 4 different names"),
        (["--players", "A,B,C,C"], "give 4 different names"),
        (["--players", "A,B,C,"], "give 4 different names"),
        (["--rules", "tenho"], "Did you mean tenhou?"),
        (["--games", "0"], "--games"),
    ],
)
def test_a_wrong_call_says_why_and_writes_nothing(tmp_path, options, message):
    run = paifu("simulate", *options, "-o", tmp_path / "out")
    assert run.status == 2
    assert message in run.err
    assert not (tmp_path / "out").exists()


def test_a_folder_that_cannot_be_written(short):
    run = paifu("simulate", "--rules", short, "-o", short)
    assert run.status == 2
    assert "cannot be written" in run.err
