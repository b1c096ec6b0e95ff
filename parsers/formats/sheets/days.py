"""The dates of a sheet. One date may be ambiguous, where all of them together are not."""

import datetime
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache

from parsers.dates import AmbiguousDateError, DateError, MissingYearError, Order, parse_date
from parsers.errors import ReadError
from parsers.formats.sheets import words
from parsers.formats.sheets.account import Account
from parsers.formats.sheets.cells import Kind, amount, kind, lacks_year
from parsers.formats.sheets.grids import UNSAVED, Row
from parsers.formats.sheets.questions import Place, Question
from parsers.messages import msg
from parsers.model.spelling import quote
from parsers.sheet_layout import Role, Topic

YEAR = datetime.timedelta(days=366)
_YEARS = range(1900, 2200)
_SPREADSHEETS_DAY_0 = datetime.datetime(1899, 12, 30)
_UNIX_DAY_0 = datetime.datetime(1970, 1, 1)
_LEAP_YEAR = 2000


@lru_cache(maxsize=1 << 14)
def _parsed(cell: str, order: Order | None, year: int | None) -> datetime.datetime:
    if re.fullmatch(r"[3-6]\d{4}([.,]\d+)?", cell):
        seconds = round(float(cell.replace(",", ".")) * 86_400)
        return _SPREADSHEETS_DAY_0 + datetime.timedelta(seconds=seconds)
    if re.fullmatch(r"1\d{9}(\d{3}|\.\d+)?", cell):
        return _UNIX_DAY_0 + datetime.timedelta(seconds=int(cell[:10]))
    return parse_date(cell, order, year)


@lru_cache(maxsize=1 << 14)
def _if_read(cell: str, order: Order | None) -> datetime.datetime | None:
    with suppress(DateError):
        return _parsed(cell, order, _LEAP_YEAR)
    return None


def some_moment(cell: str) -> datetime.datetime | None:
    """The same for the same date, however it is written, before its order is known."""
    return next(filter(None, (_if_read(cell, order) for order in Order)), None)


def possible_orders(dates: Iterable[str]) -> list[Order]:
    """The orders that the dates leave open. Where all dates read alike, that is every order."""
    readings = {cell: [_if_read(cell, order) for order in Order] for cell in dates}
    telling = {cell: read for cell, read in readings.items() if len(set(read)) > 1}
    days = {order: [read[at] for read in telling.values()] for at, order in enumerate(Order)}
    # Only dates with a year of two digits can have that first.
    short = [cell for cell in telling if re.search(r"(?<![\d:])\d\d(\W+\d\d?){2}(?![\d:])", cell)]
    orders = [o for o in Order if all(days[o]) or not telling]
    if telling and not short:
        orders = [order for order in orders if order is not Order.YEAR_FIRST]
    if Order.YEAR_FIRST in orders and short:
        # Days taken for years scatter the games over decades.
        today = datetime.datetime.now()
        age = {o: max(abs(today - day) for day in days[o] if day) for o in orders}
        ahead = {o for o in orders if any(day and day > today + YEAR for day in days[o])}
        likely = [order for order in orders if order not in ahead] or orders
        orders = [o for o in likely if age[o] < min(age[one] for one in likely) + 6 * YEAR]
    if len(orders) > 1 and any(re.search(r"\d\. ?\d\d?\.", cell) for cell in telling):
        return [order for order in orders if order is not Order.MONTH_FIRST]
    return orders


def heading_date(rows: Sequence[Row]) -> str:
    """The last date in headings such as "Club night, 3 Sep 2026", unless it is that of printing."""
    for row in reversed(rows):
        text = " ".join(list(row.cells.values())[:3])
        if words.title(text).role is Role.TIMESTAMP:
            continue
        for cell in list(row.cells.values())[:3]:
            if kind(cell) is Kind.DATE:
                return cell
            parts = re.split(r"(?<=[\s:：])", cell[:100]) if kind(cell) is Kind.TEXT else []
            ends = (parts[at:] for at in range(1, len(parts)))
            starts = (parts[:at] for at in range(len(parts) - 1, 0, -1))
            for piece in map("".join, (*ends, *starts)):
                if re.search(r"\d{4}", piece) and kind(piece.strip()) is Kind.DATE:
                    return piece.strip()
    return ""


def stated_year(texts: Iterable[str]) -> int | None:
    """The one year in a sheet's headings. A season such as 2025-26 has two."""
    years = {
        year for text in texts for year in re.findall(r"(?<!\d)20\d\d(?:[-/–]\d\d+$|(?!\d))", text)
    }
    return int(year) if len(years) == 1 and (year := years.pop()).isdigit() else None


class Calendar:
    """Reads the dates of one sheet's rows, once the file has settled `order` and `year`."""

    def __init__(self, account: Account, typed: Mapping[int, str]) -> None:
        self.typed = typed
        self._account = account
        self._order: Order | None = None
        self._choices: Sequence[Order] = (Order.DAY_FIRST, Order.MONTH_FIRST)
        self._years: dict[int, int | None] = {}

    def settle(self, orders: Sequence[Order], year: int | None) -> Order | None:
        told = self._account.answer(Topic.DATES)
        self._choices = orders or self._choices
        self._order = Order(told) if told else orders[0] if len(orders) == 1 else None
        self._count_years(year, sure=False)
        return self._order

    def without_year(self) -> int | None:
        """The first row whose year is still not known."""
        rows = (row for row, year in self._years.items() if not year)
        return next((row for row in rows if lacks_year(self.typed[row])), None)

    def go_on_from(self, row: int, year: int, month: int | None) -> tuple[int, int]:
        """The row is in that year, or near that month of it. Returns where the dates end."""
        first, last = (self.moment(each, "") for each in (row, max(self._years)))
        assert first and last
        self._count_years(year + (round((month - first.month) / 12) if month else 0), sure=True)
        return self._years[max(self._years)] or year, last.month

    def _count_years(self, year: int | None, *, sure: bool) -> None:
        """A date without a year goes on from the one above it."""
        month = 0
        for row, cell in self.typed.items():
            if day := _if_read(cell, self._order or self._choices[0]):
                if not lacks_year(cell):
                    year, sure = day.year, True
                elif year and day.month < month - 6:
                    year = year + 1 if sure else None
                    if not sure:  # the year in the heading may be that of either side
                        self._years = dict.fromkeys(self._years)
                month, self._years[row] = day.month, year

    def moment(self, row: int, time: str) -> datetime.datetime | None:
        cell = self.typed[row]
        day = _if_read(cell, self._order or self._choices[0]) or some_moment(cell)
        return day and _with_time(day, time)

    def date(self, row: int, time: str, place: Place) -> datetime.datetime | None:
        if not (cell := self.typed[row]):
            return None
        if cell == UNSAVED:
            amount(cell, msg("date"))
        try:
            day = _parsed(cell, self._order, self._years.get(row))
        except AmbiguousDateError:
            text = msg(
                "the order of day, month and year in {cell} is not clear from the sheet",
                cell=quote(cell),
            )
            self._account.insist(Question(Topic.DATES, "", text, tuple(self._choices), place))
            raise ReadError(
                msg("{cell} is not a date. Write it as 2024-03-25", cell=quote(cell))
            ) from None
        except MissingYearError:
            now = datetime.date.today().year
            text = msg(
                "{cell} has no year. The year of the first such date is needed", cell=quote(cell)
            )
            self._account.insist(Question(Topic.YEAR, "", text, (str(now), str(now - 1)), place))
            raise
        except DateError as error:
            raise ReadError(error.message) from None
        if day.year not in _YEARS:
            raise ReadError(msg("the year of {cell} must be a slip", cell=quote(cell)))
        return _with_time(day, time)


def _with_time(day: datetime.datetime, time: str) -> datetime.datetime:
    """A column of times may hold a length of play or a remark, which says nothing of the date."""
    with suppress(DateError):
        return parse_date(f"{day.date()} {time}") if kind(time) is Kind.TIME else day
    return day
