"""Imports that are killed, stopped, starved or crowded."""

import os
import random
import signal
import time

import pytest

from analyzer.club.exporting import UNFINISHED
from analyzer.club.store import Club
from analyzer.club.store.backups import back_up
from tests.cli.run import paifu
from tests.faults.processes import GAMES, ended, run, started, stored, wait_for_games, whole_games

pytestmark = pytest.mark.slow


def test_an_import_killed_at_random_moments_can_be_run_again(pile, path):
    rng, counts = random.Random(1), [0]
    for jobs in (1, 2):
        with started("import", pile, "--club", path, "--jobs", jobs) as process:
            wait_for_games(process, path, counts[-1])
            time.sleep(rng.random() / 10)
            process.kill()  # the parent alone: its workers have to notice
            ended(process)
        counts.append(whole_games(path))
    assert counts == sorted(counts) and 0 < counts[1] < GAMES
    assert run("import", pile, "--club", path)[0] == 0
    assert whole_games(path) == GAMES


def test_an_export_killed_between_its_parts_says_so_until_it_is_run_again(small_club, tmp_path):
    command = ("export", "-o", out := tmp_path / "out", "--club", small_club)
    assert paifu(*command).status == 0
    whole = set(out.rglob("*"))
    at_the_manifest = (
        "import os, sys; sys.addaudithook(lambda event, given: event == 'os.rename' "
        "and str(given[1]).endswith('out/club.json') and os.kill(os.getpid(), 9))"
    )
    assert run(*command, first=at_the_manifest)[0] == -signal.SIGKILL
    imported = paifu("import", out, "--club", tmp_path / "copy")
    assert imported.status == 2 and UNFINISHED in imported.err
    assert paifu(*command).status == 0
    assert set(out.rglob("*")) == whole


def test_two_imports_a_reader_and_a_backup_at_once(pile, path, tmp_path):
    command, seen = ("import", pile, "--club", path, "--jobs", 1), []
    with started(*command) as one, started(*command) as other:
        wait_for_games(one, path)
        reader = Club(path, read_only=True)
        back_up(reader, tmp_path / "backup")
        while one.poll() is None or other.poll() is None:
            data = reader.data()
            assert len(data.seats) == len(data.hands) == 4 * len(data.games)
            seen.append(len(data.games))
            time.sleep(0.2)
        assert [ended(process)[0] for process in (one, other)] == [0, 0]
    assert seen == sorted(seen) and whole_games(path) == GAMES
    assert 0 < whole_games(tmp_path / "backup") < GAMES


def test_ctrl_c(pile, path):
    with started("import", pile, "--club", path, "--jobs", 2) as process:
        wait_for_games(process, path, 200)
        before = stored(path)
        os.killpg(process.pid, signal.SIGINT)
        assert ended(process)[0] == 130
    assert before <= whole_games(path) < GAMES


def test_a_closed_pipe(pile, path):
    with started("import", pile, "--club", path, "--json") as process:
        assert '"added"' in process.stdout.readline()
        process.stdout.close()
        assert ended(process)[0] == 141
    assert whole_games(path) > 0


def test_a_full_disk_during_an_import(pile, small_club):
    # On a fast machine the first batch alone would fill it.
    small = "from analyzer.workers import in_batches; in_batches.__defaults__ = (60, 10)"
    status, errors = run("import", pile, "--club", small_club, first=small, largest_file=800_000)
    assert status == 2 and "disk may be full" in errors
    kept = whole_games(small_club)
    assert 4 < kept < GAMES
    assert run("import", max(pile.iterdir()), "--club", small_club)[0] == 0
    assert whole_games(small_club) == kept + 1


def test_a_full_disk_leaves_an_earlier_backup_and_no_half_export(small_club, tmp_path):
    backup = tmp_path / "backup"
    back_up(Club(small_club), backup)
    earlier = backup.read_bytes()
    for command, output in (("backup", backup), ("export", tmp_path / "out")):
        status, errors = run(command, "-o", output, "--club", small_club, largest_file=40_000)
        assert status == 2 and f"{output}: cannot be written" in errors
    assert backup.read_bytes() == earlier
    assert {file for file in tmp_path.rglob("*") if file.is_file()} == {backup, small_club}
