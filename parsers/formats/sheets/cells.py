"""Numbers, dates and names as people type them into a sheet."""

import datetime
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from decimal import Decimal

from parsers.dates import AmbiguousDateError, DateError, parse_date
from parsers.errors import ReadError
from parsers.model.words import quote

DECIMAL_MARKS = ".,"
_BLANKS = {"", "-", "--", "–", "—", "/", "n/a", "na", "#n/a", "null", "none", "nan"}
_JOINT = r" ?[+,;/&|、，＋・] ?| and | "
_LONGEST_SHORT_DATE = len("Wednesday, 01/02/2026")
_YEARS = range(1900, 2200)
_EXCEL_DAY_0 = datetime.datetime(1899, 12, 30)
_SHORT_DATE = re.compile(r"(?<![\d:])(\d\d?)([./-]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?![\d:])")


def is_blank(cell: str) -> bool:
    return cell.lower() in _BLANKS


def number(cell: str, decimal_mark: str) -> Decimal | None:
    """The number in a cell, if it is one where decimals are written with that mark."""
    text = unicodedata.normalize("NFKC", cell[:40]).lower()
    text = re.sub(r"\s|['’_]|pts?\.?$|points$|点$", "", re.sub("[−–—▲△]", "-", text))
    text = re.sub(r"^\((.*)\)$|^(.*)-$", r"-\1\2", text)  # as accountants write a loss
    group, mark = re.escape(DECIMAL_MARKS.replace(decimal_mark, "")), re.escape(decimal_mark)
    digits = rf"[+-]?(?:(?:[1-9]\d{{0,2}}(?:{group}\d{{3}})+|\d+)(?:{mark}\d+)?|{mark}\d+)"
    found = re.fullmatch(rf"({digits}(?:e[+-]?\d\d?)?)(k?)", text, re.ASCII)
    if not found:
        return None
    value = Decimal(re.sub(group, "", found[1]).replace(",", "."))
    return value * 1000 if found[2] else value


def is_number(cell: str) -> bool:
    return bool(cell) and any(number(cell, mark) is not None for mark in DECIMAL_MARKS)


def whole_number(cell: str, what: str) -> int:
    """3.900 and 3,900 are both 3900, since 3.9 is not whole; 8.000 is taken as 8000 too."""
    readings = (number(cell, mark) for mark in DECIMAL_MARKS)
    whole = [int(value) for value in readings if value is not None and value == int(value)]
    if not whole:
        raise ReadError(f"{what} should be a whole number, not {quote(cell)}")
    return max(whole, key=abs)


def day_comes_first(cells: Iterable[str]) -> bool | None:
    """The order of day and month, if the sheet's clear dates all agree on it."""
    orders = set()
    for found in filter(None, map(_SHORT_DATE.search, cells)):
        if int(found[3]) > 12:
            orders.add(False)
        elif found[2] == "." or (int(found[1]) > 12 and len(found[4]) == 4):
            orders.add(True)
    return orders.pop() if len(orders) == 1 else None


def date(cell: str, day_first: bool | None) -> datetime.datetime:
    if re.fullmatch(r"[3-6]\d{4}([.,]\d+)?", cell):  # a spreadsheet's count of days
        seconds = round(float(cell.replace(",", ".")) * 86_400)
        return _EXCEL_DAY_0 + datetime.timedelta(seconds=seconds)
    try:
        found = parse_date(cell, day_first=day_first)
    except AmbiguousDateError as error:
        raise ReadError(f"{error}, or give --day-first or --month-first") from None
    except DateError as error:
        raise ReadError(str(error)) from None
    if found.year not in _YEARS:
        raise ReadError(f"the year of {quote(cell)} must be a slip")
    return found


def is_date(cell: str) -> bool:
    try:
        date(cell, day_first=None)
    except ReadError:
        return bool(_SHORT_DATE.search(cell)) and len(cell) <= _LONGEST_SHORT_DATE
    return True


def with_time(day: datetime.datetime, cell: str) -> datetime.datetime:
    """A Time column may hold a length of play or a remark, which says nothing of the date."""
    with suppress(DateError):
        return parse_date(f"{day.date()} {cell}") if ":" in cell else day
    return day


def name(cell: str) -> str:
    """One spelling for an accented letter, however the keyboard composed it."""
    return unicodedata.normalize("NFC", cell)


def folded(name: str) -> str:
    """What the spellings of one name share: Aiko, AIKO, Ａｉｋｏ and "Aiko." are one person."""
    return unicodedata.normalize("NFKC", name).casefold().rstrip(".") or name


def usual_spellings(tables: Iterable[list[str]]) -> dict[str, str]:
    """Each name's commonest spelling in a sheet. Two that share a table are two people."""
    counts: Counter[str] = Counter()
    apart = set()
    for names in tables:
        counts.update(names)
        keys = [folded(typed) for typed in set(names)]
        apart |= {key for key in keys if keys.count(key) > 1}

    def merit(typed: str) -> tuple[int, bool, bool]:
        return counts[typed], folded(typed) == typed.casefold(), typed.istitle()

    best = {folded(typed): typed for typed in sorted(counts, key=merit)}
    return {typed: name(best[folded(typed)]) for typed in counts if folded(typed) not in apart}


def label(cell: str) -> str:
    """A game's or table's number, where 1, 01 and 1.0 are the same."""
    return re.sub(r"^[#0]+(?=\d)|[.,]0$", "", folded(cell))


def check_players(players: Sequence[str]) -> None:
    if len(players) not in (3, 4):
        raise ReadError(f"a game has three or four players, but this one has {len(players)}")
    for player in players:
        if players.count(player) > 1 and player != "NoName":
            raise ReadError(f"{quote(player)} is in the game twice")


def seats_named(cell: str, players: Sequence[str], what: str) -> tuple[int, ...]:
    """The seats of the names in a cell. Names may themselves hold a + or a comma."""
    for spell in (name, folded):
        if (seats := _split(spell(cell), [spell(player) for player in players])) is not None:
            if len(set(seats)) < len(seats):
                raise ReadError(f"{what} names a player twice")
            return tuple(seats)
    return _nobody_or_all(cell, players, what)


def _split(text: str, players: list[str]) -> list[int] | None:
    longest_first = sorted(players, key=len, reverse=True)
    one = re.compile(f"({'|'.join(map(re.escape, longest_first))})\\.?(?:$|{_JOINT})")
    seats = []
    while text:
        if not (found := one.match(text)):
            return None
        seats.append(players.index(found[1]))
        text = text[found.end() :]
    return seats


def _nobody_or_all(cell: str, players: Sequence[str], what: str) -> tuple[int, ...]:
    if is_blank(cell) or cell.lower() in ("nobody", "no one"):
        return ()
    if cell.lower() in ("all", "everyone"):
        return tuple(range(len(players)))
    raise ReadError(f"{what} is {quote(cell)}, but the players are {', '.join(players)}")
