"""The report as a workbook: one sheet a table, numbers as numbers and text as text."""

import io
import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import chain, count
from typing import Any

import pandas as pd
from xlsxwriter import Workbook

from analyzer.club.data import ClubData
from analyzer.club.kinds import KIND_NAMES, KINDS
from analyzer.club.pages import tables
from analyzer.club.pages.scope import Scope, coverage
from analyzer.club.pages.table import Cell, Column, Table
from analyzer.club.statistics import Unit
from analyzer.club.statistics.catalogue import HOUOU_SOURCE
from parsers.messages import joined, msg, tr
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
_NOT_IN_XML = re.compile("[\ud800-\udfff\ufffe\uffff]")
_NOT_IN_NAMES, _LONGEST_NAME = re.compile(r"[][:*?/\\]|^'|'$"), 31  # of a sheet
_MOST_ROWS = 1_000_000  # Excel has a few more, and xlsxwriter drops the rest in silence


def render(scope: Scope) -> bytes:
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        for title, table in _sheets(scope):
            _add_sheet(book, _free_name(str(title), book.sheetnames), table)
    return file.getvalue()


def _free_name(title: str, taken: Collection[str]) -> str:
    """One that Excel takes, whatever a translation says. A repeated title is numbered."""
    ends = chain([""], (f" {number}" for number in count(2)))
    names = (_NOT_IN_NAMES.sub(" ", title[: _LONGEST_NAME - len(end)]) + end for end in ends)
    return next(name for name in names if name.lower() not in map(str.lower, taken))


def _sheets(scope: Scope) -> Iterator[tuple[str, Table]]:
    for data in scope.parts:
        for beside_others, table in _tables(data, scope.player):
            title = beside_others if len(scope.parts) > 1 else table.title
            for first in range(0, len(table.frame), _MOST_ROWS):
                yield title, replace(table, frame=table.frame.iloc[first : first + _MOST_ROWS])
    yield msg("About"), _about(scope)
    if scope.parts:
        yield msg("Definitions"), tables.definitions(scope.parts)


def _tables(data: ClubData, player: str | None) -> Iterator[tuple[str, Table]]:
    """Each with its title in a workbook of several kinds of game."""
    kind, players = KINDS[data.kind].tab, [player] if player else data.players
    if player is None:
        yield msg("{kind} standings", kind=kind), tables.standings(data)
        yield msg("{kind} players", kind=kind), tables.player_figures(data)
        yield msg("{kind} awards", kind=kind), tables.awards(data)
        yield msg("{kind} player mistakes", kind=kind), tables.mistakes_by_player(data)
    yield msg("{kind} figures", kind=kind), tables.figures(data, player)
    yield msg("{kind} breakdowns", kind=kind), tables.breakdowns(data, player)
    yield msg("{kind} patterns", kind=kind), tables.patterns(data, player)
    yield msg("{kind} biggest hands", kind=kind), tables.best_hands(data, player, 50)
    yield msg("{kind} head to head", kind=kind), tables.opponents(data, players)
    yield msg("{kind} mistakes", kind=kind), tables.mistakes(data, player)
    yield msg("{kind} penalties", kind=kind), tables.penalties(data, player)
    yield msg("{kind} games", kind=kind), tables.games(data, player)


def _about(scope: Scope) -> Table:
    rows = [(scope.above, scope.title), (msg("Period"), scope.below)]
    rows += [
        (KIND_NAMES[data.kind], joined([coverage(data, scope.player), tables.standings(data).note]))
        for data in scope.parts
    ] or [(msg("Games"), msg("There are no games to report on."))]
    rows += [
        (msg("Empty cells"), msg("Not recorded in these games. An empty cell never means zero.")),
        (msg("Low and high"), msg("The 95% interval of the figure before them.")),
        (msg("Houou"), HOUOU_SOURCE),
    ]
    frame = pd.DataFrame([[*map(str, row)] for row in rows], columns=["topic", "text"])
    return Table(
        msg("About"), frame, [Column("topic", msg("About")), Column("text", msg("This report"))]
    )


def _add_sheet(book: Workbook, title: str, table: Table) -> None:
    sheet = book.add_worksheet(title)
    headings, widths = [], []
    for column in table.columns:
        extras = [tr("95% low"), tr("95% high"), tr("Out of")][: _extras(table, column)]
        headings += [str(column.heading), *extras]
        widths += [_width(table, column), *[10] * len(extras)]
    for number, width in enumerate(widths):
        sheet.set_column(number, number, width)
    sheet.freeze_panes(1, 2 if table.columns[0].key == "rank" else 1)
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
    return min(max([len(str(column.heading)) + 4, 9, *(len(text) + 2 for text in texts)]), 110)


def _values(cell: Cell, extras: int) -> list[tuple[Any, Unit | None]]:
    unit = cell.unit
    values = [(cell.value, unit), (cell.low, unit), (cell.high, unit), (cell.of, Unit.WHOLE)]
    return values[: 1 + extras]
