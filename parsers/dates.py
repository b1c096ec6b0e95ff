"""Dates as people type them. One that can be read two ways is refused, never guessed."""

import datetime
import re
import unicodedata
from enum import StrEnum

from parsers.errors import PaifuError
from parsers.messages import msg
from parsers.model.spelling import narrow, quote

# In English, French, German and Spanish, without accents. Any start of three letters will do.
_MONTHS = (  # English: words that are read
    "january janvier januar janner enero",
    "february fevrier februar febrero",
    "march mars marz maerz mrz marzo",
    "april avril abril",
    "may mai mayo",
    "june juin juni junio",
    "july juillet juli julio",
    "august aout agosto",
    "september septembre septiembre",
    "october octobre oktober octubre",
    "november novembre noviembre",
    "december decembre dezember diciembre",
)
_WEEKDAYS = (  # English: words that are read
    "monday tuesday wednesday thursday friday saturday sunday "
    "lundi mardi mercredi jeudi vendredi samedi dimanche "
    "montag dienstag mittwoch donnerstag freitag samstag sonntag "
    "lunes martes miercoles jueves viernes sabado domingo"
)
_ERAS = {"令和": 2018, "r": 2018, "平成": 1988, "h": 1988, "昭和": 1925, "民國": 1911, "民国": 1911}
_FILLER = (
    r"\(\w\)|\w曜日?|\w요일|(?:星期|[週周])\w|\b(?:at|of|le|a(?!\.?m)|de|del|den|um|uhr)\b"
    r"|(?<=\d)(?:st|nd|rd|th|er|t(?=\d))"
)
_TIME = (
    r"(?:(?P<before>午前|上午|오전|午後|下午|晚上|오후) ?)?"
    r"(?<!\d)(?P<hour>\d{1,2})(?:[:時时h](?P<minute>\d\d)分?"
    r"(?::(?P<second>\d\d)(?:[.,](?P<fraction>\d+))?)?|(?= ?[ap]\.?m\b))"
    r" ?(?:(?P<half>[ap])\.?m\b\.?)? ?"
    r"(?:z|utc|gmt|[a-z]{1,2}[sdek]t\b)? ?(?:[+-]\d\d?(?::?\d\d)?$)?"
)
_DIGITS = "〇一二三四五六七八九"
_LONGEST = 80


class Order(StrEnum):
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"
    YEAR_FIRST = "year-first"


class DateError(PaifuError, ValueError):
    """Text that is not a date."""


class AmbiguousDateError(DateError):
    """A date such as 01/02/2024, whose order of day and month has to be told."""


class MissingYearError(DateError):
    """A date such as 25 March."""


def parse_date(text: str, order: Order | None = None, year: int | None = None) -> datetime.datetime:
    """A date with or without a time. A zone is dropped: the time is that at the table.

    `order` settles dates such as 01/02/2024, and `year` is for a date without one.
    """
    try:
        return datetime.datetime.fromisoformat(text.strip()).replace(tzinfo=None)
    except ValueError:
        pass
    words = re.sub(_FILLER, " ", _plain(text[:_LONGEST]))
    clock = re.search(_TIME, words.strip())
    try:
        day = _day(words.replace(clock[0], " ") if clock else words, text, order, year)
        return datetime.datetime.combine(day, _time(clock) if clock else datetime.time())
    except DateError:
        raise
    except (ValueError, OverflowError):
        raise DateError(
            msg("{text} is not a date. Write it as 2024-03-25", text=quote(text))
        ) from None


def looks_like_date(text: str, year: int | None = 2000) -> bool:
    """Whether it is one in some order, and in that year if it has none."""
    for order in Order if re.search(r"[\d月]", text) else ():
        try:
            return bool(parse_date(text, order, year))
        except DateError:
            continue
    return False


def _plain(text: str) -> str:
    """Small letters without accents, and digits for a year of an era or in Chinese numerals."""
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))
    words = narrow(bare).lower().strip().replace("元年", "1年")
    words = re.sub(f"[{_DIGITS}十]+(?=[年月日號号])", _in_digits, words)
    era = rf"^({'|'.join(_ERAS)})\.? ?(\d{{1,3}})(?=\D)"
    return re.sub(era, lambda found: str(_ERAS[found[1]] + int(found[2])), words)


def _in_digits(numeral: re.Match[str]) -> str:
    digits = numeral[0].translate(str.maketrans(_DIGITS, "0123456789"))
    tens, ten, ones = digits.partition("十")
    return f"{tens or 1}{ones or 0}" if ten else digits


def _time(clock: re.Match[str]) -> datetime.time:
    hour = int(clock["hour"])
    if (half := clock["half"] or clock["before"]) and hour <= 12:
        hour = hour % 12 + (0 if half in ("a", "午前", "上午", "오전") else 12)
    micro = int((clock["fraction"] or "")[:6].ljust(6, "0"))
    return datetime.time(hour, int(clock["minute"] or 0), int(clock["second"] or 0), micro)


def _day(words: str, text: str, order: Order | None, year: int | None) -> datetime.date:
    numbers = re.findall(r"\d+", words)
    names = re.findall(r"[^\W\d年月日號号년월일]+", words)
    # "mar. 3 mars" is a Tuesday, so the last name that can be a month's is the month's.
    month = next(filter(_month, reversed(names)), "") if len(numbers) < 3 else ""
    if not all(
        name == month or (re.search(rf"\b{name}", _WEEKDAYS) and name[1:]) for name in names
    ):
        raise ValueError(words)
    if month:
        day, typed_year = (*numbers, "") if len(numbers) == 1 else sorted(numbers, key=len)
        datetime.date(2000, _month(month), int(day))  # "March 2024" lacks no year
        return datetime.date(_year(typed_year, year, text), _month(month), int(day))
    if len(numbers) == 1:
        return datetime.date.fromisoformat(numbers[0])
    if len(numbers) == 2 and not re.search(r"\d ?[/.\-月월] ?\d", words):
        raise ValueError(words)
    first, second, third = (*numbers, "") if len(numbers) == 2 else numbers
    if (
        re.search("[月월]", words)
        or len(first) == 4
        or (order is Order.YEAR_FIRST and not third[2:])
    ):
        first, second, third = (first, second, third) if third else ("", first, second)
        datetime.date(2000, int(second), int(third))
        return datetime.date(_year(first, year, text), int(second), int(third))
    one, two = int(first), int(second)
    if not third:
        datetime.date(2000, min(one, two), max(one, two))
    full_year = _year(third, year, text)
    if order in (None, Order.YEAR_FIRST):
        if len(third) == 2:
            raise AmbiguousDateError(
                msg("{text} needs its year in full. Write it as 2024-03-25", text=quote(text))
            )
        # Nobody who writes dates with dots puts the month first.
        if one != two and max(one, two) <= 12 and words.count(".") < 2:
            raise AmbiguousDateError(
                msg(
                    "{text} could have the day or the month first. Write it as {date} or "
                    "{other_date}",
                    text=quote(text),
                    date=datetime.date(full_year, two, one),
                    other_date=datetime.date(full_year, one, two),
                )
            )
        order = Order.DAY_FIRST if two <= 12 else Order.MONTH_FIRST
    return datetime.date(full_year, *((two, one) if order is Order.DAY_FIRST else (one, two)))


def _month(name: str) -> int:
    """From 1, or 0 if the name is that of no one month."""
    months = [n for n, names in enumerate(_MONTHS, 1) if re.search(rf"\b{name}", names)]
    return months[0] if len(months) == 1 and len(name) >= 3 else 0


def _year(digits: str, otherwise: int | None, text: str) -> int:
    if not digits:
        if otherwise is None:
            raise MissingYearError(
                msg("{text} has no year. Write it as 2024-03-25", text=quote(text))
            )
        return otherwise
    if len(digits) not in (2, 4):
        raise ValueError(digits)
    return int(digits) if len(digits) == 4 else datetime.datetime.strptime(digits, "%y").year
