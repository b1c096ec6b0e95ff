"""Finding the files behind what a user names: paths, folders, archives and standard input.

This step is cheap and lazy, so one process can feed a pool. `parsers.reading` does the rest.
"""

# Paths stay strings here: pathlib is slower, and would respell the names that the user gave.
# ruff: noqa: PTH110, PTH112, PTH113, PTH118, PTH123, PTH208

import errno
import io
import os
import sys
from collections.abc import Iterable, Iterator
from typing import IO, NamedTuple, TypeAlias

from parsers import links
from parsers.archives.allowance import Allowance, LimitError, Rejoined
from parsers.archives.containers import (
    TOO_LARGE,
    Container,
    container_of,
    is_gzip_game,
    unpacked_size,
)
from parsers.errors import ReadError
from parsers.limits import MAX_FILE_BYTES, MAX_NESTING
from parsers.messages import cause_of, msg
from parsers.text import readable_name

PathName: TypeAlias = str | os.PathLike[str]

STANDARD_INPUT = "-"
_HEAD = 1 << 16  # holds a whole Tenhou game, so that most files take one read
_NO_SUCH_NAME = (errno.ENOENT, errno.EINVAL)  # the second is what Windows says of *.xml
_LINK_STARTS = ("http://", "https://", "tenhou.net/")
_LITTER = {".git", ".ds_store", "__macosx", "thumbs.db", "desktop.ini", "icon\r", ".localized"}
_LITTER |= {"__init__.py", "__pycache__"}  # the sample games lie in a Python package


class Source(NamedTuple):
    """One file's bytes. A small gzip game stays packed, for whoever reads it to unpack."""

    name: str
    data: bytes


Found: TypeAlias = Iterator[Source | ReadError]


def find(paths: PathName | Iterable[PathName], *, fetch: bool = True) -> Found:
    """Every file under the paths. Folders and zips go by name, a tar in its own order.

    Tenhou's links are fetched where they, or a list of them, are named: never from a folder or
    an archive.
    """
    for given in [paths] if isinstance(paths, str | os.PathLike) else paths:
        path = name = os.fspath(given)
        if given == STANDARD_INPUT:
            name, found = msg("standard input"), _from_standard_input()
        elif os.path.isdir(path):
            empty = msg("this folder holds no files")
            yield from _or_else(_from_folder(path), readable_name(path), empty)
            continue
        elif is_link(path):
            name = readable_name(path.partition("#")[0][:100])
            found = iter([Source(name, os.fsencode(path))])
        else:
            name, found = readable_name(path), _from_file(path)
        for source in found:
            games = fetch and isinstance(source, Source) and source.name == name and fetched(source)
            yield from games or [source]


def is_link(path: str) -> bool:
    return bool(path.startswith(_LINK_STARTS) or links.link_in(path)) and not os.path.lexists(path)


def fetched(source: Source) -> Found | None:
    """The games that a list of links stands for, if it is one."""
    if not (lines := links.listed_links(source.data)):
        return None
    return (
        ReadError(each.cause, source=each.source or source.name)
        if isinstance(each, ReadError)
        else Source(*each)
        for each in links.fetch_all(lines)
    )


def unpack(data: bytes, name: str = "", allowance: Allowance | None = None) -> Found:
    """Every file in an upload: itself, unless it is an archive."""
    return _from_stream(io.BytesIO(data), readable_name(name), allowance)


def file_name(source: str) -> str:
    """The last part of a path, whichever system it was written on."""
    return source.replace("\\", "/").rpartition("/")[2]


def is_litter(name: str) -> bool:
    """Whether a system, not the user, put a file or folder of this name there."""
    return name.lower() in _LITTER or name.startswith(("._", "~$", ".~lock.", ".paifu-"))


def _from_standard_input() -> Found:
    if sys.stdin is None:
        return iter([ReadError(msg("is closed"), source=msg("standard input"))])
    return _from_stream(sys.stdin.buffer, msg("standard input"))


def _from_folder(top: str) -> Found:
    stack: list[Iterator[str]] = [iter([top])]
    visited = set()
    while stack:
        path = next(stack[-1], None)
        if path is None:
            stack.pop()
        elif os.path.isfile(path) or not os.path.exists(path):
            yield from _from_file(path)
        elif os.path.isdir(path) and os.path.realpath(path) not in visited:
            visited.add(os.path.realpath(path))  # links may lead in a circle
            try:
                stack.append(_entries(path))
            except OSError as error:
                yield _unreadable(error, readable_name(path))


def _entries(folder: str) -> Iterator[str]:
    names = sorted(os.listdir(folder))
    return (os.path.join(folder, name) for name in names if not is_litter(name))


def _from_file(path: str) -> Found:
    name = readable_name(path)
    try:
        file = open(path, "rb")  # noqa: SIM115
    except (OSError, ValueError) as error:
        yield _unreadable(error, name)
        return
    with file:
        yield from _from_stream(file, name)


def _unreadable(error: Exception, name: str) -> ReadError:
    if isinstance(error, OSError) and error.filename is not None and error.errno in _NO_SUCH_NAME:
        return ReadError(msg("there is no such file or folder"), source=name)
    return ReadError(
        msg("cannot be read: {getattr}", getattr=getattr(error, "strerror", None) or error),
        source=name,
    )


def _or_else(found: Found, name: str, empty: str) -> Found:
    first = next(found, None)
    yield ReadError(empty, source=name) if first is None else first
    yield from found


def _from_stream(stream: IO[bytes], name: str, allowance: Allowance | None = None) -> Found:
    try:
        yield from _open(stream, name, allowance or Allowance(), 0)
    except LimitError as error:
        yield ReadError(cause_of(error), source=name)
    except OSError as error:
        yield _unreadable(error, name)


def _open(stream: IO[bytes], name: str, allowance: Allowance, depth: int) -> Found:
    head = stream.read(_HEAD)
    whole = len(head) < _HEAD
    container = container_of(head)
    if container is None:
        data = head if whole else head + stream.read(MAX_FILE_BYTES + 1 - _HEAD)
        too_large = len(data) > MAX_FILE_BYTES
        yield ReadError(TOO_LARGE, source=name) if too_large else Source(name, data)
    elif depth == MAX_NESTING:
        raise LimitError(
            msg(
                "is packed more than {max_nesting} layers deep, which is the limit",
                max_nesting=MAX_NESTING,
            )
        )
    elif container is Container.GZIP and whole and is_gzip_game(head):
        if depth:  # on its own, the limit for one file holds it
            allowance.spend(unpacked_size(head))
        yield Source(name, head)
    else:
        stream = allowance.grant(stream, head) if depth == 0 else Rejoined.open(head, stream)
        found = _open_container(container, stream, name, allowance, depth + 1)
        yield from _or_else(found, name, msg("this archive holds no files"))


def _open_container(
    container: Container, stream: IO[bytes], name: str, allowance: Allowance, depth: int
) -> Found:
    from parsers.archives.members import DAMAGE, damaged, members

    try:
        for member in members(container, stream, allowance):
            if any(map(is_litter, member.path.replace("\\", "/").split("/"))):
                continue
            inner = f"{name}/{member.path}" if name and member.path else name or member.path
            if member.refusal:
                yield ReadError(member.refusal, source=inner)
            elif member.is_document:
                yield Source(inner, member.stream.read())
            elif container is Container.ZIP:  # its members do not depend on each other
                try:
                    yield from _open(member.stream, inner, allowance, depth)
                except DAMAGE as error:
                    yield damaged(container, error, inner)
            else:
                yield from _open(member.stream, inner, allowance, depth)
    except DAMAGE as error:
        yield damaged(container, error, name)
