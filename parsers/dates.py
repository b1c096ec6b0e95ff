"""Dates as people type them. One that can be read two ways is refused, never guessed."""

import datetime
import re

from parsers.errors import PaifuError
from parsers.model.words import narrow, quote

_MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july", "august"),
    *("september", "october", "november", "december"),
)
_WEEKDAY = r"\b(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b|\(\w\)|\w曜日"
_TIME = (
    r"(?<!\d)(?P<hour>\d{1,2})(?:[:時](?P<minute>\d\d)分?"
    r"(?::(?P<second>\d\d)(?:[.,](?P<fraction>\d+))?)?|(?= ?[ap]\.?m\b))"
    r" ?(?:(?P<half>[ap])\.?m\b\.?)? ?(?:z|utc|gmt|jst|hkt)? ?(?:[+-]\d\d(?::?\d\d)?$)?"
)
_LONGEST = 80


class DateError(PaifuError, ValueError):
    """Text that is not a date."""


class AmbiguousDateError(DateError):
    """A date such as 01/02/2024, whose order of day and month has to be told."""


def parse_date(text: str, *, day_first: bool | None = None) -> datetime.datetime:
    """A date with or without a time. A zone is dropped: the time is that at the table.

    `day_first` settles the order in dates such as 01/02/2024, for a caller that knows it.
    """
    try:
        return datetime.datetime.fromisoformat(text.strip()).replace(tzinfo=None)
    except ValueError:
        pass
    words = narrow(text[:_LONGEST]).lower().strip()
    words = re.sub(rf"{_WEEKDAY}|\b(?:at|of)\b|(?<=\d)(?:st|nd|rd|th|t(?=\d))", " ", words)
    clock = re.search(_TIME, words)
    try:
        day = _day(words.replace(clock[0], " ") if clock else words, text, day_first)
        return datetime.datetime.combine(day, _time(clock) if clock else datetime.time())
    except AmbiguousDateError:
        raise
    except (ValueError, OverflowError):
        raise DateError(f"{quote(text)} is not a date. Write it as 2024-03-25") from None


def _time(clock: re.Match[str]) -> datetime.time:
    hour = int(clock["hour"])
    if clock["half"] and hour <= 12:
        hour = hour % 12 + (12 if clock["half"] == "p" else 0)
    micro = int((clock["fraction"] or "")[:6].ljust(6, "0"))
    return datetime.time(hour, int(clock["minute"] or 0), int(clock["second"] or 0), micro)


def _day(words: str, text: str, day_first: bool | None) -> datetime.date:
    parts = re.findall(r"\d+|[a-z]+", words)
    if len(parts) == 1:
        return datetime.date.fromisoformat(parts[0])
    if name := next((part for part in parts if part.isalpha()), None):
        (month,) = (n for n, full in enumerate(_MONTHS, 1) if name[2:] and full.startswith(name))
        day, year = (part for part in parts if part != name)
        if len(day) == 4:
            day, year = year, day
        return datetime.date(_year(year), month, int(day))
    first, second, third = parts
    if len(first) == 4 or "年" in words:
        return datetime.date(_year(first), int(second), int(third))
    if day_first is None and len(third) != 4:
        raise AmbiguousDateError(f"{quote(text)} needs its year in full. Write it as 2024-03-25")
    one, two, full_year = int(first), int(second), _year(third)
    if day_first is None:
        # Nobody who writes dates with dots puts the month first.
        day_first = two <= 12
        if one != two and max(one, two) <= 12 and words.count(".") < 2:
            raise AmbiguousDateError(
                f"{quote(text)} could have the day or the month first. Write it as "
                f"{datetime.date(full_year, two, one)} or {datetime.date(full_year, one, two)}"
            )
    return datetime.date(full_year, two, one) if day_first else datetime.date(full_year, one, two)


def _year(digits: str) -> int:
    if len(digits) not in (2, 4):
        raise ValueError(digits)
    return int(digits) if len(digits) == 4 else datetime.datetime.strptime(digits, "%y").year
