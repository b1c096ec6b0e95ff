"""The report as a workbook: one sheet a table, numbers as numbers and text as text."""

import io
import re
from collections.abc import Iterator
from typing import Any

import pandas as pd
from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter

from analyzer.club import statistics
from analyzer.club.data import ClubData
from analyzer.club.reports import tables
from analyzer.club.reports.scope import KIND_NAMES, Scope, coverage
from analyzer.club.reports.table import Cell, Column, Table
from analyzer.club.rows import GameKind
from analyzer.club.statistics import Unit
from analyzer.club.statistics.catalogue import HOUOU_SOURCE

_FORMATS = {
    Unit.RATE: "0.0%",
    Unit.WHOLE: "#,##0",
    Unit.TENTHS: "#,##0.0",
    Unit.HUNDREDTHS: "#,##0.00",
    Unit.SIGNED: "+#,##0;-#,##0;0",
    Unit.SIGNED_TENTHS: "+#,##0.0;-#,##0.0;0.0",
    Unit.RATING: "0",
}
_TEXT, _DATE = "General", "yyyy-mm-dd"
_PREFIXES = {GameKind.RIICHI: "Riichi", GameKind.SANMA: "Sanma", GameKind.HONG_KONG: "Hong Kong"}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_MOST_RIVALS = 60  # head to head grows with the square of the members


def render(scope: Scope) -> bytes:
    book = Workbook(write_only=True)
    for data in scope.parts:
        for table in _tables(data, scope.player):
            if len(table.frame):
                prefixed = f"{_PREFIXES[data.kind]} {table.title.lower()}"
                _add_sheet(book, prefixed if len(scope.parts) > 1 else table.title, table)
    _add_sheet(book, "About", _about(scope))
    if scope.parts:
        _add_sheet(book, "Definitions", tables.definitions(scope.parts))
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _tables(data: ClubData, player: str | None) -> Iterator[Table]:
    if player is None:
        yield tables.standings(data)
        yield tables.player_figures(data)
        yield tables.awards(data)
        yield tables.mistakes_by_player(data)
    yield tables.figures(data, player)
    yield tables.breakdowns(data, player)
    yield tables.patterns(data, player)
    yield tables.best_hands(data, player, 50)
    yield tables.opponents(data, [player] if player else statistics.leaders(data, _MOST_RIVALS))
    yield tables.mistakes(data, player)
    yield tables.penalties(data, player)
    yield tables.games(data, player)


def _about(scope: Scope) -> Table:
    rows = [(scope.above, scope.title), ("Period", scope.below)]
    rows += [
        (KIND_NAMES[data.kind], f"{coverage(data, scope.player)} {tables.standings(data).note}")
        for data in scope.parts
    ] or [("Games", "There are no games to report on.")]
    rows += [
        ("Empty cells", "Not recorded in these games. An empty cell never means zero."),
        ("Low and high", "The 95% interval of the figure before them."),
        ("Houou", HOUOU_SOURCE),
    ]
    frame = pd.DataFrame(rows, columns=["topic", "text"])
    return Table("About", frame, [Column("topic", "About"), Column("text", "This report")])


def _add_sheet(book: Workbook, title: str, table: Table) -> None:
    sheet = book.create_sheet(title)
    headings, widths = [], []
    for column in table.columns:
        extras = ["95% low", "95% high", "Out of"][: _extras(table, column)]
        headings += [column.heading, *extras]
        widths += [_width(table, column), *[10] * len(extras)]
    for number, width in enumerate(widths, 1):
        sheet.column_dimensions[get_column_letter(number)].width = width
    sheet.freeze_panes = "C2" if table.title == "Standings" else "B2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(headings))}{len(table.frame) + 1}"
    sheet.append([_heading(sheet, text) for text in headings])
    extra = [_extras(table, column) for column in table.columns]
    cells = _Cells(sheet)
    for row in table.rows():
        pairs = zip(row, extra, strict=True)
        sheet.append(cells.of(*pair) for cell, n in pairs for pair in _values(cell)[: n + 1])


def _extras(table: Table, column: Column) -> int:
    return 2 + (f"{column.key}_of" in table.frame) if column.interval else 0


def _width(table: Table, column: Column) -> int:
    texts = [] if column.unit else [str(value) for value in table.frame[column.key].head(200)]
    return min(max([len(column.heading) + 4, 9, *(len(text) + 2 for text in texts)]), 110)


def _values(cell: Cell) -> list[tuple[Any, Unit | None]]:
    return [*((n, cell.unit) for n in (cell.value, cell.low, cell.high)), (cell.of, Unit.WHOLE)]


class _Cells:
    """Styling a cell is slow, so there is one for each format. Write it before asking again."""

    def __init__(self, sheet: Any) -> None:
        self._styled = {}
        for number_format in (*_FORMATS.values(), _TEXT, _DATE):
            self._styled[number_format] = WriteOnlyCell(sheet)
            self._styled[number_format].number_format = number_format
        self._styled[_TEXT].quotePrefix = True  # it stays text when someone edits the cell

    def of(self, value: Any, unit: Unit | None) -> Any:
        if pd.isna(value):
            return None
        if isinstance(value, str):
            cell = self._styled[_TEXT]
            cell.value = _NOT_IN_XML.sub("\ufffd", value)
            cell.data_type = "s"  # or "=1+1" would be a formula
        else:
            cell = self._styled[_FORMATS[unit] if unit else _DATE]
            cell.value = value
        return cell


def _heading(sheet: Any, text: str) -> Any:
    cell = WriteOnlyCell(sheet, text or None)
    cell.font = Font(bold=True, color="FFFFFF")
    cell.fill = PatternFill("solid", fgColor="14523F")
    cell.alignment = Alignment(vertical="center")
    return cell
