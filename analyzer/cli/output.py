"""What commands print, and how they end."""

import datetime
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, redirect_stderr, redirect_stdout
from enum import IntEnum
from time import monotonic
from typing import TextIO, TypeVar, cast

import msgspec

from parsers.messages import english, msg, tr
from parsers.text import plain as plain

T = TypeVar("T")

_COLOURS = {"red": 31, "green": 32, "yellow": 33, "dim": 2, "bold": 1}
_QUIET_SECONDS = 1.0  # shorter runs show no progress
_BAR = 24  # characters


class Status(IntEnum):
    FINE = 0
    RULE_BROKEN = 1
    UNUSABLE = 2  # something was unreadable, or the call was wrong


def paint(text: str, colour: str) -> str:
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR"):
        return text
    return f"\x1b[{_COLOURS[colour]}m{text}\x1b[0m"


def print_json(line: object) -> None:
    print(msgspec.json.encode(line, enc_hook=english).decode())


def print_notes(source: str, notes: Iterable[str]) -> None:
    """What was passed over or assumed in reading a file."""
    for note in notes:
        print(f"{plain(source)}: {plain(note)}")


def complain(message: str) -> None:
    _tell(f"paifu: {plain(message)}\n", sys.stderr)


def _tell(text: str, stream: TextIO) -> None:
    """Write to standard error. If that is closed or full, the work goes on without it."""
    try:
        stream.write(text)
        stream.flush()
    except OSError:
        discard(stream)


def discard(stream: TextIO) -> None:
    """Send the rest nowhere: Python flushes once more as it exits, and would fail again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def with_progress(
    items: Iterable[T], noun: str = msg("files"), total: int | None = None
) -> Iterator[T]:
    """Pass the items through, counting them on standard error once the run gets long."""
    started = monotonic()
    with _LiveLine() if _can_redraw() else _Log() as display:
        for done, item in enumerate(items, 1):
            yield item
            seconds = monotonic() - started
            if seconds > _QUIET_SECONDS and display.is_due(seconds):
                display.show(_progress(done, total, noun, seconds), done / total if total else None)


def _progress(done: int, total: int | None, noun: str, seconds: float) -> str:
    rate = done / seconds
    speed = f"{rate:,.{0 if rate >= 10 else 1}f}"
    if not total:
        return tr(
            "{noun}: {done:,} so far, {speed} a second, {clock}",
            noun=noun,
            done=done,
            speed=speed,
            clock=_clock(seconds),
        )
    left = _clock(max(total - done, 0) / rate)
    return tr(
        "{noun}: {done:,} of {total:,}, {speed} a second, {left} left",
        noun=noun,
        done=done,
        total=total,
        speed=speed,
        left=left,
    )


def _clock(seconds: float) -> str:
    return str(datetime.timedelta(seconds=round(seconds))).removeprefix("0:")


def _can_redraw() -> bool:
    """Not beside a pipe: what reads it prints to the terminal too, at moments we cannot know."""
    try:
        os.get_terminal_size(sys.stderr.fileno())  # on Windows, `isatty` is true of NUL as well
        beside_a_pipe = stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
    except OSError:
        return False
    return not beside_a_pipe and os.environ.get("TERM") != "dumb"


class _Log(ExitStack):
    """Whole lines, less often as the run gets longer."""

    _due = 0.0

    def is_due(self, seconds: float) -> bool:
        if seconds < self._due:
            return False
        self._due = seconds + min(max(seconds / 4, 5), 60)
        return True

    def show(self, text: str, share: float | None) -> None:
        _tell(f"{text}\n", sys.stderr)


class _LiveLine(ExitStack):
    """The terminal's last line. It is wiped before anything else is printed, and drawn again."""

    def __init__(self) -> None:
        super().__init__()
        self._terminal, self._width, self._due = sys.stderr, 0, 0.0
        self.enter_context(redirect_stderr(self._behind_wipe(sys.stderr)))
        if sys.stdout.isatty():
            self.enter_context(redirect_stdout(self._behind_wipe(sys.stdout)))
        self.callback(self.wipe)

    def is_due(self, seconds: float) -> bool:
        if self._width and seconds < self._due:
            return False
        self._due = seconds + 0.1
        return True

    def show(self, text: str, share: float | None) -> None:
        room = (os.get_terminal_size(self._terminal.fileno()).columns or 80) - 1
        if share is not None and len(text) + _BAR < room:
            text = f"{'█' * round(min(share, 1) * _BAR):░<{_BAR}} {text}"
        text = text.ljust(self._width)[:room]  # a line that wraps cannot be wiped
        self._width = len(text)
        _tell(f"{text}\r", self._terminal)  # so a typed ^C is wiped with it

    def wipe(self) -> None:
        if self._width:
            _tell(f"\r{' ' * self._width}\r", self._terminal)
            self._width = 0

    def _behind_wipe(self, stream: TextIO) -> TextIO:
        wipe = self.wipe

        class Stream:
            def write(self, text: str) -> int:
                wipe()
                return stream.write(text)

            def __getattr__(self, name: str) -> object:
                return getattr(stream, name)

        return cast(TextIO, Stream())
