"""The one way in which commands write a file: whole or not at all, and over nothing of value."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from parsers.errors import WriteError
from parsers.files import replacing, reported, write_atomically
from parsers.messages import msg
from parsers.sources import PathName

_DATABASE = b"SQLite format 3\0"
SIDE_FILES = ("-wal", "-shm", "-journal")
"""What SQLite adds to a club's name for the files that it keeps beside it."""


@dataclass(frozen=True)
class Output:
    """A file that is there is replaced only with `force`, or if it `is_earlier` output of this.

    The `inputs` and the open `club` never are, and another club only by a club.
    """

    path: PathName
    force: bool = False
    inputs: Iterable[PathName | None] = ()
    club: Path | None = None
    is_earlier: Callable[[Path], bool] | None = None
    is_club: bool = False

    def write(self, data: bytes) -> None:
        self.check(data)
        write_atomically(self.path, data)

    @contextmanager
    def replacing(self) -> Iterator[Path]:
        self.check()
        with replacing(self.path) as draft:
            yield draft
            self.check()  # the writing may have taken long

    def check(self, data: bytes | None = None) -> None:
        """Writing the very bytes that are there replaces nothing."""
        file = Path(os.path.realpath(self.path))
        with reported(self.path):
            if self.club and is_part_of(file, self.club):
                raise self._refusal(msg("{path}: is the club itself", path=self.path))
            if not file.is_file():
                return
            if any(name and Path(name).exists() and file.samefile(name) for name in self.inputs):
                raise self._refusal(msg("{path}: is also read by this command", path=self.path))
            if Path(f"{file}-wal").exists():
                raise self._refusal(msg("{path}: is a club that is in use", path=self.path))
            size = file.stat().st_size
            if not size or (self.is_earlier and self.is_earlier(file)):
                return
            if data is not None and size == len(data) and file.read_bytes() == data:
                return
            if not self.is_club and _is_database(file):
                raise self._refusal(msg("{path}: is a club or another database", path=self.path))
        if not self.force:
            raise WriteError(
                msg(
                    "{path}: already exists. Choose another name, or give --force to replace it",
                    path=self.path,
                )
            )

    def _refusal(self, cause: str) -> WriteError:
        return WriteError(msg("{cause}, so it is not replaced. Choose another name", cause=cause))


def is_part_of(file: Path, club: Path) -> bool:
    real = os.path.realpath(club)
    if file.exists() and club.exists() and file.samefile(club):
        return True
    return str(file) in (real, *(real + suffix for suffix in SIDE_FILES))


def _is_database(file: Path) -> bool:
    with file.open("rb") as stream:
        return stream.read(len(_DATABASE)) == _DATABASE
