"""The members of zip and tar archives and compressed files, as streams. Nothing is extracted."""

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
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import IO, NamedTuple, cast

from parsers import zip_index
from parsers.containers import TOO_LARGE, Container
from parsers.errors import ReadError
from parsers.limits import MAX_FILE_BYTES
from parsers.text import readable_name
from parsers.unpacking import Allowance, is_litter

# What the standard library raises on a damaged archive.
DAMAGE = (
    OSError,
    EOFError,
    ValueError,
    OverflowError,
    RecursionError,
    struct.error,
    zlib.error,
    lzma.LZMAError,
    tarfile.TarError,
    zipfile.BadZipFile,
)
_ZIP_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA)
_SORTED_AT_ONCE = 50_000  # a larger zip goes in sorted runs, so that memory stays flat
_OFFICE_PARTS = ("[Content_Types].xml", "META-INF/manifest.xml")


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
    return ReadError(f"is a damaged or cut-off {container.name.lower()} file ({error})", "", name)


def _decompress(container: Container, stream: IO[bytes]) -> IO[bytes]:
    if container is Container.GZIP:
        return cast(IO[bytes], gzip.GzipFile(fileobj=stream, mode="rb"))
    return bz2.BZ2File(stream) if container is Container.BZIP2 else lzma.LZMAFile(stream)


def _is_wanted(path: str) -> bool:
    return not any(is_litter(part) for part in path.replace("\\", "/").split("/"))


class _StrictHeader(tarfile.TarInfo):
    """tarfile takes a damaged header for the archive's end, which would lose games in silence."""

    @classmethod
    def frombuf(cls, buf: bytes | bytearray, encoding: str, errors: str) -> "_StrictHeader":
        return _strictly(partial(super().frombuf, buf, encoding, errors), buf)

    @classmethod
    def _frombuf(cls, buf: bytes | bytearray, *names: str, **options: bool) -> "_StrictHeader":
        """Newer Pythons read headers here, without passing through `frombuf`."""
        read = getattr(super(), "_frombuf")  # noqa: B009 (older ones do not have it)
        return _strictly(partial(read, buf, *names, **options), buf)


def _strictly(read: Callable[[], _StrictHeader], block: bytes | bytearray) -> _StrictHeader:
    try:
        header = read()
    except tarfile.HeaderError as error:
        if block == bytes(tarfile.BLOCKSIZE):
            raise
        raise tarfile.ReadError(str(error)) from None
    # A long name or an extended header is read into memory whole.
    if header.size < 0 or (not header.isfile() and header.size > MAX_FILE_BYTES):
        raise tarfile.ReadError("impossible header size")
    return header


def _tar_members(stream: IO[bytes], allowance: Allowance) -> Iterator[Member]:
    with tarfile.open(fileobj=stream, mode="r|", encoding="utf-8", tarinfo=_StrictHeader) as tar:
        while (entry := tar.next()) is not None:
            tar.members.clear()  # type: ignore[attr-defined]  # or it remembers every header
            allowance.count_members(1)
            if entry.isfile() and _is_wanted(entry.name) and (content := tar.extractfile(entry)):
                path = readable_name(entry.name).removeprefix("./")
                yield Member(path, allowance.meter(content) if entry.issparse() else content)
    while stream.read(io.DEFAULT_BUFFER_SIZE):  # the compression's checksum comes last
        pass


def _zip_members(stream: IO[bytes], allowance: Allowance) -> Iterator[Member]:
    index = zip_index.entries(stream)
    while batch := sorted(islice(index, _SORTED_AT_ONCE)):
        if any(entry.path in _OFFICE_PARTS for entry in batch):
            too_large = stream.seek(0, io.SEEK_END) > MAX_FILE_BYTES
            stream.seek(0)
            yield Member("", stream, TOO_LARGE if too_large else "", is_document=True)
            return
        allowance.count_members(len(batch))
        for entry in batch:
            if not entry.path.endswith(("/", "\\")) and _is_wanted(entry.path):
                yield _zip_member(stream, entry, allowance)
        batch.clear()


def _zip_member(stream: IO[bytes], entry: zip_index.Entry, allowance: Allowance) -> Member:
    if entry.encrypted:
        return Member(entry.path, refusal="needs a password. Unpack the archive first")
    if entry.method not in _ZIP_METHODS:
        refusal = "is packed in a way that Paifu cannot open. Unpack the archive first"
        return Member(entry.path, refusal=refusal)
    try:
        zip_index.seek_content(stream, entry)
    except DAMAGE as error:
        return Member(entry.path, refusal=damaged(Container.ZIP, error, entry.path).cause)
    info = zipfile.ZipInfo(entry.path)
    info.compress_size = info.file_size = entry.packed_size
    if entry.method == zipfile.ZIP_BZIP2:
        # zipfile puts no bound on what one step of bzip2 unpacks to, so it only passes bytes on.
        return Member(entry.path, allowance.meter(bz2.BZ2File(_content(stream, info))))
    info.compress_type, info.file_size, info.CRC = entry.method, entry.size, entry.checksum
    return Member(entry.path, allowance.meter(_content(stream, info)))


def _content(stream: IO[bytes], info: zipfile.ZipInfo) -> IO[bytes]:
    return cast(IO[bytes], zipfile.ZipExtFile(stream, "r", info))
