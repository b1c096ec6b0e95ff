"""From the stored rows to the DataFrames that statistics take."""

import zlib
from collections.abc import Iterable
from typing import Any, get_args

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import csv

from analyzer.club.data import ClubData
from analyzer.club.frames import COLUMNS, frame
from analyzer.club.store.aliases import aliases
from analyzer.club.store.database import Connection, Database
from analyzer.club.store.derived import Derived, derived_version
from analyzer.club.store.penalties import penalties
from analyzer.club.store.seasons import seasons
from analyzer.club.store.settings import setting
from analyzer.review.reviewing import review_version

Piece = tuple[int, int, bytes]
"""A game, and its `Packed` rows."""

_NOT_PACKED = ("game", "date", "title", "player")
_ARROW = {int: pa.int64(), float: pa.float64(), bool: pa.bool_(), str: pa.string()}
_NULLABLE = {pa.int64(): pd.Int64Dtype(), pa.bool_(): pd.BooleanDtype()}


def load(database: Database, remade: dict[int, Derived]) -> ClubData:
    """`remade` stands in for stale games of a club that cannot be written."""

    def table(db: Connection, name: str) -> pd.DataFrame:
        if name == "reviewed":
            query = "SELECT game FROM packed_notes WHERE model = ?"
            return frame(name, db.execute(query, (review_version(),)))
        fresh = [(g, *new.packed[name]) for g, new in remade.items() if name in new.packed]
        return unpack(name, [*pieces(db, name), *fresh])

    def later(name: str) -> pd.DataFrame:
        with database.reading() as db:
            return table(db, name)

    with database.reading() as db:
        members = aliases(db)
        given = [penalty for penalty in penalties(db) if not penalty.cancelled]
        return ClubData.of(
            with_dates(db, table(db, "games")),
            with_members(table(db, "seats"), members),
            later,
            penalties=frame(
                "penalties", [(p.player, -p.points, p.reason, p.date, p.kind.value) for p in given]
            ),
            name=setting(db, "name") or "",
            seasons=seasons(db),
            min_games=setting(db, "min_games") or 0,
        )


def pieces(db: Connection, table: str, first: int = 0, last: int = 2**62) -> list[Piece]:
    """The current rows of the games that count, with ids from `first` to `last`."""
    model = [review_version()] if table == "notes" else []
    return db.execute(
        f"SELECT game, count, data FROM packed_{table} JOIN games ON id = game "
        f"WHERE game BETWEEN ? AND ? AND NOT state AND version = ? "
        f"{'AND model = ?' * len(model)} ORDER BY game",
        (first, last, derived_version(), *model),
    ).fetchall()


def unpack(table: str, found: Iterable[Piece]) -> pd.DataFrame:
    """The same frame that `frame` would make, but for the date, title and player."""
    columns = {name: kind for name, kind in COLUMNS[table].items() if name not in _NOT_PACKED}
    filled = [piece for piece in found if piece[1]]
    if not filled:
        return frame(table)[["game", *columns]]
    games, counts, data = zip(*filled, strict=True)
    types = {name: _ARROW[(get_args(kind) or (kind,))[0]] for name, kind in columns.items()}
    rows = csv.read_csv(
        pa.BufferReader(b"".join(map(zlib.decompress, data))),
        csv.ReadOptions(column_names=list(columns), block_size=1 << 22),
        csv.ParseOptions(newlines_in_values="name" in columns),
        csv.ConvertOptions(column_types=types, null_values=[""], strings_can_be_null=True),
    )
    typed = {name: _column(name, kind, rows[name]) for name, kind in columns.items()}
    return pd.DataFrame({"game": np.repeat(np.array(games, np.int64), counts), **typed}, copy=False)


def _column(name: str, kind: Any, cells: pa.ChunkedArray) -> Any:
    if name in ("name", "kind"):
        return pd.Series(cells.fill_null("").to_numpy(), dtype=object)
    if cells.type == pa.string():
        words = cells.dictionary_encode().to_pandas()
        return words.cat.reorder_categories(sorted(words.cat.categories))
    return cells.to_pandas(types_mapper=_NULLABLE.get if get_args(kind) else None)


def with_dates(db: Connection, games: pd.DataFrame) -> pd.DataFrame:
    span = (int(games["game"].min()), int(games["game"].max())) if len(games) else (0, 0)
    rows = db.execute("SELECT id, date, title FROM games WHERE id BETWEEN ? AND ?", span).fetchall()
    known = pd.DataFrame(rows, columns=["game", "date", "title"], dtype=object)
    known = known.set_index("game").loc[games["game"]].reset_index(drop=True)
    dates = pd.to_datetime(known["date"], format="ISO8601").astype("datetime64[us]")
    return games.assign(date=dates, title=known["title"])[list(COLUMNS["games"])]


def with_members(seats: pd.DataFrame, members: dict[str, str]) -> pd.DataFrame:
    players = pd.Series([members.get(name, name) for name in seats["name"]], dtype=object)
    return seats.assign(player=players)[list(COLUMNS["seats"])]
