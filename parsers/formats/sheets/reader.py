"""From a text or a workbook to its games, and an account of everything else in it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from parsers.archives.containers import WORKBOOK_MARKS
from parsers.formats.sheets import hands, totals
from parsers.formats.sheets.account import Account, LeftOutError
from parsers.formats.sheets.cells import ACCOUNT, Kind, check_players, kind
from parsers.formats.sheets.days import possible_orders, stated_year
from parsers.formats.sheets.doubts import with_likely_dates, with_settled_names
from parsers.formats.sheets.grids import Grid, Row
from parsers.formats.sheets.questions import PassedOver, Place, Problem, Question
from parsers.formats.sheets.recalling import Recalled, marks_of, recall
from parsers.formats.sheets.repeats import twins
from parsers.formats.sheets.sheet import Game, Sheet
from parsers.formats.sheets.tabs import Part, account_for_the_rest, parts_of, sheets_of
from parsers.formats.sheets.texts import text_grid
from parsers.formats.sheets.unclear import layout_questions
from parsers.formats.sheets.workbooks import workbook_grids
from parsers.model.names import spelling
from parsers.model.record import Record
from parsers.options import AS_WRITTEN, ReadOptions
from parsers.sheet_layout import Layout, Role, Shape, Table, Topic, letter
from parsers.text import decode
from parsers.validation import validated


class Reading(NamedTuple):
    """A file as it was read. With `layout` in the options, a later copy is read the same way."""

    grids: list[Grid]
    parts: list[Part]  # each header with its rows, and their layout if they have one
    layout: Layout
    games: list[Record]
    questions: list[Question]  # for each row and tab: `telling.gathered` joins those alike
    problems: list[Problem]
    passed_over: list[PassedOver]
    twins: list[Place]
    unmatched: list[str]  # the columns that the user named, and the file lacks
    online: bool  # the names are those of accounts
    marks: tuple[str, ...]  # by which a later copy is known
    recalled: Recalled
    options: ReadOptions  # with what was recalled

    @property
    def is_a_table(self) -> bool:
        """Whether it is a score sheet, or may be one once its columns are given their roles."""
        rows = (row for grid in self.grids for row in grid.rows if len(row.cells) > 2)
        numbers = (cell for row in rows for cell in row.cells.values() if kind(cell) is Kind.NUMBER)
        return bool(self.layout.tables or self.questions or next(islice(numbers, 2, None), None))

    @property
    def has_figures(self) -> bool:
        """Whether it starts as a table of numbers does."""
        rows = (row.cells.values() for grid in self.grids for row in grid.rows[:1])
        return any([*map(kind, cells)].count(Kind.NUMBER) >= 3 for cells in rows)


def read_sheet(
    data: bytes | str, name: str = "", options: ReadOptions = AS_WRITTEN
) -> Reading | None:
    """None if the file is no table at all. A `ReadError` if it cannot be opened."""
    if isinstance(data, bytes) and data.startswith(WORKBOOK_MARKS):
        grids = workbook_grids(data)
    elif grid := text_grid(data if isinstance(data, str) else decode(data), name):
        grids = [grid]
    else:
        return None
    recalled = recall(grids, options.known_sheets)
    account = Account(recalled.options(options), len(grids))
    parts = parts_of(grids, account)
    sheets = sheets_of(parts, account)
    _settle_dates(sheets, account)
    _settle_years(sheets, account)
    online = any(map(_is_online, sheets))
    games = [game for sheet in sheets for game in _games(sheet)]
    games = with_settled_names(games, account, online)
    records = [record for game in games if (record := _valid(game, name))]
    account_for_the_rest(grids, parts, sheets, records, account)
    titles = [title for part in parts for title in part.section.titles.values()]
    answers = account.lasting_answers(titles, (grid.name for grid in grids))
    reading = Reading(
        grids=grids,
        parts=parts,
        layout=Layout(_tables(sheets), answers),
        games=records,
        questions=list(account.questions),
        problems=account.problems,
        passed_over=account.passed_over,
        twins=list(twins(games)),
        unmatched=_unmatched(parts, options.layout),
        online=online,
        marks=marks_of([row for sheet in sheets for row in _rows_with_data(sheet)]),
        recalled=recalled,
        options=account.options,
    )
    if options.on_sheet:
        options.on_sheet(reading)
    return reading


def _is_online(sheet: Sheet) -> bool:
    typed = (cell for line in sheet.lines[:1] for cell in line.cells.values())
    return bool(sheet.section.grid.preset) or any(map(ACCOUNT.fullmatch, typed))


def _rows_with_data(sheet: Sheet) -> Iterator[Row]:
    """Not those that were filled in ahead, which a later copy has overwritten."""
    numbers = {line.number for line in sheet.lines}
    for passed in sheet.account.passed_over:
        if passed.place.tab == sheet.tab:
            numbers.difference_update(passed.place.rows)
    return (row for row in sheet.section.rows if row.number in numbers)


def _settle_dates(sheets: Sequence[Sheet], account: Account) -> None:
    """A tab goes by its own dates, then by those of the whole file, then by an earlier copy."""
    in_file = possible_orders({day for sheet in sheets for day in sheet.calendar.typed.values()})
    for sheet in sheets:
        header = frozenset(sheet.section.titles.values())
        earlier = [table.dates for table in account.layout.tables if table.suits(header)]
        orders = possible_orders(set(sheet.calendar.typed.values()))
        for others in (in_file, earlier):
            orders = [order for order in orders if order in others] or orders
        titles = [column.title for column in sheet.table.columns if column.role is Role.DATE]
        headings = [
            c for row in sheet.section.above if len(row.cells) < 4 for c in row.cells.values()
        ]
        year = next(filter(None, map(stated_year, (titles, [sheet.tab], headings))), None)
        sheet.table = replace(sheet.table, dates=sheet.calendar.settle(orders, year))


def _settle_years(sheets: Sequence[Sheet], account: Account) -> None:
    """One answer does for the first tab that lacks a year. The next go on from there."""
    year, month = 0, None
    for sheet in sheets:
        if (row := sheet.calendar.without_year()) is not None:
            if not (year := year or int(account.year_answer(sheet.marks[row]) or 0)):
                return
            year, month = sheet.calendar.go_on_from(row, year, month)


def _games(sheet: Sheet) -> Iterator[Game]:
    questions = list(layout_questions(sheet))
    sheet.account.questions |= dict.fromkeys(questions)
    if sheet.lines and all(question.assumed for question in questions):
        read = hands.read if sheet.table.shape is Shape.OUTCOMES else totals.read
        yield from with_likely_dates(list(read(sheet)))


def _valid(game: Game, name: str) -> Record | None:
    """Here a fault can still be given its row."""
    with suppress(LeftOutError), game.sheet.blaming(game.lines):
        check_players(game.record.players)
        return validated(game.record, name)
    return None


def _tables(sheets: Sequence[Sheet]) -> tuple[Table, ...]:
    tabs: dict[Table, dict[str, None]] = {}
    for sheet in sheets:
        tabs.setdefault(sheet.table, {})[sheet.tab] = None
    return tuple(replace(table, tabs=tuple(names)) for table, names in tabs.items())


def _unmatched(parts: Sequence[Part], given: Layout) -> list[str]:
    columns = (column for part in parts if part.table for column in part.table.columns)
    known = {spelling(text) for column in columns for text in (column.title, letter(column.index))}
    told = (answer.subject for answer in given.answers if answer.topic is Topic.COLUMN)
    return [subject for subject in told if spelling(subject) not in known]
