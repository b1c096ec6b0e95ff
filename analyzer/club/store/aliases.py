"""Which names are one member's, as follows from the merges and splits in force."""

from collections.abc import Iterable

from analyzer.club.store.database import Connection
from analyzer.club.store.decisions import Merge, Split
from analyzer.club.store.entries import in_force
from parsers.model.names import spelling


def aliases(db: Connection) -> dict[str, str]:
    """Each alias's member. No member is itself an alias."""
    return dict(db.execute("SELECT name, member FROM aliases ORDER BY name"))


class People:
    """Who a name may be, for recognising games: its member, however the letters are cased."""

    def __init__(self, db: Connection) -> None:
        self.aliases = aliases(db)
        self._members = {spelling(name): member for name, member in self.aliases.items()}
        self._names: dict[str, list[str]] = {}
        for name, member in self.aliases.items():
            self._names.setdefault(spelling(member), [member]).append(name)

    def member(self, name: str) -> str:
        return self.aliases.get(name, name)

    def person(self, name: str) -> str:
        return spelling(self.aliases.get(name) or self._members.get(spelling(name), name))

    def names_of(self, name: str) -> list[str]:
        return [name, *self._names.get(self.person(name), ())]


def merged(decisions: Iterable[Merge | Split]) -> dict[str, str]:
    """A merge hangs a member, with all their names, on another name. A split takes one off."""
    above: dict[str, str] = {}

    def member(name: str) -> str:
        while name in above:
            name = above[name]
        return name

    for decision in decisions:
        if isinstance(decision, Split):
            above.pop(decision.name, None)
            continue
        members = {member(name) for name in decision.others}
        if member(decision.member) in members:  # one of their own names is to be shown
            above.pop(decision.member, None)
        above |= dict.fromkeys(members - {decision.member}, decision.member)
    return {name: member(name) for name in above}


def update_aliases(db: Connection) -> set[str]:
    """Returns the names that now belong to another member."""
    decisions: Iterable[tuple[int, Merge | Split]] = in_force(db, Merge, Split)
    before, after = aliases(db), merged(each for _, each in decisions)
    db.execute("DELETE FROM aliases")
    db.executemany("INSERT INTO aliases VALUES (?, ?)", after.items())
    return {name for pair in before.items() ^ after.items() for name in pair}
