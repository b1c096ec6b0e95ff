"""Which rows under a header hold data, and which are remarks, headings or totals."""

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from parsers.formats.sheets import cells, words
from parsers.formats.sheets.cells import Kind, kind
from parsers.formats.sheets.days import heading_date
from parsers.formats.sheets.grids import Row
from parsers.formats.sheets.sections import Section, Titles, is_unit
from parsers.formats.sheets.sums import Sum, sum_of
from parsers.sheet_layout import Owner, Role, Shape, Table

AMOUNTS = (Role.SCORE, Role.CHANGE, Role.RESULT, Role.MINUS)
_CARRIED = (Role.DATE, Role.YEAR, Role.MONTH, Role.GAME, Role.TABLE)
_SUMMARIES = (Role.TOTAL, Role.RESULT, Role.UMA, Role.PLACE, Role.IGNORE)
_HEADINGS = -1  # the column of dates, in a sheet that has them only in headings

_Figures = dict[int, Decimal]  # by column, without the zeros


class Line(NamedTuple):
    """A row of data. An empty date, game or table has been filled from above."""

    number: int
    cells: dict[int, str]
    members: dict[Owner, str]  # where each has a column: who is at the head of it
    opens: bool  # a gap, a heading or a total parts it from the line above


class Body:
    def __init__(self, section: Section, table: Table, starts: frozenset[int]) -> None:
        self._section, self._shape, self._starts = section, table.shape, starts
        self.used = {c.index: c for c in table.columns if c.role not in (Role.IGNORE, Role.UNUSED)}
        self.columns = {(c.role, c.of): c.index for c in reversed(self.used.values())}
        self.passed: list[int] = []
        self.doubtful: set[int] = set()  # rows that may be totals
        self._dates = self.columns.setdefault((Role.DATE, None), _HEADINGS)
        self._amounts = {at for at, column in self.used.items() if column.role in AMOUNTS}
        self._names = {at for at, column in self.used.items() if column.role is Role.PLAYER}

    def lines(self) -> Iterator[Line]:
        section = self._section
        headings = {row.number for row in section.rows if self._is_heading(row)}
        data = [row for row in section.rows if row.number not in headings and self._is_data(row)]
        kept = {row.number for row in data} - self._totals(data)
        above = self._first_labels(data)
        members, last = self._members(section.titles), 0
        for row in section.rows:
            if row.number in headings:
                above[self._dates] = heading_date([row]) or above[self._dates]
                if row.number in section.repeats:
                    members = self._members(section.repeats[row.number])
                continue
            if row.number in kept:
                sent = row.cells.get(self.columns.get((Role.TIMESTAMP, None), _HEADINGS))
                above[self._dates] = sent or above[self._dates]
                typed = {at: row.cells[at] for at in above if at in row.cells}
                above |= {at: cell for at, cell in typed.items() if cell.lower() not in words.DITTO}
            if row.number in kept and any(at in self.used and at not in above for at in row.cells):
                yield Line(row.number, row.cells | above, members, row.number > last + 1)
                last = row.number
            else:
                self.passed.append(row.number)

    def _first_labels(self, rows: list[Row]) -> dict[int, str]:
        """The columns in which an empty cell means the same as above, with what is above all."""
        carried = (*_CARRIED, Role.TIME) if (Role.PLAYER, None) in self.columns else _CARRIED
        above = {at: "" for at, column in self.used.items() if column.role in carried}
        for at in above:
            if self.used[at].role is Role.GAME:  # the first may have gone without its number
                above[at] = next((row.cells[at] for row in rows if at in row.cells), "")
        section = self._section
        tab = Row(0, {0: section.grid.name})
        return above | {self._dates: heading_date([tab, *section.above, *section.header])}

    def _members(self, titles: Titles) -> dict[Owner, str]:
        """A block of rows may have a header of its own, with the evening's players."""
        members: dict[Owner, str] = {}
        for at, column in self.used.items():
            title = titles.get(at, "")
            is_sum = title != column.title and words.role_of(title) in _SUMMARIES
            if isinstance(column.of, str) and not is_sum:
                figure = column.title.replace(column.of, "", 1).strip(words.JOINERS)
                name = words.member_in(title.replace(figure, "", 1)) if figure else title
                name = column.of if title and title == column.title else name
                members[column.of] = members.get(column.of) or cells.name(name)
        return members

    def _is_heading(self, row: Row) -> bool:
        if row.number in self._section.repeats:
            return True
        own = row.cells.keys() & (self._names | self._amounts)
        is_short = len(row.cells) == 1 or (len(row.cells) == 2 and not own)
        return is_short and bool(heading_date([row]))

    def _is_data(self, row: Row) -> bool:
        """Whether it is more than a remark, and no word marks it as a summary."""
        own = {at: c for at, c in row.cells.items() if at in self.used and not is_unit(c)}
        amounts = [kind(cell) for at, cell in own.items() if at in self._amounts]
        if all(map(cells.is_blank, own.values())):
            return False
        if amounts == [Kind.TEXT] and not self._names and self._shape is not Shape.OUTCOMES:
            return False  # such as "Holiday"
        for at, cell in row.cells.items():
            word = cell.lower().strip(":： ")
            if word in words.TOTALS and not (word == "sum" and at in self._names):  # a name too
                return False
        column = self._dates if self._dates in row.cells else next(iter(row.cells))
        first = row.cells[column]
        if kind(first) is not Kind.TEXT:
            return True
        if column in self._names:
            return len(row.cells) > 1 or column > 0
        role = words.title(first).role
        if len(row.cells) == 1 or role is Role.TOTAL or words.role_of(first) in _SUMMARIES:
            return False
        # A word in place of the date, over figures that are no game's: "Wins, 2, 0, 1, 0".
        is_word = column == self._dates and not any(map(str.isdigit, first))
        if not is_word or self._names or role is Role.PENALTY or first.lower() in words.DITTO:
            return True
        return sum_of(list(self._figures(row).values()), self._starts) is not Sum.WRONG

    def _figures(self, row: Row) -> _Figures:
        numbers = ((at, cells.number(c)) for at, c in row.cells.items() if at in self._amounts)
        return {at: number for at, number in numbers if number}

    def _is_labelled(self, row: Row) -> bool:
        """Whether it has a player, a date or a number of its own, which a total would not."""
        if self._names:
            return any(not cells.is_blank(row.cells.get(at, "")) for at in self._names)
        labels = (c for at, c in row.cells.items() if at in self.used and at not in self._amounts)
        return any(kind(cell) is Kind.DATE or any(map(str.isdigit, cell)) for cell in labels)

    def _totals(self, rows: list[Row]) -> set[int]:
        """A total with no word is the sum of the rows since the last, of the day's, or of all."""
        if self._shape in (Shape.RUNNING, Shape.OUTCOMES) or all(map(self._is_labelled, rows)):
            return set()
        block, day, whole = _Total(), _Total(), _Total()
        totals: set[int] = set()
        copies: set[int] = set()
        today = ""
        for row in rows:
            if (typed := row.cells.get(self._dates, today)) != today:
                today, day = typed, _Total()
            if row.number - 1 in self._section.repeats:
                block = _Total()
            figures = self._figures(row)
            sums = [total.rows for total in (block, day, whole) if total.equals(figures)]
            if sums and not self._is_labelled(row):
                # A copy of the one row above is a total only in a sheet that has other totals.
                (totals if max(sums) > 1 else copies).add(row.number)
                block = _Total()
            else:
                for total in (block, day, whole):
                    total.add(figures)
        for row in rows[:3] if whole.rows > 2 else ():  # a total above the games is half of all
            doubled = {at: 2 * figure for at, figure in self._figures(row).items()}
            if whole.equals(doubled) and not self._is_labelled(row):
                totals.add(row.number)
        if (
            not totals
            and self._shape is Shape.GAMES
            and len({*self._figures(rows[-1]).values()}) > 1
        ):
            self.doubtful = copies & {rows[-1].number}
        return totals | copies if totals else totals


class _Total:
    def __init__(self) -> None:
        self.rows = 0
        self._sums: _Figures = {}

    def add(self, figures: _Figures) -> None:
        self.rows += bool(figures)
        for at, figure in figures.items():
            if total := self._sums.pop(at, 0) + figure:
                self._sums[at] = total

    def equals(self, figures: _Figures) -> bool:
        """But for one column, in which a row above may have a slip."""
        if abs(len(figures) - len(self._sums)) > 1:
            return False
        wrong = sum(figures.get(at) != self._sums.get(at) for at in {*figures, *self._sums})
        return bool(figures) and wrong <= (self.rows > 1 and len(figures) > 3)
