"""From logs to tables, part by part. A run goes on where the one before it stopped."""

import hashlib
import os
import time
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from importlib.metadata import version
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from analyzer.archive.folder import REVIEW, START_AGAIN, Folder, Part, Settings, opened
from analyzer.archive.parts import part_tables
from analyzer.archive.rows import Entry, Game, file_rows
from analyzer.club.store.derived import ROWS_VERSION
from analyzer.files.checking import lost
from analyzer.review.reviewing import REVIEW_VERSION
from analyzer.workers import Workers, map_in_order
from parsers.errors import PaifuError, ReadError, WriteError
from parsers.messages import msg
from parsers.options import ReadOptions
from parsers.sources import STANDARD_INPUT, Found, Source

_PART_GAMES = 2000  # bounds memory
_PART_SECONDS = 60  # bounds the work that a crash can cost


class _File(NamedTuple):
    name: str
    digest: bytes
    entries: Sequence[Entry] = ()


class Run:
    """Use `compare`, then `extend` with the same files."""

    def __init__(self, folder: Folder, options: ReadOptions, reviewed: bool) -> None:
        self._folder, self._options, self._reviewed = folder, options, reviewed
        self._seen = folder.fingerprints()

    @property
    def parts(self) -> list[Part]:
        return self._folder.parts

    def compare(self, found: Found) -> Iterator[None]:
        """Pass the files that are in the tables already, a step each. They must be unchanged."""
        for part in self.parts:
            files = []
            for source in islice(found, part.files):
                files.append(_file(source))
                yield
            if _digest(files) != part.digest:
                raise WriteError(
                    msg(
                        "the input has changed since these tables were begun: a file was added, "
                        "removed, renamed or edited among the {files:,} from {first} on. "
                        "{start_again}",
                        files=part.files,
                        first=part.first,
                        start_again=START_AGAIN,
                    )
                )

    def extend(self, found: Found, workers: Workers) -> Iterator[Sequence[Entry]]:
        """Add the remaining files, yielding what each one held."""
        waiting: list[_File] = []
        games, due = 0, time.monotonic() + _PART_SECONDS
        try:
            for file in self._worked(found, workers):
                waiting.append(file)
                games += len(file.entries)
                yield file.entries
                if games >= _PART_GAMES or time.monotonic() > due:
                    full, waiting = waiting, []
                    self._write(full)
                    games, due = 0, time.monotonic() + _PART_SECONDS
        except (KeyboardInterrupt, PaifuError):
            self._write(waiting)  # a stop or a lost cluster costs no finished work
            raise
        self._write(waiting)
        self._folder.mark(complete=True)

    def _worked(self, found: Found, workers: Workers) -> Iterator[_File]:
        under_way: deque[_File] = deque()

        def noted() -> Found:
            for source in found:
                self._folder.mark(complete=False)
                under_way.append(_file(source))
                yield source

        work = partial(file_rows, options=self._options, reviewed=self._reviewed)
        for entries in map_in_order(work, noted(), workers, lost(work)):
            yield under_way.popleft()._replace(entries=entries)

    def _write(self, files: list[_File]) -> None:
        if not files:
            return
        entries = [entry for file in files for entry in file.entries if self._is_new(entry)]
        games = [entry for entry in entries if isinstance(entry, Game)]
        part = Part(
            first=files[0].name,
            files=len(files),
            digest=_digest(files),
            games=len(games),
            invalid=sum(bool(game.findings) for game in games),
            unreadable=len(entries) - len(games),
            repeats=sum(len(file.entries) for file in files) - len(entries),
        )
        first = 1 + sum(earlier.games for earlier in self.parts)
        self._folder.add(part, part_tables(entries, first, self._reviewed))

    def _is_new(self, entry: Entry) -> bool:
        if not isinstance(entry, Game):
            return True
        known = entry.about.fingerprint in self._seen
        self._seen.add(entry.about.fingerprint)
        return not known


@contextmanager
def begin(path: str, options: ReadOptions, reviewed: bool, restart: bool) -> Iterator[Run]:
    with opened(Path(path), _settings(options, reviewed), restart) as folder:
        yield Run(folder, options, reviewed)


def check_paths(paths: Iterable[str], output: str) -> None:
    """A mistyped path must not cost earlier tables. Tables inside the input would be read too."""
    for path in paths:
        if path != STANDARD_INPUT and not os.path.lexists(path):
            raise ReadError(msg("there is no such file or folder"), source=path)
        if Path(os.path.realpath(output)).is_relative_to(os.path.realpath(path)):
            raise WriteError(
                msg(
                    "{output}: lies inside the input {path}. Choose a folder outside it",
                    output=output,
                    path=path,
                )
            )


def _settings(options: ReadOptions, reviewed: bool) -> Settings:
    return {  # English: stored keys
        "version of Paifu": f"{version('paifu')} {ROWS_VERSION}",
        "choice of --rules": repr(options.rules),
        "choice of --day-first": repr(options.day_first),
        "choice of --uma-included": repr(options.uma_included),
        "choice of --column or --answer": repr(options.layout),
        **({REVIEW: "True", "review model": REVIEW_VERSION} if reviewed else {}),
    }


def _file(source: Source | ReadError) -> _File:
    name, data = source if isinstance(source, Source) else (source.source, b"")
    return _File(name, hashlib.sha256(ascii(name).encode() + data).digest())


def _digest(files: list[_File]) -> str:
    return hashlib.sha256(b"".join(file.digest for file in files)).hexdigest()
