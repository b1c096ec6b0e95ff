"""Club files that are read-only, damaged, from a later version, or no club at all."""

import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from analyzer.club.store import Club
from parsers import PaifuError
from tests.cli.run import paifu
from tests.faults.processes import run
from tests.parsers.sheets import SHEETS

pytestmark = pytest.mark.slow

SHEET = SHEETS / "hands-hong-kong.csv"


def execute(path, statement):
    with closing(sqlite3.connect(path)) as db:
        db.execute(statement)


@pytest.mark.parametrize("protected", ["file", "folder"])
def test_a_read_only_club_can_be_read_and_not_changed(small_club, protected, tmp_path_factory):
    before, target = (
        small_club.read_bytes(),
        small_club if protected == "file" else small_club.parent,
    )
    target.chmod(0o555)
    try:
        status, errors = run("import", SHEET, "--club", small_club)
        assert status == 2 and "is read-only" in errors
        assert len(Club(small_club).data().games) == 4
        for command in ("backup", "export"):
            output = tmp_path_factory.mktemp("out") / command
            assert paifu(command, "-o", output, "--club", small_club).status == 0
        assert list(small_club.parent.iterdir()) == [small_club]
        assert small_club.read_bytes() == before
    finally:
        target.chmod(0o755)
    assert paifu("import", SHEET, "--club", small_club).status == 0


def another_programs(path):
    path.unlink()
    execute(path, "CREATE TABLE theirs (x)")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: execute(path, "PRAGMA user_version = 99"), "newer version of Paifu"),
        (lambda path: path.write_bytes(path.read_bytes()[:20_000]), "is damaged"),
        (lambda path: shutil.copy(SHEET, path), "is not a Paifu club file"),
        (lambda path: path.write_text("\n"), "is not a Paifu club file"),
        (another_programs, "is not a Paifu club file"),
    ],
)
def test_a_file_that_cannot_be_used_is_named_and_left_alone(small_club, spoil, cause, tmp_path):
    spoil(small_club)
    before = small_club.read_bytes()
    status, errors = run("import", SHEET, "--club", small_club)
    assert status == 2 and f"{small_club}: " in errors and cause in errors
    assert cause in paifu("backup", "-o", tmp_path / "backup", "--club", small_club).err
    assert small_club.read_bytes() == before and list(tmp_path.iterdir()) == [small_club]


def test_damage_anywhere_gives_the_data_or_a_message(small_club, tmp_path):
    rng, sound, refused = random.Random(1), small_club.read_bytes(), 0
    due = Club(small_club).data()
    for number, start in enumerate(range(0, len(sound), 4096)):
        data = bytearray(sound)
        data[start : start + 4096] = rng.choice((bytes, rng.randbytes))(4096)
        (path := tmp_path / str(number)).write_bytes(data)
        try:
            found = Club(path).data()
            assert found.seats.equals(due.seats) and found.hands.equals(due.hands)
        except PaifuError as error:
            assert "damaged" in str(error)
            refused += 1
            assert paifu("backup", "-o", tmp_path / "backup", "--club", path).status == 2
    assert refused > 5
