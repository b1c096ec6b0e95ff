"""Each writer is killed in the middle of its work, PAIFU_KILLS times. `-s` prints the counts."""

import os
import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest
from loky import ProcessPoolExecutor

from analyzer.workers import children
from tests.faults.killing import CAN_TRACE, Writer, kill
from tests.faults.looking import contents, tables_of
from tests.faults.writers import WRITERS, once, set_up

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not CAN_TRACE, reason="the kills are placed with Linux's ptrace"),
]

KILLS = int(os.environ.get("PAIFU_KILLS", 4))
FILE = Path("file")


def old_file():
    FILE.write_text("old")


def in_place():
    FILE.write_text("new")


def by_way_of(draft, mode):
    with Path(draft).open(mode) as file:
        file.write("new")
    Path(draft).replace(FILE)


def told_too_soon():
    yield
    by_way_of(".paifu-draft", "w")


def old_rows():
    with closing(sqlite3.connect(FILE)) as db:
        db.executescript("CREATE TABLE one (x); CREATE TABLE other (x)")


def without_a_journal():
    with closing(sqlite3.connect(FILE)) as db:
        change = "INSERT INTO one VALUES (1); INSERT INTO other VALUES (1)"
        db.executescript(f"PRAGMA journal_mode = OFF; BEGIN; {change}; COMMIT")


def on_the_file(work):
    return Writer(old_file, once(work), partial(contents, FILE))


UNSAFE = {
    "in place": on_the_file(in_place),
    "a draft that blocks": on_the_file(partial(by_way_of, ".paifu-draft", "x")),
    "a draft that is added to": on_the_file(partial(by_way_of, ".paifu-draft", "a")),
    "a draft in plain view": on_the_file(lambda: by_way_of(f"{os.getpid()}.json", "w")),
    "no journal": Writer(old_rows, once(without_a_journal), partial(tables_of, FILE), again=False),
    "told too soon": Writer(old_file, told_too_soon, partial(contents, FILE)),
}


def killed(name, trials, scratch):
    set_up(scratch)
    return kill((WRITERS | UNSAFE)[name], trials, scratch)


@pytest.fixture(scope="module")
def verdict_on(tmp_path_factory):
    """From one new process, since other tests leave threads in this one and it must fork.

    multiprocessing would run the main script again, which after a test of a page is that page.
    """
    with ProcessPoolExecutor(1) as apart:

        def verdict_on(name, trials):
            with children.starting():
                running = apart.submit(killed, name, trials, tmp_path_factory.mktemp("kills"))
            return running.result()

        yield verdict_on


@pytest.mark.parametrize("name", WRITERS)
def test_a_kill_loses_nothing(verdict_on, name):
    verdict = verdict_on(name, KILLS)
    print(f"\n{name}: {verdict}")
    assert verdict.faults == []
    assert verdict.landed["during"] > KILLS / 4


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        ("in place", "neither"),
        ("a draft that blocks", "FileExistsError"),
        ("a draft that is added to", "run again"),
        ("a draft in plain view", "left"),
        ("no journal", "neither"),
    ],
)
def test_an_unsafe_writer_is_found_out(verdict_on, name, fault):
    assert any(fault in found for found in verdict_on(name, 10).faults)


def test_a_writer_that_tells_before_it_saves_is_found_out(verdict_on):
    with pytest.raises(AssertionError, match="told of a change that was not there"):
        verdict_on("told too soon", 1)
