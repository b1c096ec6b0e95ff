"""Members and their aliases. Whoever is named in a game is a member; games keep their names."""

from collections.abc import Iterable

from msgspec import Struct

from analyzer.club.store.database import ClubError, Connection, Database
from analyzer.club.store.words import meant, typed_text
from parsers.formats.sheets.cells import folded
from parsers.model.words import quote

_NAMED_SEATS = """(SELECT game, name, coalesce(member, name) AS member FROM seats
    JOIN games ON id = game LEFT JOIN aliases USING (name) WHERE NOT anonymous AND NOT removed)"""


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
            counts.update(db.execute(f"SELECT member, count(*) FROM {_NAMED_SEATS} GROUP BY 1"))
        members = (Member(name, tuple(others.get(name, ())), n) for name, n in counts.items())
        return sorted(members, key=lambda member: (-member.games, member.name))

    def lookalikes(self) -> list[list[str]]:
        """Members whose names differ only as Aiko and AIKO do, and who may be one person."""
        groups: dict[str, list[str]] = {}
        for member in self.all():
            groups.setdefault(folded(member.name), []).append(member.name)
        return [names for names in groups.values() if len(names) > 1]

    def merge(self, member: str, others: Iterable[str]) -> str:
        """Count the others' games as the member's, and return the member's name.

        A name that is new to the club, or one of the member's aliases, renames the member.
        """
        with self._database.writing() as db:
            names = _names(db)
            merged = [meant(other, names, "player") for other in others]
            if member not in names:
                member = typed_text(member, "a member's name")
            if member == "NoName":
                raise ClubError("NoName stands for anybody, so it cannot be a member's name")
            return join(db, member, merged)

    def split(self, alias: str) -> str:
        """Make an alias a member of its own again. Returns the member that it belonged to."""
        with self._database.writing() as db:
            known = aliases(db)
            alias = meant(alias, known, "alias")
            db.execute("DELETE FROM aliases WHERE name = ?", (alias,))
            if not db.execute(
                f"SELECT 1 FROM {_NAMED_SEATS} WHERE member = ?", (known[alias],)
            ).fetchone():
                # That undid a renaming, and the penalties go with the person.
                db.execute(
                    "UPDATE penalties SET player = ? WHERE player = ?", (alias, known[alias])
                )
        return known[alias]


def aliases(db: Connection) -> dict[str, str]:
    """Each alias's member. No member is itself an alias."""
    return dict(db.execute("SELECT name, member FROM aliases ORDER BY name"))


def known_name(db: Connection, name: str) -> str:
    return meant(name, _names(db), "player")


def join(db: Connection, member: str, others: Iterable[str], *, check: bool = True) -> str:
    known = aliases(db)
    merged = {known.get(name, name) for name in others}
    if known.get(member) not in merged:
        member = known.get(member, member)
    merged.add(member)
    names = sorted(merged | {name for name, owner in known.items() if owner in merged})
    if check:
        _check_never_met(db, names)
    db.execute("DELETE FROM aliases WHERE name = ?", (member,))
    db.executemany(
        "REPLACE INTO aliases VALUES (?, ?)", [(n, member) for n in names if n != member]
    )
    return member


def _names(db: Connection) -> set[str]:
    played = db.execute("SELECT DISTINCT name FROM seats WHERE NOT anonymous")
    return {name for (name,) in played}.union(*aliases(db).items())


def _check_never_met(db: Connection, names: list[str]) -> None:
    met = db.execute(
        f"SELECT game, min(name), max(name) FROM {_NAMED_SEATS} "
        f"WHERE name IN ({', '.join('?' * len(names))}) GROUP BY game HAVING count(*) > 1",
        names,
    ).fetchone()
    if met:
        game, one, other = met
        raise ClubError(
            f"{quote(one)} and {quote(other)} both played in game {game}, so they are two people"
        )
