"""Putting games in. `prepare` does the slow part in any process; `add` writes and is quick."""

import datetime
import hashlib
from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct, json, msgpack
from msgspec.structs import replace

from analyzer.club.store.database import Connection
from analyzer.club.store.identity import Identity, exported_twin, identify
from analyzer.club.store.originals import (
    Derived,
    compress,
    derive,
    derive_again,
    forget_review,
    iso,
    load_original,
    save_derived,
)
from analyzer.engine.replay import Replay
from parsers.model.record import Depth
from parsers.sources import Source
from parsers.writing import dumps

_NAMELESS = ("", "NoName")


class Change(StrEnum):
    ADDED = "added"
    UPDATED = "updated"  # the club had the game, and this copy tells more
    DUPLICATE = "duplicate"
    REMOVED = "removed"  # the club had the game, and the organiser removed it


class Added(NamedTuple):
    game: int
    change: Change


class Candidate(Struct, frozen=True):
    players: tuple[str, ...]
    document: bytes | None  # None where the upload is this one game
    derived: Derived


class Upload(Struct, frozen=True):
    name: str
    digest: bytes
    data: bytes
    games: list[Candidate]


def digest_of(source: Source) -> bytes:
    return hashlib.sha256(source.data).digest()


def prepare(source: Source, games: Iterable[Replay], *, as_written: bool) -> Upload:
    """`as_written` says that the file, read again with no options, gives just this one game."""
    seen: Counter[str] = Counter()
    candidates = []
    for game in games:
        identity = identify(game)
        if identity.depth is not Depth.MOVES:
            seen[identity.stem] += 1
            identity = replace(identity, twin=exported_twin(game.record) or seen[identity.stem])
        document = None if as_written else compress(dumps(game.record))
        candidates.append(Candidate(game.record.players, document, derive(game, identity)))
    data = compress(source.data) if candidates else b""
    return Upload(source.name, digest_of(source), data, candidates)


def add(db: Connection, upload: Upload) -> list[Added]:
    exact = [_with_key(db, game.derived.identity.key) for game in upload.games]
    # Two rows of one sheet are two games, so each of the club's games can answer for only one.
    taken = set(exact)
    results = []
    for candidate, known in zip(upload.games, exact, strict=True):
        identity = candidate.derived.identity
        copies = [known] if known else _copies(db, identity, taken)
        if copies:
            results.append(_merge(db, upload, candidate, copies))
        else:
            results.append(Added(_insert(db, upload, candidate), Change.ADDED))
        taken.add(results[-1].game)
    return results


def known_game(db: Connection, source: Source) -> int | None:
    """The sound game that is exactly this file, so that importing it again costs nothing."""
    row = db.execute(
        "SELECT game FROM uploads u JOIN originals o ON upload = u.id JOIN games g ON g.id = game "
        "WHERE digest = ? AND document IS NULL AND NOT findings AND NOT removed "
        "AND correction IS NULL AND (o.date IS NOT NULL OR source = ?)",  # a name can give a date
        (digest_of(source), source.name),
    ).fetchone()
    return int(row[0]) if row else None


def _with_key(db: Connection, key: str) -> int | None:
    row = db.execute("SELECT id FROM games WHERE key = ?", (key,)).fetchone()
    return int(row[0]) if row else None


def _copies(db: Connection, identity: Identity, taken: set[int | None]) -> list[int]:
    """The club's copies of a game. A whole log may join several excerpts; else there is one."""
    if known := _with_key(db, identity.key):
        return [known]
    marks = list(identity.marks)
    rows = db.execute(
        "SELECT game, identity FROM originals WHERE game IN "
        f"(SELECT game FROM marks WHERE mark IN ({', '.join('?' * len(marks))})) ORDER BY game",
        marks,
    )
    free = (row for row in rows if row[0] not in taken or identity.depth is Depth.MOVES)
    stored = ((game, msgpack.decode(data, type=Identity)) for game, data in free)
    same = {game: other for game, other in stored if identity.is_same_game(other)}
    logs = [game for game, other in same.items() if other.depth is identity.depth is Depth.MOVES]
    others = [game for game in same if game not in taken and game not in logs][:1]
    if not logs:
        return others
    if any(same[game].quality >= identity.quality for game in logs):
        return [max(logs, key=lambda game: same[game].quality)]
    # A cut-off log had no scores by which to find the game's row on a sheet. The whole one has.
    return logs if any(same[game].totals for game in logs) else logs + others


def _insert(db: Connection, upload: Upload, candidate: Candidate) -> int:
    derived = candidate.derived
    game = save_derived(db, None, derived)
    db.execute(
        "INSERT INTO originals VALUES (?, ?, ?, ?, ?, NULL, ?, ?)",
        (
            game,
            _keep(db, upload),
            upload.name,
            iso(derived.date),
            json.encode(candidate.players),
            msgpack.encode(derived.identity),
            candidate.document,
        ),
    )
    return game


def _keep(db: Connection, upload: Upload) -> int:
    if row := db.execute("SELECT id FROM uploads WHERE digest = ?", (upload.digest,)).fetchone():
        return int(row[0])
    values = (upload.digest, upload.name, upload.data)
    return db.execute("INSERT INTO uploads VALUES (NULL, ?, ?, ?)", values).lastrowid or 0


def _merge(db: Connection, upload: Upload, candidate: Candidate, copies: list[int]) -> Added:
    """Keep the copy that tells more, with the date and names of the other where it has none."""
    game, new = copies[0], candidate.derived
    old = load_original(db, game)
    better = new.identity.quality > old.identity.quality
    query = "SELECT removed, finished FROM games WHERE id = ?"
    removed, finished = db.execute(query, (game,)).fetchone()
    if removed and (finished or not better):  # removing a fragment does not bar the whole game
        return Added(game, Change.REMOVED)
    # A sheet need not list the players by seat, so only logs can lend each other names.
    both_logs = old.identity.depth is new.identity.depth is Depth.MOVES
    names = (candidate.players, old.players) if better else (old.players, candidate.players)
    players = tuple(map(_named, *names)) if both_logs else names[0]
    date = _fuller(old.date, new.date)
    if not better and (date, players) == (old.date, old.players):
        return Added(game, Change.DUPLICATE)
    kept = _keep(db, upload)
    if better:
        db.execute(
            "UPDATE originals SET (upload, source, document, identity) = (?, ?, ?, ?) "
            "WHERE game = ?",
            (kept, upload.name, candidate.document, msgpack.encode(new.identity), game),
        )
        db.executemany("DELETE FROM games WHERE id = ?", [(excerpt,) for excerpt in copies[1:]])
        db.execute("UPDATE games SET removed = 0 WHERE id = ?", (game,))
        forget_review(db, game)
    if old.correction and not both_logs:
        correction = old.correction.reseated(old.players, players)
        db.execute(
            "UPDATE originals SET correction = ? WHERE game = ?", (json.encode(correction), game)
        )
    db.execute(
        "UPDATE originals SET date = ?, players = ? WHERE game = ?",
        (iso(date), json.encode(players), game),
    )
    save_derived(db, game, derive_again(load_original(db, game)))
    return Added(game, Change.UPDATED)


def _named(name: str, other: str) -> str:
    return other if name in _NAMELESS and other not in _NAMELESS else name


def _fuller(
    old: datetime.datetime | None, new: datetime.datetime | None
) -> datetime.datetime | None:
    adds_time = old and new and old.date() == new.date() and old.time() == datetime.time()
    return new if old is None or adds_time else old
