"""The cells of a CSV file or a workbook, as text."""

import csv
import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from parsers.errors import ReadError
from parsers.limits import FREE_UNPACKED_BYTES, MAX_SHEET_CELLS, MAX_SHEET_COLUMNS

SEPARATORS = ",;\t|"
_FEWEST_SEPARATORS = 3
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\ufeff\x1a\0]")
# What spreadsheets and careful exporters put around text so that it is not taken for a formula.
_GUARDED = re.compile(r"""="([^"]*)"|'([=+\-@].*|\d+)""", re.DOTALL)
_NOT_A_WORKBOOK = "is not an Excel workbook, or is damaged. Save the score sheet as .xlsx or CSV"


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: list[str]


class Grid(NamedTuple):
    name: str  # of the worksheet
    rows: list[Row]  # without the empty ones


def csv_rows(text: str, separator: str, most: int | None = None) -> list[Row]:
    """With `most`, a sample to try the separator on, in which no other separator counts."""

    def rows(lines: Iterable[list[str]]) -> list[Row]:
        return _rows(islice(lines, most) if most else map(_unpasted, lines))

    def split(lines: Iterable[str], strict: bool) -> Iterator[list[str]]:
        return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)

    try:
        return rows(split(io.StringIO(text, newline=""), strict=True))
    except csv.Error:
        # A stray quotation mark would swallow the rows after it, so each line stands alone.
        lines, limit = io.StringIO(text, newline=None), csv.field_size_limit()
        return rows(next(split([line[:limit]], strict=False)) for line in lines)


def workbook_grids(data: bytes) -> list[Grid]:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as parts, warnings.catch_warnings():
            if sum(part.file_size for part in parts.infolist()) > FREE_UNPACKED_BYTES:
                raise ReadError("unpacks to far more than any score sheet does")
            warnings.simplefilter("ignore")  # about styles and extensions, which are not read
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            return [Grid(page.title, _page_rows(page)) for page in book.worksheets]
    except ReadError:
        raise
    except Exception:  # openpyxl passes on whatever its zip and XML libraries raise
        raise ReadError(_NOT_A_WORKBOOK) from None


def _page_rows(page: Any) -> list[Row]:
    page.reset_dimensions()  # some programs write a wrong size
    lines = ([_cell_text(cell) for cell in row[:MAX_SHEET_COLUMNS]] for row in page.iter_rows())
    return _rows(map(_unpasted, lines))


def _unpasted(line: list[str]) -> list[str]:
    """A row pasted from another file lands in the first cell, where it would pass for a remark."""
    if line and not any(line[1:]):
        text = " ".join(line[0][: csv.field_size_limit()].splitlines())
        for separator in reversed(SEPARATORS):  # the comma last: it may be a decimal mark
            # In prose, a space follows.
            if text.count(separator) - text.count(f"{separator} ") >= _FEWEST_SEPARATORS:
                return next(csv.reader([text], delimiter=separator))
    return line


def _cell_text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    if isinstance(value, float):
        value = int(value) if value.is_integer() else round(value, 6)
    if isinstance(value, int) and re.fullmatch("00+", cell.number_format or ""):
        return f"{value:0{len(cell.number_format)}}"  # a member called 007
    return "" if value is None else str(value)


def _rows(lines: Iterable[list[str]]) -> list[Row]:
    rows, room = [], MAX_SHEET_CELLS
    for number, line in enumerate(lines, 1):
        room -= len(line) + 1
        if room < 0:
            raise ReadError(f"has more than {MAX_SHEET_CELLS:,} cells, which is the limit")
        if any(line) and any(cells := [_tidy(cell) for cell in line]):
            rows.append(Row(number, cells))
    return rows


def _tidy(cell: str) -> str:
    text = " ".join(_INVISIBLE.sub("", cell).split())
    guarded = _GUARDED.fullmatch(text)
    return (guarded[1] or guarded[2] or "") if guarded else text
