"""Taking a game, or a member's name, out of the club's file for good."""

import hashlib
import re
import secrets
from collections.abc import Iterable, Iterator
from itertools import combinations_with_replacement, count
from typing import Any

from msgspec import json
from msgspec.structs import replace

from analyzer.club.store.aliases import People, update_aliases
from analyzer.club.store.database import Connection, Database
from analyzer.club.store.decisions import (
    STAND_IN,
    Answer,
    Correct,
    Decision,
    Entrant,
    EraseGame,
    EraseName,
    Merge,
    Penalise,
    PenaliseInEvent,
    Remove,
    Rescore,
    Seat,
    SetEvent,
    SetRound,
    Split,
)
from analyzer.club.store.derived import forget_review, load_facts
from analyzer.club.store.drafts import rewrite_draft
from analyzer.club.store.entries import entries, in_force
from analyzer.club.store.history import decide, follow
from analyzer.club.store.identity import UNKNOWN, Identity, mark
from analyzer.club.store.known_sheets import save_sheets, stored_sheets
from analyzer.club.store.originals import document_of, draft_of, edition_of, load_copies
from analyzer.club.store.states import Verdict, overlaps_of, update_states
from analyzer.club.store.typed import meant
from analyzer.club.store.uploads import file_of
from parsers.messages import msg
from parsers.model.names import spelling
from parsers.model.record import Record
from parsers.sheet_layout import Answer as Answered
from parsers.sheet_layout import Column, KnownSheet, Layout, Topic

_MOST_WORDS = 40


class Renaming:
    """Puts other names in the place of some, and in free text where they stand as words."""

    def __init__(self, names: dict[str, str]) -> None:
        self._names = names
        self._in_text = {name.casefold(): new for name, new in names.items()}
        longest_first = sorted(map(re.escape, names), key=len, reverse=True)
        words = rf"(?<![^\W_])(?:{'|'.join(longest_first)})(?![^\W_])"
        # Japanese and Chinese put no space around a name.
        unspaced = (name for name in longest_first if re.search(r"[\u3000-\U0010ffff]", name))
        self._pattern = re.compile("|".join([words, *unspaced]), re.IGNORECASE)

    def name(self, name: str) -> str:
        return self._names.get(name, name)

    def text(self, text: str) -> str:
        if not self._names:
            return text
        return self._pattern.sub(lambda found: self._in_text.get(found[0].casefold(), "…"), text)

    def record(self, record: Record) -> Record:
        return replace(
            record,
            players=tuple(map(self.name, record.players)),
            title=self.text(record.title),
            game_id=self.text(record.game_id),
            remarks=tuple(map(self.text, record.remarks)),
            source=self.text(record.source),
        )

    def decision(self, decision: Decision) -> Decision:
        match decision:
            case Merge(member, others):
                return Merge(self.name(member), tuple(map(self.name, others)))
            case Split(name):
                return Split(self.name(name))
            case Penalise(player, reason=reason, seats=seats):
                named = replace(decision, player=self.name(player), seats=self._seats(seats))
                return replace(named, reason=self.text(reason))
            case Correct(seats, players=players, reason=reason):
                return replace(
                    decision,
                    seats=self._seats(seats),
                    players=players and tuple(name and self.name(name) for name in players),
                    reason=reason and self.text(reason),
                )
            case SetEvent(name=name, entrants=entrants):
                entrants = tuple(
                    Entrant(self.name(e.name), e.role, e.present) if e.name in self._names else e
                    for e in entrants
                )
                return replace(decision, name=self.text(name), entrants=entrants)
            case SetRound(tables=tables, resting=resting):
                tables = tuple(replace(t, players=tuple(map(self.name, t.players))) for t in tables)
                return replace(decision, tables=tables, resting=tuple(map(self.name, resting)))
            case PenaliseInEvent(player=player, reason=reason):
                return replace(decision, player=self.name(player), reason=self.text(reason))
        return decision

    def sheet(self, sheet: KnownSheet) -> KnownSheet:
        def column(old: Column) -> Column:
            of = self.text(old.of) if isinstance(old.of, str) else old.of
            return replace(old, title=self.text(old.title), of=of)

        def answer(old: Answered) -> Answered:
            value = self.text(old.value) if old.topic is Topic.NAME else old.value
            return Answered(old.topic, self.text(old.subject), value)

        tables = (
            replace(t, columns=tuple(map(column, t.columns)), tabs=tuple(map(self.text, t.tabs)))
            for t in sheet.layout.tables
        )
        layout = Layout(tuple(tables), tuple(map(answer, sheet.layout.answers)))
        return replace(sheet, file=self.text(sheet.file), layout=layout)

    def _seats(self, seats: tuple[Seat, ...]) -> tuple[Seat, ...]:
        return tuple(Seat(self.name(seat.name), seat.net) for seat in seats)


def names_in(decision: Decision) -> list[str]:
    match decision:
        case Merge(member, others):
            return [member, *others]
        case Split(name):
            return [name]
        case Penalise(player, seats=seats):
            return [player, *(seat.name for seat in seats)]
        case Correct(seats, players=players):
            return [*filter(None, players or ()), *(seat.name for seat in seats)]
        case SetEvent(entrants=entrants):
            return [entrant.name for entrant in entrants]
        case SetRound(tables=tables, resting=resting):
            return [*resting, *(name for table in tables for name in table.players)]
        case PenaliseInEvent(player=player):
            return [player]
    return []


def erased_names(db: Connection) -> list[EraseName]:
    return [erasure for _, erasure in in_force(db, EraseName)]


def stand_ins(erasures: list[EraseName], names: Iterable[str]) -> dict[str, str]:
    """For those of the names that were erased."""
    pairs = ((name, erasure) for name in names for erasure in erasures)
    return {name: e.stand_in for name, e in pairs if _hashed(name, e.salt) in e.hashes}


def without_erased(db: Connection, sheet: KnownSheet) -> KnownSheet:
    """The organiser's own file may still have an erased name, even where it has no game."""
    if not (erasures := erased_names(db)):
        return sheet
    texts = {sheet.file, *(text for a in sheet.layout.answers for text in (a.subject, a.value))}
    for table in sheet.layout.tables:
        texts.update(table.tabs, (column.title for column in table.columns))
    return Renaming(stand_ins(erasures, {run for t in texts for run in _runs(t)})).sheet(sheet)


def _runs(text: str) -> Iterator[str]:
    """Each run of a text's words, or of its letters where no space parts them."""
    words = list(re.finditer(r"[\u3000-\U0010ffff]|[^\W_]+|\S", text))[:_MOST_WORDS]
    return (text[a.start() : b.end()] for a, b in combinations_with_replacement(words, 2))


def bars(erasure: EraseGame, key: str, new: Identity) -> bool:
    return key in erasure.keys or not _remains(new, erased=False).isdisjoint(erasure.marks)


def _remains(game: Identity, *, erased: bool) -> set[int]:
    """Marks that an erased game shares with a copy of it, and is most unlikely to with another."""
    names = [*map(spelling, game.players)]
    ends: list[object] = [sorted(zip(names, each, strict=True)) for each in game.figures.values()]
    ends += [sorted(each) for each in game.figures.values() if game.is_rare]
    if game.is_log:
        marks = {game.detail, *(mark(hand) for hand in game.hands if all(hand))} - {UNKNOWN}
    else:
        marks = {mark(game.day, names, game.hands)} if game.hands else set()
    # A log without a date may be of any day.
    days: list[object] = [game.day]
    if game.is_log and game.day is None:
        days.append("undated" if erased else "any")
    days.append("any" if erased else "undated")
    return marks | {mark(day, end) for day in days for end in ends}


def erase_game(database: Database, game: int) -> None:
    """With the games that it stands for, which would otherwise count in its place."""
    with database.erasing() as db:
        edition_of(db, game)
        doomed, linked = [game], set[int]()
        for each in doomed:
            for (one, other), verdict in overlaps_of(db, each).items():
                linked |= {one, other}
                if other == each and verdict in (Verdict.SAME, Verdict.FOUND) and one not in doomed:
                    doomed.append(one)
        marks, keys = set[int](), []
        for each in doomed:
            marks.update(
                *(_remains(identity, erased=True) for identity in load_facts(db, each).all)
            )
            keys += db.execute("SELECT key FROM games WHERE id = ?", (each,)).fetchone()
            _delete(db, each)
        decide(db, EraseGame(game, tuple(sorted(marks)), tuple(keys)))
        update_states(db, linked.difference(doomed), People(db))
        _empty_shared_uploads(db)


def _delete(db: Connection, game: int) -> None:
    _empty_uploads_of(db, game)
    for copy in load_copies(db, game, documents=False):
        rewrite_draft(db, draft_of(copy.origin.source), None)
    own = "id IN (SELECT entry FROM concerns WHERE game = ?)"
    for entry in entries(db, own, game):
        emptied = isinstance(entry.decision, Rescore | Remove) and entry.games == (game,)
        if emptied or isinstance(entry.decision, Correct | Answer):
            db.execute("DELETE FROM history WHERE id = ?", (entry.id,))
        elif isinstance(entry.decision, Penalise):
            _rewrite(db, entry.id, replace(entry.decision, seats=(), seat=0))
    db.execute("DELETE FROM games WHERE id = ?", (game,))
    db.execute("DELETE FROM uploads WHERE id NOT IN (SELECT upload FROM copies)")


def erase_name(database: Database, name: str) -> str:
    """The member's games stay, under a name that tells nothing. Returns that name."""
    with database.erasing() as db:
        people = People(db)
        told = {
            game: {player for each in load_facts(db, game).all for player in each.players}
            for (game,) in db.execute("SELECT id FROM games").fetchall()
        }
        # It may be only in an undone import, or in what a correction has replaced.
        ever = set[str]().union(*told.values(), *(names_in(e.decision) for e in entries(db)))
        member = people.member(meant(name, ever, msg("player")))
        names = {member, *(alias for alias, owner in people.aliases.items() if owner == member)}
        # Not counted from 1, so that it is nobody's in a club that takes this one's export.
        labels = (f"{STAND_IN} {secrets.token_hex(2).upper()}" for _ in count())
        stand_in = next(label for label in labels if label not in ever)
        spellings = set(map(spelling, names))
        # Another letter case is theirs too, unless it is a member's who stays.
        staying = {each for (each,) in db.execute("SELECT DISTINCT name FROM seats")} - names
        games = []
        for game, players in told.items():
            if theirs := {each for each in players - staying if spelling(each) in spellings}:
                names |= theirs
                games.append(game)
        renaming = Renaming(dict.fromkeys(names, stand_in))
        for game in games:
            _rename_in_game(db, game, renaming)
        _rename_elsewhere(db, renaming)
        update_aliases(db)
        follow(db, [], games)
        salt = secrets.token_hex(8)
        hashes = {_hashed(each, salt) for each in names}
        decide(db, EraseName(stand_in, salt, tuple(sorted(hashes))))
    return stand_in


def _rename_in_game(db: Connection, game: int, renaming: Renaming) -> None:
    for copy in load_copies(db, game):
        document = document_of(renaming.record(copy.record()))
        db.execute("UPDATE copies SET document = ? WHERE id = ?", (document, copy.id))
    _empty_uploads_of(db, game)
    forget_review(db, game)


def _rename_elsewhere(db: Connection, renaming: Renaming) -> None:
    for entry in entries(db):
        _rewrite(db, entry.id, renaming.decision(entry.decision))
    for draft, data in db.execute("SELECT id, data FROM drafts").fetchall():
        renamed = json.encode(_in_players(json.decode(data), renaming))
        db.execute("UPDATE drafts SET data = ? WHERE id = ?", (renamed, draft))
    save_sheets(db, map(renaming.sheet, stored_sheets(db)))
    db.create_function("renamed", 1, renaming.text)
    db.create_function("file_of", 1, file_of)
    db.execute("UPDATE uploads SET name = renamed(name)")
    db.execute("UPDATE games SET source = renamed(source)")
    db.execute(
        "UPDATE copies SET source = renamed(source), file = file_of(renamed(source)), "
        "place = renamed(place)"
    )
    _empty_shared_uploads(db)


def _in_players(data: Any, renaming: Renaming, *, named: bool = False) -> Any:
    """A draft is the score pad's own JSON, which has its names in lists called `players`."""
    if isinstance(data, dict):
        return {key: _in_players(v, renaming, named=key == "players") for key, v in data.items()}
    if isinstance(data, list):
        return [_in_players(item, renaming, named=named) for item in data]
    return renaming.name(data) if named and isinstance(data, str) else data


def _rewrite(db: Connection, entry: int, decision: Decision) -> None:
    db.execute("UPDATE history SET decision = ? WHERE id = ?", (json.encode(decision), entry))


def _empty_uploads_of(db: Connection, game: int) -> None:
    test = "id IN (SELECT upload FROM copies WHERE game = ?)"
    db.execute(f"UPDATE uploads SET data = x'' WHERE {test}", (game,))


def _empty_shared_uploads(db: Connection) -> None:
    """Any sheet may have had the game or the name, if only in a row that was not taken from it."""
    test = "id IN (SELECT upload FROM copies WHERE NOT alone)"
    db.execute(f"UPDATE uploads SET data = x'' WHERE {test}")


def _hashed(name: str, salt: str) -> str:
    return hashlib.sha256(f"{salt}{spelling(name)}".encode(errors="replace")).hexdigest()[:32]
