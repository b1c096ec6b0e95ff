"""The rows under one header, as a layout reads them, with what every shape needs of them."""

import datetime
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import NamedTuple

from parsers.errors import ReadError, RulesError
from parsers.formats.sheets import cells, words
from parsers.formats.sheets.account import Account, LeftOutError
from parsers.formats.sheets.body import AMOUNTS, Body, Line
from parsers.formats.sheets.cells import Kind, kind
from parsers.formats.sheets.days import Calendar
from parsers.formats.sheets.questions import PassedOver, Place, Problem, Question
from parsers.formats.sheets.recalling import mark
from parsers.formats.sheets.sections import Section
from parsers.formats.sheets.sums import are_gains, figures_in
from parsers.house_rules import RuleChoice
from parsers.messages import msg
from parsers.model.record import Record
from parsers.model.rules import HongKongRules, RiichiRules, Rules
from parsers.model.spelling import quote
from parsers.sheet_layout import Owner, Role, Table, Topic


class Sheet:
    def __init__(self, section: Section, table: Table, account: Account) -> None:
        self.section, self.table, self.account = section, table, account
        self.tab = section.grid.name
        self._body = body = Body(section, table, account.starts)
        used = body.used.values()
        self._roles = {column.role for column in used}
        self._labels = [column.index for column in used if column.role in (Role.GAME, Role.TABLE)]
        self.main = next((role for role in AMOUNTS if role in self._roles), Role.SCORE)
        """The figure that has to add up."""
        whose = dict.fromkeys(c.of for c in used if c.role in (Role.PLAYER, *AMOUNTS))
        # Seats go in their own order, whatever that of their columns.
        self.owners = sorted(whose, key=lambda of: of if isinstance(of, int) else len(whose))
        names = (words.title(column.title) for column in used if column.role is Role.PLAYER)
        self.goes_by_wind = any(title.wind is not None for title in names)
        self.lines = list(body.lines())
        self.calendar = Calendar(account, {line.number: self._day(line) for line in self.lines})

    @property
    def is_dated(self) -> bool:
        return any(self.calendar.typed.values())

    @cached_property
    def results_balance(self) -> bool:
        """Whether the results add up to about 0. A league's points may not."""
        typed = [
            self.cell(line, Role.RESULT, of) for line in self.lines[:200] for of in self.owners
        ]
        return are_gains(figures_in(typed))

    @cached_property
    def marks(self) -> dict[int, str]:
        """By which an answer finds its row in a later copy. Equal rows are counted."""
        marks, seen = {}, Counter[str]()
        for line in self.lines:
            seen[own := mark(line.cells.values())] += 1
            marks[line.number] = f"{own}/{seen[own]}"
        return marks

    def has(self, role: Role) -> bool:
        return role in self._roles

    def unit(self, role: Role) -> int | None:
        """Of gains and results under riichi rules."""
        units = (column.unit for column in self._body.used.values() if column.role is role)
        told = self.account.answer(Topic.UNIT)
        return int(told) if told and role is self.main else next(units, None)

    def cell(self, line: Line, role: Role, of: Owner = None) -> str:
        at = self._body.columns.get((role, of))
        return "" if at is None else line.cells.get(at, "")

    def owner_at(self, column: int) -> Owner:
        return self._body.used[column].of if column in self._body.used else None

    def label(self, line: Line) -> tuple[str, ...]:
        """Which game, at which table."""
        return tuple(cells.label(line.cells.get(column, "")) for column in self._labels)

    def _day(self, line: Line) -> str:
        """The date as it is typed, perhaps in three columns."""
        year, month, day = (self.cell(line, role) for role in (Role.YEAR, Role.MONTH, Role.DATE))
        if month and day.isdigit() and len(day) <= 2:
            day = f"{month}月{day}日" if month.isdigit() else f"{day} {month}"
        if year.isdigit() and cells.lacks_year(day):
            day = f"{year}年{day}" if "月" in day else f"{day} {year}"
        return "" if cells.is_blank(day) else day

    def date(self, line: Line) -> datetime.datetime | None:
        return self.calendar.date(line.number, self.cell(line, Role.TIME), self.place([line]))

    def moment(self, line: Line) -> datetime.datetime | None:
        """The date as far as it tells rows apart, with no question and no fault."""
        return self.calendar.moment(line.number, self.cell(line, Role.TIME))

    def stated_rules(self, seats: int, hong_kong: bool | None) -> list[Rules]:
        """The rules that the user gave, or else the club's that suit the sheet."""
        chosen, usual = self.account.options.rules, self.account.options.usual_rules
        if chosen and not _suits(chosen, hong_kong):
            family = (HongKongRules if hong_kong else RiichiRules).family_name
            raise ReadError(
                msg(
                    "this is a {family} game, which {preset} rules do not fit",
                    family=family,
                    preset=chosen.preset,
                )
            )
        choices = [chosen] if chosen else () if self.section.grid.preset else usual
        return [choice.for_seats(seats) for choice in choices if _suits(choice, hong_kong)]

    # What does not become a game

    def place(self, lines: Sequence[Line]) -> Place:
        return Place(self.tab, tuple(line.number for line in lines), self.section.grid.across)

    def pass_over(self, lines: Sequence[Line], repeated: bool = False) -> None:
        self.account.passed_over.append(PassedOver(self.place(lines), repeated=repeated))

    def passed_over(self) -> Iterator[PassedOver]:
        """The filled columns and rows that the layout leaves out."""
        unused = {at for row in self.section.rows for at in row.cells} - self._body.used.keys()
        if columns := tuple(c.label for c in self.table.columns if c.index in unused):
            yield PassedOver(Place(self.tab), columns)
        if rows := tuple(sorted(self._body.passed)):
            yield PassedOver(Place(self.tab, rows, self.table.across))

    @contextmanager
    def blaming(self, lines: Sequence[Line]) -> Iterator[None]:
        """A fault found meanwhile is put down to these rows, and costs their game."""
        try:
            yield
        except (ReadError, RulesError) as error:
            self.account.problems.append(Problem(self.place(lines), error.message))
            raise LeftOutError from None

    def told(self, line: Line) -> str | None:
        if not self.account.knows_rows:
            return None
        return self.account.row_answer(self.tab, line.number, self.marks[line.number])

    def holds_back(
        self,
        line: Line,
        text: str,
        choices: tuple[str, ...] = ("keep", "skip"),
        assumed: str | None = None,
    ) -> bool:
        """Ask about a row. Whether its game has to wait for the answer."""
        place = self.place([line])
        question = Question(Topic.ROW, place.subject, text, choices, place, assumed)
        return not (self.told(line) or self.account.ask(question))

    def doubt(self, line: Line, text: str, assumed: str | None = None) -> None:
        if self.holds_back(line, text, assumed=assumed):
            raise LeftOutError

    def check_wanted(self, lines: Sequence[Line]) -> None:
        """The user may have said to skip a game, or a remark beside it may take it back."""
        if any(self.told(line) == "skip" for line in lines):
            self.pass_over(lines)
            raise LeftOutError
        if lines[0].number in self._body.doubtful:
            self.doubt(lines[0], msg("the row is the same as the one above, so it may be a total"))
        for line, _, cell in self._unused_cells(lines):
            if cell.lower() in words.VOID:
                self.doubt(
                    line, msg("the game is marked {cell}, so it may not count", cell=quote(cell))
                )
            elif words.title(cell).role in (Role.PENALTY, Role.OFFENDER):
                self.doubt(line, msg("a remark speaks of a penalty, which was not counted"), "keep")

    def check_width(self, lines: Sequence[Line]) -> None:
        width = max(self.section.titles, default=None)
        for _, at, cell in self._unused_cells(lines):
            if width is not None and at > width and kind(cell) is Kind.NUMBER:
                raise ReadError(
                    msg("has more cells than the header. Is there a comma inside a number?")
                )

    def _unused_cells(self, lines: Sequence[Line]) -> Iterator[tuple[Line, int, str]]:
        for line in lines:
            yield from ((line, at, c) for at, c in line.cells.items() if at not in self._body.used)


class Game(NamedTuple):
    """A game that has been read, and where from."""

    record: Record
    sheet: Sheet
    lines: Sequence[Line]


def _suits(choice: RuleChoice, hong_kong: bool | None) -> bool:
    return hong_kong in (None, not choice.rules.has_uma)
