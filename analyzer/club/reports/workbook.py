"""The report as a workbook: one sheet a table, numbers as numbers and text as text."""

import io
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import Any

import pandas as pd
from xlsxwriter import Workbook

from analyzer.club.data import ClubData
from analyzer.club.pages import tables
from analyzer.club.pages.scope import KIND_NAMES, Scope, coverage
from analyzer.club.pages.table import Cell, Column, Table
from analyzer.club.rows import GameKind
from analyzer.club.statistics import Unit
from analyzer.club.statistics.catalogue import HOUOU_SOURCE
from parsers.text import plain

_FORMATS = {
    Unit.RATE: "0.0%",
    Unit.WHOLE: "#,##0",
    Unit.TENTHS: "#,##0.0",
    Unit.HUNDREDTHS: "#,##0.00",
    Unit.SIGNED: "+#,##0;-#,##0;0",
    Unit.STAKES: "+General;-General;0",
    Unit.SIGNED_TENTHS: "+#,##0.0;-#,##0.0;0.0",
    Unit.RATING: "0",
}
_TEXT = {"quote_prefix": True}  # it stays text when someone edits the cell
_DATE = {"num_format": "yyyy-mm-dd"}
_HEADING = {"bold": True, "font_color": "#FFFFFF", "bg_color": "#14523F", "valign": "vcenter"}
_PREFIXES = {GameKind.RIICHI: "Riichi", GameKind.SANMA: "Sanma", GameKind.HONG_KONG: "Hong Kong"}
_NOT_IN_XML = re.compile("[\ud800-\udfff\ufffe\uffff]")
_MOST_ROWS = 1_000_000  # Excel has a few more, and xlsxwriter drops the rest in silence


def render(scope: Scope) -> bytes:
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        for title, table in _sheets(scope):
            _add_sheet(book, title, table)
    return file.getvalue()


def _sheets(scope: Scope) -> Iterator[tuple[str, Table]]:
    for data in scope.parts:
        for table in _tables(data, scope.player):
            prefixed = f"{_PREFIXES[data.kind]} {table.title.lower()}"
            title = prefixed if len(scope.parts) > 1 else table.title
            for number, first in enumerate(range(0, len(table.frame), _MOST_ROWS), 1):
                rows = replace(table, frame=table.frame.iloc[first : first + _MOST_ROWS])
                yield f"{title} {number}" if first else title, rows
    yield "About", _about(scope)
    if scope.parts:
        yield "Definitions", tables.definitions(scope.parts)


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
    yield tables.opponents(data, [player] if player else data.players)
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
    sheet = book.add_worksheet(title)
    headings, widths = [], []
    for column in table.columns:
        extras = ["95% low", "95% high", "Out of"][: _extras(table, column)]
        headings += [column.heading, *extras]
        widths += [_width(table, column), *[10] * len(extras)]
    for number, width in enumerate(widths):
        sheet.set_column(number, number, width)
    sheet.freeze_panes(1, 2 if table.title == "Standings" else 1)
    sheet.autofilter(0, 0, len(table.frame), len(headings) - 1)
    sheet.write_row(0, 0, headings, book.add_format(_HEADING))
    extra = [_extras(table, column) for column in table.columns]
    numbers = {unit: book.add_format({"num_format": code}) for unit, code in _FORMATS.items()}
    text, date = book.add_format(_TEXT), book.add_format(_DATE)
    for line, row in enumerate(table.rows(), 1):
        values = chain.from_iterable(map(_values, row, extra))
        for place, (value, unit) in enumerate(values):
            if isinstance(value, str):  # never `write`, which takes "=1+1" for a formula
                sheet.write_string(line, place, _NOT_IN_XML.sub("\ufffd", plain(value)), text)
            elif pd.isna(value):
                continue
            elif unit:
                sheet.write_number(line, place, value, numbers[unit])
            else:
                sheet.write_datetime(line, place, value, date)


def _extras(table: Table, column: Column) -> int:
    return 2 + (f"{column.key}_of" in table.frame) if column.interval else 0


def _width(table: Table, column: Column) -> int:
    texts = [] if column.unit else [str(value) for value in table.frame[column.key].head(200)]
    return min(max([len(column.heading) + 4, 9, *(len(text) + 2 for text in texts)]), 110)


def _values(cell: Cell, extras: int) -> list[tuple[Any, Unit | None]]:
    unit = cell.unit
    values = [(cell.value, unit), (cell.low, unit), (cell.high, unit), (cell.of, Unit.WHOLE)]
    return values[: 1 + extras]
