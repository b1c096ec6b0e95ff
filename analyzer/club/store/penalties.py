"""Penalties that the organiser gives outside a game. A cancelled one stays on the list."""

import datetime

from msgspec import Struct
from msgspec.structs import replace

from analyzer.club.kinds import GameKind
from analyzer.club.store.aliases import People
from analyzer.club.store.corrections import seats_now
from analyzer.club.store.database import ClubError, Connection, Database
from analyzer.club.store.decisions import Penalise, kind_of
from analyzer.club.store.derived import load_facts
from analyzer.club.store.entries import Entry, entries, is_in_force
from analyzer.club.store.history import decide, undo
from analyzer.club.store.members import NAMED_SEATS, known_name
from analyzer.club.store.states import State
from analyzer.club.store.typed import plausible_day, typed_text
from parsers.limits import MAX_POINTS
from parsers.messages import msg
from parsers.model.spelling import is_nobody

_MOST_THOUSANDS = 1000
_OF_MEMBER = "name IN (SELECT ?1 UNION SELECT name FROM aliases WHERE member = ?1)"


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
            return penalties(db)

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
            kind = GameKind(kind or _usual_kind(db, People(db).member(player)))
            day = plausible_day(date or datetime.date.today())
            decide(db, *anchored(db, checked_penalty(Penalise(player, points, reason, day, kind))))
            return len(_entries(db))

    def cancel(self, penalty: int) -> None:
        with self._database.writing() as db:
            given = _entries(db)
            if not 0 < penalty <= len(given):
                raise ClubError(
                    msg(
                        "there is no penalty {penalty}. `paifu club penalties` lists them",
                        penalty=penalty,
                    )
                )
            undo(db, [entry.id for entry in given[penalty - 1 : penalty] if not entry.undone])


def penalties(db: Connection) -> list[Penalty]:
    people = People(db)
    return [
        Penalty(
            number,
            _payer(db, given, entry.games, people),
            given.points,
            given.reason,
            given.date,
            given.game,
            cancelled=not is_in_force(db, entry.id),
        )
        for number, entry in enumerate(_entries(db), 1)
        if isinstance(given := entry.decision, Penalise)
    ]


def check_points(points: float, *, in_thousands: bool) -> None:
    if not 0 < points <= MAX_POINTS:
        raise ClubError(
            msg(
                "a penalty is the points to take off, from above 0 to {max_points:,}",
                max_points=MAX_POINTS,
            )
        )
    if in_thousands and points >= _MOST_THOUSANDS:
        raise ClubError(msg("a riichi penalty is counted in thousands: write 20 for 20,000"))


def checked_penalty(penalty: Penalise) -> Penalise:
    check_points(penalty.points, in_thousands=penalty.game.rules.has_uma)
    return replace(penalty, reason=typed_text(penalty.reason, msg("the reason")))


def anchored(db: Connection, penalty: Penalise) -> tuple[Penalise, tuple[int, ...]]:
    """With a seat that the person has had, and its game: under this very name, if there is one."""
    row = db.execute(
        f"SELECT game, seat FROM {NAMED_SEATS} WHERE {_OF_MEMBER} AND state != ?3 "
        "ORDER BY name = ?2 DESC, state, game DESC",
        (People(db).member(penalty.player), penalty.player, State.WITHDRAWN),
    ).fetchone()
    if row is None:
        return penalty, ()
    return replace(penalty, seats=load_facts(db, row[0]).recorded.seats, seat=row[1]), (row[0],)


def _entries(db: Connection) -> list[Entry]:
    return entries(db, "kind = ?", kind_of(Penalise))


def _payer(db: Connection, penalty: Penalise, games: tuple[int, ...], people: People) -> str:
    """A name that has lost all its games, as a mended slip of the pen does, hands it on."""
    member = people.member(penalty.player)
    query = f"SELECT 1 FROM seats JOIN games ON id = game WHERE {_OF_MEMBER} AND state < ?2"
    if not games or db.execute(query, (member, State.DOUBLE)).fetchone():
        return member
    facts = load_facts(db, games[0])
    if len(facts.recorded.seats) != len(penalty.seats):
        return member
    heir = facts.shown.players[seats_now(penalty.seats, facts.recorded.seats)[penalty.seat]]
    return member if is_nobody(heir) else people.member(heir)


def _usual_kind(db: Connection, member: str) -> GameKind:
    """The kind of game that the member has played most."""
    row = db.execute(
        f"SELECT kind FROM {NAMED_SEATS} WHERE member = ? AND NOT state GROUP BY kind "
        "ORDER BY count(*) DESC, kind = 'riichi' DESC",
        (member,),
    ).fetchone()
    return GameKind(row[0]) if row else GameKind.RIICHI
