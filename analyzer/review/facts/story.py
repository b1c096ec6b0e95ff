"""One walk through a hand, which gathers each seat's ready turns and its chances to win."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from analyzer.engine.family import Family
from analyzer.engine.findings import Code
from analyzer.engine.legal import legal_win
from analyzer.engine.replay import Replay
from analyzer.engine.results import HandResult, WinResult
from analyzer.engine.state import OVER
from analyzer.engine.table import Table
from analyzer.engine.wins import judge_win
from analyzer.hands.shapes import waits
from analyzer.review.facts.turns import Turn
from analyzer.review.results import Grade, Note, NoteCode
from analyzer.review.sight import known_counts
from parsers.model.events import AddedKong, Bonus, Call, ConcealedKong, Discard, Draw, Event, Win
from parsers.model.tiles import KIND, Kind, Tile

MOVES = (Draw, Discard, Call, ConcealedKong, AddedKong, Bonus)
LAST_ROUNDS = 2  # the go-rounds before the wall runs out in which every turn is kept


class Chance(NamedTuple):
    """A tile that won the hand for a seat, or would have but for furiten."""

    table: Table  # a snapshot with the tile just drawn or on offer
    win: WinResult
    waits: tuple[Kind, ...]
    blocked: bool

    @property
    def event(self) -> int:
        return self.table.event


class Spell(NamedTuple):
    """A run of a seat's turns in one state: the first of them, and the turn that ended it."""

    first: Turn
    until: int | None


@dataclass
class Story:
    """One seat's hand."""

    replay: Replay
    hand: int
    seat: int
    discards: list[int] = field(default_factory=list)  # the events
    turns: dict[int, Turn] = field(default_factory=dict)  # those that are ready or late
    chances: list[Chance] = field(default_factory=list)

    @property
    def family(self) -> Family:
        return self.replay.family

    @property
    def result(self) -> HandResult:
        return self.replay.hands[self.hand]

    @property
    def events(self) -> tuple[Event, ...]:
        return self.replay.record.hands[self.hand].events

    @property
    def won(self) -> WinResult | None:
        """The seat's win, unless the referee found it false."""
        taken = any(not c.blocked and self.took(c) for c in self.chances)
        return next((win for win in self.result.wins if win.seat == self.seat and taken), None)

    def after(self, chance: Chance) -> list[Event]:
        """What was said about the tile, up to and with the move that went on without it."""
        said = []
        for event in self.events[chance.event + 1 :]:
            said.append(event)
            if isinstance(event, MOVES):
                break
        return said

    def took(self, chance: Chance) -> bool:
        return any(isinstance(e, Win) and e.seat == self.seat for e in self.after(chance))

    def turn_number(self, event: int) -> int:
        return sum(discard <= event for discard in self.discards)

    def spells(self, holds: Callable[[Turn], bool]) -> Iterator[Spell]:
        first = None
        for event in self.discards:
            turn = self.turns.get(event)
            if turn and turn.waits and holds(turn):
                first = first or turn
            elif first:
                yield Spell(first, event)
                first = None
        if first:
            yield Spell(first, None)

    def note(
        self,
        code: NoteCode,
        event: int,
        grade: Grade,
        *sentences: str,
        weight: float = 0.0,
        cause: int | None = None,
        better: Tile | None = None,
        until: int | None = None,
    ) -> Note:
        return Note(
            code=code,
            hand=self.hand,
            event=event,
            seat=self.seat,
            grade=grade,
            message=" ".join(filter(None, sentences)),
            weight=weight,
            cause=cause,
            better=better,
            until=until,
        )


def tell(replay: Replay, hand: int) -> list[Story]:
    teller = _Teller(replay, hand)
    last, table = None, None
    for event, table in replay.walk(hand):
        if last:
            teller.after(last, table)
        if table.phase is OVER:
            return teller.stories
        if isinstance(event, Discard):
            teller.before_discard(event, table, isinstance(last, Call))
        last = event
    if last and table and table.event == len(replay.record.hands[hand].events) - 1:
        teller.after(last, table)
    return teller.stories


class _Teller:
    def __init__(self, replay: Replay, hand: int) -> None:
        self.family = replay.family
        self.stories = [Story(replay, hand, seat) for seat in range(replay.rules.seats)]
        self.waits: dict[int, tuple[Kind, ...]] = {}  # since each seat's last discard

    def before_discard(self, discard: Discard, table: Table, called: bool) -> None:
        seat, player = discard.seat, table.players[discard.seat]
        story, counts = self.stories[seat], known_counts(player)
        story.discards.append(table.event + 1)
        self.waits[seat] = ()
        if not counts or len(player.tiles) % 3 != 2 or discard.tile not in player.tiles:
            return
        counts[KIND[discard.tile]] -= 1
        kinds = self.waits[seat] = waits(counts, self.family.shapes)
        if kinds or table.tiles_left < LAST_ROUNDS * table.seats:
            call = table.event if called else None
            story.turns[table.event + 1] = Turn(self.family, table.copy(), discard, kinds, call)

    def after(self, event: Event, table: Table) -> None:
        if isinstance(event, Draw):
            if known_counts(table.players[event.seat]) or table.players[event.seat].bonus:
                self._try(table, legal_win(self.family, table, event.seat))
        elif (offer := table.offer) and offer.event == table.event:
            for seat in range(table.seats):
                if seat != offer.seat and KIND[offer.tile] in self._waits(table, seat):
                    self._try(table, Win(seat, offer.seat, offer.tile))

    def _waits(self, table: Table, seat: int) -> tuple[Kind, ...]:
        if seat in self.waits:
            return self.waits[seat]
        counts = known_counts(table.players[seat])
        return waits(counts, self.family.shapes) if counts else ()

    def _try(self, table: Table, win: Win | None) -> None:
        if win is None:
            return
        result, faults = judge_win(self.family, table, win, table.event)
        fouls = {fault.code for fault in faults if fault.foul}
        if result.hand and result.value and fouls <= {Code.FURITEN_RON}:
            (paid,) = self.family.pay_wins(table, [result])
            chance = Chance(table.copy(), paid, self._waits(table, win.seat), bool(fouls))
            self.stories[win.seat].chances.append(chance)
