"""From the records of one Mahjong Soul hand to its events."""

import operator
from collections.abc import Iterable

from msgspec.structs import replace

from parsers.errors import ReadError
from parsers.formats.majsoul import fans, messages
from parsers.formats.shared.checks import (
    limit_events,
    per_seat,
    per_seat_if_given,
    seat_of,
)
from parsers.messages import msg
from parsers.model import events
from parsers.model.events import DrawReason, MeldKind
from parsers.model.patterns import LOCAL_YAKU, YAKUMAN_HAN
from parsers.model.record import Contradiction, Hand
from parsers.model.spelling import quote
from parsers.model.tiles import FLOWERS, HIDDEN, KIND, NAMES, NORTH, RED_FIVES, Tile, Tiles

_TILES = {name: tile for tile, name in enumerate(NAMES) if tile not in (*FLOWERS, HIDDEN)}
_CALLS = (MeldKind.CHOW, MeldKind.PUNG, MeldKind.KONG)
_ADDED_KAN, _CONCEALED_KAN = 2, 3
_FULL_HAND = 14
_ABORTS = {
    1: DrawReason.NINE_TERMINALS,
    2: DrawReason.FOUR_WINDS,
    3: DrawReason.FOUR_KANS,
    4: DrawReason.FOUR_RIICHI,
    5: DrawReason.TRIPLE_RON,
}


class HandBuilder:
    def __init__(
        self, start: messages.NewRound, seats: int, stick: int, remarks: list[str]
    ) -> None:
        self._stick = stick
        self._start = start
        self._seats = seats
        self._remarks = remarks
        self._scores = per_seat(start.scores, seats)
        self._dealer = self._last_mover = seat_of(start.ju, seats)
        dealt = [_tiles(t) for t in (start.tiles0, start.tiles1, start.tiles2, start.tiles3)]
        self._received = [list(tiles) for tiles in dealt]
        indicators = _tiles(start.doras or [start.dora])
        self._indicators = 1
        self._contradiction: Contradiction | None = None
        # The dealer is dealt fourteen tiles. Where another seat has them, the dealer is misnamed.
        sizes = [len(tiles) for tiles in dealt[:seats]]
        misnamed = sizes[self._dealer] != _FULL_HAND and _FULL_HAND in sizes
        opener = self._opener = sizes.index(_FULL_HAND) if misnamed else self._dealer
        if not dealt[opener]:
            raise ReadError(msg("the dealer is dealt no tiles"))
        # We call the last of the fourteen a draw.
        dealt[opener], last = dealt[opener][:-1], dealt[opener][-1]
        self._events: list[events.Event] = [
            events.Deal(tuple(dealt[:seats]), indicators[0]),
            events.Draw(opener, last),
        ]
        self._turn_indicators(start.doras)

    def add(self, record: messages.Move | messages.Ending) -> None:
        match record:
            case messages.Move():
                self._add_move(record)
            case messages.Hule():
                self._add_wins(record)
            case messages.NoTile():
                self._events.append(self._exhaustive_draw(record))
            case messages.LiuJu():
                reason = _ABORTS.get(record.type, DrawReason.ABORTED)
                declared = reason is DrawReason.NINE_TERMINALS
                seats = (seat_of(record.seat, self._seats),) if declared else None
                self._events.append(events.NoWin(reason, seats))
        limit_events(self._events)

    def hand(self) -> Hand:
        return Hand(
            events=tuple(self._events),
            wind=self._start.chang,
            dealer=self._dealer,
            honba=self._start.ben,
            sticks=self._start.liqibang,
            scores=self._scores,
            contradiction=self._contradiction,
        )

    @property
    def _untouched(self) -> bool:
        return len(self._events) == 2

    def _add_move(self, move: messages.Move) -> None:
        event = self._event(move, seat_of(move.seat, self._seats))
        if move.liqi and move.liqi != messages.Stick():
            self._check_stick(seat_of(move.liqi.seat, self._seats), move.liqi.score)
        if isinstance(event, events.Draw | events.Discard):
            self._turn_indicators(move.doras)
        self._events.append(event)
        self._turn_indicators(move.doras)
        self._last_mover = move.seat

    def _check_stick(self, seat: int, score: int) -> None:
        if score != (due := self._scores[seat] - self._stick):
            self._jars(
                seat,
                msg(
                    "the score after the riichi stick is {score:,} instead of {due:,}",
                    score=score,
                    due=due,
                ),
            )

    def _jars(self, seat: int | None, what: str) -> None:
        found = Contradiction(
            "wrong-payment", len(self._events) - 1, seat, msg("In the log, {what}.", what=what)
        )
        self._contradiction = self._contradiction or found

    def _turn_indicators(self, names: list[str]) -> None:
        new = _tiles(names[self._indicators :])
        self._events += map(events.Indicator, new)
        self._indicators += len(new)

    def _event(self, move: messages.Move, seat: int) -> events.Event:
        match move:
            case messages.DealTile():
                self._received[seat].append(_tile(move.tile))
                return events.Draw(seat, _tile(move.tile))
            case messages.DiscardTile():
                drawn = None if self._untouched else move.moqie
                return events.Discard(seat, _tile(move.tile), drawn, move.is_liqi or move.is_wliqi)
            case messages.ChiPengGang():
                return self._call(move)
            case messages.AnGangAddGang(type=kind) if kind == _ADDED_KAN:
                return events.AddedKong(seat, _tile(move.tiles))
            case messages.AnGangAddGang(type=kind) if kind == _CONCEALED_KAN:
                return events.ConcealedKong(seat, self._all_four(seat, _tile(move.tiles)))
            case messages.BaBei():
                return events.Bonus(seat, NORTH)
        raise ReadError(msg("a kan does not say whether it is added or concealed"))

    def _call(self, call: messages.ChiPengGang) -> events.Call:
        tiles = list(_tiles(call.tiles))
        others = [index for index, seat in enumerate(call.froms) if seat != call.seat]
        if len(call.froms) != len(tiles) or len(others) != 1:
            raise ReadError(msg("a call must take exactly one of its tiles from another player"))
        called = tiles.pop(others[0])
        source = seat_of(call.froms[others[0]], self._seats)
        return events.Call(call.seat, _CALLS[call.type], called, tuple(tiles), source)

    def _all_four(self, seat: int, tile: Tile) -> Tiles:
        """A concealed kan names one tile. Its red fives are those that the player was given."""
        kind = KIND[tile]
        reds = [one for one in self._received[seat] if one in RED_FIVES and KIND[one] == kind]
        return (*reds, kind, kind, kind, kind)[:4]

    def _add_wins(self, hule: messages.Hule) -> None:
        wins = [self._win(winner) for winner in hule.hules]
        wins.sort(key=lambda win: (win.seat - win.source) % self._seats)
        if self._untouched:
            self._draw_last(wins[0].tile)
        wins[-1] = replace(
            wins[-1],
            deltas=per_seat_if_given(hule.delta_scores, self._seats),
            scores=per_seat_if_given(hule.scores, self._seats),
        )
        self._events += wins
        after = self._sum(hule.old_scores, wins[-1].deltas)
        if after and wins[-1].scores not in (None, after):
            self._jars(
                wins[-1].seat, msg("the old scores and the payment do not make the new scores")
            )

    def _sum(self, old_scores: list[int], deltas: events.Points | None) -> events.Points | None:
        old = per_seat_if_given(old_scores, self._seats)
        return old and deltas and tuple(map(operator.add, old, deltas))

    def _draw_last(self, winning: Tile | None) -> None:
        """A dealer who wins on the deal may do so with any of the fourteen tiles."""
        deal, tiles = self._events[0], list(self._received[self._opener])
        if isinstance(deal, events.Deal) and winning is not None and winning in tiles:
            tiles.remove(winning)
            hands = list(deal.hands)
            hands[self._opener] = tuple(tiles)
            self._events = [replace(deal, hands=tuple(hands)), events.Draw(self._opener, winning)]

    def _win(self, winner: messages.Winner) -> events.Win:
        seat = seat_of(winner.seat, self._seats)
        return events.Win(
            seat,
            seat if winner.zimo else self._last_mover,
            _tile(winner.hu_tile),
            ura=_tiles(winner.li_doras) or None,
            indicators=_tiles(winner.doras) or None,
            concealed=_tiles(winner.hand) or None,
            han=winner.count * (YAKUMAN_HAN if winner.yiman else 1) or None,
            fu=None if winner.yiman else winner.fu or None,
            points=self._points(winner) or None,
            patterns=self._patterns(winner),
        )

    def _points(self, winner: messages.Winner) -> int:
        if not winner.zimo:
            return winner.point_rong
        if winner.seat == self._dealer:
            return winner.point_zimo_xian * (self._seats - 1)
        return winner.point_zimo_qin + winner.point_zimo_xian * (self._seats - 2)

    def _patterns(self, winner: messages.Winner) -> tuple[tuple[str, int | None], ...] | None:
        patterns = []
        for fan in winner.fans:
            pattern = fans.PATTERNS.get(fan.id, LOCAL_YAKU)
            if pattern == LOCAL_YAKU:
                self._remarks.append(msg("The value of a win with a local yaku was not checked."))
            if fan.val:
                patterns.append((pattern, fan.val * (YAKUMAN_HAN if winner.yiman else 1)))
        return tuple(patterns) or None

    def _exhaustive_draw(self, draw: messages.NoTile) -> events.NoWin:
        players = draw.players[: self._seats]
        everyone = len(players) == self._seats
        paid = [per_seat(one.delta_scores, self._seats) for one in draw.scores if one.delta_scores]
        deltas = tuple(sum(one[seat] for one in paid) for seat in range(self._seats))
        return events.NoWin(
            DrawReason.NAGASHI_MANGAN if draw.liujumanguan else DrawReason.EXHAUSTIVE,
            ready=tuple(s for s, one in enumerate(players) if one.tingpai) if everyone else None,
            shown=tuple(_tiles(one.hand) or None for one in players) if everyone else None,
            deltas=deltas,
            scores=self._sum(draw.scores[0].old_scores, deltas) if draw.scores else None,
        )


def _tile(name: str) -> Tile:
    if name not in _TILES:
        raise ReadError(msg("{name} is not a Mahjong Soul tile", name=quote(name)))
    return _TILES[name]


def _tiles(names: Iterable[str]) -> Tiles:
    return tuple(map(_tile, names))
