"""A zip's index, an entry at a time. `zipfile` loads it whole: 500 MB for a million games."""

import io
import struct
from collections.abc import Iterator
from typing import IO, Any, NamedTuple
from zipfile import BadZipFile

from parsers.text import readable_name

# The records of the zip specification, with the fields that we do not need skipped.
_END = struct.Struct("<4s8xLL2x")  # mark, the index's size and start
_END_64 = struct.Struct("<4s36xQQ20x")  # the same, and then the locator that points here
_ENTRY = struct.Struct("<4s4xHH4xLLLHHH8xL")
_MEMBER_HEADER = struct.Struct("<4s22xHH")  # mark, the lengths of the name and the extras
_EXTRA = struct.Struct("<HH")
_ZIP_64_EXTRA = 1
_IN_EXTRA = 0xFFFFFFFF
_LONGEST_COMMENT = 0xFFFF
_ENCRYPTED = 0x41


class Entry(NamedTuple):
    path: str
    start: int
    method: int
    packed_size: int
    size: int
    checksum: int
    encrypted: bool


def entries(stream: IO[bytes]) -> Iterator[Entry]:
    """The stream may be used for reading members between one entry and the next."""
    position, end = _index_span(stream)
    while position < end:
        stream.seek(position)
        mark, flags, method, checksum, packed, size, *lengths, start = _take(stream, _ENTRY)
        if mark != b"PK\x01\x02":
            raise BadZipFile("its index is broken")
        name, extras = stream.read(lengths[0]), stream.read(lengths[1])
        position += _ENTRY.size + sum(lengths)
        if _IN_EXTRA in (size, packed, start):
            size, packed, start = _widened((size, packed, start), extras)
        # Whatever the flags say, a name is in UTF-8 or in the code page of whoever zipped it.
        path = readable_name(name.decode(errors="surrogateescape"))
        yield Entry(path, start, method, packed, size, checksum, bool(flags & _ENCRYPTED))


def seek_content(stream: IO[bytes], entry: Entry) -> None:
    stream.seek(entry.start)
    mark, name_length, extras_length = _take(stream, _MEMBER_HEADER)
    if mark != b"PK\x03\x04":
        raise BadZipFile("a member is not where the index says")
    stream.seek(name_length + extras_length, io.SEEK_CUR)


def _take(stream: IO[bytes], record: struct.Struct) -> tuple[Any, ...]:
    data = stream.read(record.size)
    if len(data) < record.size:
        raise BadZipFile("it ends too early")
    return record.unpack(data)


def _index_span(stream: IO[bytes]) -> tuple[int, int]:
    length = stream.seek(0, io.SEEK_END)
    stream.seek(max(length - _LONGEST_COMMENT - _END.size - _END_64.size, 0))
    tail = stream.read()
    found = tail.rfind(b"PK\x05\x06", 0, max(len(tail) - _END.size + 4, 0))
    if found < 0:
        raise BadZipFile("its index is missing")
    wide = found - _END_64.size
    if wide >= 0 and tail.startswith(b"PK\x06\x06", wide):
        found, (_, size, start) = wide, _END_64.unpack_from(tail, wide)
    else:
        _, size, start = _END.unpack_from(tail, found)
    if start + size != length - len(tail) + found:
        raise BadZipFile("its index is not where it should be")
    return start, start + size


def _widened(numbers: tuple[int, ...], extras: bytes) -> list[int]:
    """Numbers too large for their fields follow, in the same order, among the extras."""
    position = 0
    while (header := _EXTRA.unpack_from(extras, position))[0] != _ZIP_64_EXTRA:
        position += _EXTRA.size + header[1]
    wide = iter(struct.unpack_from(f"<{numbers.count(_IN_EXTRA)}Q", extras, position + _EXTRA.size))
    return [next(wide) if number == _IN_EXTRA else number for number in numbers]
