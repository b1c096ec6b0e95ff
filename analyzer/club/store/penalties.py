"""Penalties that the organiser gives outside a game. A cancelled one stays on the list."""

import datetime

from msgspec import Struct

from analyzer.club.kinds import GameKind
from analyzer.club.store.database import ClubError, Connection, Database
from analyzer.club.store.members import aliases, known_name
from analyzer.club.store.words import typed_text
from parsers.limits import MAX_POINTS

_MOST_THOUSANDS = 1000


class Penalty(Struct, frozen=True):
    """`points` come off the player's total: thousands in riichi, points in Hong Kong."""

    id: int
    player: str
    points: float
    reason: str
    date: datetime.date
    kind: GameKind
    cancelled: bool = False


class Penalties:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[Penalty]:
        """In the order given, each under its member's name."""
        with self._database.reading() as db:
            return penalties(db, aliases(db))

    def add(
        self,
        player: str,
        points: float,
        reason: str,
        *,
        date: datetime.date | None = None,
        kind: GameKind | None = None,
    ) -> int:
        """The date, today unless given, puts it in a season. Returns its id."""
        with self._database.writing() as db:
            player = known_name(db, player)
            kind = kind or _usual_kind(db, player)
            day = date or datetime.date.today()
            return save_penalty(db, Penalty(0, player, points, reason, day, GameKind(kind)))

    def cancel(self, penalty: int) -> None:
        with self._database.writing() as db:
            query = "UPDATE penalties SET cancelled = 1 WHERE id = ?"
            if not (0 < penalty < 2**63 and db.execute(query, (penalty,)).rowcount):
                raise ClubError(f"there is no penalty {penalty}. `paifu club penalties` lists them")


def penalties(db: Connection, members: dict[str, str]) -> list[Penalty]:
    rows = db.execute("SELECT * FROM penalties ORDER BY id")
    day = datetime.date.fromisoformat
    return [
        Penalty(number, members.get(name, name), points, why, day(date), GameKind(kind), bool(off))
        for number, name, points, why, date, kind, off in rows
    ]


def save_penalty(db: Connection, penalty: Penalty) -> int:
    if not 0 < penalty.points <= MAX_POINTS:
        raise ClubError(f"a penalty is the points to take off, from above 0 to {MAX_POINTS:,}")
    if penalty.kind is not GameKind.HONG_KONG and penalty.points >= _MOST_THOUSANDS:
        raise ClubError("a riichi penalty is counted in thousands: write 20 for 20,000")
    reason, day = typed_text(penalty.reason, "the reason"), penalty.date.isoformat()[:10]
    values = (penalty.player, penalty.points, reason, day, penalty.kind.value, penalty.cancelled)
    return (
        db.execute("INSERT INTO penalties VALUES (NULL, ?, ?, ?, ?, ?, ?)", values).lastrowid or 0
    )


def _usual_kind(db: Connection, player: str) -> GameKind:
    """The kind of game that the member has played most."""
    row = db.execute(
        "SELECT kind FROM seats JOIN games ON id = game LEFT JOIN aliases USING (name) "
        "WHERE coalesce(member, name) = ? AND NOT removed GROUP BY kind "
        "ORDER BY count(*) DESC, kind = 'riichi' DESC",
        (aliases(db).get(player, player),),
    ).fetchone()
    return GameKind(row[0]) if row else GameKind.RIICHI
