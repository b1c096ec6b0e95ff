"""The filled cells of a worksheet or a text, as text."""

import csv
import re
from collections.abc import Iterable
from typing import NamedTuple

from parsers.errors import ReadError
from parsers.limits import MAX_SHEET_CELLS, MAX_SHEET_COLUMNS
from parsers.messages import msg

SEPARATORS = "\t;|,"  # the comma last: it may be a decimal mark
UNSAVED = "=\N{HORIZONTAL ELLIPSIS}"
"""Stands for a formula whose value the file does not hold."""

_FEWEST_SEPARATORS = 3
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\ufeff\x1a\0]")
# What spreadsheets and careful exporters put around text so that it is not taken for a formula.
_GUARDED = re.compile(r"""="([^"]*)"|'([=+\-@].*|\d+)""", re.DOTALL)


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: dict[int, str]  # only the filled ones, from the left, by their column from 0


class Grid(NamedTuple):
    name: str  # of the worksheet
    rows: list[Row]  # without the empty ones
    hidden: bool = False
    across: bool = False  # turned, so that a row's number is that of a column from 1
    preset: str = ""  # the rules that a program's own output is likely to be under

    def turned(self) -> "Grid":
        """Titles and remarks are left behind: they are not in line with anything."""
        columns: dict[int, dict[int, str]] = {}
        for row in self.rows:
            for column, cell in row.cells.items() if len(row.cells) > 1 else ():
                columns.setdefault(column, {})[row.number - 1] = cell
        rows = [Row(column + 1, cells) for column, cells in sorted(columns.items())]
        return self._replace(rows=rows, across=True)


def filled_rows(lines: Iterable[list[str]], unpaste: bool = True) -> list[Row]:
    rows, room = [], MAX_SHEET_CELLS
    for number, line in enumerate(map(_unpasted, lines) if unpaste else lines, 1):
        room -= len(line) + 1
        if room < 0:
            raise ReadError(
                msg(
                    "has more than {max_sheet_cells:,} cells, which is the limit",
                    max_sheet_cells=MAX_SHEET_CELLS,
                )
            )
        tidied = ((at, _tidy(cell)) for at, cell in enumerate(line[:MAX_SHEET_COLUMNS]) if cell)
        if cells := {column: cell for column, cell in tidied if cell}:
            rows.append(Row(number, cells))
    return rows


def _unpasted(line: list[str]) -> list[str]:
    """A row pasted from another file lands in the first cell, where it would pass for a remark."""
    if line and not any(line[1:]):
        text = " ".join(line[0][: csv.field_size_limit()].splitlines())
        for separator in SEPARATORS:
            # In prose, a space follows.
            if text.count(separator) - text.count(f"{separator} ") >= _FEWEST_SEPARATORS:
                return next(csv.reader([text], delimiter=separator))
    return line


def _tidy(cell: str) -> str:
    text = " ".join(_INVISIBLE.sub("", cell).split())
    guarded = _GUARDED.fullmatch(text)
    return (guarded[1] or guarded[2] or "") if guarded else text
