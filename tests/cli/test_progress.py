import contextlib
import os
import sys

import pytest

from analyzer.cli import output
from analyzer.cli.output import complain, with_progress

termios = pytest.importorskip("termios")


@pytest.fixture(autouse=True)
def at_once(monkeypatch):
    monkeypatch.setattr(output, "_QUIET_SECONDS", 0)
    monkeypatch.setenv("TERM", "xterm")


def on_terminal(columns, action, stdout=None):
    """All that the action sends to a terminal."""
    screen, device = os.openpty()
    termios.tcsetwinsize(device, (24, columns))
    with (
        os.fdopen(device, "w", encoding="utf-8", buffering=1) as terminal,
        contextlib.redirect_stdout(stdout or terminal),
        contextlib.redirect_stderr(terminal),
    ):
        action()
        assert sys.stderr is terminal
    sent = b""
    with contextlib.suppress(OSError):
        while more := os.read(screen, 4096):
            sent += more
    os.close(screen)
    return sent.decode()


def as_seen(sent):
    lines = []
    for line in sent.split("\n"):
        seen = ""
        for piece in line.split("\r"):
            seen = piece + seen[len(piece) :]
        lines.append(seen.rstrip())
    return lines


@pytest.mark.parametrize("columns", [20, 80])
def test_lines_printed_meanwhile_stay_as_they_are(columns):
    long = "[red]a long line " * 8 + "ends"

    def action():
        for number in with_progress(range(4), "games", 4):
            print(long) if number % 2 else complain("no")

    sent = on_terminal(columns, action)
    assert as_seen(sent) == ["paifu: no", long, "paifu: no", long, ""]
    drawn = [piece for piece in sent.splitlines() if "of 4, " in piece]
    assert len(drawn) == 4 and max(map(len, drawn)) < columns


def test_beside_a_pipe_only_whole_lines_are_written():
    reading, writing = os.pipe()
    with os.fdopen(reading), os.fdopen(writing, "w") as pipe:
        sent = on_terminal(80, lambda: list(with_progress(range(3))), pipe)
    assert sent.startswith("files: 1 so far") and sent.count("\r") == sent.count("\r\n") == 1


def test_a_log_gets_a_line_now_and_then(capsys, monkeypatch):
    seconds = iter(range(3601))
    monkeypatch.setattr(output, "monotonic", lambda: next(seconds))
    assert list(with_progress(range(3600), "games", 3600)) == list(range(3600))
    lines = capsys.readouterr().err.splitlines()
    assert lines[1] == "games: 6 of 3,600, 1.0 a second, 59:54 left"
    assert 60 < len(lines) < 80
