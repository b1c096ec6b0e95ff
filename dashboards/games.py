"""The games that a link can name, and the way from its `game` key to a replay.

`club-ID` and `demo-ID` are games of a club, which never uses an id twice. `sample-NAME` is a file
in `sample_logs`. `file-HASH` is a game given as a PATH or only looked at: the key comes from the
file's content, so a link works again whenever that file is opened again.
"""

import hashlib
import threading
from collections import OrderedDict
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.resources import files
from itertools import islice
from typing import NamedTuple

from msgspec import msgpack

import analyzer
from analyzer import Replay
from analyzer.club.store import Club
from analyzer.club.store.originals import Original
from dashboards import clubs, settings
from dashboards.links import club_game
from parsers import ReadError, Record
from parsers.reading import read_source
from parsers.sources import Source, find, unpack

MOST_FILES = 500  # opened at once; a club holds any number
_MOST_UPLOADS = 2 * MOST_FILES
_FIRST_SAMPLE = "riichi.json"
_NOT_GAMES = (".py", ".pyc", ".md", ".toml", ".csv", ".txt", ".zip")


class Opened(NamedTuple):
    """Games by their keys, and what could not be read."""

    games: dict[str, Record]
    errors: list[ReadError]


_uploads: OrderedDict[str, Record] = OrderedDict()
_uploads_lock = threading.Lock()


def find_record(key: str) -> Record | None:
    if key.startswith("sample-"):
        return samples().get(key)
    return _uploads.get(key) or from_paths().games.get(key)


def find_replay(key: str) -> Replay | None:
    if game := club_game(key):
        club = clubs.demo() if game.demo else clubs.own(read_only=True)
        return _club_replay(club, game.id)
    record = find_record(key)
    return None if record is None else _replayed(record)


def _club_replay(club: Club, game: int) -> Replay | None:
    original = next(club.games.originals([game]), None)
    return None if original is None else _remade(msgpack.encode(original))


@lru_cache(maxsize=16)
def _remade(original: bytes) -> Replay:
    """Kept by all that it is made from, so that a correction shows at once."""
    return msgpack.decode(original, type=Original).replay()


_replayed = lru_cache(maxsize=16)(analyzer.replay)


@cache
def samples() -> dict[str, Record]:
    found = {}
    folder = files("sample_logs").iterdir()
    for file in sorted(folder, key=lambda file: (file.name != _FIRST_SAMPLE, file.name)):
        if file.is_file() and not file.name.endswith(_NOT_GAMES):
            game = read_source(Source(file.name, file.read_bytes()))[0]
            if isinstance(game, Record):
                found[f"sample-{file.name}"] = game
    return found


def from_paths() -> Opened:
    """The games named on the command line."""
    return _from_paths(settings.current().paths)


@cache
def _from_paths(paths: tuple[str, ...]) -> Opened:
    return _open(find(paths))


def upload(data: bytes, name: str) -> Opened:
    """Read a file or an archive. Its games stay in memory, until many newer ones push them out."""
    opened = _open(unpack(data, name))
    with _uploads_lock:
        for key, record in opened.games.items():
            _uploads[key] = record
            _uploads.move_to_end(key)
        while len(_uploads) > _MOST_UPLOADS:
            _uploads.popitem(last=False)
    return opened


def _open(found: Iterable[Source | ReadError]) -> Opened:
    opened, sources = Opened({}, []), iter(found)
    for source in islice(sources, MOST_FILES):
        if isinstance(source, ReadError):
            opened.errors.append(source)
            continue
        digest = hashlib.sha256(source.data).hexdigest()[:16]
        for number, game in enumerate(read_source(source)):
            if isinstance(game, ReadError):
                opened.errors.append(game)
            else:
                opened.games[f"file-{digest}" + (f"-{number}" if number else "")] = game
    if next(sources, None) is not None:
        cause = f"Only the first {MOST_FILES} files were opened. Import them into a club for all"
        opened.errors.append(ReadError(cause))
    return opened
