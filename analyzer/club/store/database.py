"""The SQLite file: creating and migrating it, transactions, and its failures in plain words.

Each transaction has its own connection, so one `Database` serves any number of threads, and
nothing is open when a worker process is forked.
"""

import os
import secrets
import sqlite3
import threading
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from urllib.parse import quote

import msgspec

from analyzer.club.store import schema
from parsers.errors import PaifuError
from parsers.messages import joined, msg

Connection = sqlite3.Connection

_WAIT_SECONDS = 60  # for another writer
_REVIEW_BITS = 24
_SEALED = "mode=ro&immutable=1"
# A backup keeps this mark until its first change, which makes it a club of its own.
_MARK_AS_BACKUP = "REPLACE INTO settings SELECT 'backup of', value FROM settings WHERE name = 'id'"
_HAS_TRACES = "FROM settings WHERE name = 'has traces'"
_DAMAGED = msg("is damaged. `paifu restore` puts a backup in its place")
_NOT_A_CLUB = msg("is not a Paifu club file, or is damaged. It was left as it is")
_PROTECTED = msg("is read-only, so it cannot be changed")
_NO_ROOM = msg("The last change was not made, and all before it is safe")
_CAUSES = {
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _NOT_A_CLUB,
    sqlite3.SQLITE_READONLY: _PROTECTED,
    sqlite3.SQLITE_FULL: msg("cannot grow, because the disk is full. {no_room}", no_room=_NO_ROOM),
    sqlite3.SQLITE_IOERR: msg(
        "could not be written or read; the disk may be full. {no_room}", no_room=_NO_ROOM
    ),
    sqlite3.SQLITE_BUSY: msg("is being changed by another program. Try again when that is done"),
    sqlite3.SQLITE_CANTOPEN: msg(
        "cannot be opened. Check that you may read it and write to its folder"
    ),
}


class ClubError(PaifuError):
    """A club file that cannot be used, or a change to a club that makes no sense."""


class Database:
    """`carry_over` finishes a migration, in its transaction, with what SQL cannot do."""

    def __init__(
        self,
        path: Path,
        *,
        read_only: bool,
        create: bool,
        carry_over: Callable[[Connection], None],
    ) -> None:
        self.path = path
        self._file = Path(os.path.realpath(path))
        self._read_only = read_only
        self._shared: dict[int, Connection] = {}  # by thread, while it writes `together`
        self._scratch: TemporaryDirectory[str] | None = None
        if self._file.exists() and not self._file.is_file():
            raise self._error(msg("is a folder or a device, not a club file"))
        if not self._file.exists():
            if read_only or not create:
                raise self._error(msg("there is no club here yet. `paifu import` starts one"))
            self._create()
        self._drop_foreign_journal()
        with self._connection() as db:
            is_old = self._version(db) < len(schema.MIGRATIONS)
            has_traces = not is_old and db.execute(f"SELECT 1 {_HAS_TRACES}").fetchone()
        if has_traces and self.writable:
            with suppress(ClubError):  # a full disk must not keep the club from opening
                self._compact()
        if is_old:
            if not self.writable:
                self._work_on_a_copy()
            with self._connection() as db:
                self._migrate(db, carry_over)

    @property
    def writable(self) -> bool:
        return not (self._read_only or self._scratch or self._protected())

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """One unchanging view of the club, whoever writes meanwhile."""
        with self._connection() as db:
            db.execute("PRAGMA query_only = ON")
            db.execute("BEGIN")
            self._version(db)
            yield db

    @contextmanager
    def writing(self, *, revise: bool = True) -> Iterator[Connection]:
        """All of the changes or none. Unless `revise` is off, any change gives a new revision."""
        if shared := self._shared.get(threading.get_ident()):
            yield shared
            return
        self.check_writable()
        with self._connection() as db:
            _use_wal(db)
            db.execute("BEGIN IMMEDIATE")
            self._version(db)
            yield db
            if revise and db.total_changes:
                _revise(db)
            db.execute("COMMIT")

    @contextmanager
    def together(self) -> Iterator[None]:
        """Makes this thread's changes one. Until it ends, `reading` shows none of them."""
        with self.writing() as db:
            self._shared[threading.get_ident()] = db
            try:
                yield
            finally:
                del self._shared[threading.get_ident()]

    @contextmanager
    def erasing(self) -> Iterator[Connection]:
        """As `writing`, and nothing that was deleted stays in the file's free space or journal.

        That takes a second step. If a crash comes first, whoever opens the club next takes it.
        """
        with self.writing() as db:
            yield db
            db.execute("REPLACE INTO settings VALUES ('has traces', 'true')")
        self._compact()

    def check_writable(self) -> None:
        if not self.writable:
            raise self._error(msg("is open for reading only") if self._read_only else _PROTECTED)

    def revision(self) -> int:
        with self.reading() as db:
            return int(
                db.execute("SELECT value FROM settings WHERE name = 'revision'").fetchone()[0]
            )

    def copy_to(self, target: Path) -> None:
        """A checked copy of one moment of the club, in one plain file. `target` must not exist."""
        with self.reading() as db:
            if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise self._error(_DAMAGED)
            try:
                with closing(sqlite3.connect(target, isolation_level=None)) as copy:
                    db.backup(copy)
                    copy.execute("PRAGMA journal_mode = DELETE")
                    copy.execute(_MARK_AS_BACKUP)
            except sqlite3.OperationalError as error:
                raise OSError(0, str(error)) from error

    def replace_with(self, other: "Database") -> None:
        """In one transaction, so that whoever has the club open sees the old one or the new."""
        self.check_writable()
        with other._connection() as new, self._connection() as db:
            _use_wal(db)
            new.backup(db)

    def _compact(self) -> None:
        with self._connection() as db:
            db.execute("VACUUM")
            db.execute(f"DELETE {_HAS_TRACES}")
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def _drop_foreign_journal(self) -> None:
        """A backup has no journal. One beside it is left by the club that it was copied over."""
        journal = Path(f"{self._file}-wal")
        if journal.exists() and backup_of(self._file):
            with suppress(OSError):
                journal.replace(f"{journal}-of-the-replaced-club")

    def _work_on_a_copy(self) -> None:
        """So that a file from an older Paifu opens even where it cannot be brought up to date."""
        scratch = TemporaryDirectory(prefix="paifu-")
        with self._connection() as db, closing(sqlite3.connect(Path(scratch.name, "club"))) as copy:
            db.backup(copy)
        self._scratch, self._file = scratch, Path(scratch.name, "club")

    def _create(self) -> None:
        try:
            self._file.parent.mkdir(parents=True, exist_ok=True)
            self._file.touch()
        except OSError as error:
            raise self._error(
                msg("cannot be created: {strerror}", strerror=error.strerror)
            ) from error

    def _protected(self) -> bool:
        """The mode counts even for root, since it is how a person says "leave this alone"."""
        # Windows marks folders such as Documents read-only, and means nothing by it.
        paths = [self._file] if os.name == "nt" else [self._file, self._file.parent]
        return not all(os.access(path, os.W_OK) and path.stat().st_mode & 0o222 for path in paths)

    @contextmanager
    def _connection(self) -> Iterator[Connection]:
        # To read a protected file in the usual way, SQLite would have to write beside it.
        sealed = self._protected() and not Path(f"{self._file}-wal").exists()
        uri = uri_of(self._file, _SEALED if sealed else "mode=rw")
        try:
            with closing(
                sqlite3.connect(uri, timeout=_WAIT_SECONDS, isolation_level=None, uri=True)
            ) as db:
                db.execute("PRAGMA foreign_keys = ON")
                yield db
        except (sqlite3.ProgrammingError, sqlite3.InterfaceError):
            raise  # a bug of ours, and no fault of the file
        except sqlite3.Error as error:
            cause = _CAUSES.get(_code(error)) or joined((_DAMAGED, f"({error!s:.80})"))
            raise self._error(cause) from error
        except (zlib.error, msgspec.DecodeError, UnicodeDecodeError) as error:
            raise self._error(_DAMAGED) from error
        except UnicodeEncodeError:
            raise ClubError(msg("the text given is not valid Unicode")) from None

    def _version(self, db: Connection) -> int:
        application, version, tables = db.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) "
            "FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        # SQLite takes a file of one byte for an empty one.
        empty = not (tables or application or version) and self._file.stat().st_size != 1
        if application != schema.APPLICATION_ID and not empty:
            raise self._error(_NOT_A_CLUB)
        if version > len(schema.MIGRATIONS):
            raise self._error(
                msg("was written by a newer version of Paifu. Update Paifu to open it")
            )
        return int(version)

    def _migrate(self, db: Connection, carry_over: Callable[[Connection], None]) -> None:
        _use_wal(db)
        db.execute("BEGIN IMMEDIATE")
        for step in schema.MIGRATIONS[self._version(db) :]:  # another program may have been first
            for statement in step.split(";\n"):
                db.execute(statement)
        carry_over(db)
        db.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
        db.execute(f"PRAGMA user_version = {len(schema.MIGRATIONS)}")
        _revise(db)
        db.execute("COMMIT")

    def _error(self, cause: str) -> ClubError:
        return ClubError(joined((str(self.path), cause), ": "))


def uri_of(file: PurePath, options: str) -> str:
    """SQLite takes no host name, so a network share's has to be the start of the path."""
    location = "/" * bool(file.drive and not file.drive.startswith("\\")) + file.as_posix()
    return f"file://{quote(os.fsencode(location), safe='/:')}?{options}"


def peek(file: Path, query: str) -> object:
    """A value from any file, which is not touched; None if it is no database that has one."""
    with suppress(sqlite3.Error, UnicodeError):
        uri = uri_of(Path(os.path.realpath(file)), _SEALED)
        with closing(sqlite3.connect(uri, uri=True)) as db:
            return (db.execute(query).fetchone() or [None])[0]
    return None


def backup_of(file: Path) -> str | None:
    """The id of the club of which the file is a backup, unchanged since."""
    query = "SELECT CAST(value AS TEXT) FROM settings WHERE name = 'backup of'"
    return str(found).strip('"') if (found := peek(file, query)) else None


def _revise(db: Connection) -> None:
    """Random, not counted, so that a restored backup cannot repeat a revision of other data."""
    db.execute("REPLACE INTO settings VALUES ('revision', ?)", (secrets.randbits(62),))


def revise_reviews(db: Connection) -> None:
    """A new revision that differs from the last only in its lowest bits."""
    db.execute(
        "UPDATE settings SET value = (value >> ?1 << ?1) + ?2 WHERE name = 'revision'",
        (_REVIEW_BITS, secrets.randbits(_REVIEW_BITS)),
    )


def but_for_reviews(revision: int) -> int:
    """The part of it that stays when a review arrives."""
    return revision >> _REVIEW_BITS


def _code(error: sqlite3.Error) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def _use_wal(db: Connection) -> None:
    """SQLite does not wait for a lock when it changes the journal mode, so we do."""
    if db.execute("PRAGMA journal_mode").fetchone() == ("wal",):
        return
    if db.execute("SELECT 1 FROM sqlite_master WHERE name = 'settings'").fetchone():
        db.execute("DELETE FROM settings WHERE name = 'backup of'")
    deadline = time.monotonic() + _WAIT_SECONDS
    while True:
        try:
            db.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.02)
