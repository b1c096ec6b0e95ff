"""The games that a link can name, and the way from its `game` key to a replay.

`club-ID` and `demo-ID` are games of a club, which never uses an id twice. `sample-NAME` is a file
in `sample_logs`. `file-HASH` is a game given as a PATH or only looked at: the key comes from the
file's content, so a link works again whenever that file is opened again.
"""

import hashlib
import threading
from collections import OrderedDict
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import islice
from typing import NamedTuple

from msgspec import msgpack

from analyzer import Replay
from analyzer.checking import replay_source
from analyzer.club.store import Club
from analyzer.club.store.originals import Original
from dashboards import clubs, settings
from dashboards.links import club_game
from parsers import ReadError
from parsers.options import AS_WRITTEN, ReadOptions
from parsers.sources import Source, find
from sample_logs import SAMPLES, Sample

MOST_GAMES = 500  # opened at once; a club holds any number
_MOST_KEPT = 2 * MOST_GAMES

Keyed = tuple[str, Replay]


class Opened(NamedTuple):
    """Games by their keys, and what could not be read."""

    games: dict[str, Replay]
    errors: list[ReadError]


_looked_at: OrderedDict[str, Replay] = OrderedDict()
_looked_at_lock = threading.Lock()


def find_replay(key: str) -> Replay | None:
    if game := club_game(key):
        return _club_replay(clubs.demo() if game.demo else clubs.own(read_only=True), game.id)
    if sample := samples().get(key):
        return sample_replay(sample)
    return _looked_at.get(key) or from_paths().games.get(key)


def _club_replay(club: Club, game: int) -> Replay | None:
    original = next(club.games.originals([game]), None)
    return None if original is None else _remade(msgpack.encode(original))


@lru_cache(maxsize=16)
def _remade(original: bytes) -> Replay:
    """Kept by all that it is made from, so that a correction shows at once."""
    return msgpack.decode(original, type=Original).replay()


def samples() -> dict[str, Sample]:
    return {f"sample-{sample.file}": sample for sample in SAMPLES}


@cache
def sample_replay(sample: Sample) -> Replay:
    (game,) = replay_source(Source(sample.file, sample.read_bytes()))
    if isinstance(game, ReadError):
        raise game
    return game


def from_paths() -> Opened:
    """The games named on the command line."""
    return _from_paths(settings.current().paths)


@cache
def _from_paths(paths: tuple[str, ...]) -> Opened:
    found = list(_open(find(paths), AS_WRITTEN))
    return Opened(
        dict(game for game in found if not isinstance(game, ReadError)),
        [game for game in found if isinstance(game, ReadError)],
    )


def look_at(
    found: Iterable[Source | ReadError], options: ReadOptions
) -> Iterator[Keyed | ReadError]:
    """The games stay in memory and enter no club, until many newer ones push them out."""
    for game in _open(found, options):
        if not isinstance(game, ReadError):
            key, replay = game
            with _looked_at_lock:
                _looked_at[key] = replay
                _looked_at.move_to_end(key)
                if len(_looked_at) > _MOST_KEPT:
                    _looked_at.popitem(last=False)
        yield game


def _open(found: Iterable[Source | ReadError], options: ReadOptions) -> Iterator[Keyed | ReadError]:
    games = (game for source in found for game in _keyed(source, options))
    yield from islice(games, MOST_GAMES)
    if next(games, None) is not None:
        yield ReadError(f"Only the first {MOST_GAMES} games were opened. A club holds any number")


def _keyed(source: Source | ReadError, options: ReadOptions) -> Iterator[Keyed | ReadError]:
    if isinstance(source, ReadError):
        yield source
        return
    # Read another way, the same file is another game, and must not take over somebody's link.
    how = b"" if options == AS_WRITTEN else repr(options).encode()
    key = f"file-{hashlib.sha256(source.data + how).hexdigest()[:16]}"
    for number, game in enumerate(replay_source(source, options)):
        yield game if isinstance(game, ReadError) else (f"{key}-{number}" if number else key, game)
