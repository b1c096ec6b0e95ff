"""The columns of a club's tables, and plain rows as DataFrames of those types."""

import datetime
from collections.abc import Iterable, Sequence
from typing import Any, get_args

import numpy as np
import pandas as pd
from msgspec.structs import fields

from analyzer.club.rows import TABLES


def _columns(table: str) -> dict[str, Any]:
    return {column.name: column.type for column in fields(TABLES[table])}


COLUMNS: dict[str, dict[str, Any]] = {
    "games": {"game": int, "date": datetime.datetime, "title": str, **_columns("games")},
    "seats": {"game": int, "player": str | None, **_columns("seats")},
    "hands": {"game": int, **_columns("hands")},
    "patterns": {"game": int, **_columns("patterns")},
    "notes": {"game": int, "hand": int, "event": int, "seat": int, "code": str, "grade": str},
    "reviewed": {"game": int},
    # `points` is added to the player's total, in the unit of results: a penalty is negative.
    "penalties": {
        "player": str,
        "points": float,
        "reason": str,
        "date": datetime.datetime,
        "kind": str,
    },
}
"""Each table's columns, in the order that `frame` takes them. `player` is the club member."""

_FREE_TEXT = ("title", "player", "name", "reason", "kind")


def frame(table: str, rows: Iterable[Sequence[object]] = ()) -> pd.DataFrame:
    """One of the `COLUMNS` tables. A date is a datetime, a date, ISO text or None."""
    columns = COLUMNS[table]
    cells = np.array(list(rows), dtype=object).reshape(-1, len(columns))
    typed = {
        name: _typed(name, kind, cells[:, place])
        for place, (name, kind) in enumerate(columns.items())
    }
    return pd.DataFrame(typed)


def _typed(name: str, kind: Any, cells: np.ndarray) -> Any:
    base = (get_args(kind) or (kind,))[0]
    if base is datetime.datetime:
        return pd.to_datetime(pd.Series(cells), format="ISO8601").astype("datetime64[us]")
    if base is str:
        return pd.Series(cells, dtype=object) if name in _FREE_TEXT else pd.Categorical(cells)
    if base is kind and base is not int:
        return cells.astype(base)
    numbers = cells.astype(float)  # None becomes NaN
    if base is float:
        return numbers
    if base is kind:
        return numbers.astype(np.int64)
    missing = np.isnan(numbers)
    known = np.where(missing, 0, numbers)
    if base is bool:
        return pd.arrays.BooleanArray(known.astype(bool), missing)
    return pd.arrays.IntegerArray(known.astype(np.int64), missing)
