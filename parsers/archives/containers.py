"""Telling archives and compressed files by their first bytes, and opening one gzip game."""

import zlib
from collections.abc import Iterator
from contextlib import suppress
from enum import Enum, auto

from parsers.errors import ReadError
from parsers.limits import MAX_FILE_BYTES, MEGABYTE
from parsers.messages import msg

GZIP_MARK = b"\x1f\x8b"
ZIP_MARKS = (b"PK\x03\x04", b"PK\x05\x06")
OLD_OFFICE_MARK = b"\xd0\xcf\x11\xe0"
WORKBOOK_MARKS = (*ZIP_MARKS, OLD_OFFICE_MARK)  # `sources` leaves only office documents unopened
TOO_LARGE = msg(
    "is larger than the limit of {max_file_bytes} MB for one file. Keep many games as "
    "separate files, in a folder or an archive",
    max_file_bytes=MAX_FILE_BYTES // MEGABYTE,
)
_GZIP_WINDOW = 16 + zlib.MAX_WBITS
_TAR_BLOCK = 512
_STEP = 1 << 16


class Container(Enum):
    GZIP = auto()
    BZIP2 = auto()
    XZ = auto()
    ZIP = auto()
    TAR = auto()


def container_of(head: bytes) -> Container | None:
    if head.startswith(GZIP_MARK):
        return Container.GZIP
    if head.startswith(ZIP_MARKS):
        return Container.ZIP
    if head.startswith((b"ustar\0", b"ustar "), 257) or head.startswith(bytes(2 * _TAR_BLOCK)):
        return Container.TAR
    if head.startswith(b"BZh") and head.startswith((b"1AY&SY", b"\x17rE8P"), 4):
        return Container.BZIP2
    return Container.XZ if head.startswith(b"\xfd7zXZ\0") else None


def is_gzip_game(data: bytes) -> bool:
    """Whether gzip data holds XML or JSON, judged by its first block alone."""
    try:
        head = zlib.decompressobj(_GZIP_WINDOW).decompress(data, _TAR_BLOCK)
    except zlib.error:
        return False
    return head.startswith((b"<", b"{", b"[")) and container_of(head) is None


def unpacked_size(data: bytes) -> int:
    """How much `gunzip` would unpack before it ends or gives up. The trailer could say anything."""
    size = 0
    with suppress(ReadError):
        for piece in _pieces(data):
            size += len(piece)
    return size


def gunzip(data: bytes) -> bytes:
    """Unpack gzip data in bounded memory. Data that is cut off gives as much as it holds."""
    return b"".join(_pieces(data))


def _pieces(data: bytes) -> Iterator[bytes]:
    room = MAX_FILE_BYTES
    position = 0
    while data.startswith(GZIP_MARK, position):  # `cat a.gz b.gz` is gzip too
        stream = zlib.decompressobj(_GZIP_WINDOW)
        while not stream.eof:
            step = data[position : position + _STEP]
            try:
                piece = stream.decompress(step, _STEP)
            except zlib.error:
                raise ReadError(msg("is a damaged gzip file")) from None
            if not (step or piece):
                return
            room -= len(piece)
            if room < 0:
                raise ReadError(TOO_LARGE)
            yield piece
            position += len(step) - len(stream.unused_data or stream.unconsumed_tail)
