"""From the messages of one mjai hand to its events."""

import operator
from collections.abc import Iterable

from parsers.errors import ReadError
from parsers.formats.mjai import messages, spellings
from parsers.formats.shared.checks import (
    limit_events,
    per_seat_if_given,
    seat_of,
    unknown_yaku,
)
from parsers.formats.shared.riichi_sticks import StickLedger
from parsers.messages import msg
from parsers.model import events
from parsers.model.patterns import RIICHI_PATTERNS, YAKUMAN
from parsers.model.record import Contradiction, Hand
from parsers.model.spelling import quote
from parsers.model.tiles import HIDDEN, KIND, Tile, Tiles

_SEVEN_PAIRS_FU = 25
_FULL_HAND = 14
_WALL_RAN_OUT = (events.DrawReason.EXHAUSTIVE, events.DrawReason.NAGASHI_MANGAN)


class HandBuilder:
    def __init__(
        self, start: messages.StartHand, seats: int, red_fives: bool, remarks: list[str]
    ) -> None:
        self._start = start
        self._seats = seats
        self._red_fives = red_fives
        self._remarks = remarks
        self._declaring: set[int] = set()  # said "reach" and have yet to discard
        self._in_riichi: set[int] = set()
        self._scores = per_seat_if_given(start.scores, seats)
        self._ledger = StickLedger()
        self._numbered = None if start.kyoku is None else self._seat(start.kyoku - 1)
        self._dealer = self._numbered if start.oya is None else self._seat(start.oya)
        if len(start.tehais) < seats:
            raise ReadError(
                msg(
                    "the deal has tiles for only {count} of {seats} players",
                    count=len(start.tehais),
                    seats=seats,
                )
            )
        dealt = tuple(self._tiles(names) for names in start.tehais[:seats])
        self._events: list[events.Event] = [events.Deal(dealt, self._tile(start.dora_marker))]

    def add(self, move: messages.Move) -> None:
        if len(self._events) == 1 and not isinstance(move, messages.Tsumo | messages.Reach):
            self._draw_from_deal(move)
        event = self._event(move)
        if event is not None:
            self._events.append(event)
            limit_events(self._events)

    def _draw_from_deal(self, first: messages.Move) -> None:
        """Some programs deal the dealer fourteen tiles, of which we call one a draw."""
        deal, dealer = self._events[0], self._dealer
        assert isinstance(deal, events.Deal)
        if dealer is None or len(tiles := list(deal.hands[dealer])) != _FULL_HAND:
            return
        is_named = isinstance(first, messages.Hora) or getattr(first, "tsumogiri", False)
        named = spellings.TILES.get(getattr(first, "pai", None) or "") if is_named else None
        drawn = tiles.pop(tiles.index(named) if named is not None and named in tiles else -1)
        hands = (*deal.hands[:dealer], tuple(tiles), *deal.hands[dealer + 1 :])
        self._events = [events.Deal(hands, deal.indicator), events.Draw(dealer, drawn)]

    def hand(self) -> Hand:
        start = self._start
        return Hand(
            events=tuple(self._events),
            wind=spellings.WINDS.index(start.bakaze) if start.bakaze else None,
            dealer=self._dealer,
            honba=start.honba,
            sticks=start.kyotaku,
            scores=self._scores,
            contradiction=self._misnumbered()
            or self._ledger.contradiction(self._events, self._scores or self.worked_back()),
        )

    def _misnumbered(self) -> Contradiction | None:
        if self._numbered in (None, self._dealer):
            return None
        message = msg(
            "The log numbers the hand {kyoku}, but seat {dealer} deals.",
            kyoku=self._start.kyoku,
            dealer=self._dealer,
        )
        return Contradiction("wrong-progression", 0, None, message)

    def worked_back(self) -> events.Points | None:
        """The scores at the deal, by the hand's result."""
        ends = (one for one in self._events if isinstance(one, events.Win | events.NoWin))
        if (end := next(ends, None)) and end.scores and end.deltas:
            return self._ledger.before(tuple(map(operator.sub, end.scores, end.deltas)))
        return None

    def _event(self, move: messages.Move) -> events.Event | None:
        if isinstance(move, messages.Dora):
            return events.Indicator(self._tile(move.dora_marker))
        if isinstance(move, messages.Ryukyoku):
            return self._no_win(move)
        seat = self._seat(move.actor)
        match move:
            case messages.Tsumo():
                return events.Draw(seat, self._tile(move.pai))
            case messages.Dahai():
                riichi = seat in self._declaring
                if riichi:
                    self._declaring.remove(seat)
                    self._ledger.declared(seat, len(self._events))
                return events.Discard(seat, self._tile(move.pai), move.tsumogiri, riichi)
            case messages.Claim():
                # Some programs name the caller as the target.
                source = None if move.target in (None, seat) else self._seat(move.target)
                own = self._tiles(move.consumed)
                return events.Call(
                    seat, spellings.CALLS[move.type], self._tile(move.pai), own, source
                )
            case messages.Kakan():
                return events.AddedKong(seat, self._tile(move.pai))
            case messages.Ankan():
                return events.ConcealedKong(seat, self._tiles(move.consumed))
            case messages.Nukidora():
                return events.Bonus(seat, self._tile(move.pai))
            case messages.Hora():
                return self._win(move)
            case messages.Reach():
                self._declaring.add(seat)
                self._in_riichi.add(seat)
            case messages.ReachAccepted():
                scores = per_seat_if_given(move.scores, self._seats)
                deltas = per_seat_if_given(move.deltas, self._seats)
                self._ledger.paid(seat, len(self._events) - 1, scores, deltas)
        return None

    def _win(self, hora: messages.Hora) -> events.Win:
        tile = None if hora.pai is None else self._tile(hora.pai)
        ura = self._tiles(hora.ura_markers or ())
        patterns = self._patterns(hora.yakus)
        # A yakuman is written as 13 or 100 han, and its fu as anything.
        yakuman = any(pattern in YAKUMAN for pattern, _ in patterns or ())
        countable = not yakuman and (hora.fan or 0) < 100
        return events.Win(
            hora.actor,
            self._seat(hora.target),
            tile,
            ura=ura if ura and hora.actor in self._in_riichi else None,
            concealed=self._concealed(hora, tile),
            han=hora.fan if countable else None,
            fu=_rounded_fu(hora.fu) if hora.fu and countable else None,
            points=hora.hora_points,
            patterns=patterns,
            liable=None if hora.pao is None else self._seat(hora.pao),
            deltas=per_seat_if_given(hora.deltas, self._seats),
            scores=per_seat_if_given(hora.scores, self._seats),
        )

    def _concealed(self, hora: messages.Hora, winning: Tile | None) -> Tiles | None:
        tiles = list(self._tiles(hora.hora_tehais or ()))
        if len(tiles) % 3 == 2:  # the winning tile is among them
            if winning not in tiles:
                return None
            tiles.remove(winning)
        return tuple(tiles) or None

    def _patterns(
        self, yakus: list[tuple[str, int]] | None
    ) -> tuple[tuple[str, int | None], ...] | None:
        patterns: list[tuple[str, int | None]] = []
        for name, han in yakus or ():
            pattern = spellings.YAKU.get(name, name if name in RIICHI_PATTERNS else None)
            if pattern is None:
                self._remarks.append(unknown_yaku(name))
                return None
            if pattern in YAKUMAN:
                patterns.append((pattern, None))
            elif han:
                patterns.append((pattern, han))
        return tuple(patterns) or None

    def _no_win(self, draw: messages.Ryukyoku) -> events.NoWin:
        reason = spellings.REASONS.get(draw.reason or "")
        declarer = draw.actor if reason is events.DrawReason.NINE_TERMINALS else None
        ready = None
        if draw.tenpais and reason in (None, *_WALL_RAN_OUT):
            flags = per_seat_if_given(draw.tenpais, self._seats) or ()
            ready = tuple(seat for seat, flag in enumerate(flags) if flag)
        return events.NoWin(
            reason,
            seats=None if declarer is None else (self._seat(declarer),),
            ready=ready,
            shown=self._shown(draw.tehais),
            deltas=per_seat_if_given(draw.deltas, self._seats),
            scores=per_seat_if_given(draw.scores, self._seats),
        )

    def _shown(self, hands: list[list[str] | None] | None) -> tuple[Tiles | None, ...] | None:
        if hands is None or len(hands) < self._seats:
            return None
        shown = (self._tiles(names or ()) for names in hands[: self._seats])
        return tuple(tiles if tiles and HIDDEN not in tiles else None for tiles in shown)

    def _seat(self, seat: int) -> int:
        return seat_of(seat, self._seats)

    def _tile(self, name: str) -> Tile:
        tile = spellings.TILES.get(name)
        if tile is None:
            raise ReadError(msg("{name} is not an mjai tile", name=quote(name)))
        return tile if self._red_fives else KIND[tile]

    def _tiles(self, names: Iterable[str]) -> Tiles:
        return tuple(map(self._tile, names))


def _rounded_fu(fu: int) -> int:
    """akochan leaves fu unrounded."""
    return fu if fu == _SEVEN_PAIRS_FU else -(-fu // 10) * 10
