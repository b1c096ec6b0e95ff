"""A player who picks one of the legal moves, from what it can see."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from analyzer.hands.sets import swap_kinds
from analyzer.seat import SeatView
from analyzer.simulate.danger import danger
from analyzer.simulate.outlook import Holding, Judge, Outlook
from analyzer.simulate.randomness import Randomness
from analyzer.simulate.styles import Style
from parsers.model.events import (
    AddedKong,
    Bonus,
    Call,
    ConcealedKong,
    Discard,
    Event,
    Meld,
    MeldKind,
    NoWin,
    Win,
)
from parsers.model.tiles import HONOURS, KIND, Tile

_FOR_DANGER_WHEN_FOLDING = 150
_FOR_DANGER_WHEN_PUSHING = 1
_WASTED_AMONG = 6  # a wasteful discard is one of the best so many
_KONG_MARGIN = 30  # a kong may narrow the hand by this much
_KEEP_BY_NUMBER = (1, 2, 3, 3, 3, 3, 3, 2, 1)


class _Rated(NamedTuple):
    rating: int
    tile: Tile
    outlook: Outlook


class Bot:
    def __init__(self, style: Style, chance: Randomness) -> None:
        self.style, self.chance = style, chance

    def choose(self, view: SeatView, moves: Sequence[Event]) -> Event | None:
        """One of `moves`. None lets a tile pass, and is never the answer when it must discard."""
        if isinstance(moves[0], Win) and not self.chance.happens(self.style.overlooks):
            return moves[0]
        for move in moves:
            if isinstance(move, Bonus | NoWin):
                return move
        judge = Judge(self.style, view)
        holding = Holding(tuple(view.own.tiles), view.own.melds)
        if any(isinstance(move, Discard) for move in moves):
            return self._turn(judge, holding, moves)
        calls = [move for move in moves if isinstance(move, Call)]
        return self._call(judge, holding, calls) if calls else None

    def _turn(self, judge: Judge, holding: Holding, moves: Sequence[Event]) -> Event:
        discards = {m.tile: m for m in moves if isinstance(m, Discard) and not m.riichi}
        options = self._options(judge, holding, list(discards))
        best = options[0]
        folding = self._folds(judge.view, best.outlook)
        for move in () if folding else moves:
            if isinstance(move, ConcealedKong | AddedKong):
                after = judge.outlook(_after_kong(holding, move))
                if after.rating + _KONG_MARGIN >= best.outlook.rating:
                    return move
        if threats := self._threats(judge.view):
            weight = _FOR_DANGER_WHEN_FOLDING if folding else _FOR_DANGER_WHEN_PUSHING
            weight *= self.style.careful
            best = max(
                options, key=lambda o: o.rating - weight * danger(judge.view, threats, o.tile)
            )
        if self.chance.happens(self.style.wastes):
            best = options[self.chance.below(min(len(options), _WASTED_AMONG))]
        declared = replace(discards[best.tile], riichi=True)
        if declared in moves and not folding and self._wants_riichi(judge, best):
            return declared
        return discards[best.tile]

    def _options(self, judge: Judge, holding: Holding, tiles: Sequence[Tile]) -> list[_Rated]:
        """The discards, best first, with no thought of defence."""
        plans = judge.plans(holding)
        options = []
        for tile in tiles:
            outlook = judge.outlook(holding.without(tile), plans, tile)
            options.append(_Rated(outlook.rating - self._attachment(judge, tile), tile, outlook))
        return sorted(options, key=lambda option: -option.rating)

    def _attachment(self, judge: Judge, tile: Tile) -> int:
        """What the tile is worth keeping for, apart from the hand's present shape."""
        kind, view = KIND[tile], judge.view
        if kind < HONOURS:
            promise = _KEEP_BY_NUMBER[kind % 9]
        else:
            promise = judge.rewards.pungs.get(kind, 0) * (view.unseen[kind] >= 2)
        return promise + self.style.greed * view.dora_in([tile])

    def _wants_riichi(self, judge: Judge, option: _Rated) -> bool:
        if not self.style.careful:
            return not self.chance.happens(self.style.overlooks)
        waits, view = option.outlook.accepted, judge.view
        if option.outlook.shanten or not view.live(waits) or judge.is_furiten(waits, option.tile):
            return False
        silent = [view.worth(view.without(option.tile), wait, False) for wait in waits]
        return not all(points and han >= self.style.quiet_from for han, points in silent)

    def _call(self, judge: Judge, holding: Holding, calls: Sequence[Call]) -> Call | None:
        now = judge.outlook(holding)
        choice, to_beat = None, now.rating + self.style.call_margin
        for call in calls:
            after = self._after_call(judge, holding, call)
            if after is None or self._folds(judge.view, after):
                continue
            rating = after.rating
            if call.kind is MeldKind.KONG and not holding.closed:
                rating += self.style.call_margin + _KONG_MARGIN
            elif after.shanten >= now.shanten and after.rating < now.rating + 2 * _KONG_MARGIN:
                continue
            if rating > to_beat:
                choice, to_beat = call, rating
        return choice

    def _after_call(self, judge: Judge, holding: Holding, call: Call) -> Outlook | None:
        """None if the call would leave nothing that is sensible, or allowed, to discard."""
        meld = Meld(call.kind, (*call.own, call.tile), call.tile, call.source)
        after = Holding(holding.without(*call.own).tiles, (*holding.melds, meld))
        if call.kind is MeldKind.KONG:
            return judge.outlook(after)
        swaps = swap_kinds(call.kind, call.tile, meld.tiles)
        tiles = [tile for tile in dict.fromkeys(after.tiles) if KIND[tile] not in swaps]
        return self._options(judge, after, tiles)[0].outlook if tiles else None

    def _threats(self, view: SeatView) -> list[int]:
        others = ((seat, view.players[seat]) for seat in view.opponents)
        return [seat for seat, p in others if p.riichi or len(p.melds) >= self.style.fears_melds]

    def _folds(self, view: SeatView, outlook: Outlook) -> bool:
        return outlook.shanten >= self.style.folds_from and bool(self._threats(view))


def _after_kong(holding: Holding, kong: ConcealedKong | AddedKong) -> Holding:
    if isinstance(kong, AddedKong):
        return holding.without(kong.tile)
    meld = Meld(MeldKind.CONCEALED_KONG, kong.tiles)
    return Holding(holding.without(*kong.tiles).tiles, (*holding.melds, meld))
