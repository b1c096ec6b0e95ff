"""The grids of an Excel or OpenDocument workbook.

Each kind is read row by row. A reader that lays a worksheet out as one block needs gigabytes for
a tiny file with a stray cell in its far corner.
"""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from itertools import repeat
from typing import Any

from parsers.archives.containers import OLD_OFFICE_MARK
from parsers.errors import ReadError
from parsers.formats.sheets.grids import UNSAVED, Grid, filled_rows
from parsers.limits import FREE_UNPACKED_BYTES, MAX_SHEET_CELLS, MAX_SHEET_COLUMNS
from parsers.messages import msg

_NOT_A_WORKBOOK = msg(
    "is not a workbook, or is damaged or locked with a password. Save the score sheet as "
    ".xlsx, .ods or CSV"
)
_OFFICE, _TABLE, _TEXT, _STYLE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "table", "text", "style")
)


def workbook_grids(data: bytes) -> list[Grid]:
    try:
        if data.startswith(OLD_OFFICE_MARK):
            return _at_most(_xls(data))
        with zipfile.ZipFile(io.BytesIO(data)) as parts, warnings.catch_warnings():
            if sum(part.file_size for part in parts.infolist()) > FREE_UNPACKED_BYTES:
                raise ReadError(msg("unpacks to far more than any score sheet does"))
            warnings.simplefilter("ignore")  # about styles and extensions, which are not read
            is_ods = "content.xml" in parts.namelist()
            return _at_most(_ods(parts) if is_ods else _xlsx(data, parts))
    except ReadError:
        raise
    except Exception:  # the libraries pass on whatever their zip and XML readers raise
        raise ReadError(_NOT_A_WORKBOOK) from None


def _at_most(grids: Iterator[Grid]) -> list[Grid]:
    """One cell of a small file may stand for millions, on tab after tab."""
    kept, room = [], MAX_SHEET_CELLS
    for grid in grids:
        room -= sum(len(row.cells) for row in grid.rows)
        if room < 0:
            raise ReadError(
                msg(
                    "has more than {max_sheet_cells:,} filled cells, which is the limit",
                    max_sheet_cells=MAX_SHEET_CELLS,
                )
            )
        kept.append(grid)
    return kept


def _text(value: object, number_format: str | None = None) -> str:
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat().removesuffix("T00:00:00")
    if isinstance(value, float):
        if not round(value, 6).is_integer():
            return re.sub(r"\.\d{3}$", r"\g<0>0", str(round(value, 6)))  # 1.125 could be 1,125
        value = round(value)
    if isinstance(value, int) and number_format and re.fullmatch("00+", number_format):
        return f"{value:0{len(number_format)}}"  # a member called 007
    return "" if value is None else str(value)


def _xlsx(data: bytes, parts: zipfile.ZipFile) -> Iterator[Grid]:
    from openpyxl import load_workbook

    def pages(values: bool) -> list[Any]:
        found: list[Any] = load_workbook(io.BytesIO(data), True, data_only=values).worksheets
        for page in found:
            page.reset_dimensions()  # some programs write a wrong size
        return found

    def cell_text(cell: Any, formula: Any) -> str:
        unsaved = cell.value is None and cell.data_type == "n" and formula.data_type == "f"
        return UNSAVED if unsaved else _text(cell.value, cell.number_format)

    # Reading the formulas too takes as long again, so it is left to files that need it.
    sheets = (parts.read(name) for name in parts.namelist() if "worksheets/" in name)
    lacking = any(re.search(rb"</f>\s*(?:</c>|<v ?/>|<v></v>)", sheet) for sheet in sheets)
    for page, typed in zip(pages(True), pages(False) if lacking else repeat(None), strict=False):
        rows = zip(page.iter_rows(), typed.iter_rows() if typed else repeat(None), strict=False)
        lines = (list(map(cell_text, row, formulas or row)) for row, formulas in rows)
        yield Grid(page.title, filled_rows(lines), page.sheet_state != "visible")


def _xls(data: bytes) -> Iterator[Grid]:
    import xlrd

    book = xlrd.open_workbook(
        file_contents=data, logfile=io.StringIO(), ragged_rows=True, on_demand=True
    )

    def cell_text(cell: Any) -> str:
        if cell.ctype == xlrd.XL_CELL_DATE:
            moment = xlrd.xldate_as_datetime(cell.value, book.datemode)
            return _text(moment.time() if cell.value < 1 else moment)
        is_error = cell.ctype == xlrd.XL_CELL_ERROR
        return _text(xlrd.error_text_from_code[cell.value] if is_error else cell.value)

    for page in book:
        lines = (list(map(cell_text, row)) for row in page.get_rows())
        yield Grid(page.name, filled_rows(lines), bool(page.visibility))
        book.unload_sheet(page.number)


def _ods(parts: zipfile.ZipFile) -> Iterator[Grid]:
    from lxml import etree

    tags = (f"{_STYLE}table-properties", f"{_TABLE}table", f"{_TABLE}table-row")
    elements = etree.iterparse(
        parts.open("content.xml"), ("start", "end"), tag=tags, resolve_entities=False
    )
    hidden = set()
    for event, element in elements:
        if element.get(f"{_TABLE}display") == "false":
            hidden |= {style.get(f"{_STYLE}name") for style in element.iterancestors()}
        elif event == "start" and element.tag == f"{_TABLE}table":
            name, style = (element.get(f"{_TABLE}{key}", "") for key in ("name", "style-name"))
            yield Grid(name, filled_rows(_ods_lines(elements)), style in hidden)


def _ods_lines(elements: Iterator[tuple[str, Any]]) -> Iterator[list[str]]:
    """Empty rows and cells count only before a filled one: the last stands for a million."""
    empty_rows = 0
    for event, row in elements:
        if row.tag == f"{_TABLE}table":
            return
        if event == "end":
            line: list[str] = []
            column = 0
            for cell in row:
                times = int(cell.get(f"{_TABLE}number-columns-repeated", 1))
                if (text := _ods_text(cell)) and column < MAX_SHEET_COLUMNS:
                    line += [""] * (column - len(line)) + [text] * min(times, MAX_SHEET_COLUMNS)
                column += times
            times = int(row.get(f"{_TABLE}number-rows-repeated", 1))
            row.clear()
            if line:
                yield from repeat([], empty_rows)
                yield from repeat(line, times)
            empty_rows = 0 if line else empty_rows + times


def _ods_text(cell: Any) -> str:
    lines = cell.findall(f"{_TEXT}p")
    shown = " ".join("".join(line.itertext()) for line in lines)
    if value := cell.get(f"{_OFFICE}value"):
        return shown if re.fullmatch(r"0\d+", shown) else _text(float(value))
    if cell.get(f"{_TABLE}formula") and not lines:
        return UNSAVED
    return str(cell.get(f"{_OFFICE}date-value", shown))
