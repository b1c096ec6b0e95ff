"""The folder of tables, and its journal: which parts are whole, and what they were made from."""

import re
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec
import pyarrow as pa
from msgspec import Struct, json
from pyarrow import parquet

from parsers.errors import WriteError
from parsers.files import replacing, reported, write_atomically
from parsers.messages import msg

START_AGAIN = msg("Give --restart to make the tables anew, or choose another folder")
REVIEW = "choice of --review"  # English: a stored key, of the setting that adds the notes

# Readers of Parquet folders pass over names that start like these two.
_JOURNAL = "_journal.json"
_LOCK = "_lock"
_TABLES = ("games", "seats", "hands", "patterns", "findings", "notes", "unreadable")
_PART_OR_DRAFT = re.compile(r"part-\d+\.parquet|\.paifu-\w+\.tmp")

Settings = dict[str, str]
"""All but the input that the rows depend on, named as a message would name it."""


class Part(Struct, frozen=True):
    first: str  # the name of its first file
    files: int
    digest: str  # of those files' names and bytes
    games: int
    invalid: int
    unreadable: int
    repeats: int = 0  # games that were left out, since an earlier file had them


class Journal(Struct):
    paifu_tables: int  # the version of this layout
    settings: Settings
    complete: bool
    parts: list[Part]


class Folder:
    """A part counts once the journal lists it. Files of any other part are removed on opening."""

    def __init__(self, path: Path, journal: Journal) -> None:
        self._path, self._journal = path, journal

    @property
    def parts(self) -> list[Part]:
        return self._journal.parts

    def fingerprints(self) -> set[int]:
        """Of the games that are in the tables."""
        seen = set[int]()
        for file in (self._path / "games" / _part_name(n) for n in range(len(self.parts))):
            try:
                with file.open("rb") as stream:
                    seen.update(parquet.read_table(stream, columns=["fingerprint"])[0].to_pylist())
            except (OSError, pa.ArrowException):
                raise WriteError(
                    msg("{file}: is damaged. {start_again}", file=file, start_again=START_AGAIN)
                ) from None
        return seen

    def add(self, part: Part, tables: Iterable[tuple[str, pa.Table]]) -> None:
        for name, table in tables:
            target = self._path / name / _part_name(len(self.parts))
            with replacing(target) as draft, draft.open("wb") as file:
                parquet.write_table(table, file, compression="zstd")
        self.parts.append(part)
        self.save()

    def mark(self, *, complete: bool) -> None:
        if self._journal.complete != complete:
            self._journal.complete = complete
            self.save()

    def save(self) -> None:
        write_atomically(self._path / _JOURNAL, json.format(json.encode(self._journal)) + b"\n")


@contextmanager
def opened(path: Path, settings: Settings, restart: bool) -> Iterator[Folder]:
    """The folder as the last run left it, for this process alone."""
    with reported(path):
        path.mkdir(parents=True, exist_ok=True)
        _check_ours(path)
    with _locked(path):
        with reported(path):
            earlier = None if restart else _earlier(path, settings)
            folder = Folder(path, earlier or Journal(1, settings, False, []))
            folder.save()
            _tidy(path, len(folder.parts))
        yield folder


def _check_ours(path: Path) -> None:
    if (path / _JOURNAL).exists():
        return
    if taken := next((name for name in _TABLES if (path / name).exists()), None):
        raise WriteError(
            msg(
                "{path}: already holds {taken}, which `paifu tables` did not write. Choose "
                "another folder",
                path=path,
                taken=taken,
            )
        )


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """SQLite's lock works on every system, and is gone with the process however that ends."""
    try:
        lock = sqlite3.connect(path / _LOCK, timeout=0)
    except sqlite3.Error as error:
        raise WriteError(
            msg("{path}: cannot be written: {error}", path=path, error=error)
        ) from None
    with closing(lock):
        try:
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            busy = error.sqlite_errorcode == sqlite3.SQLITE_BUSY
            cause = msg("another `paifu tables` is writing there") if busy else error
            raise WriteError(
                msg("{path}: cannot be written: {cause}", path=path, cause=cause)
            ) from None
        yield


def _earlier(path: Path, settings: Settings) -> Journal | None:
    try:
        journal = json.decode((path / _JOURNAL).read_bytes(), type=Journal)
    except FileNotFoundError:
        return None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise WriteError(
            msg(
                "{path}: is damaged ({error}). {start_again}",
                path=path / _JOURNAL,
                error=error,
                start_again=START_AGAIN,
            )
        ) from None
    if not journal.parts:
        return None
    for name in settings | journal.settings:
        if journal.settings.get(name) != settings.get(name):
            raise WriteError(
                msg(
                    "{path}: was begun with another {name}. {start_again}",
                    path=path,
                    name=name,
                    start_again=START_AGAIN,
                )
            )
    tables = [name for name in _TABLES if name != "notes" or REVIEW in settings]
    for number in range(len(journal.parts)):
        for file in (path / table / _part_name(number) for table in tables):
            if not file.is_file():
                raise WriteError(
                    msg("{file}: is missing. {start_again}", file=file, start_again=START_AGAIN)
                )
    return journal


def _tidy(path: Path, parts: int) -> None:
    """Remove what a killed run left half done, or what a restart replaces. Others' files stay."""
    kept = {_part_name(number) for number in range(parts)}
    for draft in path.glob(".paifu-*.tmp"):  # of the journal
        draft.unlink()
    for folder in (path / table for table in _TABLES if (path / table).is_dir()):
        for file in list(folder.iterdir()):
            if _PART_OR_DRAFT.fullmatch(file.name) and file.name not in kept:
                file.unlink()
        if not any(folder.iterdir()) and not folder.is_symlink():
            folder.rmdir()


def _part_name(number: int) -> str:
    return f"part-{number:06}.parquet"
