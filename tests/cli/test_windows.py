"""The command under simulated Windows, whose shells hand on every argument as it was typed."""

import errno
import os
import shutil
import sys
from pathlib import Path

import pytest
import typer.core

import sample_logs
from analyzer.cli import main, output, windows
from parsers import sources
from tests.cli import run
from tests.cli.run import paifu

LOG = Path(sample_logs.__file__).with_name("tenhou.xml")
FILES = ("b.xml", "a.xml", "game1.xml", "game[1].xml", "late1", "~$a.xml", "[2026]/c.xml")


class WindowsOs:
    name = "nt"

    def __getattr__(self, name):
        return getattr(os, name)


@pytest.fixture(autouse=True)
def on_windows(monkeypatch, tmp_path):
    def from_the_shell(arguments):
        monkeypatch.setattr(sys, "argv", ["paifu", *arguments])
        main()

    monkeypatch.setattr(run, "main", from_the_shell)
    monkeypatch.setattr(windows, "ON_WINDOWS", True)
    monkeypatch.setattr(typer.core, "os", WindowsOs())  # so that it would expand, given the chance
    monkeypatch.chdir(tmp_path)
    (tmp_path / "[2026]").mkdir()
    for name in FILES:
        shutil.copy(LOG, name)


def checked(*paths):
    return [line["source"].replace(os.sep, "/") for line in paifu("check", *paths, "--json").lines]


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        (["*.xml"], ["a.xml", "b.xml", "game1.xml", "game[1].xml"]),  # without Excel's lock file
        (["b.xml", "?.xml", "late1"], ["b.xml", "a.xml", "b.xml", "late1"]),
        (["game[1].xml"], ["game[1].xml"]),
        (["game[1].*"], ["game[1].xml"]),
        (["./[2026]/*.xml"], ["./[2026]/c.xml"]),
        (["*/c.xml"], ["[2026]/c.xml"]),
        (["~$a.xml"], ["~$a.xml"]),
        (["%HOME%", "$HOME", "~"], ["%HOME%", "$HOME", "~"]),
    ],
)
def test_wildcards_in_paths(typed, found):
    assert checked(*typed) == found


def test_elsewhere_the_shell_has_had_its_say(monkeypatch):
    monkeypatch.setattr(windows, "ON_WINDOWS", False)
    assert checked("*.xml") == ["*.xml"]


def test_a_pattern_that_matches_nothing_is_named(monkeypatch):
    def refuse(path, mode):
        raise OSError(errno.EINVAL, "Invalid argument", path)

    monkeypatch.setattr(sources, "open", refuse, raising=False)
    done = paifu("check", "*.mjlog")
    assert (done.status, done.err) == (2, "paifu: *.mjlog: there is no such file or folder\n")


def test_names_and_reasons_stay_text():
    Path("sheet.csv").write_text(
        "Date,Player 1,Score 1,Player 2,Score 2,Player 3,Score 3,Player 4,Score 4\n"
        "2026-09-03,*,42100,~,31000,Chen,28900,Dara,18000\n"
    )
    club = ("--club", "club.sqlite")
    assert paifu("import", "*.csv", *club).status == 0
    for member, reason in (("*", "late?"), ("~", "$HOME")):
        assert paifu("club", "penalise", member, 5, "--reason", reason, *club).status == 0
    given = paifu("club", "penalties", "--json", *club).lines
    assert {(each["player"], each["reason"]) for each in given} == {("*", "late?"), ("~", "$HOME")}


def test_a_closed_pipe(monkeypatch, capfd):
    def refuse(text):
        raise OSError(errno.EINVAL, "Invalid argument")

    with Path(os.devnull).open("w") as pipe, pytest.raises(SystemExit) as ended:
        monkeypatch.setattr(pipe, "write", refuse)
        monkeypatch.setattr(sys, "stdout", pipe)
        main(["check", "a.xml", "--json"])
    assert (ended.value.code, capfd.readouterr().err) == (141, "")


def test_progress_sent_to_nul_which_passes_for_a_terminal(monkeypatch):
    monkeypatch.setattr(output, "_QUIET_SECONDS", -1)
    monkeypatch.setattr(output, "monotonic", iter(range(9)).__next__)
    monkeypatch.setenv("TERM", "xterm")
    with Path(os.devnull).open("w") as nul:
        monkeypatch.setattr(nul, "isatty", lambda: True)
        monkeypatch.setattr(sys, "stdout", nul)
        monkeypatch.setattr(sys, "stderr", nul)
        assert list(output.with_progress("abc")) == ["a", "b", "c"]
