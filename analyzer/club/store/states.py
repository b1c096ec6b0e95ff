"""Which games count. It follows from the history, and is worked out again after each change."""

from collections import Counter
from collections.abc import Collection, Iterable
from enum import IntEnum, StrEnum

from analyzer.club.store.aliases import People
from analyzer.club.store.database import Connection
from analyzer.club.store.decisions import Remove
from analyzer.club.store.derived import Facts, iso, load_facts
from analyzer.club.store.entries import in_force
from analyzer.club.store.identity import Identity
from analyzer.club.store.likeness import is_same
from analyzer.club.store.originals import load_copies
from parsers.model.names import spelling
from parsers.model.spelling import is_nobody


class State(IntEnum):
    COUNTED = 0
    REMOVED = 1
    HELD = 2  # it may be another game over again, and waits for the organiser
    CLASH = 3  # one member has two of its seats
    DOUBLE = 4  # another game stands for it
    WITHDRAWN = 5  # its import was undone


WAITING = (State.HELD, State.CLASH)


class Verdict(StrEnum):
    DOUBT = "doubt"
    FOUND = "found"  # the same, as the members and corrections are now
    SAME = "same"
    APART = "apart"


Overlaps = dict[tuple[int, int], Verdict]
"""By a game and the other one, which stands for it if they are the same."""


def link(db: Connection, game: int, other: int, verdict: Verdict, entry: int | None) -> None:
    db.execute("INSERT INTO overlaps VALUES (?, ?, ?, ?)", (game, other, verdict.value, entry))


def overlaps_of(db: Connection, game: int, *, answered: bool = True) -> Overlaps:
    """The last word on each pair. The organiser's comes after any import's."""
    rows = db.execute(
        "SELECT game, other, verdict FROM overlaps LEFT JOIN in_force ON id = entry "
        "WHERE (game = ?1 OR other = ?1) AND (entry IS NULL OR id IS NOT NULL) "
        "AND (?2 OR kind IS NOT 'answer') "
        "ORDER BY kind IS 'answer', entry, verdict = 'found'",
        (game, answered),
    )
    last = {frozenset(row[:2]): row for row in rows}
    return {(one, other): Verdict(verdict) for one, other, verdict in last.values()}


def resembled(db: Connection, game: int) -> int | None:
    """The game that this one is held against, or else the one that stands for it."""
    others = {other: v for (one, other), v in overlaps_of(db, game).items() if one == game}
    linked = (other for other, verdict in others.items() if verdict is not Verdict.APART)
    return max(linked, key=lambda other: others[other] is Verdict.DOUBT, default=None)


def twice_seated(facts: Facts, people: People) -> list[str]:
    """The names of a member who has two seats. A record's own equal names are nobody's."""
    recorded = Counter(facts.recorded.players)
    names = [name for name in facts.shown.players if recorded[name] < 2 and not is_nobody(name)]
    seats = Counter(map(people.member, names))
    return [name for name in names if seats[people.member(name)] > 1]


def update_states(db: Connection, games: Iterable[int], people: People) -> None:
    """Of these games, and of all that hang together with them."""
    own: dict[int, State] = {}
    overlaps: Overlaps = {}
    waiting = list(games)
    while waiting:
        if (game := waiting.pop()) not in own:
            own[game] = _own_state(db, game, people)
            overlaps |= (found := overlaps_of(db, game))
            waiting += [each for pair in found for each in pair]
    states = _states(own, dict(sorted(overlaps.items())))
    query = "UPDATE games SET state = ?1 WHERE id = ?2 AND state != ?1"
    db.executemany(query, [(state.value, game) for game, state in states.items()])
    for game in own:
        if load_facts(db, game).shown.date is None:  # then a copy that it stands for may have one
            copies = (
                one for one, other in overlaps if other == game and states[one] is State.DOUBLE
            )
            dates = (load_facts(db, copy).shown.date for copy in copies)
            date = iso(next(filter(None, dates), None))
            db.execute("UPDATE games SET date = ?1 WHERE id = ?2 AND date IS NOT ?1", (date, game))


def _own_state(db: Connection, game: int, people: People) -> State:
    query = "SELECT 1 FROM copies JOIN in_force ON in_force.id = entry WHERE game = ?"
    if not db.execute(query, (game,)).fetchone():
        return State.WITHDRAWN
    if any(in_force(db, Remove, game=game)):
        return State.REMOVED
    return State.CLASH if twice_seated(load_facts(db, game), people) else State.COUNTED


def _states(own: dict[int, State], overlaps: Overlaps) -> dict[int, State]:
    standing_for: dict[int, int] = {}

    def kept(game: int) -> int:
        while game in standing_for:
            game = standing_for[game]
        return game

    for (game, other), verdict in overlaps.items():
        # Whoever removed one of two games that were not yet known to be one wants the other.
        gone = {State.WITHDRAWN, *([State.REMOVED] if verdict is Verdict.FOUND else [])}
        present = gone.isdisjoint((own[game], own[other]))
        if verdict in (Verdict.SAME, Verdict.FOUND) and present and kept(game) != kept(other):
            standing_for[kept(game)] = kept(other)
    states = own | {game: State.DOUBLE for game in standing_for if own[game] is not State.REMOVED}
    for (game, other), verdict in overlaps.items():
        # Removing the old game is as good as saying that the new one should count.
        rival = own[other] is not State.WITHDRAWN and own[kept(other)] is not State.REMOVED
        is_open = verdict is Verdict.DOUBT and rival and kept(other) != game
        if is_open and states[game] is State.COUNTED:
            states[game] = State.HELD
    return states


def find_doubles(db: Connection, games: Collection[int], people: People) -> set[int]:
    """Link the games that a merge or a correction has made equal. Returns those unlinked."""
    loosed = set[int]()
    for game in games:
        test = "WHERE verdict = 'found' AND (game = ?1 OR other = ?1)"
        loosed.update(*db.execute(f"SELECT game, other FROM overlaps {test}", (game,)))
        db.execute(f"DELETE FROM overlaps {test}", (game,))
    for game in games:
        facts = load_facts(db, game)
        marks = [*facts.shown.score_marks()]
        rows = db.execute(
            "SELECT DISTINCT game FROM marks JOIN games ON id = game WHERE game != ? "
            f"AND mark IN ({', '.join('?' * len(marks))}) AND (date IS NULL OR ? IS NULL "
            "OR abs(julianday(date) - julianday(?)) < 2) ORDER BY game",
            (game, *marks, *[iso(facts.shown.date)] * 2),
        )
        for (other,) in rows.fetchall():
            theirs = load_facts(db, other)
            if _became_equal(facts, theirs, people) and _may_be_one(db, game, other):
                ranked = sorted([(_worth(facts.shown), -game), (_worth(theirs.shown), -other)])
                link(db, -ranked[0][1], -ranked[1][1], Verdict.FOUND, None)
    return loosed


def _became_equal(one: Facts, other: Facts, people: People) -> bool:
    """Records that were equal from the start went in as two games on purpose."""
    if one.shown.is_log and other.shown.is_log:
        return False
    is_now = is_same(one.shown, other.shown, people.person)
    return is_now and not is_same(one.recorded, other.recorded, spelling)


def _may_be_one(db: Connection, game: int, other: int) -> bool:
    """Two rows of one sheet are two games, and a game answers for only one of a sheet's rows."""
    return _sheets(db, game).isdisjoint(_sheets(db, other))


def _sheets(db: Connection, game: int) -> set[object]:
    linked = (pair for pair, verdict in overlaps_of(db, game).items() if verdict is Verdict.FOUND)
    games = {game}.union(*linked)
    origins = [copy.origin for each in games for copy in load_copies(db, each, documents=False)]
    return {origin.sheet or ("upload", origin.upload) for origin in origins}


def _worth(game: Identity) -> tuple[int, ...]:
    return game.level, *game.extent
