"""What the club keeps of a game, and all that is derived from that."""

import datetime
import zlib
from collections.abc import Sequence

from msgspec import Struct, json, msgpack
from msgspec.structs import astuple, replace

from analyzer.club.rows import GameRow, game_rows
from analyzer.club.store.corrections import Correction, corrected
from analyzer.club.store.database import ClubError, Connection
from analyzer.club.store.identity import Identity, identify
from analyzer.club.store.packing import Packed, pack
from analyzer.engine.replay import Replay
from analyzer.fingerprint import fingerprint
from analyzer.replaying import replay
from parsers.containers import GZIP_MARK
from parsers.errors import ReadError
from parsers.model.record import Record
from parsers.reading import read_source
from parsers.sources import Source


class Original(Struct, frozen=True):
    """All that it takes to make a game again, in any process."""

    game: int
    edition: int  # rises whenever the game is made again
    source: str
    document: bytes  # compressed
    date: datetime.datetime | None
    players: tuple[str, ...]
    correction: Correction | None
    identity: Identity

    def record(self) -> Record:
        """The game as it was recorded, before any correction."""
        try:
            record = read_source(Source(self.source, zlib.decompress(self.document)))[0]
        except zlib.error:
            record = ReadError("the club file is damaged")
        if isinstance(record, ReadError):
            raise ClubError(
                f"game {self.game} can no longer be read ({record}). "
                f"`paifu club remove {self.game}` takes it out"
            )
        return replace(record, date=self.date, players=self.players)

    def replay(self) -> Replay:
        record = self.record()
        return corrected(record, self.correction) if self.correction else replay(record)


class Derived(Struct, frozen=True):
    identity: Identity
    date: datetime.datetime | None
    title: str
    row: GameRow
    seats: list[tuple[object, ...]]
    packed: dict[str, Packed]


def derived_version() -> str:
    """Games stored under another one are made again."""
    rules = (f"analyzer/{part}" for part in ("hands", "engine", "riichi", "hong_kong"))
    return fingerprint("parsers", *rules, "analyzer/club/rows")


def compress(data: bytes) -> bytes:
    return zlib.compress(data, 0 if data.startswith(GZIP_MARK) else 4)


def derive(game: Replay, identity: Identity) -> Derived:
    rows = game_rows(game)
    tables: dict[str, Sequence[Struct]] = {
        "games": [rows.game],
        "seats": rows.seats,
        "hands": rows.hands,
        "patterns": rows.patterns,
    }
    return Derived(
        identity,
        game.record.date,
        game.record.title,
        rows.game,
        [
            (row.seat, row.name, row.anonymous, row.score, row.place, row.result)
            for row in rows.seats
        ],
        {name: pack([astuple(row) for row in table]) for name, table in tables.items()},
    )


def derive_again(original: Original) -> Derived:
    game = replay(original.record())
    identity = identify(game, original.identity.twin)
    if original.correction:
        # If the sheet is mended too and imported again, it still holds this game.
        game = corrected(game.record, original.correction)
        identity = replace(identity, totals=(*identity.totals, *identify(game).totals))
    return derive(game, identity)


def load_original(db: Connection, game: int) -> Original:
    row = db.execute(
        "SELECT edition, source, coalesce(document, data), o.date, players, correction, identity "
        "FROM originals o JOIN uploads u ON u.id = upload JOIN games g ON g.id = game "
        "WHERE game = ?",
        (game if 0 < game < 2**63 else 0,),
    ).fetchone()
    if row is None:
        raise ClubError(f"there is no game {game}. `paifu club games` lists them")
    edition, source, document, date, players, correction, identity = row
    return Original(
        game,
        edition,
        source,
        document,
        date and datetime.datetime.fromisoformat(date),
        json.decode(players, type=tuple[str, ...]),
        correction and json.decode(correction, type=Correction),
        msgpack.decode(identity, type=Identity),
    )


def is_current(db: Connection, original: Original) -> bool:
    """Whether the game is still as it was when some slow work on it began."""
    edition = db.execute("SELECT edition FROM games WHERE id = ?", (original.game,)).fetchone()
    return bool(edition == (original.edition,))


def save_derived(db: Connection, game: int | None, derived: Derived) -> int:
    """Write over the game's derived rows, or with None start a new game. Returns its id."""
    row, identity = derived.row, derived.identity
    values = (derived_version(), iso(derived.date), derived.title, row.kind, row.rules, row.depth)
    columns = "version, date, title, kind, rules, depth, finished, findings"
    if game is None:
        added = db.execute(
            f"INSERT INTO games ({columns}, key) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (*values, row.finished, row.findings, identity.key),
        )
        game = added.lastrowid or 0
    else:
        db.execute(
            f"UPDATE games SET ({columns}) = (?, ?, ?, ?, ?, ?, ?, ?), edition = edition + 1 "
            "WHERE id = ?",
            (*values, row.finished, row.findings, game),
        )
        db.execute("UPDATE OR IGNORE games SET key = ? WHERE id = ?", (identity.key, game))
        db.execute(
            "UPDATE originals SET identity = ? WHERE game = ?", (msgpack.encode(identity), game)
        )
    seats = [(game, *seat) for seat in derived.seats]
    db.executemany("REPLACE INTO seats VALUES (?, ?, ?, ?, ?, ?, ?)", seats)
    db.executemany("REPLACE INTO marks VALUES (?, ?)", [(mark, game) for mark in identity.marks])
    for table, packed in derived.packed.items():
        db.execute(f"REPLACE INTO packed_{table} VALUES (?, ?, ?)", (game, *packed))
    return game


def forget_review(db: Connection, game: int) -> None:
    db.execute("DELETE FROM packed_notes WHERE game = ?", (game,))


def iso(date: datetime.date | None) -> str | None:
    return date.isoformat() if date else None
