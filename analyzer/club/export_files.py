"""Telling an export's games from its other files. It loads quickly, for `paifu check`."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator

from parsers.containers import TOO_LARGE
from parsers.errors import ReadError
from parsers.sources import Source, find

TABLE_KEY = "paifu_id"
"""The first column of each table. Tables repeat what the games hold, and are no score sheets."""

_TABLE_PATH = re.compile(r"(^|[/\\])tables[/\\](games|seats|hands|patterns|notes)\.(csv|parquet)$")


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
    """As `find`, but an export among the paths gives only its games."""
    for file in find(paths):
        if isinstance(file, ReadError):
            passed_over = is_table(file)
        else:
            passed_over = file.name not in paths and (is_table(file) or is_manifest(file.data))
        if not passed_over:
            yield file
