"""check, review, simulate, convert and tables: stopped, killed, cut off or out of room."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from tests.cli.run import paifu
from tests.faults.processes import ended, run, started
from tests.processes import gone, wait_until, workers_under
from tests.tables import SMALL_PARTS, games_written, same_tables

pytestmark = pytest.mark.slow

EAGER = "from analyzer import workers; workers._SECONDS_ALONE = -1"
FULL = Path("/dev/full")


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def commands(logs, out):
    return {
        "check": ["check", *[logs] * 50, "--json", "--jobs", 2],
        "review": ["review", logs, "--json", "--jobs", 2],
        "simulate": ["simulate", "--games", 1000, "-o", out, "--jobs", 2],
        "tables": ["tables", *[logs] * 50, "-o", out, "--jobs", 2],
        "convert": ["convert", logs / "000"],
    }


def workers_of(process):
    parent = psutil.Process(process.pid)
    wait_until(lambda: len(workers_under(parent)) == 2)
    return workers_under(parent)


@pytest.mark.parametrize("command", ["check", "review", "simulate", "tables"])
def test_ctrl_c_even_while_the_workers_start(commands, command):
    with started(*commands[command], first=EAGER, stdout=subprocess.DEVNULL) as process:
        workers = workers_of(process)
        os.killpg(process.pid, signal.SIGINT)
        assert ended(process)[0] == 130
    wait_until(lambda: all(map(gone, workers)))


def test_ctrl_c_while_convert_waits_for_its_input(tmp_path, out):
    os.mkfifo(tmp_path / "slow")
    with started("convert", tmp_path / "slow", "-o", out) as process, (tmp_path / "slow").open("w"):
        os.killpg(process.pid, signal.SIGINT)
        assert ended(process) == (130, "")
    assert not out.exists()


def test_a_killed_parent_leaves_no_workers_and_only_whole_games(commands, out):
    with started(*commands["simulate"], first=EAGER) as process:
        workers_of(process)
        wait_until(lambda: len(list(out.glob("*.json"))) > 2)
        children = psutil.Process(process.pid).children()
        process.kill()
        assert "Warning" not in ended(process)[1]
    wait_until(lambda: all(map(gone, children)))
    assert {file.suffix for file in out.iterdir()} == {".json"}
    assert paifu("check", out, "--jobs", 1).status == 0


def test_a_killed_worker_costs_no_line(logs):
    with started("check", logs, "--json", "--jobs", 2, first=EAGER) as process:
        lines = [process.stdout.readline() for _ in range(5)]
        workers_of(process)[0].kill()
        lines += process.stdout
        assert ended(process)[0] == 2
    assert list(map(json.loads, lines)) == paifu("check", logs, "--json", "--jobs", 1).lines


def test_tables_go_on_after_ctrl_c_a_kill_and_a_dead_worker(logs, out, local_tables):
    command, first = ("tables", logs, "-o", out, "--jobs", 2), f"{EAGER}\n{SMALL_PARTS}"
    for stop in (signal.SIGINT, signal.SIGKILL):
        before = games_written(out)
        with started(*command, first=first) as process:
            wait_until(lambda before=before: games_written(out) > before)
            os.killpg(process.pid, stop)
            assert ended(process)[0] == (130 if stop == signal.SIGINT else -stop)
    assert games_written(out) < 299
    with started(*command, first=first) as process:
        workers_of(process)[0].kill()
        ended(process)
    same_tables(out, local_tables)


@pytest.mark.parametrize("command", ["check", "review", "convert"])
def test_a_closed_pipe(commands, command):
    reading, writing = os.pipe()
    os.close(reading)
    with started(*commands[command], stdout=writing) as process:
        os.close(writing)
        status, errors = ended(process)
    assert status == 141 and "paifu:" not in errors and "Exception" not in errors


@pytest.mark.skipif(not FULL.exists(), reason="this system has no device that is always full")
@pytest.mark.parametrize("command", ["check", "review", "convert"])
def test_output_to_a_full_disk(commands, command):
    with FULL.open("w") as full:
        status, errors = run(*commands[command], stdout=full)
    assert status == 2 and errors.endswith("paifu: the output: No space left on device\n")


@pytest.mark.parametrize("redirection", ["2>&-", ">&-", "2</dev/null"])
def test_a_useless_stream_does_not_change_the_status(logs, redirection):
    command = [sys.executable, "-m", "analyzer.cli", "check", logs / "100", logs / "000"]
    done = subprocess.run(["sh", "-c", f'"$@" {redirection}', "sh", *command], capture_output=True)
    assert done.returncode == 2 and b"Traceback" not in done.stderr
    assert (b"1 valid, 1 unreadable" in done.stdout) == redirection.startswith("2")


def test_a_full_disk_leaves_no_half_file(commands, tmp_path, out):
    (tmp_path / "old").write_text("earlier")
    for command in (
        commands["simulate"],
        [*commands["convert"], "--force", "-o", tmp_path / "old"],
    ):
        status, errors = run(*command, largest_file=1000)
        assert status == 2 and "cannot be written: File too large" in errors
    assert (tmp_path / "old").read_text() == "earlier"
    assert [file.name for file in tmp_path.rglob("*") if file.is_file()] == ["old"]


def test_tables_go_on_after_a_full_disk(logs, out, local_tables):
    command = ("tables", logs, "-o", out, "--jobs", 1)
    status, errors = run(*command, first=SMALL_PARTS, largest_file=20_000)
    assert status == 2 and ".parquet: cannot be written" in errors
    paifu(*command)
    same_tables(out, local_tables)
