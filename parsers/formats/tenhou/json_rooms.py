"""The header of a tenhou.net/6 log, and the rules that it points to.

Tenhou wrote the format, but converters from Mahjong Soul and other games write it too, and so do
people who type a game into Tenhou's editor.
"""

import datetime
import re
from contextlib import suppress
from enum import Enum, auto
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from parsers.errors import ReadError
from parsers.formats.majsoul import rooms
from parsers.formats.shared import paifu_key, rule_guesses
from parsers.formats.shared.checks import Text, checked
from parsers.formats.tenhou.lobby import LobbyRules, LogId, Room, find_log_id, lobby_rules
from parsers.messages import msg
from parsers.model.record import Record
from parsers.model.rules import Length
from parsers.model.rules.presets import EMA, M_LEAGUE, MAHJONG_SOUL, TENHOU, WRC
from parsers.model.rules.riichi import Copies

RedFives = tuple[int, int, int]


class Rule(Struct):
    disp: Text = ""
    aka: Copies | None = None
    aka51: Copies | None = None
    aka52: Copies | None = None
    aka53: Copies | None = None


class Document(Struct):
    log: list[list[object]]
    name: list[Text | None] = []
    rule: Rule | list[object] | None = None  # a custom lobby writes a list
    csrule: Text | Annotated[list[Text | int], Meta(max_length=200)] = ""
    ref: Text | None = None
    lobby: int | None = None
    title: object = None
    sc: list[object] | None = None
    paifu: object = None


class Origin(Enum):
    OURS = auto()
    TENHOU = auto()
    MAHJONG_SOUL_RANKED = auto()
    MAHJONG_SOUL_PRIVATE = auto()
    UNKNOWN = auto()


_TENHOU_RANKED = re.compile(r"[三四]?[般上特鳳]([東南])(喰?)(赤?)速?[-－]?")
_MAHJONG_SOUL_ID = re.compile(r"([0-9]{6})-[0-9a-f]{8}-[0-9a-f]{4}-")
_MAHJONG_SOUL_PRIVATE = re.compile("友人|大会戦|比赛场|Friendly|Tour?nament|Contest")
_MAHJONG_SOUL_RANKED = re.compile(
    "[銅铜銀银金玉座][の之][間间]|(Bronze|Silver|Gold|Jade|Throne) Room"
)
_TITLE_DATE = re.compile(r"(\d{4})[-/](\d\d?)[-/](\d\d?),? (\d\d?):(\d\d)(?::(\d\d))?")
# Tenhou's own files carry an id. One without is an excerpt or was typed, and follows modern rules.
_UNDATED_SINCE = datetime.date(2009, 1, 1)


class Header(NamedTuple):
    document: Document
    seats: int
    file_name: str

    @property
    def label(self) -> str:
        return self.document.rule.disp if isinstance(self.document.rule, Rule) else ""

    @property
    def log_id(self) -> LogId | None:
        return find_log_id(self.document.ref or self.file_name)

    @property
    def origin(self) -> Origin:
        if self.document.paifu is not None:
            return Origin.OURS
        if _MAHJONG_SOUL_PRIVATE.search(self.label):
            return Origin.MAHJONG_SOUL_PRIVATE
        if _MAHJONG_SOUL_RANKED.search(self.label):
            return Origin.MAHJONG_SOUL_RANKED
        if _MAHJONG_SOUL_ID.match(self.document.ref or ""):
            return Origin.MAHJONG_SOUL_PRIVATE
        return Origin.UNKNOWN if self._room() is None else Origin.TENHOU

    def red_fives(self) -> RedFives | None:
        """How many of each suit the header says that there are, if it does."""
        if self.origin is Origin.OURS:
            return paifu_key.rules_in(self.document.paifu).red_fives
        if self.origin is Origin.TENHOU:
            return self._lobby().rules.red_fives
        return self._listed_red_fives()

    def with_rules(self, record: Record) -> Record:
        """The record with its rules, date, id and title."""
        if self.origin is Origin.OURS:
            if record.final_scores or paifu_key.has_standings(self.document.paifu):
                record = replace(record, finished=True)
            return paifu_key.stamped(record, self.document.paifu)
        record = replace(record, title=self._title(), date=self._date(), game_id=self._game_id())
        if self.origin is Origin.TENHOU:
            return replace(record, **self._lobby()._asdict())
        base = TENHOU if self.origin is Origin.UNKNOWN else MAHJONG_SOUL
        red_fives = self.red_fives() or rule_guesses.red_fives_shown(record)
        rules = replace(rule_guesses.for_seats(base, self.seats), red_fives=red_fives)
        length = self._length()
        if self.origin is Origin.MAHJONG_SOUL_RANKED:
            lengths = [length] if length else [Length.EAST_SOUTH, Length.EAST]
            first, *others = (replace(rules, length=one) for one in lengths)
            return replace(record, rules=first, other_rules=tuple(others))
        if self.origin is Origin.MAHJONG_SOUL_PRIVATE:
            record = rooms.private_room(record, rules)
        else:
            record = rule_guesses.with_open_settings(record, rules, rooms.OPEN_SETTINGS)
            others = [MAHJONG_SOUL, M_LEAGUE, WRC, EMA]
            record = rule_guesses.with_alternatives(
                record, rule_guesses.room_doubts(record), others
            )
        return rooms.with_length(record, length) if length else record

    def _listed_red_fives(self) -> RedFives | None:
        rule = self.document.rule
        if not isinstance(rule, Rule):
            return None
        counts = (rule.aka51, rule.aka52, rule.aka53)
        if rule.aka is None and counts == (None, None, None):
            return None
        man, pin, sou = ((rule.aka if count is None else count) or 0 for count in counts)
        return (man if self.seats == 4 else 0, pin, sou)

    def _room(self) -> int | None:
        """The type of a Tenhou game, as its XML would give it."""
        rule = self.document.rule
        if isinstance(rule, list):
            text = checked(rule[2] if len(rule) > 2 else None, Text, msg("the lobby's game type"))
            if not re.fullmatch("[0-9a-fA-F]{1,4}", text):
                raise ReadError(msg("the lobby's game type is not a number"))
            return int(text, 16)
        if self.log_id:
            return self.log_id.room
        ranked = _TENHOU_RANKED.fullmatch(self.label)
        if ranked is None:
            return None
        return (
            (Room.EAST_SOUTH if ranked[1] == "南" else 0)
            | (0 if ranked[2] else Room.NO_OPEN_TANYAO)
            | (0 if ranked[3] else Room.NO_RED_FIVES)
        )

    def _lobby(self) -> LobbyRules:
        room = (self._room() or 0) & ~Room.THREE_PLAYERS.value
        room |= Room.THREE_PLAYERS if self.seats == 3 else 0
        if (listed := self._listed_red_fives()) is not None:
            room = room & ~Room.NO_RED_FIVES.value | (0 if any(listed) else Room.NO_RED_FIVES)
        custom, log_id = self.document.csrule, self.log_id
        try:
            return lobby_rules(
                int(room),
                self.document.lobby or (log_id.lobby if log_id else 0),
                custom if isinstance(custom, str) else ",".join(map(str, custom)),
                log_id.date.date() if log_id else None,
                _UNDATED_SINCE,
            )
        except ValueError:
            raise ReadError(msg('"csrule" should hold numbers')) from None

    def _length(self) -> Length | None:
        if re.search("南|半荘|South", self.label):
            return Length.EAST_SOUTH
        return Length.EAST if re.search("東|东|East", self.label) else None

    def _titles(self) -> list[str]:
        title = self.document.title
        lines = title if isinstance(title, list) else [title]
        return [line[:200] for line in lines[:2] if isinstance(line, str) and line]

    def _title(self) -> str:
        return next((line for line in self._titles() if not _TITLE_DATE.match(line)), "")

    def _game_id(self) -> str:
        return self.document.ref or (self.log_id.text if self.log_id else "")

    def _date(self) -> datetime.datetime | None:
        if self.log_id:
            return self.log_id.date
        if titled := next(filter(None, map(date_in, self._titles())), None):
            return titled
        try:
            if found := _MAHJONG_SOUL_ID.match(self.document.ref or ""):
                return datetime.datetime.strptime(found[1], "%y%m%d")
        except ValueError:
            pass  # not a date after all, and the game is whole without one
        return None


def date_in(line: str) -> datetime.datetime | None:
    """For a title's line that is a date and a time."""
    with suppress(ValueError):
        if found := _TITLE_DATE.fullmatch(line):
            year, month, day, hour, minute, second = map(int, found.groups("0"))
            return datetime.datetime(year, month, day, hour, minute, second)
    return None
