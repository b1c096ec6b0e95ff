"""Which rules a Tenhou game was played under: its room, its lobby and its date decide."""

import datetime
import re
from enum import IntFlag
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

from msgspec.structs import replace

from parsers.model.record import ROOM
from parsers.model.rules import Length, RiichiRules
from parsers.model.rules.presets import TENHOU

Changes = dict[str, Any]


class Room(IntFlag):
    """The bits of a game's type that bear on its rules."""

    NO_RED_FIVES = 0x2
    NO_OPEN_TANYAO = 0x4
    EAST_SOUTH = 0x8
    THREE_PLAYERS = 0x10
    CHIPS = 0x200
    PARLOUR = 0x400
    SKILL = 0x800


class LogId(NamedTuple):
    text: str
    date: datetime.datetime
    room: int
    lobby: int


class LobbyRules(NamedTuple):
    """The fields of the same names in a record."""

    rules: RiichiRules
    other_rules: tuple[RiichiRules, ...] = ()
    unstated: tuple[str, ...] = ()


FIRST_TOURNAMENT_LOBBY = 10_000  # lower numbers are private lobbies with the ranked rules
_LOG_ID = re.compile(r"(20\d{8})gm-([0-9a-f]{4})-(\d{4,5})-x?[0-9a-f]{8,12}")

# How the rules differed before each day, newest first.
_BEFORE: tuple[tuple[datetime.date, Changes], ...] = (
    (datetime.date(2022, 1, 21), {"round_scores": True}),
    (datetime.date(2010, 6, 1), {"tenpai_yame": False}),
    (datetime.date(2009, 8, 1), {"uma": (10, 5, -5, -10)}),
    (datetime.date(2009, 7, 4), {"extension": "unlimited"}),
    (datetime.date(2007, 11, 29), {"swap_calls": True, "riichi_kan": "any-tile"}),
    (datetime.date(2007, 7, 17), {"red_fives": (1, 2, 1)}),
    (
        datetime.date(2007, 3, 1),
        {"two_han_from_honba": 5, "liability": ("daisangen", "daisuushii", "suukantsu")},
    ),
)

_NO_ABORTS: Changes = dict.fromkeys(
    ("nine_terminals", "four_winds", "four_riichi", "four_kans"), False
)
# What organisers commonly change in a tournament lobby.
_ORGANISERS_CHOICES: tuple[Changes, ...] = (
    {"kiriage": True},
    {"open_kan_dora": "at-once"},
    {"multiple_ron": "head-bump"},
    {"double_wind_pair_fu": 2},
    _NO_ABORTS,
)
# The bits of a custom lobby's first two `csrule` items.
_CUSTOM_FLAGS: tuple[tuple[int, int, Changes], ...] = (
    (0, 0x2, {"kiriage": True}),
    (0, 0x4, {"bankruptcy": False}),
    (0, 0x8, {"open_kan_dora": "at-once"}),
    (0, 0x100, {"nine_terminals": False}),
    (0, 0x200, {"four_winds": False}),
    (0, 0x400, {"four_riichi": False}),
    (0, 0x800, {"four_kans": False}),
    (0, 0x1000, {"multiple_ron": "triple"}),
    (0, 0x2000, {"multiple_ron": "head-bump"}),
    (0, 0x4000, {"agari_yame": False}),
    (0, 0x8000, {"tenpai_yame": False}),
    (1, 0x1, {"double_wind_pair_fu": 2}),
)
# Switches of a custom lobby whose bits are not known.
_UNREAD_FLAGS: tuple[Changes, ...] = (
    {"ties": "shared"},
    {"nagashi_mangan": False},
    {"counted_yakuman": False},
)


def find_log_id(name: str) -> LogId | None:
    """The log id in a file's name. It is the only place that gives an XML game's date."""
    found = _LOG_ID.search(name.replace("\\", "/").rpartition("/")[2].lower())
    if found is None:
        return None
    stamp = found[1]
    try:
        date = datetime.datetime(int(stamp[:4]), int(stamp[4:6]), int(stamp[6:8]), int(stamp[8:]))
    except ValueError:
        return None
    return LogId(found[0], date, int(found[2], 16), int(found[3]))


@lru_cache(maxsize=256)
def lobby_rules(
    room: int,
    lobby: int = 0,
    custom: str = "",
    day: datetime.date | None = None,
    not_before: datetime.date = datetime.date.min,
) -> LobbyRules:
    """The rules for a GO type, lobby number and `csrule` text. A bad `custom` is a ValueError.

    Without a `day`, every era that lasted until `not_before` or later is possible.
    """
    eras = _eras(Room(room), day or not_before, day or datetime.date.max)
    choices: tuple[Changes, ...] = ()
    unstated: tuple[str, ...] = ()
    if custom:
        changes = _custom_changes(custom.split(","), eras[0].seats)
        eras, choices = [replace(eras[0], **changes)], _UNREAD_FLAGS
        unstated = ("length", ROOM) if "uma" in changes else ("length", "uma", ROOM)
    elif lobby >= FIRST_TOURNAMENT_LOBBY:
        eras, choices = eras[:1], _ORGANISERS_CHOICES
        unstated = ("length", "start_points", "uma", ROOM)
    candidates = [
        replace(era, **{key: value for changes in chosen for key, value in changes.items()})
        for era in eras
        for chosen in product(*(({}, choice) for choice in choices))
    ]
    first, *others = dict.fromkeys(candidates)
    return LobbyRules(first, tuple(others), unstated)


def _eras(room: Room, first: datetime.date, last: datetime.date) -> list[RiichiRules]:
    """The room's rules in each era between two days, newest first."""
    rules = replace(TENHOU, length=Length.EAST_SOUTH if Room.EAST_SOUTH in room else Length.EAST)
    eras = []
    for day, changes in _BEFORE:
        # The hour of a change is not known, so on its day both eras are possible.
        if last >= day:
            eras.append(rules)
        if first > day:
            break
        if "uma" not in changes or not room & (Room.EAST_SOUTH | Room.THREE_PLAYERS):
            rules = replace(rules, **changes)
    else:
        eras.append(rules)
    return [_in_room(era, room) for era in eras]


def _in_room(rules: RiichiRules, room: Room) -> RiichiRules:
    if room & (Room.CHIPS | Room.PARLOUR):
        rules = replace(rules, kiriage=True, open_kan_dora="at-once", uma=(30, 10, -10, -30))
    if Room.PARLOUR in room:
        rules = replace(rules, honba_points=500)
    if Room.THREE_PLAYERS in room:
        rules = rules.for_three()
    if Room.SKILL in room:
        rules = replace(
            rules,
            length=Length.ONE_HAND,
            start_points=1000,
            return_points=1000,
            uma=(0,) * rules.seats,
            round_scores=False,
        )
    if Room.NO_RED_FIVES in room:
        rules = replace(rules, red_fives=(0, 0, 0))
    return replace(rules, open_tanyao=Room.NO_OPEN_TANYAO not in room)


def _custom_changes(items: list[str], seats: int) -> Changes:
    items += [""] * (36 - len(items))
    changes: Changes = {}
    for item, bit, change in _CUSTOM_FLAGS:
        if int(items[item] or "0", 16) & bit:
            changes |= change
    for item, key in enumerate(("start_points", "target_points", "return_points"), start=4):
        if items[item]:
            changes[key] = _bounded(items[item], 0, 10**7)
    # The uma of the lower places, once for each number of players who end above the return.
    umas = {tuple(items[start : start + 3]) for start in range(21, 36, 3)}
    if seats == 4 and len(umas) == 1 and all(lower := umas.pop()):
        changes["uma"] = (-sum(shares := [_bounded(each, -300, 300) for each in lower]), *shares)
    return changes


def _bounded(text: str, low: int, high: int) -> int:
    if not low <= (number := int(text)) <= high:
        raise ValueError(text)
    return number
