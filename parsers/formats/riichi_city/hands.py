"""From the entries of one Riichi City hand to its events."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from parsers.errors import ReadError
from parsers.formats.riichi_city import messages
from parsers.formats.shared.checks import checked, limit_events, located
from parsers.formats.shared.indicators import with_indicators
from parsers.messages import msg
from parsers.model import events
from parsers.model.events import DrawReason, MeldKind
from parsers.model.patterns import LOCAL_YAKU, YAKUMAN
from parsers.model.record import Hand
from parsers.model.tiles import EAST, HIDDEN, KIND, RED_FIVES, WINDS, Tile, Tiles

T = TypeVar("T")
DEAL, _DRAW, _ACTION, _RESULT, END, _INDICATORS = 1, 2, 4, 5, 6, 7
_CALLS = {**dict.fromkeys((2, 3, 4), MeldKind.CHOW), 5: MeldKind.PUNG, 6: MeldKind.KONG}
_CONCEALED_KAN, _ADDED_KAN, _DISCARD, _NORTH = 8, 9, 11, 13
_OPEN_RIICHI = (3, 4)
_RON, _TSUMO = 0, 1
_DRAWS = {
    2: DrawReason.FOUR_WINDS,
    3: DrawReason.FOUR_KANS,
    4: DrawReason.FOUR_RIICHI,
    5: DrawReason.TRIPLE_RON,
    6: DrawReason.NINE_TERMINALS,
    7: DrawReason.EXHAUSTIVE,
}
_STOPS = {8: msg("The players voted to stop the game."), 11: msg("The server stopped the game.")}
_DEALT = 13


def content(entry: messages.Entry, shape: type[T]) -> T:
    try:
        value = msgspec.json.decode(entry.data)
    except (ValueError, RecursionError):
        raise ReadError(msg('its "data" is not JSON')) from None
    return checked(value, shape, '"data"')


def by_seat(values: Mapping[int, T], users: list[int]) -> tuple[T, ...]:
    if values.keys() != set(users):
        raise ReadError(msg("it does not list each player once"))
    return tuple(values[user] for user in users)


class HandReader:
    """`users` are the players' ids by seat."""

    def __init__(self, hand: messages.Hand, users: list[int], remarks: list[str]) -> None:
        self._users, self._remarks = users, remarks
        self._deals: dict[int, messages.Deal] = {}
        self._moves: list[events.Event] = []
        self._indicators: Tiles = ()
        for number, entry in enumerate(hand.hand_event_record, 1):
            try:
                self._add(entry)
                limit_events(self._moves)
            except ReadError as error:
                raise located(error, msg("event {number}", number=number)) from None

    def hand(self) -> Hand:
        deals = by_seat(self._deals, self._users)
        dealt = [_tiles(deal.hand_cards) for deal in deals]
        dealer = max(range(len(dealt)), key=lambda seat: len(dealt[seat]))
        first, drawn = deals[0], dealt[dealer][_DEALT:]
        dealt[dealer] = dealt[dealer][:_DEALT]
        if (wind := _tile(first.quan_feng)) not in WINDS:
            raise ReadError(msg("the round's wind is no wind"))
        moves = [*(events.Draw(dealer, tile) for tile in drawn), *self._moves]
        deal = events.Deal(tuple(dealt), _tile(first.bao_pai_card))
        return Hand(
            events=(deal, *with_indicators(moves, self._indicators, at_once=True)),
            wind=wind - EAST,
            dealer=dealer,
            honba=first.ben_chang_num,
            sticks=first.li_zhi_bang_num,
            scores=by_seat({u.user_id: u.hand_points for u in first.user_info_list}, self._users),
        )

    def _add(self, entry: messages.Entry) -> None:
        kind = entry.event_type
        if kind == DEAL:
            self._deals[entry.user_id] = content(entry, messages.Deal)
        elif kind == _DRAW and (code := content(entry, messages.Draw).in_card):
            self._moves.append(events.Draw(self._seat(entry.user_id), _tile(code)))
        elif kind == _ACTION:
            move = self._move(self._seat(entry.user_id), content(entry, messages.Action))
            self._moves += [move] if move else []
        elif kind == _INDICATORS:
            self._indicators = _tiles(content(entry, messages.Indicators).cards)
        elif kind == _RESULT:
            self._moves += self._ending(content(entry, messages.Result))

    def _move(self, seat: int, move: messages.Action) -> events.Event | None:
        """A win or a new deal is told again by the result."""
        if move.action in _CALLS:
            own = _tiles(move.group_cards or ())
            return events.Call(seat, _CALLS[move.action], _tile(move.card), own, self._last_seat())
        if move.action == _CONCEALED_KAN:
            return events.ConcealedKong(seat, self._all_four(seat, _tile(move.card)))
        if move.action == _ADDED_KAN:
            return events.AddedKong(seat, _tile(move.card))
        if move.action == _NORTH:
            return events.Bonus(seat, _tile(move.card))
        if move.action != _DISCARD:
            return None
        if move.li_zhi_type in _OPEN_RIICHI:
            raise ReadError(msg("this room plays with open riichi, which Paifu cannot referee"))
        return events.Discard(seat, _tile(move.card), self._is_drawn(seat, move), move.is_li_zhi)

    def _is_drawn(self, seat: int, move: messages.Action) -> bool | None:
        """The drawn tile lies last in the hand."""
        if not self._moves or not move.move_cards_pos:
            return None
        sets = sum(isinstance(m, events.Call | events.ConcealedKong) for m in self._own(seat))
        is_last = move.move_cards_pos[0] == _DEALT + 1 - 3 * sets
        return is_last and self._moves[-1] == events.Draw(seat, _tile(move.card))

    def _all_four(self, seat: int, tile: Tile) -> Tiles:
        deal = self._deals.get(self._users[seat])
        drawn = (move.tile for move in self._own(seat) if isinstance(move, events.Draw))
        given, kind = (*_tiles(deal.hand_cards if deal else ()), *drawn), KIND[tile]
        return (*(t for t in given if t in RED_FIVES and KIND[t] == kind), *(kind,) * 4)[:4]

    def _own(self, seat: int) -> list[events.Event]:
        return [move for move in self._moves if getattr(move, "seat", None) == seat]

    def _last_seat(self) -> int | None:
        return getattr(self._moves[-1], "seat", None) if self._moves else None

    def _ending(self, result: messages.Result) -> list[events.Event]:
        kind, named = result.end_type, result.win_info or []
        if kind in _STOPS:
            self._remarks.append(_STOPS[kind])
            return []
        profits = {each.user_id: each.point_profit for each in result.user_profit or ()}
        deltas = by_seat(profits, self._users) if profits else None
        if any(y.fang_type == messages.NAGASHI for each in named for y in each.fang_info or ()):
            return [events.NoWin(DrawReason.NAGASHI_MANGAN, deltas=deltas)]
        if kind in _DRAWS:
            ready = tuple(sorted(self._seat(each.user_id) for each in named))
            is_out = _DRAWS[kind] is DrawReason.EXHAUSTIVE
            return [events.NoWin(_DRAWS[kind], ready=ready if is_out else None, deltas=deltas)]
        if kind not in (_RON, _TSUMO) or not named:
            raise ReadError(msg("it ends in a way that Paifu does not know ({kind})", kind=kind))
        wins = [self._win(each, self._last_seat() if kind == _RON else None) for each in named]
        wins.sort(key=lambda win: (win.seat - win.source) % len(self._users))
        return [*wins[:-1], replace(wins[-1], deltas=deltas)]

    def _win(self, winner: messages.Winner, source: int | None) -> events.Win:
        seat = self._seat(winner.user_id)
        yaku = [
            (messages.YAKU.get(y.fang_type, LOCAL_YAKU), y.fang_num) for y in winner.fang_info or ()
        ]
        is_yakuman = any(pattern in YAKUMAN for pattern, _ in yaku)
        in_riichi = any(isinstance(m, events.Discard) and m.riichi for m in self._own(seat))
        return events.Win(
            seat,
            seat if source is None else source,
            ura=(in_riichi and _tiles(winner.li_bao_card or ())) or None,
            han=winner.all_fang_num or None,
            fu=None if is_yakuman else winner.all_fu or None,
            patterns=tuple(item for item in yaku if item[1]) or None,
        )

    def _seat(self, user: int) -> int:
        if user not in self._users:
            raise ReadError(msg("it names somebody who is not at the table"))
        return self._users.index(user)


def _tile(code: int) -> Tile:
    if code and code not in messages.TILES:
        raise ReadError(msg("{code} is not a Riichi City tile", code=code))
    return messages.TILES.get(code, HIDDEN)


def _tiles(codes: Iterable[int]) -> Tiles:
    return tuple(map(_tile, codes))
