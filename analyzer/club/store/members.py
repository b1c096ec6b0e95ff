"""Members and their aliases. Whoever is named in a game is a member; games keep their names."""

from collections.abc import Iterable

from msgspec import Struct

from analyzer.club.store.aliases import aliases
from analyzer.club.store.database import ClubError, Connection, Database
from analyzer.club.store.decisions import Merge, Split
from analyzer.club.store.history import decide
from analyzer.club.store.states import State
from analyzer.club.store.typed import meant, typed_text
from parsers.messages import msg
from parsers.model.names import likeness
from parsers.model.spelling import is_nobody, quote

NAMED_SEATS = """(SELECT game, seat, state, kind, name, coalesce(member, name) AS member FROM seats
    JOIN games ON id = game LEFT JOIN aliases USING (name) WHERE NOT anonymous)"""


class Member(Struct, frozen=True):
    name: str
    aliases: tuple[str, ...]
    games: int


class Members:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[Member]:
        """The most active first."""
        with self._database.reading() as db:
            others: dict[str, list[str]] = {}
            for name, member in aliases(db).items():
                others.setdefault(member, []).append(name)
            counts = dict.fromkeys(others, 0)
            counts.update(
                db.execute(f"SELECT member, count(*) FROM {NAMED_SEATS} WHERE NOT state GROUP BY 1")
            )
        members = (Member(name, tuple(others.get(name, ())), n) for name, n in counts.items())
        return sorted(members, key=lambda member: (-member.games, member.name))

    def lookalikes(self) -> list[list[str]]:
        """Members whose names differ only as Aiko and AIKO do, and who may be one person."""
        groups: dict[str, list[str]] = {}
        for member in self.all():
            groups.setdefault(likeness(member.name), []).append(member.name)
        return [names for names in groups.values() if len(names) > 1]

    def merge(self, member: str, others: Iterable[str]) -> str:
        """Count the others' games as the member's, and return the member's name.

        A name that is new to the club, or one of the member's aliases, renames the member.
        """
        with self._database.writing() as db:
            return merge_names(db, member, others)

    def rename(self, old: str, new: str) -> str:
        """As `merge`, but it never joins two members."""
        with self._database.writing() as db:
            known, old = aliases(db), known_name(db, old)
            typed = typed_text(new, msg("a member's name"))
            for name in all_names(db):
                owner = known.get(name, name)
                if likeness(name) == likeness(typed) and owner != known.get(old, old):
                    raise ClubError(
                        msg(
                            "there is a member called {name} already. If the two are one person, "
                            "merge them",
                            name=quote(name),
                        )
                    )
            return merge_names(db, typed, [old])

    def split(self, alias: str) -> str:
        """Make an alias a member again, with the names that were merged into it.

        Returns the member that it belonged to.
        """
        with self._database.writing() as db:
            known = aliases(db)
            alias = meant(alias, known, msg("alias"))
            decide(db, Split(alias))
        return known[alias]


def known_name(db: Connection, name: str) -> str:
    return meant(name, all_names(db), msg("player"))


def merge_names(db: Connection, member: str, others: Iterable[str]) -> str:
    names, known = all_names(db), aliases(db)
    merged = [meant(other, names, msg("player")) for other in others]
    if member not in names:
        member = typed_text(member, msg("a member's name"))
    if is_nobody(member):
        raise ClubError(
            msg("{member} stands for anybody, so it cannot be a member's name", member=member)
        )
    if all(known.get(name, name) == member for name in merged):
        return member
    _check_never_met(db, sorted({known.get(name, name) for name in (member, *merged)}))
    decide(db, Merge(member, tuple(name for name in dict.fromkeys(merged) if name != member)))
    return aliases(db).get(member, member)


def all_names(db: Connection) -> set[str]:
    played = db.execute(
        f"SELECT DISTINCT name FROM {NAMED_SEATS} WHERE state != ?", (State.WITHDRAWN,)
    )
    return {name for (name,) in played}.union(*aliases(db).items())


def is_in_use(db: Connection, name: str) -> bool:
    """Whether it is among `all_names`, or marks a seat as nobody's."""
    query = (
        "SELECT 1 FROM seats JOIN games ON id = game WHERE name = ?1 AND state != ?2 "
        "UNION ALL SELECT 1 FROM aliases WHERE ?1 IN (name, member)"
    )
    return db.execute(query, (name, State.WITHDRAWN)).fetchone() is not None


def _check_never_met(db: Connection, members: list[str]) -> None:
    met = db.execute(
        f"SELECT game, min(name), max(name) FROM {NAMED_SEATS} WHERE NOT state "
        f"AND member IN ({', '.join('?' * len(members))}) GROUP BY game HAVING count(*) > 1",
        members,
    ).fetchone()
    if met:
        game, one, other = met
        raise ClubError(
            msg(
                "{one} and {other} both played in game {game}, so they are two people",
                one=quote(one),
                other=quote(other),
                game=game,
            )
        )
