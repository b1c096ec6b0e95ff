"""A game as the club lists it."""

import datetime

from msgspec import Struct, json

from analyzer.club.store.aliases import People
from analyzer.club.store.corrections import Correction
from analyzer.club.store.database import Connection
from analyzer.club.store.derived import load_facts
from analyzer.club.store.states import State, resembled, twice_seated
from parsers.messages import listed, msg


class Game(Struct, frozen=True):
    """A line of the list of games. `players` are members' names; the rest is as corrected."""

    id: int
    date: datetime.datetime | None
    title: str
    kind: str
    rules: str
    depth: str
    finished: bool
    findings: int
    removed: bool
    source: str
    correction: Correction | None
    players: tuple[str, ...]
    scores: tuple[int | None, ...]
    places: tuple[int | None, ...]
    results: tuple[float | None, ...]
    state: str = "counted"  # a `State`
    like: int | None = None  # the game that it is held against, or that stands for it
    twice_seated: tuple[str, ...] = ()  # the names of a member with two seats

    @property
    def counts(self) -> bool:
        return self.state == "counted"

    @property
    def why_not(self) -> str:
        """A sentence on why it does not count."""
        return {
            State.COUNTED: "",
            State.REMOVED: msg("It was removed."),
            State.HELD: msg("It may be game {like} over again.", like=self.like),
            State.CLASH: msg(
                "{twice_seated} have a seat each, but are one member.",
                twice_seated=listed(self.twice_seated),
            ),
            State.DOUBLE: msg("It is game {like} over again.", like=self.like),
            State.WITHDRAWN: msg("Its import was undone."),
        }[State[self.state.upper()]]


def listed_game(db: Connection, game: int) -> Game:
    date, title, kind, rules, depth, finished, findings, state, source, correction = db.execute(
        "SELECT date, title, kind, rules, depth, finished, findings, state, source, correction "
        "FROM games WHERE id = ?",
        (game,),
    ).fetchone()
    seats = db.execute(
        "SELECT iif(anonymous OR ?, name, coalesce(member, name)), score, place, result "
        "FROM seats LEFT JOIN aliases USING (name) WHERE game = ? ORDER BY seat",
        (state == State.CLASH, game),
    )
    players, scores, places, results = zip(*seats, strict=True)
    clashing = twice_seated(load_facts(db, game), People(db)) if state == State.CLASH else ()
    return Game(
        id=game,
        date=date and datetime.datetime.fromisoformat(date),
        title=title,
        kind=kind,
        rules=rules,
        depth=depth,
        finished=bool(finished),
        findings=findings,
        removed=state == State.REMOVED,
        source=source,
        correction=correction and json.decode(correction, type=Correction),
        players=players,
        scores=scores,
        places=places,
        results=results,
        state=State(state).name.lower(),
        like=resembled(db, game) if state in (State.HELD, State.DOUBLE) else None,
        twice_seated=tuple(clashing),
    )
