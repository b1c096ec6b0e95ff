"""From the events of one Majiang hand to ours. Its seats count from that hand's dealer."""

import re
from typing import Annotated, TypeVar

from msgspec import Meta, Struct, field

from parsers.errors import ReadError
from parsers.formats.shared.checks import Count, Score, Seat, Text, checked, limit_events, located
from parsers.formats.shared.indicators import indicators_due, with_indicators
from parsers.formats.tenhou.json_results import draw_called, patterns_called
from parsers.messages import msg
from parsers.model import events
from parsers.model.events import DrawReason, MeldKind
from parsers.model.patterns import YAKUMAN_HAN
from parsers.model.record import Hand
from parsers.model.spelling import quote
from parsers.model.tiles import HIDDEN, KIND, Tile, Tiles, parse_tiles

T = TypeVar("T")
_FOUR = Meta(min_length=4, max_length=4)
_SEATS = 4
_SUITS = re.compile(r"([mpsz])([0-9]+)")
_HAND = re.compile(r"(?:[mps][0-9]+|z[1-7]+|_)*")
_SET = re.compile(r"([mpsz])([0-9]{1,4})(?:([-+=])([0-9]{0,2}))?")
_FROM = {"+": 1, "=": 2, "-": 3}


class _Deal(Struct):
    zhuangfeng: Seat
    jushu: Seat
    shoupai: Annotated[list[Text], _FOUR]
    baopai: Text
    changbang: Count | None = None
    lizhibang: Count | None = None
    defen: Annotated[list[Score], _FOUR] | None = None


class _Move(Struct):
    player: Seat = field(name="l")
    p: Text = ""
    m: Text = ""


class _Indicator(Struct):
    baopai: Text


class _Yaku(Struct):
    name: Text
    fanshu: Count | Text = 0  # stars for a yakuman


class _Win(Struct):
    player: Seat = field(name="l")
    baojia: Seat | None = None
    fubaopai: Annotated[list[Text], Meta(max_length=5)] | None = None
    fu: Count | None = None
    fanshu: Count | None = None
    damanguan: Annotated[int, Meta(ge=0, le=10)] | None = None
    defen: Score | None = None
    hupai: Annotated[list[_Yaku], Meta(max_length=50)] | None = None
    fenpei: Annotated[list[Score], Meta(max_length=4)] | None = None


class _NoWin(Struct):
    name: Text = ""
    shoupai: Annotated[list[Text | None], Meta(max_length=4)] | None = None
    fenpei: Annotated[list[Score], Meta(max_length=4)] | None = None


class HandReader:
    def __init__(self, entries: list[dict[str, object]], remarks: list[str]) -> None:
        if not entries or "qipai" not in entries[0]:
            raise ReadError(msg('a hand has to start with its deal, "qipai"'))
        self._deal = checked(entries[0]["qipai"], _Deal, msg("the deal"))
        self._remarks = remarks
        self._moves: list[events.Event] = []
        self._indicators: list[Tile] = []
        for number, entry in enumerate(entries[1:], 2):
            try:
                for kind, data in entry.items():
                    self._add(kind, data)
                limit_events(self._moves)
            except ReadError as error:
                raise located(error, msg("event {number}", number=number)) from None

    def hand(self) -> Hand:
        deal = self._deal
        dealt = events.Deal(self._by_seat([_tiles(t) for t in deal.shoupai]), _tile(deal.baopai))
        # A record names each indicator after the move that it was turned before.
        at_once = sum(indicators_due(self._moves, at_once=False)) < len(self._indicators)
        moves = with_indicators(self._moves, tuple(self._indicators), at_once)
        return Hand(
            events=(dealt, *moves),
            wind=deal.zhuangfeng,
            dealer=deal.jushu,
            honba=deal.changbang,
            sticks=deal.lizhibang,
            scores=self._points(deal.defen),
        )

    def _add(self, kind: str, data: object) -> None:
        what = quote(kind)
        if kind == "kaigang":
            self._indicators.append(_tile(checked(data, _Indicator, what).baopai))
        elif kind == "hule":
            self._moves.append(self._win(checked(data, _Win, what)))
        elif kind == "pingju":
            self._moves.append(self._no_win(checked(data, _NoWin, what)))
        elif kind in ("zimo", "gangzimo", "dapai", "fulou", "gang"):
            self._moves.append(self._move(kind, checked(data, _Move, what)))
        else:
            raise ReadError(msg("{kind} is not an event of a Majiang record", kind=what))

    def _move(self, kind: str, move: _Move) -> events.Event:
        seat = self._seat(move.player)
        if kind == "dapai":
            marks = move.p[2:]
            return events.Discard(seat, _tile(move.p[:2]), "_" in marks, "*" in marks)
        if kind in ("zimo", "gangzimo"):
            return events.Draw(seat, _tile(move.p[:2]) if move.p else HIDDEN)
        if not (found := _SET.fullmatch(move.m)) or (kind == "fulou" and not found[3]):
            raise ReadError(msg("{text} is not a Majiang set", text=quote(move.m)))
        suit, before, mark, after = found.groups("")
        tiles = _tiles(suit + before + after)
        if kind == "gang":
            return events.AddedKong(seat, tiles[-1]) if mark else events.ConcealedKong(seat, tiles)
        at, alike = len(before) - 1, len({KIND[tile] for tile in tiles}) == 1
        sort = MeldKind.KONG if tiles[3:] else MeldKind.PUNG if alike else MeldKind.CHOW
        own = tiles[:at] + tiles[at + 1 :]
        return events.Call(seat, sort, tiles[at], own, (seat + _FROM[mark]) % _SEATS)

    def _win(self, win: _Win) -> events.Win:
        seat = self._seat(win.player)
        # Whoever types a game may leave out the discarder, but the last move tells.
        last = next((m for m in reversed(self._moves) if not isinstance(m, events.Win)), None)
        source = getattr(last, "seat", seat) if win.baojia is None else self._seat(win.baojia)
        yaku = [(y.name, y.fanshu if isinstance(y.fanshu, int) else None) for y in win.hupai or ()]
        return events.Win(
            seat,
            source,
            ura=tuple(map(_tile, win.fubaopai or ())) or None,
            han=(win.damanguan or 0) * YAKUMAN_HAN or win.fanshu,
            fu=win.fu or None,
            points=win.defen,
            patterns=patterns_called(yaku, self._remarks),
            deltas=self._points(win.fenpei),
        )

    def _no_win(self, draw: _NoWin) -> events.NoWin:
        reason, shown = draw_called(draw.name), draw.shoupai or []
        ready = None
        if reason is DrawReason.EXHAUSTIVE and len(shown) == _SEATS:
            ready = tuple(seat for seat, hand in enumerate(self._by_seat(shown)) if hand)
        return events.NoWin(reason, ready=ready, deltas=self._points(draw.fenpei))

    def _seat(self, player: int) -> int:
        return (self._deal.jushu + player) % _SEATS

    def _by_seat(self, values: list[T]) -> tuple[T, ...]:
        return tuple(values[(seat - self._deal.jushu) % _SEATS] for seat in range(_SEATS))

    def _points(self, values: list[int] | None) -> events.Points | None:
        if values and len(values) != _SEATS:
            raise ReadError(msg("a payment needs a number for each of the four players"))
        return self._by_seat(values) if values else None


def _tiles(text: str) -> Tiles:
    """The suit comes before its numbers. A hand that is not shown is empty, or underscores."""
    if not _HAND.fullmatch(text):
        raise ReadError(msg("{text} are not Majiang tiles", text=quote(text)))
    return parse_tiles(_SUITS.sub(r"\2\1", text).replace("_", "?") or "?" * 13)


def _tile(text: str) -> Tile:
    if len(tiles := _tiles(text)) != 1:
        raise ReadError(msg("{text} is not a Majiang tile", text=quote(text)))
    return tiles[0]
