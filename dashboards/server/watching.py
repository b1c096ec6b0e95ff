"""Adds the logs that are saved in a folder to the club, for as long as the dashboard runs."""

import os
import threading
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from analyzer.club.store import Club
from dashboards.server.intake import Intake, Line
from parsers import PaifuError
from parsers.messages import msg
from parsers.options import AS_WRITTEN
from parsers.sources import find, is_litter

SECONDS = 2.0  # between two looks
_MOST_FILES = 50_000
_MOST_LINES = 20
_UNFINISHED = (".crdownload", ".part", ".download", ".tmp")  # a browser's downloads

Stamp = tuple[int, int]


class Watch:
    def __init__(self, folder: str, club: Club) -> None:
        self.folder, self._club = checked_folder(folder), club
        self.added = 0
        self.trouble: list[Line] = []
        self._seen: dict[str, Stamp] = {}
        self._taken: dict[str, Stamp] = {}
        self._stopping = threading.Event()

    def start(self) -> None:
        threading.Thread(target=self._run, daemon=True).start()

    def stop(self) -> None:
        self._stopping.set()

    def _run(self) -> None:
        while not self._stopping.is_set():
            self.look()
            self._stopping.wait(SECONDS)

    def look(self) -> None:
        """A file is taken once it has stayed the same from one look to the next."""
        before, self._seen = self._seen, dict(_files(self.folder))
        due = {
            path: stamp
            for path, stamp in sorted(self._seen.items())
            if before.get(path) == stamp != self._taken.get(path)
        }
        if not due:
            return
        intake = Intake(partial(find, [*due], fetch=False), AS_WRITTEN, self._club)
        intake.wait(None)
        lines = [line for line in intake.lines if line.tone in ("bad", "doubt")]
        if intake.error:  # the club may be busy, so the files are tried again
            lines = [Line(str(self.folder), "bad", msg("Not added"), (str(intake.error),))]
        else:
            self._taken |= due
        if intake.preview:
            advice = msg("A score sheet has questions to answer, so drop it under Add games.")
            lines += (
                Line(s.name, "doubt", msg("Left out"), (advice,)) for s in intake.preview.sources
            )
        self.trouble = [*dict.fromkeys([*lines, *self.trouble])][:_MOST_LINES]
        self.added += sum(line.key is not None and line.tone != "same" for line in intake.lines)


def checked_folder(folder: str) -> Path:
    # Windows puts a copied path in quotes.
    path = Path(os.path.expanduser(folder.strip().strip('"')))  # noqa: PTH111
    if not os.path.isdir(path):  # noqa: PTH112
        raise PaifuError(msg("{path}: there is no such folder", path=folder))
    if next((n for n, _ in enumerate(_files(path)) if n == _MOST_FILES), None):
        raise PaifuError(
            msg("{path}: has more than {most:,} files to watch", path=folder, most=_MOST_FILES)
        )
    return path


def _files(folder: Path) -> Iterator[tuple[str, Stamp]]:
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not is_litter(name)]
        for file in (Path(parent, name) for name in names):
            with suppress(OSError):
                if file.is_file() and not (is_litter(file.name) or file.suffix in _UNFINISHED):
                    found = file.stat()
                    yield str(file), (found.st_size, found.st_mtime_ns)


_watches: list[Watch] = []


def current() -> Watch | None:
    return _watches[-1] if _watches else None


def watch(folder: str, club: Club) -> None:
    new = Watch(folder, club)
    stop()
    _watches.append(new)
    new.start()


def stop() -> None:
    while _watches:
        _watches.pop().stop()
