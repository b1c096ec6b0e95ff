"""The history in words."""

import datetime
from typing import assert_never

from msgspec import Struct
from msgspec.structs import replace

from analyzer.club.store.aliases import People
from analyzer.club.store.database import Connection
from analyzer.club.store.decisions import (
    AboutEvent,
    Answer,
    Correct,
    EraseGame,
    EraseName,
    Import,
    Merge,
    Penalise,
    PenaliseInEvent,
    PutInEvent,
    Remove,
    Rescore,
    SetEvent,
    SetRound,
    SetSeason,
    Split,
    TypedRules,
    kind_of,
)
from analyzer.club.store.entries import Entry, entries, is_in_force
from analyzer.club.store.originals import is_at_the_table
from analyzer.engine.prose import by_seat
from parsers.house_rules import RuleChoice, choose_rules
from parsers.messages import COMMA, joined, listed, msg, msg_n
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
    if not choice.changes:
        return choice.preset
    return msg_n(
        "{preset} with {n:,} house setting",
        "{preset} with {n:,} house settings",
        len(choice.changes),
        preset=choice.preset,
    )


def _text(db: Connection, entry: Entry) -> str:
    games = entry.games
    match entry.decision:
        case Import(carried_over=True):
            return msg("Carried the club's games over from an older Paifu")
        case Import():
            return _import(db, entry.id)
        case Correct() as correction:
            return msg(
                "Corrected game {games}: {changes}",
                games=games[0],
                changes=joined(_changes(correction), "; "),
            )
        case Rescore(rules):
            return msg_n(
                "Scored {n:,} game again under {rules}",
                "Scored {n:,} games again under {rules}",
                len(games),
                rules=_rules(rules),
            )
        case Remove():
            return msg("Removed game {games}", games=games[0])
        case Answer(same=True):
            return msg(
                "Took games {games} and {other_games} for one, and kept game {other_games}",
                games=games[0],
                other_games=games[1],
            )
        case Answer():
            return msg(
                "Took games {games} and {other_games} for two games",
                games=games[0],
                other_games=games[1],
            )
        case Merge(member, others):
            return msg("Counted {others} as {member}", others=listed(others), member=member)
        case Split(name):
            return msg("Made {name} a member of its own again", name=name)
        case Penalise(player, points, reason, date):
            return msg(
                "Took {points:,.10g} off the total of {player}, for {date}: {reason}",
                points=points,
                player=player,
                date=date,
                reason=reason,
            )
        case SetSeason(name, deleted=True):
            return msg("Deleted the season {name}", name=name)
        case SetSeason(name, start, end):
            return msg(
                "Set the season {name}: {start} to {end}",
                name=name,
                start=start or msg("the start"),
                end=end or msg("now"),
            )
        case EraseGame(number):
            return msg("Erased game {number} for good, and barred it from imports", number=number)
        case EraseName(stand_in):
            return msg(
                "Erased a member's name for good; imports put {stand_in} in its place",
                stand_in=stand_in,
            )
        case SetEvent() | SetRound() | PutInEvent() | PenaliseInEvent() as about:
            return _event(db, about, entry.id, len(games))
        case unknown:
            assert_never(unknown)


def _event(db: Connection, decision: AboutEvent, number: int, games: int) -> str:
    test = "kind = ? AND json_extract(CAST(decision AS TEXT), '$.event') = ?"
    named = [entry.decision for entry in entries(db, test, kind_of(SetEvent), decision.event)]
    event = getattr(named[-1], "name", "") if named else ""
    alike = entries(
        db, f"{test} AND id < ? AND NOT undone", kind_of(decision), decision.event, number
    )
    before = alike[-1].decision if alike else None
    match decision:
        case SetEvent(deleted=True):
            return msg("Deleted the event {event}", event=decision.name)
        case SetEvent() if isinstance(before, SetEvent):
            return _changed_event(People(db), before, decision)
        case SetEvent():
            return msg("Created the event {event}", event=decision.name)
        case SetRound(confirmed=True):
            return msg("Confirmed round {number} of {event}", number=decision.number, event=event)
        case SetRound(tables=()):
            return msg("Cancelled round {number} of {event}", number=decision.number, event=event)
        case SetRound() if isinstance(before, SetRound) and (
            moved := _moved(People(db), before, decision)
        ):
            return msg(
                "Exchanged {names} in round {number} of {event}",
                names=listed(moved),
                number=decision.number,
                event=event,
            )
        case SetRound():
            return msg("Seated round {number} of {event}", number=decision.number, event=event)
        case PutInEvent(""):
            return msg_n(
                "Took {n:,} game out of its event", "Took {n:,} games out of their event", games
            )
        case PutInEvent():
            return msg_n(
                "Put {n:,} game into {event}", "Put {n:,} games into {event}", games, event=event
            )
    return msg(
        "Took {points:,.10g} off the total of {player} in {event}: {reason}",
        points=decision.points,
        player=decision.player,
        event=event,
        reason=decision.reason,
    )


def _changed_event(people: People, old: SetEvent, new: SetEvent) -> str:
    were, are = (
        {people.member(each.name): replace(each, name="") for each in about.entrants}
        for about in (old, new)
    )
    changed = [name for name in were | are if were.get(name) != are.get(name)]
    if not changed:
        return msg("Changed the settings of {event}", event=new.name)
    if were.keys().isdisjoint(changed):
        return msg("Added {names} to {event}", names=listed(changed), event=new.name)
    return msg("Changed {names} in the list of {event}", names=listed(changed), event=new.name)


def _moved(people: People, old: SetRound, new: SetRound) -> list[str]:
    """Who has left or taken a seat at a table that stays."""
    seated = {table.draft: table.players for table in old.tables}
    pairs = (
        [*map(people.member, pair)]
        for table in new.tables
        for pair in zip(seated.get(table.draft, ()), table.players, strict=False)
    )
    return list(dict.fromkeys(name for was, now in pairs if was != now for name in (was, now)))


def _rules(typed: TypedRules) -> str:
    return described(choose_rules(typed))


def _changes(correction: Correct) -> list[str]:
    date, renamed = correction.date, zip(correction.seats, correction.players or (), strict=False)
    changes: list[str] = [
        msg("{old} is {new}", old=seat.name or msg("no name"), new=name)
        for seat, name in renamed
        if name is not None
    ]
    if date:
        when = f"{date:%Y-%m-%d %H:%M}".removesuffix(" 00:00")
        changes.append(msg("played on {when}", when=when))
    if correction.scores:
        changes.append(msg("scores {scores}", scores=by_seat(correction.scores)))
    if correction.rules:
        changes.append(msg("under {rules}", rules=_rules(correction.rules)))
    if correction.reason is not None:
        changes.append(
            msg("reason: {reason}", reason=correction.reason)
            if correction.reason
            else msg("reason: none")
        )
    return changes or [msg("nothing")]


def _import(db: Connection, entry: int) -> str:
    query = "SELECT change, count(*) FROM copies WHERE entry = ? GROUP BY change"
    counts = dict(db.execute(query, (entry,)))
    name, files = db.execute(
        "SELECT min(name), count(*) FROM uploads "
        "WHERE id IN (SELECT upload FROM copies WHERE entry = ?)",
        (entry,),
    ).fetchone()
    brought = db.execute("SELECT count(*) FROM history WHERE brought_by = ?", (entry,)).fetchone()
    added, updated, known = (counts.get(key, 0) for key in ("added", "updated", "duplicate"))
    parts = (
        added and msg_n("{n:,} game added", "{n:,} games added", added),
        updated and msg_n("{n:,} game updated", "{n:,} games updated", updated),
        known and msg_n("{n:,} game known already", "{n:,} games known already", known),
        brought[0] and msg_n("{n:,} decision taken over", "{n:,} decisions taken over", brought[0]),
    )
    changes = joined(parts, COMMA) or msg("nothing of it is left")
    if files == 1 and is_at_the_table(name):
        return msg("Recorded at the table: {changes}", changes=changes)
    if files > 1:
        return msg_n(
            "Imported {n:,} file: {changes}",
            "Imported {n:,} files: {changes}",
            files,
            changes=changes,
        )
    if files and file_name(name):
        return msg("Imported {name}: {changes}", name=file_name(name), changes=changes)
    return msg("Imported a file: {changes}", changes=changes)
