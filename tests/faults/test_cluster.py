"""A real Dask scheduler and its worker processes, all on this machine's loopback address."""

import contextlib
import json
import os
import signal
import socket
import subprocess
import sys

import psutil
import pytest

from tests.cli.run import paifu
from tests.faults.processes import ended, run, started
from tests.processes import wait_until
from tests.tables import SMALL_PARTS, games_written, same_tables

pytestmark = pytest.mark.slow

distributed = pytest.importorskip("distributed")

HOST = "127.0.0.1"
LOOPBACK = ("--host", HOST, "--no-dashboard", "--dashboard-address", f"{HOST}:0")
WITHOUT_PAIFU = ("--preload", "import sys; sys.modules['analyzer'] = None")


class Dask(contextlib.ExitStack):
    """The scheduler has no Paifu, as it needs none."""

    def __init__(self, folder):
        super().__init__()
        self.folder, self.workers = folder, {}

    def start(self):
        file = self.folder / "scheduler.json"
        options = ("--port", 0, "--scheduler-file", file, *WITHOUT_PAIFU)
        self.scheduler = self._process("scheduler", *options)
        wait_until(lambda: file.exists() and file.read_text().endswith("}"))
        self.address = json.loads(file.read_text())["address"]
        self.client = self.enter_context(distributed.Client(self.address, set_as_default=False))
        return self

    def add_worker(self, *options):
        options = ("--no-nanny", "--nthreads", 1, "--local-directory", self.folder, *options)
        process = self._process("worker", self.address, *options)
        (address,) = wait_until(lambda: self.client.nthreads().keys() - self.workers.keys())
        self.workers[address] = process
        return address

    def kill(self, worker):
        self.workers.pop(worker).kill()
        wait_until(lambda: worker not in self.client.nthreads())

    def _process(self, role, *options):
        process = subprocess.Popen(
            [sys.executable, "-m", f"distributed.cli.dask_{role}", *LOOPBACK, *map(str, options)],
            cwd=self.folder,
            stderr=subprocess.DEVNULL,
        )
        self.callback(process.wait)
        self.callback(process.kill)
        return process


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with Dask(tmp_path_factory.mktemp("dask")) as dask:
        yield dask.start()


@pytest.fixture
def dask(shared):
    while len(shared.workers) < 2:
        shared.add_worker()
    for process in (shared.scheduler, *shared.workers.values()):
        assert {port.laddr.ip for port in psutil.Process(process.pid).net_connections()} == {HOST}
    return shared


def test_check_review_and_import_give_what_they_give_here(dask, logs, tmp_path):
    files = [logs / name for name in ("001", "100", "missing", "002")]
    for command, paths in (("check", files * 5), ("review", files[:3])):
        there = paifu(command, *paths, "--json", "--scheduler", dask.address)
        assert there[:2] == paifu(command, *paths, "--json", "--jobs", 1)[:2]
        assert len(there.lines) == len(paths)
    here = paifu("import", *files, "--json", "--club", tmp_path / "a", "--jobs", 1)
    there = paifu("import", *files, "--json", "--club", tmp_path / "b", "--scheduler", dask.address)
    assert there[:2] == here[:2] and there.out.count('"added"') == 2


def test_a_killed_client_goes_on_where_it_was(dask, logs, local_tables, tmp_path):
    command = ("tables", logs, "-o", tmp_path, "--scheduler", dask.address)
    for stop in (signal.SIGKILL, signal.SIGINT):
        before = games_written(tmp_path)
        with started(*command, first=SMALL_PARTS) as process:
            wait_until(lambda before=before: games_written(tmp_path) > before)
            os.killpg(process.pid, stop)
            assert ended(process)[0] == (130 if stop == signal.SIGINT else -stop)
    earlier = games_written(tmp_path)
    assert 0 < earlier < 299
    assert f"From earlier runs: {earlier}" in paifu(*command).out
    same_tables(tmp_path, local_tables)


CTRL_C_WHILE_DASK_IS_BUSY = """
import os, signal, time
from distributed import Future

def result(future, timeout, wait=Future.result):
    def busy():
        time.sleep(0.3)
        os.kill(os.getpid(), signal.SIGINT)
        time.sleep(0.3)

    future.client.loop.add_callback(busy)
    return wait(future, timeout)

Future.result = result
"""


def test_ctrl_c_before_dask_has_taken_up_a_request(dask, logs):
    """Dask then fails to cancel what it has not begun, and its event loop logs that."""
    ending = run("check", logs, "--scheduler", dask.address, first=CTRL_C_WHILE_DASK_IS_BUSY)
    assert ending[0] == 130


def test_a_worker_killed_mid_run_costs_no_row(dask, logs, local_tables, tmp_path):
    command = ("tables", logs, "-o", tmp_path, "--scheduler", dask.address)
    with started(*command, first=SMALL_PARTS) as process:
        wait_until(lambda: games_written(tmp_path))
        busy = wait_until(lambda: [w for w, tasks in dask.client.processing().items() if tasks])
        dask.kill(busy[0])
        assert games_written(tmp_path) < 299
        assert ended(process)[0] == 2  # for the one file that is no log
    same_tables(tmp_path, local_tables)


def test_a_worker_without_paifu(shared, logs):
    worker = shared.add_worker(*WITHOUT_PAIFU)
    done = paifu("check", logs, "--scheduler", shared.address)
    shared.kill(worker)
    assert (done.status, done.out) == (2, "")
    assert f"the Dask worker at {worker} cannot load Paifu" in done.err


def test_a_worker_with_another_version(dask, logs, monkeypatch):
    monkeypatch.setattr("analyzer.workers.cluster._VERSION", "0.0.1")
    assert "Install Paifu 0.0.1 on every" in paifu("check", logs, "--scheduler", dask.address).err


def test_no_workers_and_then_no_scheduler(logs, tmp_path):
    first = "import dask; dask.config.set({'distributed.comm.timeouts.connect': '3s'})"
    with Dask(tmp_path) as dask:
        dask.start().client.close()
        with started("check", logs, "--scheduler", dask.address, first=first) as process:
            assert "has no workers" in process.stderr.readline()
            dask.scheduler.kill()
            assert ended(process) == (2, f"paifu: the Dask scheduler at {dask.address} was lost\n")


@pytest.mark.parametrize("listening", [False, True])
def test_a_scheduler_that_does_not_answer(logs, listening):
    first = "import dask; dask.config.set({'distributed.comm.timeouts.connect': '0.5s'})"
    with socket.socket() as held:
        held.bind((HOST, 0))
        if listening:
            held.listen()
        address = f"tcp://{HOST}:{held.getsockname()[1]}"
        status, errors = run("check", logs, "--scheduler", address, first=first)
    assert status == 2 and errors.startswith(f"paifu: no Dask scheduler answers at {address}")
    assert errors.count("\n") == 1


def test_without_dask_and_with_wrong_options(logs, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "`cluster` extra" in paifu("check", logs, "--scheduler", "inproc://none").err
    assert "not both" in paifu("check", logs, "--scheduler", "inproc://none", "--jobs", 2).err
    assert "needs an address" in paifu("check", logs, "--scheduler", "").err
