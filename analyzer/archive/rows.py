"""A worker's share: from one file to its rows, packed small for the way back."""

import datetime
from collections import Counter
from functools import partial
from typing import NamedTuple, TypeAlias

from msgspec import Struct

from analyzer.club.rows import game_rows
from analyzer.club.rows.packing import Packed, pack_game
from analyzer.club.store.identity import identify, mark
from analyzer.engine.replay import Replay
from analyzer.files.checking import each_game
from analyzer.review.results import Note
from analyzer.review.reviewing import review
from parsers.errors import ReadError
from parsers.model.names import spelling
from parsers.model.record import Depth
from parsers.model.tiles import NAMES
from parsers.options import ReadOptions
from parsers.sources import Source


class About(NamedTuple):
    """The columns of `games` that say which game it is."""

    source: str
    log_id: str | None
    date: datetime.datetime | None
    title: str | None
    fingerprint: int  # the same for each copy of the game


class FindingRow(NamedTuple):
    hand: int | None
    event: int | None
    seat: int | None
    code: str
    message: str
    penalty: str | None


class NoteRow(NamedTuple):
    hand: int
    event: int
    seat: int
    code: str
    grade: str
    weight: float
    better: str | None
    message: str


class UnreadableRow(NamedTuple):
    source: str
    place: str | None
    cause: str


class Game(Struct):
    about: About
    packed: dict[str, Packed]  # the tables that a club has too
    findings: list[FindingRow]
    notes: list[NoteRow]
    file_notes: tuple[str, ...]  # for whoever runs the command


Entry: TypeAlias = Game | ReadError


def file_rows(source: Source | ReadError, options: ReadOptions, reviewed: bool) -> list[Entry]:
    return each_game(source, options, partial(_entry, reviewed=reviewed, seen=Counter()))


def _fingerprint(game: Replay, seen: Counter[int]) -> int:
    """Two equal rows of one sheet are two games."""
    told = identify(game)
    if told.is_log:
        return mark(told.hands, told.detail)
    seats = sorted(zip(map(spelling, told.players), told.nets or told.results, strict=False))
    row = mark(told.date, seats or told.players, told.hands)
    seen[row] += 1
    return mark(row, seen[row])


def _entry(game: Replay | ReadError, reviewed: bool, seen: Counter[int]) -> Entry:
    if isinstance(game, ReadError):
        return game
    record = game.record
    notes = review(game).notes if reviewed and record.depth is Depth.MOVES else ()
    return Game(
        About(
            record.source,
            record.game_id or None,
            record.date,
            record.title or None,
            _fingerprint(game, seen),
        ),
        pack_game(game_rows(game)),
        [FindingRow(f.hand, f.event, f.seat, f.code, f.message, f.penalty) for f in game.findings],
        [_note_row(note) for note in notes],
        record.notes,
    )


def _note_row(note: Note) -> NoteRow:
    better = None if note.better is None else NAMES[note.better]
    return NoteRow(
        note.hand, note.event, note.seat, note.code, note.grade, note.weight, better, note.message
    )
