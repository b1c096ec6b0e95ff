"""The search among games. It looks in what a list shows of each, and in members' other names."""

import calendar
import datetime
import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import cache

from analyzer.club.kinds import KIND_LABELS, GameKind
from analyzer.club.store.listing import Game
from analyzer.club.store.members import Member
from parsers.messages import msg
from parsers.sources import file_name

_DEPTHS = {"hands": msg("Hand by hand"), "totals": msg("Final scores only")}
_SHORTEST_START = 4  # of a label's word, so that Han is not found in every "Hand by hand"
_MONTHS = [name.lower() for name in calendar.month_name]
_MONTH = "|".join(name[:end] for name in _MONTHS for end in range(len(name), 2, -1))
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?"
_NAMED = rf"(?P<month>{_MONTH})\.?"
_YEAR = r"(?:,?[ /.-](?P<year>\d{4}))?"
_DATES = [
    re.compile(rf"(?<!\S){form},?(?!\S)", re.ASCII)
    for form in (
        rf"{_DAY}[ -]?{_NAMED}{_YEAR}",
        rf"{_NAMED}[ ]{_DAY}{_YEAR}",
        r"(?P<year>\d{4})[/.年](?P<month>\d\d?)[/.月](?P<day>\d\d?)日?",
        rf"(?P<either>)(?P<day>\d\d?)[/.](?P<month>\d\d?){_YEAR}",
    )
]


def marks(game: Game) -> list[str]:
    found = [
        _DEPTHS.get(game.depth),
        None if game.finished else msg("Unfinished"),
        msg("Corrected") if game.correction else None,
    ]
    return [mark for mark in found if mark]


def matcher(text: str, members: Iterable[Member] = ()) -> Callable[[Game], bool]:
    """A test of whether a game has every word of `text`. A date such as "7 Jan 2022" is one word.

    Use it as `filter(matcher(text, club.members.all()), club.games.find())`.
    """
    aliases = {member.name: member.aliases for member in members}
    fold = cache(_folded)
    rest = " ".join(_folded(text).split())
    dates: list[re.Match[str]] = []
    for form in _DATES:
        dates += form.finditer(rest)
        rest = form.sub("", rest)
    words = rest.split()

    def matches(game: Game) -> bool:
        others = (alias for name in game.players for alias in aliases.get(name, ()))
        fields = (*game.players, *others, game.title, game.rules, file_name(game.source))
        own = "\n".join(map(fold, fields))
        return all(
            _is_day(date, game.date) or re.search(rf"\b{re.escape(date[0])}\b", own)
            for date in dates
        ) and all(
            word in own or word in _in_words(game.date) or _is_label(word, game) for word in words
        )

    return matches if words or dates else lambda _: True


def _is_day(typed: re.Match[str], date: datetime.datetime | None) -> bool:
    if date is None or (typed["year"] and int(typed["year"]) != date.year):
        return False
    day, month = int(typed["day"]), typed["month"]
    if not month.isdigit():
        return day == date.day and _MONTHS[date.month].startswith(month)
    orders = [(day, int(month)), *([(int(month), day)] if "either" in typed.re.groupindex else [])]
    return (date.day, date.month) in orders


def _in_words(date: datetime.datetime | None) -> str:
    return f"{date.date()} {_MONTHS[date.month]}" if date else ""


def _is_label(word: str, game: Game) -> bool:
    findings = "finding findings" if game.findings else ""  # English: words to type
    time = f"{game.date.hour:02}:{game.date.minute:02}" if game.date else ""
    kind = str(KIND_LABELS[GameKind(game.kind)]).lower()
    label = " ".join((kind, *map(str, marks(game)), findings, time)).lower()
    return any(
        part == word or (len(word) >= _SHORTEST_START and part.startswith(word))
        for part in (*label.replace(" ", "-").split("-"), kind)
    )


def _folded(text: str) -> str:
    """So that "benoit" finds Benoît, and half-width kana their full-width forms."""
    if text.isascii():
        return text.lower()
    plain = unicodedata.normalize("NFKD", text).casefold()
    return "".join(letter for letter in plain if not "\u0300" <= letter <= "\u036f")
