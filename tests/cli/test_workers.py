"""Worker processes, with `paifu` started in each of the ways that users start it."""

import json
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

import sample_logs
from tests.cli.run import paifu
from tests.processes import (
    CONSOLE_SCRIPT,
    PATIENCE,
    add_scripts_named_like_modules,
    wait_until,
    workers_under,
)

pytestmark = pytest.mark.slow

LOG = Path(sample_logs.__file__).with_name("furiten-ron.xml")


@pytest.mark.parametrize(
    "command",
    [[CONSOLE_SCRIPT], [sys.executable, "-P", "-m", "analyzer.cli"]],
    ids=["console script", "module"],
)
def test_workers_load_numpy_and_nothing_from_the_users_folder(command, tmp_path):
    add_scripts_named_like_modules(tmp_path)
    arguments = [*command, "review", *[LOG] * 30, "--json", "--jobs", "2"]
    with (
        (tmp_path / "out").open("wb") as out,
        psutil.Popen(arguments, cwd=tmp_path, stdin=subprocess.PIPE, stdout=out) as process,
    ):
        wait_until(lambda: workers_under(process) or process.poll() is not None)
        assert process.poll() is None
        assert process.wait(PATIENCE) == 1
    lines = (tmp_path / "out").read_bytes().splitlines()
    assert list(map(json.loads, lines)) == paifu("review", LOG, "--json").lines * 30
    assert not (tmp_path / "ran").exists()


def test_checking_one_game_loads_nothing_slow():
    command = [sys.executable, "-X", "importtime", "-m", "analyzer.cli", "check", LOG]
    lines = subprocess.run(command, capture_output=True, text=True).stderr.splitlines()
    loaded = {line.rpartition("|")[2].strip() for line in lines}
    assert "analyzer.workers" in loaded
    assert not loaded & {"loky", "multiprocessing", "numpy", "pandas", "psutil", "streamlit"}
