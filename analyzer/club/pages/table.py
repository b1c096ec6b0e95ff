"""A table that the page, the workbook and the terminal can each show in their own way."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import pandas as pd

from analyzer.club.statistics import Unit, written
from analyzer.club.statistics.figure import NOT_RECORDED, interval
from parsers.messages import day


class Column(NamedTuple):
    key: str
    heading: str
    unit: Unit | str | None = None  # None for text and dates; a str names a column of units
    hint: str = ""
    interval: bool = False  # the frame has `key_low` and `key_high`, and perhaps `key_of`
    strong: bool = False


class Cell(NamedTuple):
    column: Column
    value: Any
    unit: Unit | None
    low: float | None = None
    high: float | None = None
    of: int | None = None

    @property
    def missing(self) -> bool:
        return bool(pd.isna(self.value))

    @property
    def text(self) -> str:
        if self.unit:
            return written(self.value, self.unit)
        if self.missing:
            return NOT_RECORDED
        return day(self.value) if isinstance(self.value, pd.Timestamp) else str(self.value)

    @property
    def range(self) -> str:
        if self.unit is None or self.low is None or self.high is None or pd.isna(self.low):
            return ""
        low, high = written(self.low, self.unit), written(self.high, self.unit)
        signed = low[0] in "+−" or high[0] in "+−"
        return interval(self.low, self.high, self.unit) if signed else f"{low.rstrip('%')}–{high}"


@dataclass(frozen=True)
class Table:
    title: str
    frame: pd.DataFrame
    columns: Sequence[Column]
    note: str = ""

    def rows(self, limit: int | None = None) -> Iterator[list[Cell]]:
        frame = self.frame.iloc[:limit]
        absent = [None] * len(frame)

        def cells(column: Column) -> Iterator[Cell]:
            key, unit = column.key, column.unit
            units = frame[unit].tolist() if isinstance(unit, str) else [unit] * len(frame)
            extras = [f"{key}_{end}" for end in ("low", "high", "of") if column.interval]
            more = [frame[name].tolist() if name in frame else absent for name in extras]
            for values in zip(frame[key].tolist(), units, *more, strict=True):
                yield Cell(column, *values)

        return map(list, zip(*map(cells, self.columns), strict=True))
