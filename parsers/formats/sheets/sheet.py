"""A sheet's rows below its header, with what every layout needs: dates, rules and places."""

import datetime
import re
from collections.abc import Iterator, Sequence

from parsers.errors import ReadError, RulesError
from parsers.formats.sheets import cells
from parsers.formats.sheets.grids import Grid, Row
from parsers.formats.sheets.headers import Header, cell_at, plain_word
from parsers.model.rules import HongKongRules, Rules
from parsers.model.rules.house import RuleChoice
from parsers.options import ReadOptions

_SUMMARIES = {"total", "totals", "grandtotal", "subtotal", "sum", "average", "合計", "計", "總計"}
_UNIT = re.compile(r"\(\D*\)|\[\D*\]|:?-+:?|={2,}")  # or a rule, under the header
_MOST_LISTED = 4
_DITTO = {"", '"', "〃", "''", "同上"}


class Sheet:
    def __init__(self, grid: Grid, header: Header, options: ReadOptions) -> None:
        self.name = grid.name
        self.header = header
        self.options = options
        self._name_columns = [c for key, c in header.columns.items() if key.startswith("player")]
        self.rows = [row for row in grid.rows if self._holds_data(row)]
        self._spellings = cells.usual_spellings(
            [cell_at(row, column) for column in self._name_columns] for row in self.rows
        )
        self._day_first = options.day_first
        if self._day_first is None:
            self._day_first = cells.day_comes_first(header.cell(row, "date") for row in self.rows)

    def _holds_data(self, row: Row) -> bool:
        if row.number <= self.header.row.number or row.cells == self.header.row.cells:
            return False
        filled = [cell for cell in row.cells if cell]
        column, word = row.cells.index(filled[0]), plain_word(filled[0])
        if word in _SUMMARIES and not (word == "sum" and column in self._name_columns):  # a name
            return False
        if all(_UNIT.fullmatch(cell) for cell in filled):
            return False
        # A lone remark in the margin is no game, but a lone date heads the rows below it.
        return len(filled) > 1 or column > 0 or cells.is_date(filled[0])

    def filled_down(self, *meanings: str) -> Iterator[Row]:
        """The rows, where an empty cell in these columns means the same as above."""
        columns = self.header.columns
        above = {columns[meaning]: "" for meaning in meanings if meaning in columns}
        if columns.get("game") in above:
            labels = (self.header.cell(row, "game") for row in self.rows)
            above[columns["game"]] = next(filter(None, labels), "")
        for number, typed in self.rows:
            row = typed + [""] * (len(self.header.row.cells) - len(typed))
            for column in above:
                if row[column] not in _DITTO:
                    above[column] = row[column]
                row[column] = above[column]
            if any(cell for column, cell in enumerate(row) if column not in above):
                yield Row(number, row)

    def player(self, cell: str) -> str:
        return self._spellings.get(cell) or cells.name(cell)

    def label(self, row: Row) -> tuple[str, ...]:
        """Which game, at which table."""
        return tuple(cells.label(self.header.cell(row, key)) for key in ("game", "table"))

    def check_width(self, row: Row) -> None:
        if any(map(cells.is_number, row.cells[len(self.header.row.cells) :])):
            raise ReadError("has more cells than the header. Is there a comma inside a number?")

    def date(self, row: Row) -> datetime.datetime | None:
        cell = self.header.cell(row, "date")
        if cells.is_blank(cell):
            return None
        return cells.with_time(cells.date(cell, self._day_first), self.header.cell(row, "time"))

    def fault(self, error: ReadError, rows: Sequence[Row]) -> ReadError:
        first, last = rows[0].number, rows[-1].number
        place = f"row {first}" if first == last else f"rows {first}-{last}"
        if len(rows) <= min(last - first, _MOST_LISTED):  # other games' rows lie between
            place = f"rows {', '.join(str(row.number) for row in rows)}"
        return ReadError(error.cause, f"sheet {self.name}, {place}" if self.name else place)

    def stated_rules(self, seats: int, hong_kong: bool | None) -> list[Rules]:
        """The rules that the user gave, or else the usual ones that suit the sheet."""
        chosen = self.options.rules
        if chosen and not _suits(chosen, hong_kong):
            family = "Hong Kong" if hong_kong else "riichi"
            raise ReadError(f"this is a {family} game, which {chosen.preset} rules do not fit")
        choices = [chosen] if chosen else self.options.usual_rules
        try:
            return [choice.for_seats(seats) for choice in choices if _suits(choice, hong_kong)]
        except RulesError as error:
            raise ReadError(str(error)) from None


def _suits(choice: RuleChoice, hong_kong: bool | None) -> bool:
    return hong_kong in (None, isinstance(choice.rules, HongKongRules))
