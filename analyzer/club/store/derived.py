"""All that follows from a game's original, as the club's file holds it."""

import datetime
import zlib

from msgspec import Struct, json, msgpack

from analyzer.club.rows import GameRow, game_rows
from analyzer.club.rows.packing import Packed, pack_game
from analyzer.club.store.corrections import Correction
from analyzer.club.store.database import Connection
from analyzer.club.store.identity import Identity, identify
from analyzer.club.store.originals import Original, load_original
from analyzer.engine.replay import Replay

ROWS_VERSION = "3"
"""Games stored under another one are made again. A test fails until it follows a change."""


class Facts(Struct, frozen=True, array_like=True):
    """Every identity that a game has had, by which it is known again."""

    recorded: Identity  # before corrections
    corrected: Identity | None = None
    copies: tuple[Identity, ...] = ()  # left out where the one copy is as recorded
    leader: int = 0

    @property
    def shown(self) -> Identity:
        return self.corrected or self.recorded

    @property
    def of_copies(self) -> tuple[Identity, ...]:
        return self.copies or (self.recorded,)

    @property
    def all(self) -> tuple[Identity, ...]:
        return (self.recorded, *self.copies, *([self.corrected] if self.corrected else []))


class Derived(Struct, frozen=True):
    facts: Facts
    source: str
    correction: Correction | None
    title: str
    row: GameRow
    seats: list[tuple[object, ...]]
    packed: dict[str, Packed]


_decode_facts = msgpack.Decoder(Facts).decode


def derive(game: Replay, facts: Facts, correction: Correction | None = None) -> Derived:
    rows = game_rows(game)
    return Derived(
        facts,
        game.record.source,
        correction,
        game.record.title,
        rows.game,
        [
            (row.seat, row.name, row.anonymous, row.score, row.place, row.result)
            for row in rows.seats
        ],
        pack_game(rows),
    )


def derive_again(original: Original) -> Derived:
    told = original.told()
    recorded = identify(told.rescored)
    facts = Facts(
        recorded,
        identify(told.game) if told.correction else None,
        () if told.copies == [recorded] else tuple(told.copies),
        told.leader,
    )
    return derive(told.game, facts, told.correction)


def load_facts(db: Connection, game: int) -> Facts:
    return _decode_facts(db.execute("SELECT facts FROM games WHERE id = ?", (game,)).fetchone()[0])


def remake(db: Connection, game: int) -> None:
    """After a change to its copies or to the decisions about it."""
    before, derived = load_facts(db, game), derive_again(load_original(db, game))
    save_derived(db, game, derived)
    if _reviewed_part(before) != _reviewed_part(derived.facts):
        forget_review(db, game)


def _reviewed_part(facts: Facts) -> object:
    return facts.leader, facts.shown.rules


def save_derived(db: Connection, game: int, derived: Derived) -> None:
    row, facts = derived.row, derived.facts
    columns = {
        "version": ROWS_VERSION,
        "date": iso(facts.shown.date),
        "title": derived.title,
        "kind": row.kind,
        "rules": row.rules,
        "depth": row.depth,
        "finished": row.finished,
        "findings": row.findings,
        "source": derived.source,
        "correction": derived.correction and json.encode(derived.correction),
        "facts": msgpack.encode(facts),
    }
    # Counting in ones, it would come round again for other rows after a restore.
    step = 1 + zlib.crc32(b"".join(packed.data for packed in derived.packed.values()))
    db.execute(
        f"UPDATE games SET ({', '.join(columns)}) = ({', '.join('?' * len(columns))}), "
        "edition = edition + ? WHERE id = ?",
        (*columns.values(), step, game),
    )
    for table in ("seats", "marks"):
        db.execute(f"DELETE FROM {table} WHERE game = ?", (game,))
    seats = [(game, *seat) for seat in derived.seats]
    db.executemany("INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?, ?)", seats)
    marks = set().union(*(identity.marks() for identity in facts.all))
    db.executemany("INSERT INTO marks VALUES (?, ?)", [(mark, game) for mark in marks])
    for table, packed in derived.packed.items():
        db.execute(f"REPLACE INTO packed_{table} VALUES (?, ?, ?)", (game, *packed))


def forget_review(db: Connection, game: int) -> None:
    db.execute("DELETE FROM packed_notes WHERE game = ?", (game,))


def iso(date: datetime.date | None) -> str | None:
    return date.isoformat() if date else None
