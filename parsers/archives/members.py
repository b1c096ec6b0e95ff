"""The members of zip and tar archives and compressed files, as streams."""

import bz2
import gzip
import io
import lzma
import shutil
import struct
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from typing import IO, NamedTuple, cast

from parsers.archives.allowance import Allowance, LimitError, Rejoined
from parsers.archives.containers import TOO_LARGE, Container
from parsers.errors import ReadError
from parsers.limits import MAX_FILE_BYTES, MAX_ZIP_MEMBERS, MEGABYTE
from parsers.messages import msg
from parsers.text import readable_name

# What the standard library raises on a damaged archive.
DAMAGE = (
    OSError,
    EOFError,
    ValueError,
    OverflowError,
    RecursionError,
    NotImplementedError,
    struct.error,
    zlib.error,
    lzma.LZMAError,
    tarfile.TarError,
    zipfile.BadZipFile,
)
_ZIP_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA)
_ENCRYPTED, _NAMED_IN_UTF8 = 0x41, 0x800  # among a zip member's flags
_OFFICE_PARTS = ("[Content_Types].xml", "META-INF/manifest.xml")
_ZIP_TOO_LONG = msg(
    "lists more than {max_zip_members:,} files or {max_file_bytes} MB of names, which is the "
    "limit for a zip. Unpack it, or use tar",
    max_zip_members=MAX_ZIP_MEMBERS,
    max_file_bytes=MAX_FILE_BYTES // MEGABYTE,
)


class Member(NamedTuple):
    """`path` is empty for the content of a compressed file. A document is not opened further."""

    path: str
    stream: IO[bytes] = io.BytesIO()
    refusal: str = ""
    is_document: bool = False


def members(container: Container, stream: IO[bytes], allowance: Allowance) -> Iterator[Member]:
    """Each member's stream is good only until the next member is asked for."""
    if container is Container.TAR:
        yield from _tar_members(stream, allowance)
    elif container is Container.ZIP and stream.seekable():
        yield from _zip_members(stream, allowance)
    elif container is Container.ZIP:  # its index is at the end
        with tempfile.SpooledTemporaryFile(MAX_FILE_BYTES) as spool:
            shutil.copyfileobj(stream, spool)
            yield from _zip_members(spool, allowance)
    else:
        yield Member("", allowance.meter(_decompress(container, stream)))


def damaged(container: Container, error: Exception, name: str) -> ReadError:
    return ReadError(
        msg(
            "is a damaged or cut-off {name} file ({error})",
            name=container.name.lower(),
            error=error,
        ),
        "",
        name,
    )


def _decompress(container: Container, stream: IO[bytes]) -> IO[bytes]:
    if container is Container.GZIP:
        return cast(IO[bytes], gzip.GzipFile(fileobj=stream, mode="rb"))
    return bz2.BZ2File(stream) if container is Container.BZIP2 else lzma.LZMAFile(stream)


def _tar_members(stream: IO[bytes], allowance: Allowance) -> Iterator[Member]:
    room = MAX_FILE_BYTES

    def count(size: int) -> None:
        """tarfile reads a long name or an extended header into memory, whatever its size."""
        nonlocal room
        if (room := room - size) < 0:
            raise tarfile.ReadError(msg("impossible header size"))

    with tarfile.open(None, "r|", Rejoined.open(b"", stream, count), encoding="utf-8") as tar:
        while (entry := tar.next()) is not None:
            tar.members.clear()  # type: ignore[attr-defined]  # or it remembers every header
            allowance.count_members(1)
            room = entry.size + MAX_FILE_BYTES
            if entry.isfile() and (content := tar.extractfile(entry)):
                path = readable_name(entry.name).removeprefix("./")
                yield Member(path, allowance.meter(content) if entry.issparse() else content)
        # tarfile takes a damaged header for the end, which would lose games in silence.
        rest, block = cast(IO[bytes], tar.fileobj), tarfile.BLOCKSIZE
        if rest.tell() < tar.offset + block or any(rest.read(block)):
            raise tarfile.ReadError(msg("invalid header"))
    while stream.read(io.DEFAULT_BUFFER_SIZE):  # the compression's checksum comes last
        pass


class _ZipStream(io.BufferedReader):
    """zipfile reads its list of members in one piece, so a long one is refused before that."""

    def read(self, size: int | None = -1) -> bytes:
        if (size or 0) > MAX_FILE_BYTES:
            raise LimitError(_ZIP_TOO_LONG)
        return super().read(size)

    def close(self) -> None:
        """The stream is its owner's to close: it may be standard input."""


def _zip_members(stream: IO[bytes], allowance: Allowance) -> Iterator[Member]:
    with zipfile.ZipFile(_ZipStream(cast(io.RawIOBase, stream))) as archive:
        entries = sorted(archive.infolist(), key=_raw_name)
        if len(entries) > MAX_ZIP_MEMBERS:
            raise LimitError(_ZIP_TOO_LONG)
        if any(entry.filename in _OFFICE_PARTS for entry in entries):
            too_large = stream.seek(0, io.SEEK_END) > MAX_FILE_BYTES
            stream.seek(0)
            yield Member("", stream, TOO_LARGE if too_large else "", is_document=True)
            return
        allowance.count_members(len(entries))
        for entry in entries:
            path = readable_name(_raw_name(entry).decode(errors="surrogateescape"))
            if not path.endswith(("/", "\\")):
                yield _zip_member(archive, entry, path, allowance)


def _raw_name(entry: zipfile.ZipInfo) -> bytes:
    """Without the flag, a name is in UTF-8 or in the code page of whoever zipped it."""
    return entry.orig_filename.encode("utf-8" if entry.flag_bits & _NAMED_IN_UTF8 else "cp437")


def _zip_member(
    archive: zipfile.ZipFile, entry: zipfile.ZipInfo, path: str, allowance: Allowance
) -> Member:
    if entry.flag_bits & _ENCRYPTED:
        return Member(path, refusal=msg("needs a password. Unpack the archive first"))
    if entry.compress_type not in _ZIP_METHODS:
        refusal = msg("is packed in a way that Paifu cannot open. Unpack the archive first")
        return Member(path, refusal=refusal)
    if is_bzip2 := entry.compress_type == zipfile.ZIP_BZIP2:
        # zipfile puts no bound on what one step of bzip2 unpacks to, so it only passes bytes on.
        entry.compress_type, entry.file_size = zipfile.ZIP_STORED, entry.compress_size
        del entry.CRC
    try:
        content = archive.open(entry)
    except DAMAGE as error:
        return Member(path, refusal=damaged(Container.ZIP, error, path).cause)
    return Member(path, allowance.meter(bz2.BZ2File(content) if is_bzip2 else content))
