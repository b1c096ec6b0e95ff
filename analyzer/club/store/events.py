"""Club nights and tournaments. Each is what the decisions about it add up to."""

from collections.abc import Callable, Iterable, Sequence
from difflib import get_close_matches

from msgspec import Struct
from msgspec.structs import replace

from analyzer.club.kinds import GameKind, game_kind
from analyzer.club.store.aliases import People
from analyzer.club.store.database import ClubError, Connection, Database
from analyzer.club.store.decisions import (
    AboutEvent,
    Entrant,
    Merge,
    PenaliseInEvent,
    PutInEvent,
    Role,
    SetEvent,
    SetRound,
)
from analyzer.club.store.entries import entries, in_force
from analyzer.club.store.history import decide
from analyzer.club.store.members import NAMED_SEATS
from analyzer.club.store.originals import table_source
from analyzer.club.store.penalties import check_points
from analyzer.club.store.states import State, resembled
from analyzer.club.store.typed import plausible_day, typed_text
from analyzer.club.store.uploads import file_of
from parsers.house_rules import choose_rules
from parsers.messages import msg
from parsers.model.names import likeness
from parsers.model.rules import Rules
from parsers.model.spelling import is_nobody, quote


class ListError(ClubError):
    """A change of names that does not fit an event's list of players."""


class ClubEvent(Struct):
    about: SetEvent
    rounds: list[SetRound] = []
    penalties: dict[int, PenaliseInEvent] = {}  # by their entries in the history
    games: list[int] = []  # those of its tables, and those that were put into it

    @property
    def id(self) -> str:
        return self.about.event

    @property
    def rules(self) -> Rules:
        return choose_rules(self.about.rules).rules

    @property
    def kind(self) -> GameKind:
        return game_kind(self.rules)

    @property
    def open_round(self) -> SetRound | None:
        return next((each for each in self.rounds if not each.confirmed), None)

    @property
    def next_number(self) -> int:
        return max((each.number for each in self.rounds), default=0) + 1

    @property
    def seated(self) -> set[str]:
        return {name for each in self.rounds for table in each.tables for name in table.players}

    def names(self, *roles: Role) -> list[str]:
        return [entrant.name for entrant in self.about.entrants if entrant.role in roles]


class Events:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[ClubEvent]:
        """The latest first."""
        with self._database.reading() as db:
            return sorted(events(db), key=lambda event: event.about.date)[::-1]

    def get(self, key: str) -> ClubEvent:
        with self._database.reading() as db:
            return event_of(db, key)

    def decide(self, decision: AboutEvent, games: Iterable[int] = ()) -> None:
        with self._database.writing() as db:
            decide_about(db, decision, games)

    def set_list(self, key: str, entrants: dict[str, Entrant]) -> None:
        """Each is given under the name that they have had in the list so far."""
        with self._database.writing() as db:
            event = event_of(db, key)
            in_use = event.seated | {given.player for given in event.penalties.values()}
            in_use.update(*(each.resting for each in event.rounds))
            for old, new in entrants.items():
                if new.name != old and (old in in_use or _games_of(db, old) & {*event.games}):
                    _rename(db, event_of(db, key), old, new.name)
            about = event_of(db, key).about
            if (listed := _as_members(db, tuple(entrants.values()))) != about.entrants:
                decide_about(db, replace(about, entrants=listed))

    def follow_names(self, draft: str, before: Sequence[str], after: Sequence[str]) -> None:
        """For names that are changed on a score pad, which may be an event's."""
        with self._database.writing() as db:
            own = _games_from(db, {table_source(draft)})
            for event in events(db):
                if any(table.draft == draft for each in event.rounds for table in each.tables):
                    follow_names(db, event, own, before, after)


def events(db: Connection) -> list[ClubEvent]:
    """With everybody under their member's name of today."""
    latest = {about.event: about for _, about in in_force(db, SetEvent)}
    if not latest:
        return []
    member = People(db).member
    found = {
        key: ClubEvent(_entered(one, member)) for key, one in latest.items() if not one.deleted
    }
    rounds = {
        (each.event, each.number): _seated(each, member) for _, each in in_force(db, SetRound)
    }
    owners: dict[int, str] = {}
    for _, each in sorted(rounds.items()):
        if each.event in found and each.tables:
            found[each.event].rounds.append(each)
            owners |= dict.fromkeys(_games_from(db, _sources(each)), each.event)
    for number, put in in_force(db, PutInEvent):
        owners |= dict.fromkeys(entries(db, "id = ?", number)[0].games, put.event)
    for (game,) in db.execute("SELECT id FROM games WHERE state = ?", (State.DOUBLE,)).fetchall():
        if game in owners and (kept := resembled(db, game)):
            owners.setdefault(kept, owners[game])
    for game, key in sorted(owners.items()):
        if key in found:
            found[key].games.append(game)
    for number, penalty in in_force(db, PenaliseInEvent):
        if penalty.event in found:
            found[penalty.event].penalties[number] = replace(penalty, player=member(penalty.player))
    return list(found.values())


def follow_names(
    db: Connection, event: ClubEvent, own: set[int], before: Sequence[str], after: Sequence[str]
) -> None:
    """A listed player's seat in the game `own` goes to nobody who is not listed.

    That is either a slip of the pen, which must be mended in the whole event, or a stand-in, whose
    role the list must give. Only a like name for a player without another game is surely a slip.
    """
    member, listed = People(db).member, set(event.names(*Role))
    were, are = [*map(member, before)], [*map(member, after)]
    gone = [name for name in were if name in listed and name not in are]
    for new in are:
        if not gone or new in listed or new in were or is_nobody(new):
            continue
        alike = {likeness(old): old for old in gone if _games_of(db, old) <= own}
        if not (nearest := get_close_matches(likeness(new), alike, n=1)):
            raise ListError(
                msg(
                    "{name} is not in the list of {event}. Under that event's Players, mend the "
                    "spelling, or add whoever stood in",
                    name=quote(new),
                    event=event.about.name,
                )
            )
        _rename(db, event, alike[nearest[0]], new)
        gone.remove(alike[nearest[0]])


def _rename(db: Connection, event: ClubEvent, old: str, typed: str) -> None:
    """The old name becomes an alias, and so its seats, games and penalties follow."""
    if _games_of(db, old) - {*event.games}:
        raise ListError(
            msg("{name} has other games too: rename them under Admin, Members", name=quote(old))
        )
    (entrant,) = _as_members(db, (Entrant(typed),))
    new = typed_text(typed, msg("a player's name")) if entrant.name == old else entrant.name
    if new == old:
        return
    if new in {*event.names(*Role), *event.seated}:
        raise ListError(msg("{name} is in the list twice", name=quote(new)))
    decide(db, Merge(new, (old,)))


def _games_of(db: Connection, member: str) -> set[int]:
    query = f"SELECT game FROM {NAMED_SEATS} WHERE member = ? AND NOT state"
    return {game for (game,) in db.execute(query, (member,))}


def _entered(about: SetEvent, member: Callable[[str], str]) -> SetEvent:
    entrants: dict[str, Entrant] = {}
    for each in about.entrants:
        entrants.setdefault(member(each.name), replace(each, name=member(each.name)))
    return replace(about, entrants=tuple(entrants.values()))


def _seated(played: SetRound, member: Callable[[str], str]) -> SetRound:
    tables = tuple(replace(t, players=tuple(map(member, t.players))) for t in played.tables)
    return replace(played, tables=tables, resting=tuple(map(member, played.resting)))


def _sources(played: SetRound) -> set[str]:
    return {table_source(table.draft) for table in played.tables}


def _games_from(db: Connection, sources: set[str]) -> set[int]:
    query = "SELECT game FROM copies WHERE file = ? AND source = ?"
    return {game for name in sources for (game,) in db.execute(query, (file_of(name), name))}


def games_of_other_tables(db: Connection, source: str) -> set[int]:
    """None, unless that source is an event's table too."""
    sources = set[str]().union(*(_sources(played) for _, played in in_force(db, SetRound)))
    return _games_from(db, sources - {source}) if source in sources else set()


def event_of(db: Connection, key: str) -> ClubEvent:
    if found := [event for event in events(db) if event.id == key]:
        return found[0]
    raise ClubError(msg("the club has no such event"))


def decide_about(db: Connection, decision: AboutEvent, games: Iterable[int] = ()) -> None:
    decision, games = checked_event(decision), tuple(games)
    if isinstance(decision, SetEvent):
        decision = replace(decision, entrants=_as_members(db, decision.entrants))
        _check_nobody_is_dropped(db, decision)
    if isinstance(decision, PutInEvent) and decision.event:
        kind = event_of(db, decision.event).kind
        for game in games:
            if not db.execute(
                "SELECT 1 FROM games WHERE (id, kind) = (?, ?)", (game, kind)
            ).fetchone():
                raise ClubError(msg("game {game} is not of this event's kind", game=game))
    decide(db, decision, games)


def _check_nobody_is_dropped(db: Connection, new: SetEvent) -> None:
    """A guest's or substitute's games would then be ranked as a member's."""
    for old in (event for event in events(db) if event.id == new.event):
        for name in sorted(old.seated & {*old.names(*Role)} - {e.name for e in new.entrants}):
            raise ClubError(
                msg("{name} has had a seat, and so stays in the list: untick them", name=name)
            )


def checked_event(decision: AboutEvent) -> AboutEvent:
    match decision:
        case SetEvent():
            choose_rules(decision.rules).rules  # noqa: B018 (it raises)
            name = typed_text(decision.name, msg("an event's name"))
            return replace(decision, name=name, date=plausible_day(decision.date))
        case PenaliseInEvent():
            check_points(decision.points, in_thousands=False)
            return replace(decision, reason=typed_text(decision.reason, msg("the reason")))
    return decision


def _as_members(db: Connection, entrants: tuple[Entrant, ...]) -> tuple[Entrant, ...]:
    """A name that is an alias, or differs from a member's only in case, is that member."""
    people, spelt = People(db), dict[str, set[str]]()
    for (name,) in db.execute("SELECT DISTINCT name FROM seats WHERE NOT anonymous"):
        spelt.setdefault(likeness(name), set()).add(people.member(name))
    named: dict[str, Entrant] = {}
    for entrant in entrants:
        name = people.member(typed_text(entrant.name, msg("a player's name")))
        if len(alike := spelt.setdefault(likeness(name), {name})) == 1:
            (name,) = alike
        if is_nobody(name):
            raise ClubError(
                msg("{member} stands for anybody, so it cannot be a member's name", member=name)
            )
        if named.setdefault(name, new := replace(entrant, name=name)) is not new:
            raise ClubError(msg("{name} is in the list twice", name=quote(name)))
    return tuple(named.values())
