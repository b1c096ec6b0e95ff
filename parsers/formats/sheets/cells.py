"""Numbers and names as people type them into a sheet, and what kind of thing a cell holds."""

import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal
from enum import Enum, auto
from functools import lru_cache

from parsers.dates import looks_like_date
from parsers.errors import ReadError
from parsers.formats.sheets import words
from parsers.formats.sheets.grids import UNSAVED
from parsers.limits import MAX_POINTS, MAX_TEXT
from parsers.messages import msg
from parsers.model.names import likeness, spelling
from parsers.model.spelling import quote

NOBODY = "NoName"
ACCOUNT = re.compile(r"(?:\[[^\[\]]*\])?\[(\d+)\](.+)")
_JOINT = r" ?[+,;/&|、，＋・] ?| and | et | und "
_FRACTIONS = {"½": ".5", "¼": ".25", "¾": ".75"}
_UNITS = r"(?:hk|nt|us|s)?\$|[€£¥₩]|hkd|(?:pts?\.?|points|p|[点點分円元蚊점원])$"
_LONGEST_NUMBER = 60
_HUGE = Decimal(10**15)  # stands for any larger number, so that sums stay exact


class Kind(Enum):
    BLANK = auto()
    NUMBER = auto()
    DATE = auto()
    TIME = auto()
    TEXT = auto()


@lru_cache(maxsize=1 << 16)
def kind(cell: str) -> Kind:
    if is_blank(cell):
        return Kind.BLANK
    if re.fullmatch(r"20\d\d[01]\d[0-3]\d", cell) and looks_like_date(cell):
        return Kind.DATE
    if number(cell) is not None or cell == UNSAVED or re.fullmatch(r"#[A-Z/0]+[!?]", cell):
        return Kind.NUMBER  # a formula that failed stands where a number should
    if looks_like_date(cell):
        return Kind.DATE
    is_time = re.fullmatch(r"\D{0,3}\d\d?[:h時]\d\d[\d:.分]* ?([ap]\.?m\.?)?", cell.lower())
    return Kind.TIME if is_time else Kind.TEXT


@lru_cache(maxsize=1 << 14)
def lacks_year(cell: str) -> bool:
    return kind(cell) is Kind.DATE and not looks_like_date(cell, year=None)


def is_blank(cell: str) -> bool:
    return not cell or cell.lower() in words.BLANK


@lru_cache(maxsize=1 << 16)
def readings(cell: str) -> tuple[Decimal, ...]:
    """The numbers that a cell can mean. 3.900 is 3900 first, and 3.9 second."""
    if len(cell) > _LONGEST_NUMBER:
        return ()
    text = re.sub(r" ?([½¼¾])", lambda found: _FRACTIONS[found[1]], cell)
    text = re.sub("[−–—▲△ー]", "-", unicodedata.normalize("NFKC", text).lower())
    text = re.sub(rf"\s|['’_]|^±|{_UNITS}", "", text)
    text = re.sub(r"^\((.*)\)$|^(.*)-$", r"-\1\2", text)  # as accountants write a loss
    values = set()
    for group, mark in ((",", r"\."), (r"\.", ",")):
        digits = rf"[+-]?(?:(?:[1-9]\d{{0,2}}(?:{group}\d{{3}})+|\d+)(?:{mark}\d+)?|{mark}\d+)"
        if found := re.fullmatch(rf"({digits}(?:e[+-]?\d\d?)?)(k?)", text, re.ASCII):
            value = Decimal(re.sub(group, "", found[1]).replace(",", "."))
            values.add(max(-_HUGE, min(value * 1000 if found[2] else value, _HUGE)))
    return tuple(sorted(values, key=abs, reverse=True))


def number(cell: str) -> Decimal | None:
    return next(iter(readings(cell)), None)


def amount(cell: str, what: str) -> Decimal:
    """The number in a cell that has to hold one. A blank is 0."""
    value = Decimal(0) if is_blank(cell) else number(cell)
    if cell == UNSAVED:
        raise ReadError(
            msg(
                "the {what} is a formula with no saved value. Open the file in a spreadsheet, and "
                "save it again",
                what=what,
            )
        )
    if value is None:
        raise ReadError(msg("the {what} {cell} is not a number", what=what, cell=quote(cell)))
    if abs(value) > MAX_POINTS:
        raise ReadError(
            msg(
                "the {what} {cell} is past the limit of {max_points:,}",
                what=what,
                cell=quote(cell),
                max_points=MAX_POINTS,
            )
        )
    return value


def name(cell: str) -> str:
    """One spelling for an accented letter. Mahjong Soul puts an account before a name."""
    if account := ACCOUNT.fullmatch(cell):
        cell = NOBODY if account[1] == "0" else account[2]
    return unicodedata.normalize("NFC", cell)


def label(cell: str) -> str:
    """A game's or table's number, where 1, 01 and 1.0 are the same."""
    return re.sub(r"^[#0]+(?=\d)|[.,]0+$", "", spelling(cell))


def check_players(players: Sequence[str]) -> None:
    if len(players) not in (3, 4):
        raise ReadError(
            msg("a game has three or four players, but this one has {count}", count=len(players))
        )
    for player in players:
        if len(player) > MAX_TEXT:
            raise ReadError(
                msg(
                    "a name is longer than {max_text:,} characters, which is the limit",
                    max_text=MAX_TEXT,
                )
            )
        if player == UNSAVED:
            amount(player, msg("name"))
        if players.count(player) > 1 and player != NOBODY:
            raise ReadError(msg("{player} is in the game twice", player=quote(player)))


def seats_named(cell: str, players: Sequence[str]) -> tuple[int, ...] | None:
    """The seats of the names in a cell, if that is all it holds. A name may hold a + too."""
    for spell in (name, spelling, likeness):
        if (seats := _split(spell(cell), [spell(player) for player in players])) is not None:
            return tuple(seats)
    if is_blank(cell) or cell.lower() in words.NOBODY:
        return ()
    return tuple(range(len(players))) if cell.lower() in words.ALL else None


def _split(text: str, players: list[str]) -> list[int] | None:
    if text in players:
        return [players.index(text)] if text else []
    longest_first = sorted(filter(None, players), key=len, reverse=True)
    seats: list[int] = []
    while text and len(seats) <= len(players):
        for player in longest_first:
            if text.startswith(player) and (
                joint := re.match(rf"\.?(?:$|{_JOINT}| )", text[len(player) :])
            ):
                seats.append(players.index(player))
                text = text[len(player) + joint.end() :]
                break
        else:
            return None
    return seats
