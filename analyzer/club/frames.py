"""Packed rows as DataFrames, and the types of their columns."""

from collections.abc import Iterable, Sequence
from typing import Any, get_args

import numpy as np
import pandas as pd
import pyarrow as pa
from msgspec.structs import fields
from pyarrow import csv

from analyzer.club.rows import TABLES

Piece = tuple[int, int, bytes]
"""A game, and its `Packed` rows."""

_COLUMNS: dict[str, dict[str, Any]] = {
    **{name: {each.name: each.type for each in fields(row)} for name, row in TABLES.items()},
    "notes": {"hand": int, "event": int, "seat": int, "code": str, "grade": str},
}
_ARROW = {int: pa.int64(), float: pa.float64(), bool: pa.bool_(), str: pa.string()}
_NULLABLE = {pa.int64(): pd.Int64Dtype(), pa.bool_(): pd.BooleanDtype()}


def frame(table: str, pieces: Iterable[Piece]) -> pd.DataFrame:
    """With a first column, `game`."""
    columns = _COLUMNS[table]
    schema = pa.schema(
        {name: _ARROW[(get_args(kind) or (kind,))[0]] for name, kind in columns.items()}
    )
    games, counts, data = list(zip(*pieces, strict=True)) or ((), (), ())
    rows = schema.empty_table()
    if any(counts):
        rows = csv.read_csv(
            pa.BufferReader(b"".join(data)),
            csv.ReadOptions(column_names=list(columns), block_size=1 << 22),
            csv.ParseOptions(newlines_in_values="name" in columns),
            csv.ConvertOptions(column_types=schema, null_values=[""], strings_can_be_null=True),
        )
    typed = {name: _column(name, kind, rows[name]) for name, kind in columns.items()}
    numbers = np.repeat(np.array(games, np.int64), np.array(counts, np.int64))
    return pd.DataFrame({"game": numbers, **typed}, copy=False)


def _column(name: str, kind: Any, cells: pa.ChunkedArray) -> Any:
    if name in ("name", "kind"):
        return pd.Series(cells.fill_null("").to_numpy(), dtype=object)
    if cells.type == pa.string():
        words = cells.dictionary_encode().to_pandas()
        return words.cat.reorder_categories(sorted(words.cat.categories))
    return cells.to_pandas(types_mapper=_NULLABLE.get if get_args(kind) else None)


def with_dates(games: pd.DataFrame, known: Sequence[tuple[int, object, str]]) -> pd.DataFrame:
    """`known` has each game's number, date and title."""
    about = pd.DataFrame(known, columns=["game", "date", "title"], dtype=object)
    about = about.set_index("game").loc[games["game"]].reset_index(drop=True)
    return _inserted(games, date=_dates(about["date"]), title=about["title"])


def with_members(seats: pd.DataFrame, members: dict[str, str]) -> pd.DataFrame:
    players = pd.Series([members.get(name, name) for name in seats["name"]], dtype=object)
    return _inserted(seats, player=players)


def penalty_frame(rows: Sequence[tuple[str, float, str, object, str]] = ()) -> pd.DataFrame:
    """`points` is added to the player's total, in the unit of results: a penalty is negative."""
    table = pd.DataFrame(rows, columns=["player", "points", "reason", "date", "kind"], dtype=object)
    return table.assign(points=table["points"].astype(float), date=_dates(table["date"]))


def _inserted(table: pd.DataFrame, **columns: pd.Series) -> pd.DataFrame:
    return table.assign(**columns)[["game", *columns, *table.columns[1:]]]


def _dates(cells: pd.Series) -> pd.Series:
    """From datetimes, dates, ISO text or None."""
    return pd.to_datetime(cells, format="ISO8601").astype("datetime64[us]")
