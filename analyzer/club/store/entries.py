"""The rows of the history. `deciding` adds one and works out what follows from it."""

import datetime
import secrets
from collections.abc import Iterable, Iterator
from typing import TypeVar, cast

from msgspec import Struct, json

from analyzer.club.store.database import Connection
from analyzer.club.store.decisions import Decision, kind_of

D = TypeVar("D", bound=Decision)

_decode = json.Decoder(Decision).decode


class Entry(Struct, frozen=True, kw_only=True):
    id: int = 0
    uid: str
    made: datetime.datetime
    decision: Decision
    games: tuple[int, ...] = ()
    undone: bool = False
    changed: datetime.datetime | None = None
    brought_by: int | None = None


def now() -> datetime.datetime:
    return datetime.datetime.now().astimezone()


def new_entry(decision: Decision, games: Iterable[int] = ()) -> Entry:
    return Entry(uid=secrets.token_hex(8), made=now(), decision=decision, games=tuple(games))


def save_entry(db: Connection, entry: Entry) -> int:
    values = (
        entry.uid,
        entry.made.isoformat(timespec="seconds"),
        kind_of(entry.decision),
        json.encode(entry.decision),
        entry.undone,
        entry.changed and entry.changed.isoformat(),
        entry.brought_by,
    )
    number = db.execute("INSERT INTO history VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", values).lastrowid
    db.executemany("INSERT INTO concerns VALUES (?, ?)", [(number, game) for game in entry.games])
    return number or 0


def entries(db: Connection, test: str = "1", *values: object) -> list[Entry]:
    """The entries that pass a test in SQL, the oldest first."""
    rows = db.execute(f"SELECT * FROM history WHERE {test} ORDER BY id", values).fetchall()
    games = "SELECT game FROM concerns WHERE entry = ? ORDER BY rowid"
    return [
        Entry(
            id=number,
            uid=uid,
            made=datetime.datetime.fromisoformat(made),
            decision=_decode(decision),
            games=tuple(game for (game,) in db.execute(games, (number,))),
            undone=bool(undone),
            changed=changed and datetime.datetime.fromisoformat(changed),
            brought_by=brought_by,
        )
        for number, uid, made, _, decision, undone, changed, brought_by in rows
    ]


def in_force(db: Connection, *kinds: type[D], game: int | None = None) -> Iterator[tuple[int, D]]:
    """The decisions of these kinds that are not undone, each with its entry, the oldest first."""
    listed = ", ".join(f"'{kind_of(kind)}'" for kind in kinds)
    test = f"kind IN ({listed})"
    if game is not None:  # the plus keeps SQLite from going through every entry of the kind
        test = f"+{test} AND id IN (SELECT entry FROM concerns WHERE game = {game:d})"
    query = f"SELECT id, decision FROM in_force WHERE {test} ORDER BY id"
    return ((number, cast(D, _decode(data))) for number, data in db.execute(query).fetchall())


def is_in_force(db: Connection, entry: int) -> bool:
    return db.execute("SELECT 1 FROM in_force WHERE id = ?", (entry,)).fetchone() is not None
