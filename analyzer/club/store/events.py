"""Club nights and tournaments. Each is what the decisions about it add up to."""

from collections.abc import Callable, Iterable

from msgspec import Struct
from msgspec.structs import replace

from analyzer.club.kinds import GameKind, game_kind
from analyzer.club.store.aliases import People
from analyzer.club.store.database import ClubError, Connection, Database
from analyzer.club.store.decisions import (
    AboutEvent,
    Correct,
    Entrant,
    PenaliseInEvent,
    PutInEvent,
    Role,
    SetEvent,
    SetRound,
    kind_of,
)
from analyzer.club.store.derived import load_facts
from analyzer.club.store.entries import entries, in_force
from analyzer.club.store.history import decide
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
            found[penalty.event].penalties[number] = penalty
    corrected = {
        game for entry in entries(db, "kind = ?", kind_of(Correct)) for game in entry.games
    }
    return [
        _with_heirs(db, event, member) if corrected.intersection(event.games) else event
        for event in found.values()
    ]


def _with_heirs(db: Connection, event: ClubEvent, member: Callable[[str], str]) -> ClubEvent:
    """A name that was corrected in all its games hands on its place in the list and its penalties.

    Not to another who is listed beside it: that one stood in, and the name was no slip of the pen.
    """
    became: dict[str, set[str]] = {}
    for facts in (load_facts(db, game) for game in event.games):
        for was, now in zip(facts.recorded.players, facts.shown.players, strict=True):
            became.setdefault(member(was), set()).add(member(now))
    playing, listed = set[str]().union(*became.values()), set(event.names(*Role))
    heirs = {
        name: heir
        for name, (heir, *others) in became.items()
        if not (others or name in playing or is_nobody(heir) or {name, heir} <= listed)
    }

    def today(name: str) -> str:
        return heirs.get(member(name), name)

    return ClubEvent(
        _entered(event.about, today),
        [_seated(played, today) for played in event.rounds],
        {n: replace(given, player=today(given.player)) for n, given in event.penalties.items()},
        event.games,
    )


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
        seated = {name for each in old.rounds for table in each.tables for name in table.players}
        for name in sorted(seated & {*old.names(*Role)} - {each.name for each in new.entrants}):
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
