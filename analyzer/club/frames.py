"""Packed rows as DataFrames, and the types of their columns."""

from collections.abc import Callable, Iterable, Sequence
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


class GrowingFrames:
    """A club mostly grows at its end, so a table is read from the first game that differs."""

    def __init__(self) -> None:
        self._last: dict[str, tuple[np.ndarray, pd.DataFrame]] = {}

    def frame(
        self, table: str, marks: np.ndarray, pieces_from: Callable[[int], Iterable[Piece]]
    ) -> pd.DataFrame:
        """What `frame` gives. It is kept, and so must not be changed.

        `marks` has each game's number, ascending, beside one that changes whenever its rows do.
        """
        before, rows = self._last.get(table, (marks[:0], pd.DataFrame()))
        if same := same_start(before, marks):
            first = int(marks[same - 1, 0]) + 1
            kept = rows.iloc[: rows["game"].to_numpy().searchsorted(first)]
            rows = _joined(kept, frame(table, pieces_from(first)))
        else:
            rows = frame(table, pieces_from(0))
        self._last[table] = marks, rows
        return rows


def same_start(one: np.ndarray, other: np.ndarray) -> int:
    """How many rows the two begin with alike."""
    return int((one[: len(other)] == other[: len(one)]).all(axis=1).cumprod().sum())


def _joined(*parts: pd.DataFrame) -> pd.DataFrame:
    """Each column of words gets the categories that it would have if it were parsed whole."""
    for name in parts[0].select_dtypes("category").columns:
        words = sorted({word for part in parts for word in part[name].unique().dropna()})
        parts = tuple(part.assign(**{name: part[name].cat.set_categories(words)}) for part in parts)
    return pd.concat(parts, ignore_index=True)


def with_dates(games: pd.DataFrame, known: Sequence[tuple[int, object, str]]) -> pd.DataFrame:
    """`known` has each game's number, date and title."""
    about = pd.DataFrame(known, columns=["game", "date", "title"], dtype=object)
    about = about.set_index(about["game"].astype(int)).loc[games["game"]].reset_index(drop=True)
    return _inserted(games, date=_dates(about["date"]), title=about["title"])


def with_members(seats: pd.DataFrame, members: dict[str, str]) -> pd.DataFrame:
    names = seats["name"].tolist()
    return _inserted(seats, player=pd.Series([*map(members.get, names, names)], dtype=object))


def penalty_frame(rows: Sequence[tuple[str, float, str, object, str]] = ()) -> pd.DataFrame:
    """`points` is added to the player's total, in the unit of results: a penalty is negative."""
    table = pd.DataFrame(rows, columns=["player", "points", "reason", "date", "kind"], dtype=object)
    return table.assign(points=table["points"].astype(float), date=_dates(table["date"]))


def _inserted(table: pd.DataFrame, **columns: pd.Series) -> pd.DataFrame:
    return table.assign(**columns)[["game", *columns, *table.columns[1:]]]


def _dates(cells: pd.Series) -> pd.Series:
    """From datetimes, dates, ISO text or None."""
    return pd.to_datetime(cells, format="ISO8601", cache=False).astype("datetime64[us]")
