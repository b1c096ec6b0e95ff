"""What commands print, and how they end."""

import os
import re
import sys
import time
from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import TypeVar

import msgspec

T = TypeVar("T")

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
_COLOURS = {"red": 31, "green": 32, "yellow": 33, "dim": 2, "bold": 1}
_QUIET_SECONDS = 1.0  # shorter runs show no progress
_LOG_EVERY_SECONDS = 5.0


class Status(IntEnum):
    FINE = 0
    RULE_BROKEN = 1
    UNUSABLE = 2  # something was unreadable, or the call was wrong


def plain(text: str) -> str:
    """Users' text with nothing left in it that a terminal would obey."""
    return _CONTROLS.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def paint(text: str, colour: str) -> str:

    if not sys.stdout.isatty() or os.environ.get("NO_COLOR"):
        return text
    return f"\x1b[{_COLOURS[colour]}m{text}\x1b[0m"


def print_json(line: object) -> None:
    print(msgspec.json.encode(line).decode())


def complain(message: str) -> None:
    print(f"paifu: {plain(message)}", file=sys.stderr)


def with_progress(items: Iterable[T], noun: str = "files", total: int | None = None) -> Iterator[T]:
    """Pass the items through, counting them on standard error once the run gets long."""
    started, done, rest = time.monotonic(), 0, iter(items)
    for item in rest:
        yield item
        done += 1
        if time.monotonic() - started > _QUIET_SECONDS:
            show = _on_terminal if sys.stderr.isatty() else _in_log
            yield from show(rest, noun, done, total)
            return


def _on_terminal(items: Iterator[T], noun: str, done: int, total: int | None) -> Iterator[T]:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    count = "{task.completed:,.0f}" + (f" of {total:,}" if total else "")
    with Progress(
        BarColumn(),
        TextColumn(f"{count} {noun}"),
        TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
    ) as progress:
        task = progress.add_task(noun, total=total, completed=done)
        for item in items:
            yield item
            progress.advance(task)


def _in_log(items: Iterator[T], noun: str, done: int, total: int | None) -> Iterator[T]:
    due = 0.0
    for count, item in enumerate(items, done):
        if time.monotonic() >= due:
            print(f"{count:,}{f' of {total:,}' if total else ''} {noun} so far", file=sys.stderr)
            due = time.monotonic() + _LOG_EVERY_SECONDS
        yield item
