"""A player who picks one of the legal moves, from what it can see."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from analyzer.engine.family import Family
from analyzer.hands.sets import swap_kinds
from analyzer.riichi.scoring.dora import dora_after
from analyzer.simulate.chance import Chance
from analyzer.simulate.danger import hong_kong_danger, riichi_danger
from analyzer.simulate.outlook import Holding, Judge, Outlook
from analyzer.simulate.styles import Style
from analyzer.simulate.view import Opponent, View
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
from parsers.model.tiles import HONOURS, KIND, RED_FIVES, Tile

_FOR_DANGER_WHEN_FOLDING = 150
_FOR_DANGER_WHEN_PUSHING = 1
_WASTED_AMONG = 6  # a wasteful discard is one of the best so many
_KONG_MARGIN = 30  # a kong may narrow the hand by this much
_KEEP_BY_NUMBER = (1, 2, 3, 3, 3, 3, 3, 2, 1)


class _Option(NamedTuple):
    rating: int
    tile: Tile
    outlook: Outlook


class Bot:
    def __init__(self, family: Family, style: Style, chance: Chance) -> None:
        self.family, self.style, self.chance = family, style, chance

    def choose(self, view: View, moves: Sequence[Event]) -> Event | None:
        """One of `moves`. None lets a tile pass, and is never the answer when it must discard."""
        if isinstance(moves[0], Win) and not self.chance.happens(self.style.overlooks):
            return moves[0]
        for move in moves:
            if isinstance(move, Bonus | NoWin):
                return move
        judge = Judge(self.family, self.style, view)
        holding = Holding(view.tiles, view.melds)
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
            best = max(options, key=lambda o: o.rating - weight * _danger(judge, threats, o.tile))
        if self.chance.happens(self.style.wastes):
            best = options[self.chance.below(min(len(options), _WASTED_AMONG))]
        declared = replace(discards[best.tile], riichi=True)
        if declared in moves and not folding and self._wants_riichi(judge, holding, best):
            return declared
        return discards[best.tile]

    def _options(self, judge: Judge, holding: Holding, tiles: Sequence[Tile]) -> list[_Option]:
        """The discards, best first, with no thought of defence."""
        plans = judge.plans(holding)
        options = []
        for tile in tiles:
            outlook = judge.outlook(holding.without(tile), plans, tile)
            options.append(_Option(outlook.rating - self._attachment(judge, tile), tile, outlook))
        return sorted(options, key=lambda option: -option.rating)

    def _attachment(self, judge: Judge, tile: Tile) -> int:
        """What the tile is worth keeping for, apart from the hand's present shape."""
        kind, view = KIND[tile], judge.view
        seats = len(view.position.scores)
        dora = sum(dora_after(indicator, seats) == kind for indicator in view.indicators)
        if kind < HONOURS:
            promise = _KEEP_BY_NUMBER[kind % 9]
        else:
            promise = judge.worth.pungs.get(kind, 0) * (view.unseen[kind] >= 2)
        return promise + self.style.greed * (dora + (tile in RED_FIVES))

    def _wants_riichi(self, judge: Judge, holding: Holding, option: _Option) -> bool:
        if not self.style.careful:
            return not self.chance.happens(self.style.overlooks)
        waits = option.outlook.accepted
        if option.outlook.shanten or not judge.live(waits) or judge.is_furiten(waits, option.tile):
            return False
        values = [judge.value_on(holding.without(option.tile), wait) for wait in waits]
        return not all(value and value.han >= self.style.quiet_from for value in values)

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

    def _threats(self, view: View) -> list[Opponent]:
        return [o for o in view.opponents if o.riichi or len(o.melds) >= self.style.fears_melds]

    def _folds(self, view: View, outlook: Outlook) -> bool:
        return outlook.shanten >= self.style.folds_from and bool(self._threats(view))


def _danger(judge: Judge, threats: Sequence[Opponent], tile: Tile) -> int:
    kind = KIND[tile]
    danger = riichi_danger if judge.is_riichi else hong_kong_danger
    return sum(danger(kind, threat, judge.view.unseen[kind]) for threat in threats)


def _after_kong(holding: Holding, kong: ConcealedKong | AddedKong) -> Holding:
    if isinstance(kong, AddedKong):
        return holding.without(kong.tile)
    meld = Meld(MeldKind.CONCEALED_KONG, kong.tiles)
    return Holding(holding.without(*kong.tiles).tiles, (*holding.melds, meld))
