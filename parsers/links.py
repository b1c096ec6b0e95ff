"""Tenhou's replay links. This is the only part of Paifu that goes online."""

import os
import re
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from parsers.archives.containers import GZIP_MARK, gunzip
from parsers.errors import ReadError, WriteError
from parsers.files import write_atomically
from parsers.limits import MAX_LINKS, MAX_XML_BYTES
from parsers.messages import msg
from parsers.text import decode

ADDRESS = "https://tenhou.net/0/log/?"
MOCK = "PAIFU_TENHOU_PORT"  # for tests: ask that port of this computer instead

_ID = r"20[0-9]{8}gm-[0-9a-f]{4}-[0-9]{4,5}-(?:x[0-9a-f]{12}|[0-9a-f]{8})(?![0-9a-z])"
_LINK = re.compile(
    rf"(?:(?<![\w.-])(?:www\.)?tenhou\.net/\S{{0,40}}?[?&](?:log=)?|^)({_ID})(\S{{0,200}})",
    re.IGNORECASE,
)
_SEAT = re.compile(r"[&;]tw=([0-3])")
_AFTER_AN_ID = re.compile(r"(&tw=[0-3])?")  # with more, it is a file's name
_BETWEEN = re.compile(r"[,\s]+(?=https?://|(?:www\.)?tenhou\.net/|20[0-9]{8}gm-)")
_CELLS = re.compile(r"[,;|\t]|<a ")
_LONGEST_LIST = 1 << 18  # bytes
_SECONDS = 15
# What an id that starts with x was scrambled with.
_KEYS = (
    *(0x5678, 0xCDEF, 0xD76A, 0xA478, 0xE8C7, 0xB756, 0x2420, 0x70DB, 0xC1BD, 0xCEEE, 0xF57C),
    *(0x0FAF, 0x4787, 0xC62A, 0xA830, 0x4613, 0xFD46, 0x9501, 0x6980, 0x98D8, 0x8B44, 0xF7AF),
    *(0xFFFF, 0x5BB1, 0x895C, 0xD7BE, 0x6B90, 0x1122, 0xFD98, 0x7193, 0xA679, 0x438E, 0x49B4),
    0x0821,
)
_one_at_a_time = threading.Lock()  # as Tenhou asks


class Link(NamedTuple):
    log: str
    seat: int | None

    @property
    def file_name(self) -> str:
        """As Tenhou's own program names a saved game."""
        return self.log + ("" if self.seat is None else f"&tw={self.seat}") + ".xml"


class UnreachableError(ReadError):
    """The next link would fare no better."""


def link_in(line: str) -> Link | None:
    found = _LINK.search(line.strip())
    if not found or (found.start(1) == 0 and not _AFTER_AN_ID.fullmatch(found[2])):
        return None
    return Link(_unscrambled(found[1].lower()), seat_in(found[2]))


def seat_in(name: str) -> int | None:
    """Whose view a link or a saved game's name asks for."""
    return int(found[1]) if (found := _SEAT.search(name)) else None


def listed_links(data: bytes) -> list[str]:
    """The lines of a text that holds only links, some of them Tenhou's. A table is no such list."""
    is_log = data[:20].lstrip(b"\xef\xbb\xbf \r\n").startswith((GZIP_MARK, b"<mjlog", b"{", b"[{"))
    if is_log or len(data) > _LONGEST_LIST or b"gm-" not in data.replace(b"\0", b"").lower():
        return []
    with suppress(ReadError):
        text = decode(data).replace("&amp;", "&")
        lines = [line.strip() for line in _BETWEEN.sub("\n", text).splitlines() if line.strip()]
        is_table = any(_CELLS.search(line) and _has_figures(line) for line in lines)
        links = [
            line for line in lines if link_in(line) or line.startswith(("http://", "https://"))
        ]
        if any(map(link_in, links)) and not is_table and 2 * len(links) >= len(lines):
            return links
    return []


def _has_figures(line: str) -> bool:
    return len(re.findall(r"[0-9]+", _LINK.sub("", line))) > 2


def fetch_all(lines: list[str]) -> Iterator[tuple[str, bytes] | ReadError]:
    """Each link's file. Another site's link stays as text, which a reader answers with advice."""
    if len(lines) > MAX_LINKS:
        yield ReadError(msg("has more than {most} links, which is the limit", most=MAX_LINKS))
        return
    offline = False
    for line in dict.fromkeys(lines):
        if not (link := link_in(line)):
            yield line.partition("#")[0][:100], line.encode()
        elif _kept(link).is_file() or not offline:
            try:
                yield link.file_name, _log(link)
            except ReadError as error:
                offline = isinstance(error, UnreachableError)
                yield ReadError(error.cause, source=link.log)


def _unscrambled(log: str) -> str:
    start, scrambled, digits = log.rpartition("-x")
    if not scrambled:
        return log
    a, b, c = (int(digits[at : at + 4], 16) for at in (0, 4, 8))
    at = int("3" + log[4:10]) % (33 - int(log[9])) if log[:10] >= "2010041111" else 0
    return f"{start}-{a ^ b ^ _KEYS[at]:04x}{b ^ c ^ _KEYS[at] ^ _KEYS[at + 1]:04x}"


def _kept(link: Link) -> Path:
    from platformdirs import user_data_path

    return user_data_path("paifu", appauthor=False) / "tenhou" / f"{link.log}.xml"


def _log(link: Link) -> bytes:
    with _one_at_a_time:
        with suppress(OSError):
            return _kept(link).read_bytes()
        data = _download(link.log)
        data = gunzip(data) if data.startswith(GZIP_MARK) else data
        if b"<mjloggm" not in data[:200] or b"</mjloggm>" not in data[-200:]:
            raise ReadError(msg("Tenhou sent no whole game for this link. Try again later"))
        with suppress(WriteError):  # the game can still be shown
            write_atomically(_kept(link), data)
        return data


def _download(log: str) -> bytes:
    import http.client
    import urllib.request as web

    # With no handler for redirects, the answer can come from no other address.
    opener, port = web.OpenerDirector(), os.environ.get(MOCK)
    for handler in (web.HTTPHandler(),) if port else (web.ProxyHandler(), web.HTTPSHandler()):
        opener.add_handler(handler)
    address = f"http://127.0.0.1:{int(port)}/0/log/?" if port else ADDRESS
    data, deadline = bytearray(), time.monotonic() + _SECONDS
    try:
        with opener.open(address + log, timeout=_SECONDS) as answer:
            if answer.status == http.HTTPStatus.NOT_FOUND:
                raise ReadError(msg("Tenhou has no such log, or the game is not over yet"))
            if answer.status != http.HTTPStatus.OK:
                raise UnreachableError(
                    msg("Tenhou did not give the log (status {status})", status=answer.status)
                )
            while piece := answer.read1(1 << 16):
                data += piece
                if len(data) > MAX_XML_BYTES:
                    raise ReadError(msg("Tenhou's answer is too large to be a game"))
                if time.monotonic() > deadline:
                    raise TimeoutError
    except (OSError, http.client.HTTPException):
        raise UnreachableError(
            msg("Tenhou cannot be reached. Check the network, and give the links again")
        ) from None
    return bytes(data)
