import os
import signal
import subprocess
import sys
import time
from functools import partial
from itertools import count, islice
from multiprocessing.connection import Connection

import psutil
import pytest

from analyzer import workers
from analyzer.workers import batches, children, map_in_order
from parsers.errors import PaifuError, ReadError
from tests.processes import gone, wait_until, workers_under

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def at_once(monkeypatch):
    """The first item is done here, and all others in workers."""
    monkeypatch.setattr(workers, "_SECONDS_ALONE", -1)


def who(number):
    time.sleep(0.002 * (number % 3))
    return number, os.getpid(), os.environ.get("OPENBLAS_NUM_THREADS")


def dies_at(fatal, number, marker=None):
    if number == fatal and not (marker and marker.exists()):
        if marker:
            marker.touch()
        os.kill(os.getpid(), signal.SIGTERM)
    return number


def dies_replying(marker, number):
    def send_a_part(pipe, data):
        marker.touch()
        os.write(pipe.fileno(), data[:-1])
        os._exit(1)

    if number == 3 and not marker.exists():
        Connection._send = send_a_part
    return number


def refuses_seven(number):
    if number == 7:
        raise ReadError("is seven", "here", "a file")
    return number


def test_results_keep_their_order_and_no_worker_is_left(monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "8")
    numbers, pids, threads = zip(*map_in_order(who, range(100), 2), strict=True)
    assert numbers == tuple(range(100))
    assert len(set(pids[1:]) - {os.getpid()}) == 2
    assert set(threads[1:]) == {"1"}
    assert not any(map(psutil.pid_exists, set(pids[1:])))


def test_our_own_environment_stays_as_it_was(monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "8")
    before = dict(os.environ)
    assert sum(map_in_order(abs, range(10), 2)) == 45
    assert os.environ == before


@pytest.mark.parametrize(("jobs", "items"), [(1, 20), (2, 2)])
def test_one_job_or_one_item_more_starts_no_process(jobs, items):
    assert {pid for _, pid, _ in map_in_order(who, range(items), jobs)} == {os.getpid()}


def test_endless_input_is_read_only_a_little_ahead():
    numbers = count()
    assert list(islice(map_in_order(abs, numbers, 2), 20_000)) == list(range(20_000))
    assert next(numbers) <= 20_000 + 2 * batches._BATCHES_AHEAD * batches._MOST_ITEMS


def test_large_items_are_not_piled_up():
    numbers = count()
    sizes = map_in_order(len, (bytes(3 << 20) for _ in numbers), 2)
    assert set(islice(sizes, 30)) == {3 << 20}
    assert next(numbers) <= 30 + 2 * batches._BATCHES_AHEAD


def test_an_error_comes_after_the_results_before_it():
    done = []
    with pytest.raises(ReadError) as raised:
        done.extend(map_in_order(refuses_seven, range(50), 2))
    assert (done, str(raised.value)) == (list(range(7)), "a file: here: is seven")


def test_a_dead_workers_items_are_done_again(tmp_path):
    work = partial(dies_at, 20, marker=tmp_path / "died")
    assert list(map_in_order(work, range(30), 2)) == list(range(30))
    assert (tmp_path / "died").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="its pipes carry whole messages")
def test_a_worker_may_die_in_the_middle_of_its_reply(tmp_path):
    work = partial(dies_replying, tmp_path / "died")
    assert list(map_in_order(work, range(10), 2)) == list(range(10))
    assert (tmp_path / "died").exists()


def test_workers_that_died_while_idle_are_not_blamed_on_the_items():
    results = map_in_order(who, range(60), 4, lost=str)
    done = list(islice(results, 20))
    killed = workers_under(psutil.Process())
    for worker in killed:
        worker.kill()
    wait_until(lambda: all(map(gone, killed)))  # the pool may have started others by then
    assert [result[0] for result in (*done, *results)] == list(range(60))


def test_an_item_that_always_ends_its_worker_costs_only_itself():
    results = map_in_order(partial(dies_at, 20), range(40), 2, lost=str)
    assert list(results) == [*range(20), "20", *range(21, 40)]


def test_without_a_stand_in_such_an_item_ends_the_run():
    with pytest.raises(PaifuError, match="keep being ended"):
        list(map_in_order(partial(dies_at, 2), range(5), 2))


def test_workers_that_cannot_start_are_not_blamed_on_the_items(monkeypatch):
    monkeypatch.setattr(children, "follow", lambda _: os._exit(1))
    with pytest.raises(PaifuError, match="keep being ended"):
        list(map_in_order(abs, range(5), 2, lost=str))


def test_a_script_without_a_main_guard_is_not_run_again(tmp_path):
    (tmp_path / "script.py").write_text(
        "import multiprocessing; multiprocessing.set_start_method('spawn')\n"
        "from analyzer import workers\n"
        "workers._SECONDS_ALONE = -1\n"
        "print(sum(workers.map_in_order(abs, range(-100, 0), 2)))\n"
    )
    run = subprocess.run([sys.executable, tmp_path / "script.py"], capture_output=True, text=True)
    assert (run.stdout, run.stderr) == ("5050\n", "")
