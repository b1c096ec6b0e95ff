"""The games that a link can name, and the way from its `game` key to a replay.

`club-ID` and `demo-ID` are games of a club, which never uses an id twice. `sample-NAME` is a file
in `sample_logs`. `file-HASH` is a game given as a PATH or only looked at: the key comes from the
file's content, so a link works again whenever that file is opened again.
"""

import hashlib
import pickle
import threading
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from itertools import islice
from typing import NamedTuple

from cachetools import LRUCache, cached
from msgspec import msgpack

from analyzer import Replay, Review, review_game
from analyzer.club.importing import ranked
from analyzer.club.pages.links import club_game
from analyzer.club.store import Club
from analyzer.club.store.originals import Original
from analyzer.files.checking import refereed, replay_source
from analyzer.review.reviewing import Follower
from dashboards.server import clubs, settings, visitors
from parsers import ReadError
from parsers.limits import MEGABYTE
from parsers.messages import msg
from parsers.options import AS_WRITTEN, ReadOptions
from parsers.reading import read_source
from parsers.sources import Source, find
from sample_logs import SAMPLES, Sample

MOST_GAMES = 500  # opened at once; a club holds any number

Keyed = tuple[str, Replay]


class Opened(NamedTuple):
    """Games by their keys, and what could not be read."""

    games: dict[str, Replay]
    errors: list[ReadError]


# Games are kept packed, so that their size is known. A usual one takes 10 KB.
_looked_at: LRUCache[str, bytes] = LRUCache(32 * MEGABYTE, len)
_looked_at_lock = threading.Lock()


def find_replay(key: str, *, visitor: bool) -> Replay | None:
    """For a visitor, a game that does not count is not there."""
    if game := club_game(key):
        club = clubs.demo() if game.demo else clubs.own(read_only=True)
        return _club_replay(club, game.id, visitor)
    if sample := samples().get(key):
        return sample_replay(sample)
    with _looked_at_lock:
        packed = _looked_at.get(key)
    return _unpacked(packed) if packed else from_paths().games.get(key)


def review_of(key: str, replay: Replay, follow: Follower) -> Review:
    """A club keeps its latest reviews whole, so that a game is reviewed once."""
    if game := club_game(key):
        club = clubs.demo() if game.demo else clubs.own(read_only=True)
        return club.reviews.in_full(game.id, replay, follow)
    return _reviewed(key, replay, follow)


@cached(LRUCache(4), key=lambda key, *_: key, lock=threading.Lock())
def _reviewed(_key: str, replay: Replay, follow: Follower) -> Review:
    """The latest few are kept, so that showing one in another language reviews nothing."""
    return review_game(replay, follow)


def is_only_looked_at(key: str) -> bool:
    return key in _looked_at


def _club_replay(club: Club, game: int, visitor: bool) -> Replay | None:
    original = next(club.games.originals([game]), None)
    if original is None or (visitor and not club.games.get(game).counts):
        return None
    return _unpacked(_remade(original))


@cached(
    LRUCache(8 * MEGABYTE, len),
    # Kept by all that it is made from, so that a correction shows at once.
    key=lambda original: hashlib.sha256(msgpack.encode(original)).digest(),
    condition=threading.Condition(),
)
def _remade(original: Original) -> bytes:
    return _packed(original.replay())


def _packed(replay: Replay) -> bytes:
    return zlib.compress(pickle.dumps(replay), 1)


def _unpacked(packed: bytes) -> Replay:
    replay: Replay = pickle.loads(zlib.decompress(packed))
    return replay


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
    found = list(_open(find(paths), AS_WRITTEN, visitor=False))
    return Opened(
        dict(game for game in found if not isinstance(game, ReadError)),
        [game for game in found if isinstance(game, ReadError)],
    )


def look_at(
    found: Iterable[Source | ReadError], options: ReadOptions, *, visitor: bool
) -> Iterator[Keyed | ReadError]:
    """The games stay in memory and enter no club, until many newer ones push them out."""
    for game in _open(found, options, visitor):
        if not isinstance(game, ReadError):
            key, packed = game[0], _packed(game[1])
            with _looked_at_lock, suppress(ValueError):  # one that fills it all is not kept
                _looked_at[key] = packed
        yield game


def _open(
    found: Iterable[Source | ReadError], options: ReadOptions, visitor: bool
) -> Iterator[Keyed | ReadError]:
    files = map(visitors.allowed_file, found) if visitor else found
    games = (game for source in files for game in _keyed(source, options, visitor))
    yield from islice(games, MOST_GAMES)
    if next(games, None) is not None:
        yield ReadError(
            msg(
                "Only the first {most_games} games were opened. A club holds any number",
                most_games=MOST_GAMES,
            )
        )


def _keyed(
    source: Source | ReadError, options: ReadOptions, visitor: bool
) -> Iterator[Keyed | ReadError]:
    if isinstance(source, ReadError):
        yield source
        return
    # Read another way, the same file is another game, and must not take over somebody's link.
    how = b"" if options == AS_WRITTEN else repr(options).encode()
    key = f"file-{hashlib.sha256(source.data + how).hexdigest()[:16]}"
    for number, record in enumerate(read_source(source, options)):
        game = ranked(refereed(visitors.allowed_game(record) if visitor else record), options)
        yield game if isinstance(game, ReadError) else (f"{key}-{number}" if number else key, game)
