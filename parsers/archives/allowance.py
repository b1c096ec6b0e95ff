"""What keeps unpacking in bounds: an allowance of bytes and members for each archive."""

import io
from collections.abc import Callable
from typing import IO

from parsers.limits import FREE_UNPACKED_BYTES, MAX_MEMBERS, MAX_UNPACK_RATIO, MEGABYTE
from parsers.messages import msg


class LimitError(Exception):
    """An archive is past a limit, and the rest of it is not read."""


class Rejoined(io.RawIOBase):
    """Bytes already taken from a stream, and then the rest of it, counted as they pass."""

    def __init__(self, head: bytes, rest: IO[bytes], count: Callable[[int], None] | None) -> None:
        self._head = io.BytesIO(head)
        self._rest = rest
        self._count = count

    @classmethod
    def open(
        cls, head: bytes, rest: IO[bytes], count: Callable[[int], None] | None = None
    ) -> IO[bytes]:
        return io.BufferedReader(cls(head, rest, count))

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        # Short reads bound what one step of a decompressor can produce.
        size = min(len(buffer), io.DEFAULT_BUFFER_SIZE)
        data = self._head.read(size) or self._rest.read(size)
        if self._count:
            self._count(len(data))
        buffer[: len(data)] = data
        return len(data)


class Allowance:
    """What one archive, with all the archives inside it, may still unpack to.

    With `most`, that is a fixed number of bytes, which several archives may share.
    """

    def __init__(self, most: int | None = None) -> None:
        self._most = most
        self._bytes = most or FREE_UNPACKED_BYTES
        self._members = MAX_MEMBERS

    def grant(self, outermost: IO[bytes], head: bytes) -> IO[bytes]:
        """Rewind the outermost stream past `head`, and allow for its size."""
        if not outermost.seekable():
            return Rejoined.open(head, outermost, self._earn)
        start = outermost.tell() - len(head)
        self._earn(outermost.seek(0, io.SEEK_END))
        outermost.seek(start)
        return outermost

    def meter(self, unpacked: IO[bytes]) -> IO[bytes]:
        return Rejoined.open(b"", unpacked, self.spend)

    def count_members(self, count: int) -> None:
        self._members -= count
        if self._members < 0:
            raise LimitError(
                msg(
                    "holds more than {max_members:,} files, which is the limit",
                    max_members=MAX_MEMBERS,
                )
            )

    def _earn(self, size: int) -> None:
        if not self._most:
            self._bytes += size * MAX_UNPACK_RATIO

    def spend(self, size: int) -> None:
        self._bytes -= size
        if self._bytes < 0 and self._most:
            raise LimitError(
                msg(
                    "unpacks past the limit of {most} MB for an upload", most=self._most // MEGABYTE
                )
            )
        if self._bytes < 0:
            raise LimitError(
                msg(
                    "unpacks to more than the limit of {free_unpacked_bytes} MB plus "
                    "{max_unpack_ratio} times its own size, which no archive of games does",
                    free_unpacked_bytes=FREE_UNPACKED_BYTES // MEGABYTE,
                    max_unpack_ratio=MAX_UNPACK_RATIO,
                )
            )
