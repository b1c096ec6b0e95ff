"""Making, undoing and redoing decisions. The games, members and seasons follow from them."""

from collections.abc import Collection, Iterable, Iterator

from analyzer.club.store.aliases import People, update_aliases
from analyzer.club.store.database import ClubError, Connection, Database
from analyzer.club.store.decisions import (
    Answer,
    Correct,
    Decision,
    Import,
    Merge,
    Rescore,
    SetSeason,
    Split,
)
from analyzer.club.store.derived import iso, remake
from analyzer.club.store.entries import (
    Entry,
    entries,
    in_force,
    is_in_force,
    new_entry,
    now,
    save_entry,
)
from analyzer.club.store.history_lines import Line, line_of
from analyzer.club.store.occasions import occasions
from analyzer.club.store.originals import table_source
from analyzer.club.store.states import Verdict, find_doubles, link, update_states
from analyzer.club.store.undoable import why_fixed
from analyzer.club.store.uploads import file_of
from parsers.messages import msg


class History:
    def __init__(self, database: Database) -> None:
        self._database = database

    def count(self) -> int:
        with self._database.reading() as db:
            return int(db.execute("SELECT count(*) FROM history").fetchone()[0])

    def lines(self, *, limit: int = -1, offset: int = 0) -> list[Line]:
        """The newest first."""
        page = "id IN (SELECT id FROM history ORDER BY id DESC LIMIT ? OFFSET ?)"
        with self._database.reading() as db:
            return [line_of(db, entry) for entry in reversed(entries(db, page, limit, offset))]

    def is_fixed(self, number: int) -> bool:
        """Whether an event keeps it from being undone, or from being redone."""
        with self._database.reading() as db:
            return bool(why_fixed(db, _entry(db, number)))

    def undo(self, number: int) -> Line:
        """The club becomes what it would be without this entry. Later ones stay in force."""
        with self._database.writing() as db:
            entry = _entry(db, number)
            if not is_in_force(db, number):
                raise ClubError(msg("entry {number} is undone already", number=number))
            _check_is_not_fixed(db, entry)
            undo(db, [number])
            return line_of(db, entry)

    def redo(self, number: int) -> Line:
        with self._database.writing() as db:
            entry = _entry(db, number)
            if entry.brought_by and not is_in_force(db, entry.brought_by):
                raise ClubError(
                    msg(
                        "entry {number} came with entry {brought_by}. Redo that one",
                        number=number,
                        brought_by=entry.brought_by,
                    )
                )
            if not entry.undone:
                raise ClubError(msg("entry {number} is not undone", number=number))
            _check_is_not_fixed(db, entry)
            _set_undone(db, [number], False)
            return line_of(db, entry)


def _check_is_not_fixed(db: Connection, entry: Entry) -> None:
    if why := why_fixed(db, entry):
        raise ClubError(why)


def _entry(db: Connection, number: int) -> Entry:
    for entry in entries(db, "id = ?", number if 0 < number < 2**63 else 0):
        return entry
    raise ClubError(
        msg("the history has no entry {number}. `paifu club history` lists them", number=number)
    )


def decide(db: Connection, decision: Decision, games: Iterable[int] = ()) -> int:
    """Returns the number of the new entry."""
    entry = new_entry(decision, games)
    number = enter(db, entry)
    follow(db, [entry])
    return number


def enter(db: Connection, entry: Entry) -> int:
    """Write an entry down. `follow` has to come after it."""
    number = save_entry(db, entry)
    if isinstance(entry.decision, Answer):
        game, other = entry.games
        link(db, game, other, Verdict.SAME if entry.decision.same else Verdict.APART, number)
    return number


def undo(db: Connection, numbers: Iterable[int]) -> None:
    _set_undone(db, numbers, True)


def _set_undone(db: Connection, numbers: Iterable[int], undone: bool) -> None:
    changed = []
    for number in list(numbers):
        values = (undone, now().isoformat(), number)
        db.execute("UPDATE history SET undone = ?, changed = ? WHERE id = ?", values)
        changed += entries(db, "id = ?1 OR brought_by = ?1", number)
    follow(db, changed)


def follow(db: Connection, changed: Collection[Entry], moved: Iterable[int] = ()) -> None:
    """Work out again all that depends on these entries, or on the games that have `moved`."""
    remade, touched = {*moved, *_behind_their_events(db)}, set[int]()
    for entry in changed:
        touched.update(entry.games)
        if isinstance(entry.decision, Correct | Rescore):
            remade.update(entry.games)
        elif isinstance(entry.decision, Import):
            copies = "SELECT game, count(*) FROM copies WHERE game IN "
            copies += "(SELECT game FROM copies WHERE entry = ?) GROUP BY game"
            counts = dict(db.execute(copies, (entry.id,)))
            remade.update(game for game, count in counts.items() if count > 1)
            linked = db.execute("SELECT game FROM overlaps WHERE entry = ?", (entry.id,))
            touched.update(counts, *linked)
    for game in sorted(remade):
        remake(db, game)
    kinds = {type(entry.decision) for entry in changed}
    renamed = set[int]()
    for name in update_aliases(db) if kinds & {Merge, Split} else ():
        renamed.update(*db.execute("SELECT game FROM seats WHERE name = ?", (name,)))
    if SetSeason in kinds:
        _update_seasons(db)
    people = People(db)
    loosed = find_doubles(db, sorted(remade | renamed), people)
    update_states(db, touched | remade | renamed | loosed, people)


def _behind_their_events(db: Connection) -> Iterator[int]:
    """The games that lack the title or the day that their event now gives them."""
    query = (
        "SELECT id FROM games WHERE id IN (SELECT game FROM copies WHERE file = ? AND source = ?) "
        "AND (title != ? OR (date(date) != ? "
        "AND json_extract(CAST(correction AS TEXT), '$.date') IS NULL))"
    )
    for draft, (title, day) in occasions(db).items():
        source = table_source(draft)
        rows = db.execute(query, (file_of(source), source, title, day.isoformat()))
        yield from (game for (game,) in rows)


def _update_seasons(db: Connection) -> None:
    last = {season.name: season for _, season in in_force(db, SetSeason)}
    db.execute("DELETE FROM seasons")
    rows = [(s.name, iso(s.start), iso(s.end)) for s in last.values() if not s.deleted]
    db.executemany("INSERT INTO seasons VALUES (?, ?, ?)", rows)
