"""Copying a club away, and putting a copy back in its place."""

import datetime
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from analyzer.club.store.club import Club
from analyzer.club.store.database import ClubError, backup_of
from analyzer.club.store.settings import save_setting, setting
from analyzer.files.outputs import SIDE_FILES, Output
from parsers.files import replacing, reported
from parsers.messages import msg, msg_n
from parsers.sources import PathName


def back_up(club: Club, target: PathName, *, force: bool = False) -> None:
    """Copy the club as it is at one moment, even while it is being written to."""
    club_id = club.settings.id
    output = Output(
        target,
        force=force,
        club=club.path,
        is_earlier=lambda file: backup_of(file) == club_id,
        is_club=True,
    )
    with output.replacing() as draft:
        club.database.copy_to(draft)


def dated_name(club: Path, label: str = "") -> Path:
    """A free name beside the club."""
    stem = f"{club.stem}-{label}{datetime.datetime.now():%Y-%m-%d-%H%M%S}"
    names = (club.with_stem(f"{stem}-{n}" if n > 1 else stem) for n in range(1, 1000))
    return next(name for name in names if not os.path.lexists(name))


def contents(file: PathName) -> str:
    """For a message. The file is not changed, from whichever release it is."""
    try:
        return msg_n("{n:,} game", "{n:,} games", Club(file, read_only=True).games.count())
    except ClubError:
        return msg("no games that can be read")


@contextmanager
def checked(backup: PathName, path: Path) -> Iterator[Club]:
    """A sound and up-to-date copy of the backup, ready for `restore`."""
    if not Path(backup).is_file() or not Path(backup).stat().st_size:
        raise ClubError(msg("{backup}: there is no backup here", backup=backup))
    if path.exists() and path.samefile(backup):
        raise ClubError(msg("{backup}: is the club itself, not a backup of it", backup=backup))
    with reported(path), TemporaryDirectory(prefix="paifu-") as scratch:
        Club(backup, read_only=True).database.copy_to(Path(scratch, "club"))
        new = Club(Path(scratch, "club"))
        with new.database.writing() as db:
            db.execute("DELETE FROM settings WHERE name = 'revision'")  # so that it gets a new one
        yield new


def restore(new: Club, path: Path) -> Path | None:
    """Returns where the club that was at `path` is kept, if there was one."""
    kept = dated_name(path, "before-restore-")
    with reported(path):
        if old := _copied_if_sound(path, kept):
            _hand_over(old, new)
            old.database.replace_with(new.database)
        else:
            _set_aside(path, kept)
            with replacing(path) as draft:
                new.database.copy_to(draft)
            with Club(path).database.writing():
                pass  # after which it no longer passes for a backup
    return kept if kept.exists() else None


def _copied_if_sound(path: Path, kept: Path) -> Club | None:
    club = None
    with suppress(ClubError):
        club = Club(path)
    if club:
        club.database.check_writable()
        with suppress(ClubError):
            back_up(club, kept)
    return club if kept.exists() else None


def _hand_over(old: Club, new: Club) -> None:
    """An old password must not come back to life, nor a link lead to another game."""
    with old.database.reading() as source, new.database.writing() as db:
        if password := setting(source, "password"):
            save_setting(db, "password", password)
        for name, last in source.execute("SELECT * FROM sqlite_sequence WHERE name = 'games'"):
            before = db.execute("SELECT seq FROM sqlite_sequence WHERE name = ?", (name,))
            last = max([last, *(seq for (seq,) in before)])
            db.execute("DELETE FROM sqlite_sequence WHERE name = ?", (name,))
            db.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (name, last))


def _set_aside(path: Path, kept: Path) -> None:
    """A damaged club is kept byte for byte, with its journal, for whoever can mend it."""
    file = Path(os.path.realpath(path))
    if file.exists():
        with replacing(kept) as draft:
            shutil.copyfile(file, draft)
    for suffix in SIDE_FILES:
        with suppress(FileNotFoundError):
            shutil.move(f"{file}{suffix}", f"{kept}{suffix}")
