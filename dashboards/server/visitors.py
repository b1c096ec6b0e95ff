"""What visitors' own files may cost the server. docs/reference/clubs.md lists the limits."""

import io
import threading
import time
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from dashboards.server.long_games import parts_of
from parsers import PaifuError, ReadError, Record
from parsers.archives.containers import GZIP_MARK, ZIP_MARKS, unpacked_size
from parsers.limits import MEGABYTE
from parsers.messages import msg
from parsers.sources import Source

FILE_MEGABYTES = 10
PASTED_CHARACTERS = 3_000_000  # as UTF-8, they are less than a file may be
UNPACKED_BYTES = 64 * MEGABYTE  # all the archives of one upload
_UPLOAD_SECONDS = 15
_SAVED_SECONDS = 60
_SHARE_OF_A_CORE = 0.5
_MOST_WAITING = 8
_BUSY = msg("The server is busy with other visitors' files. Try again in a minute.")


class Ration:
    """Processor time for all visitors together, since one can have any number of sessions.

    They take turns, so the memory of their work does not add up either.
    """

    def __init__(
        self,
        clock: Callable[[], float] = time.monotonic,
        used: Callable[[], float] = time.thread_time,
    ) -> None:
        self._clock, self._used = clock, used
        self._places = threading.Semaphore(_MOST_WAITING)
        self._lock = threading.Lock()
        self._seconds, self._counted_at = float(_SAVED_SECONDS), clock()

    @contextmanager
    def turn(self) -> Iterator[Callable[[], None]]:
        """Gives a function to call between steps, which raises once the turn is over."""
        if not self._places.acquire(blocking=False):
            raise PaifuError(_BUSY)
        try:
            with self._lock:
                now, began = self._clock(), self._used()
                earned = (now - self._counted_at) * _SHARE_OF_A_CORE
                self._seconds, self._counted_at = min(self._seconds + earned, _SAVED_SECONDS), now
                if self._seconds <= 0:
                    raise PaifuError(_BUSY)

                def go_on() -> None:
                    if self._used() - began > _UPLOAD_SECONDS:
                        raise PaifuError(
                            msg(
                                "A visitor's files are read for {upload_seconds} seconds, and "
                                "these take longer. Give fewer at a time.",
                                upload_seconds=_UPLOAD_SECONDS,
                            )
                        )

                try:
                    yield go_on
                finally:
                    self._seconds -= self._used() - began
        finally:
            self._places.release()


ration = Ration()


def allowed_file(source: Source | ReadError) -> Source | ReadError:
    if isinstance(source, Source) and _unpacked_size(source.data) > FILE_MEGABYTES * MEGABYTE:
        cause = msg(
            "holds more than {file_megabytes} MB, which is the limit for a visitor's file",
            file_megabytes=FILE_MEGABYTES,
        )
        return ReadError(cause, source=source.name)
    return source


def _unpacked_size(data: bytes) -> int:
    if data.startswith(ZIP_MARKS):  # a workbook
        return sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
    return unpacked_size(data) if data.startswith(GZIP_MARK) else len(data)


def allowed_game(game: Record | ReadError) -> Record | ReadError:
    """Asked before it is refereed, which cannot be stopped halfway."""
    if isinstance(game, Record) and len(parts_of(game)) > 1:
        return ReadError(msg("is longer than a visitor's game may be"), source=game.source)
    return game
