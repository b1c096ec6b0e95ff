"""The rows of a run of files as Arrow tables, with the same columns and types in every part."""

import datetime
from collections.abc import Iterator, Sequence
from typing import Any, get_args, get_type_hints

import pandas as pd
import pyarrow as pa

from analyzer.archive.rows import About, Entry, FindingRow, Game, NoteRow, UnreadableRow
from analyzer.club.arrow import arrow_table
from analyzer.club.frames import frame
from parsers.errors import ReadError

_ARROW = {
    int: pa.int64(),
    float: pa.float64(),
    str: pa.string(),
    datetime.datetime: pa.timestamp("us"),
}


def part_tables(entries: list[Entry], first: int, reviewed: bool) -> Iterator[tuple[str, pa.Table]]:
    """Each table by name, one at a time. The games are numbered from `first`."""
    games = dict(enumerate((entry for entry in entries if isinstance(entry, Game)), first))
    errors = [entry for entry in entries if isinstance(entry, ReadError)]

    def shared(table: str) -> pd.DataFrame:
        return frame(table, [(number, *game.packed[table]) for number, game in games.items()])

    seats = shared("seats")
    seats.insert(2, "player", seats["name"].mask(seats["anonymous"], None))
    yield "seats", arrow_table(seats)
    players = seats[["game", "seat", "player"]]
    for name in ("hands", "patterns"):
        yield name, arrow_table(players.merge(shared(name), "right", ["game", "seat"]))
    yield "findings", _by_game(FindingRow, {n: game.findings for n, game in games.items()})
    if reviewed:
        yield "notes", _by_game(NoteRow, {n: game.notes for n, game in games.items()})
    unreadable = [UnreadableRow(error.source, error.place or None, error.cause) for error in errors]
    yield "unreadable", _from_rows(UnreadableRow, unreadable)
    # Last, so that whoever reads meanwhile finds every row of each game that is listed.
    about = _by_game(About, {number: [game.about] for number, game in games.items()})
    yield "games", _beside(about, arrow_table(shared("games")).drop_columns("game"))


def _by_game(kind: type, rows: dict[int, Sequence[tuple[Any, ...]]]) -> pa.Table:
    numbers = pa.array([number for number, some in rows.items() for _ in some], pa.int64())
    table = _from_rows(kind, [row for some in rows.values() for row in some])
    return table.add_column(0, "game", numbers)


def _from_rows(kind: type, rows: Sequence[tuple[Any, ...]]) -> pa.Table:
    columns = {}
    for place, (name, hint) in enumerate(get_type_hints(kind).items()):
        cells = [row[place] for row in rows]
        columns[name] = pa.array(cells, _ARROW[(get_args(hint) or (hint,))[0]])
    return pa.table(columns)


def _beside(left: pa.Table, right: pa.Table) -> pa.Table:
    return pa.table(left.columns + right.columns, left.column_names + right.column_names)
