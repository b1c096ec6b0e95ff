"""Runs one hand: builds the wall, hands out tiles, and asks each bot in its turn.

What may happen is the engine's to say. A hand is drawn when the engine allows no further draw.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from analyzer.engine.family import Family
from analyzer.engine.legal import legal_moves, move_faults
from analyzer.engine.priority import claim_strength
from analyzer.engine.state import DEALT, DISCARDED, HOLDING, OVER, Position
from analyzer.engine.wall import Wall
from analyzer.seat import view_of
from analyzer.simulate.bot import Bot
from analyzer.simulate.randomness import Randomness
from parsers.model.events import (
    Bonus,
    Call,
    Deal,
    Discard,
    Draw,
    DrawReason,
    Event,
    Indicator,
    LostClaim,
    MeldKind,
    NoWin,
    Win,
)
from parsers.model.record import Hand
from parsers.model.tiles import HIDDEN, Tile, sort_tiles


def play_hand(family: Family, start: Position, bots: Sequence[Bot], chance: Randomness) -> Hand:
    tiles = tuple(chance.shuffled(family.tiles))
    dice = tuple(1 + chance.below(6) for _ in range(family.dice))
    play = _Play(family, start, bots, Wall(tiles, dice, family.rules.seats))
    return Hand(events=play.to_the_end(), dice=dice, wall=tiles)


class _Play:
    def __init__(self, family: Family, start: Position, bots: Sequence[Bot], wall: Wall) -> None:
        self.family, self.bots, self.wall = family, bots, wall
        self.table = family.new_table(start)
        self.events: list[Event] = []

    def to_the_end(self) -> tuple[Event, ...]:
        table = self.table
        hands = tuple(map(sort_tiles, self.wall.deal(table.start.dealer, table.seats)))
        self._do(Deal(hands, next((top for top, _ in self._dora_stacks()), None)))
        while table.phase is not OVER:
            if table.phase is HOLDING:
                self._turn()
            elif table.phase is DEALT or not self._claims():
                self._draw()
        return tuple(self.events)

    def _do(self, event: Event) -> None:
        if isinstance(event, Win) and self.table.players[event.seat].riichi:
            stacks = self._dora_stacks()[: len(self.table.indicators)]
            event = replace(event, ura=tuple(under for _, under in stacks))
        self.events.append(event)
        self.table.apply(event)

    def _dora_stacks(self) -> list[tuple[Tile, Tile]]:
        return self.family.dora_stacks(self.table, self.wall)

    def _turn_indicators(self) -> None:
        if self.table.kongs:
            for top, _ in self._dora_stacks()[len(self.table.indicators) :]:
                self._do(Indicator(top))

    def _draw(self) -> None:
        table = self.table
        seat = (table.turn + (table.phase is DISCARDED)) % table.seats
        if move_faults(self.family, table, Draw(seat, HIDDEN)):
            self._do(NoWin())
            return
        self._turn_indicators()
        self._do(Draw(seat, self.wall.replacement() if table.owed else self.wall.draw()))

    def _ask(self, seat: int) -> Event | None:
        moves = legal_moves(self.family, self.table, seat)
        if not moves:
            return None
        return self.bots[seat].choose(view_of(self.family, self.table, seat), moves)

    def _turn(self) -> None:
        move = self._dealt_flower() or self._ask(self.table.turn)
        assert move is not None, "a bot always leaves itself a discard"
        if isinstance(move, Discard):
            self._turn_indicators()
        self._do(move)

    def _dealt_flower(self) -> Event | None:
        """Before the first discard, the other seats show their flowers out of turn."""
        table = self.table
        if any(player.river for player in table.players):
            return None
        offered = (legal_moves(self.family, table, seat) for seat in self._others())
        return next((move for moves in offered for move in moves if isinstance(move, Bonus)), None)

    def _others(self) -> list[int]:
        return [(self.table.turn + step) % self.table.seats for step in range(1, self.table.seats)]

    def _claims(self) -> bool:
        """Offer the tile round. Returns whether somebody took it or won."""
        table = self.table
        if self.family.wins_by_bonus(table, table.turn) and (move := self._ask(table.turn)):
            self._do(move)
            return True
        answers = map(self._ask, self._others() if table.offer else ())
        claims = [claim for claim in answers if isinstance(claim, Win | Call)]
        if not claims:
            return False
        wins = [claim for claim in claims if isinstance(claim, Win)]
        if len(wins) > self.family.max_winners:
            abort = NoWin(DrawReason.TRIPLE_RON, tuple(sorted(win.seat for win in wins)))
            if not move_faults(self.family, table, abort):
                self._do(abort)
                return True
        strongest = max(claims, key=lambda claim: claim_strength(_kind(claim)))
        granted: Sequence[Win | Call] = wins[: self.family.max_winners] or [strongest]
        for claim in claims:
            if claim not in granted:
                self._do(LostClaim(claim.seat, _kind(claim)))
        for claim in granted:
            self._do(claim)
        return True


def _kind(claim: Win | Call) -> MeldKind | None:
    return claim.kind if isinstance(claim, Call) else None
