"""Telling an export's games from its other files. It loads quickly, for `paifu check`."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator

from parsers.archives.containers import TOO_LARGE
from parsers.errors import ReadError
from parsers.sources import Source, find

TABLE_KEY = "paifu_id"
"""The first column of each table. Tables repeat what the games hold, and are no score sheets."""

GAME_FILE = re.compile(r"\d{7}(?:-(?P<key>paifu-[0-9a-f-]{16,24}))?\.json")
"""A game's number and its key. The first release left the key out."""

_TABLE_PATH = re.compile(r"(^|[/\\])tables[/\\](games|seats|hands|patterns|notes)\.(csv|parquet)$")
_NOT_COUNTED = re.compile(rf"[/\\](removed|held)[/\\]{GAME_FILE.pattern}$")


def is_manifest(data: bytes) -> bool:
    return b'"paifu_club"' in data[:64]


def is_table(file: Source | ReadError) -> bool:
    if isinstance(file, ReadError):
        # A large club's tables are past the limit for one file, and then only the path tells.
        return file.cause == TOO_LARGE and bool(_TABLE_PATH.search(file.source))
    key = TABLE_KEY.encode()
    if file.data.startswith(b"PAR1"):
        return key in file.data
    return file.data[:20].lstrip(BOM_UTF8 + b'"').startswith(key)


def find_games(paths: list[str]) -> Iterator[Source | ReadError]:
    """As `find`, but an export among the paths gives only the games that count in its club."""
    for path in paths:
        for file in find(path):
            if isinstance(file, ReadError):
                passed_over = is_table(file)
            else:
                inside = "/" + file.name.removeprefix(path)
                is_game = not (is_table(file) or is_manifest(file.data))
                passed_over = file.name != path and (
                    not is_game or bool(_NOT_COUNTED.search(inside))
                )
            if not passed_over:
                yield file
