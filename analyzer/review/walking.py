"""The review's one walk through a hand: every discard, chance to call and chance to win."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from analyzer.engine.findings import Code
from analyzer.engine.legal import legal_calls, legal_win
from analyzer.engine.replay import Replay
from analyzer.engine.results import Outcome, WinResult
from analyzer.engine.state import DISCARDED, HOLDING, OVER
from analyzer.engine.table import Table
from analyzer.engine.wins import judge_win
from analyzer.review.moments import Moment, moment_of
from analyzer.review.results import Grade, Note, NoteCode
from analyzer.review.turns import Turn
from analyzer.seat import SeatView, view_of
from parsers.messages import joined
from parsers.model.events import (
    AddedKong,
    Bonus,
    Call,
    ConcealedKong,
    Discard,
    Draw,
    Event,
    NoWin,
    Win,
)
from parsers.model.tiles import KIND, Kind

MOVES = (Draw, Discard, Call, ConcealedKong, AddedKong, Bonus)


class WinChance(NamedTuple):
    """A tile that won the hand for a seat, or would have but for furiten."""

    view: SeatView  # with the tile just drawn or on offer
    win: WinResult
    waits: tuple[Kind, ...]
    blocked: bool

    @property
    def event(self) -> int:
        return self.view.table.event


class TurnSpan(NamedTuple):
    """A seat's turns in one state: the first of them, and the event that ended it."""

    first: Turn
    until: int | None

    def covers(self, event: int) -> bool:
        return self.first.event < event and (self.until is None or event < self.until)


@dataclass
class SeatPlay:
    """What one seat did and could have done in one hand."""

    replay: Replay
    hand: int
    seat: int
    turns: list[Turn] = field(default_factory=list)
    chances: list[WinChance] = field(default_factory=list)

    @property
    def outcome(self) -> Outcome | None:
        return self.replay.hands[self.hand].outcome

    @property
    def won(self) -> WinResult | None:
        """The seat's win, unless the referee found it false."""
        taken = any(not c.blocked and self.took(c) for c in self.chances)
        wins = self.replay.hands[self.hand].wins
        return next((win for win in wins if win.seat == self.seat and taken), None)

    def after(self, chance: WinChance) -> list[Event]:
        """What was said about the tile, up to and with the move that went on without it."""
        said = []
        for event in self.replay.record.hands[self.hand].events[chance.event + 1 :]:
            said.append(event)
            if isinstance(event, MOVES):
                break
        return said

    def took(self, chance: WinChance) -> bool:
        return any(isinstance(e, Win) and e.seat == self.seat for e in self.after(chance))

    def turn_number(self, event: int) -> int:
        return sum(turn.event <= event for turn in self.turns)

    def turn_that_lifts(self, event: int) -> int | None:
        """The first discard after which the tile let go by at that event no longer counts."""
        for turn in (turn for turn in self.turns if turn.event > event):
            if all(
                gone.event != event for gone in turn.view.after(turn.discard).gone_by(self.seat)
            ):
                return turn.event
        return None

    def spans(self, holds: Callable[[Turn], object]) -> Iterator[TurnSpan]:
        """The runs of ready turns of which something holds."""
        first = None
        for turn in self.turns:
            if turn.waits and holds(turn):
                first = first or turn
            elif first:
                yield TurnSpan(first, turn.event)
                first = None
        if first:
            yield TurnSpan(first, None)

    def note(self, code: NoteCode, event: int, grade: Grade, *sentences: str, **more: Any) -> Note:
        place: dict[str, Any] = {"hand": self.hand, "event": event, "seat": self.seat}
        return Note(code=code, grade=grade, message=joined(sentences), **place | more)


class HandPlay:
    """`turns` has every discard of the record; `seats` stop where the hand is over."""

    def __init__(self, replay: Replay, hand: int) -> None:
        self.replay, self.number = replay, hand
        self.seats = [SeatPlay(replay, hand, seat) for seat in range(replay.rules.seats)]
        self.turns: list[Turn] = []
        self._family = replay.family
        self._offers: list[tuple[SeatView, Sequence[Event] | None, Event | None]] = []
        self._call: int | None = None  # the last event, if it was one
        self._over = False
        for event, table in replay.walk(hand, self._after):
            if type(event) is Discard:
                self._add_turn(event, table)
            elif table.phase is DISCARDED:
                self._add_offers(event, table)
            elif table.phase is HOLDING and _declares(event):
                self._offers.append((self._view(table, table.turn), None, event))

    def moments(self, calls: bool = True) -> list[Moment]:
        """Each call and declaration that a seat with a known hand made or let go."""
        offers = [
            *(offer for offer in self._offers if calls or offer[1] is None),
            *((turn.view, None, None) for turn in self.turns if turn.call is None),
        ]
        found = (moment_of(*offer) for offer in offers)
        return sorted(filter(None, found), key=lambda moment: moment.event)

    def _view(self, table: Table, seat: int) -> SeatView:
        return view_of(self._family, table, seat, self.number)

    def _add_turn(self, discard: Discard, table: Table) -> None:
        view = self._view(table, discard.seat)
        turn = Turn(view, discard, () if view.own.dead else view.waits(discard.tile), self._call)
        self.turns.append(turn)
        if not self._over:
            self.seats[discard.seat].turns.append(turn)

    def _add_offers(self, event: Event, table: Table) -> None:
        """Where another claim took the tile, nobody knows what a seat would have done."""
        made = event if type(event) is Call else None
        passed = type(event) is Draw and not table.lost_claims
        for seat in [made.seat] if made else range(table.seats if passed else 0):
            if calls := legal_calls(self._family, table, seat):
                self._offers.append((self._view(table, seat), calls, made))

    def _after(self, event: Event, table: Table) -> None:
        self._call = table.event if type(event) is Call else None
        self._over |= table.phase is OVER
        if self._over:
            return
        if type(event) is Draw:
            # Only a replacement tile can complete a hand that was not waiting for it.
            turns = self.seats[event.seat].turns
            may_win = (
                not turns or KIND[event.tile] in turns[-1].waits or table.interrupted == table.event
            )
            if may_win and (win := legal_win(self._family, table, event.seat)):
                self._add_chance(table, win)
        elif (offer := table.offer) and offer.event == table.event:
            for seat in range(table.seats):
                if seat != offer.seat and KIND[offer.tile] in self._waits(table, seat):
                    self._add_chance(table, Win(seat, offer.seat, offer.tile))

    def _waits(self, table: Table, seat: int) -> tuple[Kind, ...]:
        turns = self.seats[seat].turns
        return turns[-1].waits if turns else self._view(table, seat).waits()

    def _add_chance(self, table: Table, win: Win) -> None:
        result, faults = judge_win(self._family, table, win, table.event)
        fouls = {fault.code for fault in faults if fault.foul}
        if result.hand and result.value and fouls <= {Code.FURITEN_RON}:
            (paid,) = self._family.pay_wins(table, [result])
            view, waits = self._view(table, win.seat), self._waits(table, win.seat)
            self.seats[win.seat].chances.append(WinChance(view, paid, waits, bool(fouls)))


def _declares(event: Event) -> bool:
    """A hand that ends while a seat is to move has been given up for nine terminals."""
    return isinstance(event, ConcealedKong | AddedKong | Bonus | NoWin)
