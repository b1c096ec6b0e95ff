"""The history in words."""

import datetime
from typing import assert_never

from msgspec import Struct

from analyzer.club.store.database import Connection
from analyzer.club.store.decisions import (
    Answer,
    Correct,
    EraseGame,
    EraseName,
    Import,
    Merge,
    Penalise,
    Remove,
    Rescore,
    SetSeason,
    Split,
    TypedRules,
    kind_of,
)
from analyzer.club.store.entries import Entry, is_in_force
from analyzer.club.store.originals import is_at_the_table
from analyzer.engine.prose import by_seat, counted, listed
from parsers.model.rules.house import RuleChoice, choose_rules
from parsers.sources import file_name


class Line(Struct, frozen=True):
    """One line of `paifu club history --json`."""

    id: int
    date: datetime.datetime
    kind: str
    text: str
    games: tuple[int, ...]
    undone: bool


def line_of(db: Connection, entry: Entry) -> Line:
    brought = db.execute("SELECT game FROM copies WHERE entry = ? ORDER BY id", (entry.id,))
    return Line(
        entry.id,
        entry.made,
        kind_of(entry.decision),
        _text(db, entry),
        entry.games or tuple(game for (game,) in brought),
        undone=not is_in_force(db, entry.id),
    )


def described(choice: RuleChoice) -> str:
    settings = counted(len(choice.changes), "house setting")
    return f"{choice.preset} with {settings}" if choice.changes else choice.preset


def _text(db: Connection, entry: Entry) -> str:
    games = entry.games
    match entry.decision:
        case Import(carried_over=True):
            return "Carried the club's games over from an older Paifu"
        case Import():
            return _import(db, entry.id)
        case Correct() as correction:
            return f"Corrected game {games[0]}: {'; '.join(_changes(correction))}"
        case Rescore(rules):
            return f"Scored {counted(len(games), 'game')} again under {_rules(rules)}"
        case Remove():
            return f"Removed game {games[0]}"
        case Answer(same=True):
            return f"Took games {games[0]} and {games[1]} for one, and kept game {games[1]}"
        case Answer():
            return f"Took games {games[0]} and {games[1]} for two games"
        case Merge(member, others):
            return f"Counted {listed(others)} as {member}"
        case Split(name):
            return f"Made {name} a member of its own again"
        case Penalise(player, points, reason, date):
            return f"Took {points:,.10g} off the total of {player}, for {date}: {reason}"
        case SetSeason(name, deleted=True):
            return f"Deleted the season {name}"
        case SetSeason(name, start, end):
            return f"Set the season {name}: {start or 'the start'} to {end or 'now'}"
        case EraseGame(number):
            return f"Erased game {number} for good, and barred it from imports"
        case EraseName(stand_in):
            return f"Erased a member's name for good; imports put {stand_in} in its place"
        case unknown:
            assert_never(unknown)


def _rules(typed: TypedRules) -> str:
    return described(choose_rules(typed))


def _changes(correction: Correct) -> list[str]:
    date, renamed = correction.date, zip(correction.seats, correction.players or (), strict=False)
    changes = [f"{seat.name or 'no name'} is {name}" for seat, name in renamed if name is not None]
    if date:
        changes.append(f"played on {date:%Y-%m-%d %H:%M}".removesuffix(" 00:00"))
    if correction.scores:
        changes.append(f"scores {by_seat(correction.scores)}")
    if correction.rules:
        changes.append(f"under {_rules(correction.rules)}")
    if correction.reason is not None:
        changes.append(f"reason: {correction.reason or 'none'}")
    return changes or ["nothing"]


def _import(db: Connection, entry: int) -> str:
    query = "SELECT change, count(*) FROM copies WHERE entry = ? GROUP BY change"
    counts = dict(db.execute(query, (entry,)))
    name, files = db.execute(
        "SELECT min(name), count(*) FROM uploads "
        "WHERE id IN (SELECT upload FROM copies WHERE entry = ?)",
        (entry,),
    ).fetchone()
    brought = db.execute("SELECT count(*) FROM history WHERE brought_by = ?", (entry,)).fetchone()
    parts = [
        f"{counted(count, noun)} {words}"
        for count, noun, words in (
            (counts.get("added"), "game", "added"),
            (counts.get("updated"), "game", "updated"),
            (counts.get("duplicate"), "game", "known already"),
            (brought[0], "decision", "taken over"),
        )
        if count
    ]
    changes = ", ".join(parts) or "nothing of it is left"
    if files == 1 and is_at_the_table(name):
        return f"Recorded at the table: {changes}"
    if files == 1:
        return f"Imported {file_name(name) or 'a file'}: {changes}"
    return f"Imported {counted(files, 'file') if files else 'a file'}: {changes}"
