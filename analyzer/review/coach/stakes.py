"""What each ending of a hand does to the final places, and so what a forecast is worth."""

from functools import cache, cached_property, lru_cache
from itertools import compress, product
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from analyzer.engine.family import Family
from analyzer.engine.results import Outcome, WinResult, add
from analyzer.engine.state import Position
from analyzer.engine.table import Table
from analyzer.hands.winning import Value
from analyzer.review.coach import forecasts as endings
from analyzer.review.coach import placement
from analyzer.review.coach.forecasts import ENDINGS, Forecasts
from analyzer.review.coach.grid import Array, one_hot
from analyzer.review.coach.network import Weights, softmax
from analyzer.seat import SeatView
from parsers.model.events import DrawReason, NoWin

_LADDER = (1, 2, 4, 5.4, 8.4, 12.5, 17)  # hand values, in times the smallest
_USUAL = 3  # the step that a hand of which nothing is known lies about
_SPREAD = 0.5  # of the logarithm of a hand's points, about what is expected
_READY = 0.4  # the chance that a hand without riichi is ready at a draw
_POINTS = 1000  # in a unit of a game's result


class Priced(NamedTuple):
    """One option. `worth` is its expected result with uma, in points of the first hand."""

    ahead: Forecasts
    worth: float
    place: float  # on average, from 1; 0 where the rules pay nothing for it


class _Endings(NamedTuple):
    deltas: Array  # [winner, source, size, seat]
    wins: Array  # [winner, source, size, seat, place]
    ready: Array  # [draw, seat]
    draws: Array  # [draw, seat, place]


class Stakes:
    """For the hands of one game."""

    def __init__(self, family: Family, weights: Weights) -> None:
        self._family, self._weights = family, weights
        self._known: dict[object, _Endings] = {}
        self._prizes = _prizes(family)

    @cached_property
    def _rate(self) -> float:
        """In the first hand, a point is worth itself and a little of the uma."""
        first = self._endings(self._family.first_position(), ())
        odds, points = (
            of[1, 2, _USUAL, 1] - of[2, 1, _USUAL, 1] for of in (first.wins, first.deltas)
        )
        return 1 + max(float(odds @ self._prizes / points), 0)

    def odds(self, positions: list[Position]) -> Array:
        return placement.odds(self._weights, self._family, positions)

    def price(
        self, view: SeatView, opponents: list[int], ahead: Forecasts, declares: bool = False
    ) -> Priced:
        """`opponents` are in the order of the forecast's columns."""
        if not self._family.rules.has_uma:  # then a place is worth nothing in itself
            return Priced(ahead, float(ahead.value), 0)
        seat, paid = view.seat, {*view.table.riichi_paid, *[view.seat] * declares}
        found = self._endings(view.start, tuple(sorted(paid)))
        points = np.abs(ahead.shares / np.maximum(ahead.chances, 1e-12))
        wins, winners, firsts, sources = _wins_by_ending(seat, tuple(opponents))
        points, deltas = points[wins], found.deltas[winners, firsts]  # [ending, size, seat]
        sizes = np.abs(deltas[..., seat])
        # Where the seat pays nothing, its forecast says nothing of the size.
        free = ~sizes.all(1)
        sizes[free] = deltas[free, :, winners[free]]
        points[free] = sizes[free, _USUAL]
        nearness = np.log(sizes / np.maximum(points, 1)[:, None]) / _SPREAD
        odds = np.zeros((ENDINGS, len(view.players)))
        odds[wins] = np.einsum(
            "ez,es,eszp->ep", softmax(-(nearness**2) / 2), sources, found.wins[winners, :, :, seat]
        )
        likely = np.array([1 if player.riichi else _READY for player in view.players])
        for ending, likely[seat] in ((endings.READY_AT_DRAW, 1), (endings.DRAW, 0)):
            odds[ending] = np.where(found.ready, likely, 1 - likely).prod(1) @ found.draws[:, seat]
        return self._priced(ahead, ahead.chances @ odds)

    def price_of_abort(self, view: SeatView) -> Priced:
        table, outcome = view.table, Outcome(reason=DrawReason.ABORTED)
        ahead = Forecasts(one_hot(np.array(endings.DRAW), ENDINGS) * 1.0, np.zeros(ENDINGS))
        return self._priced(ahead, self._after(table, [outcome])[0, view.seat])

    def _priced(self, ahead: Forecasts, odds: Array) -> Priced:
        worth = (ahead.value + odds @ self._prizes) / self._rate
        return Priced(ahead, float(worth), float(odds @ np.arange(1, len(odds) + 1)))

    def _endings(self, start: Position, paid: tuple[int, ...]) -> _Endings:
        if (start, paid) not in self._known:
            family, seats = self._family, range(len(start.scores))
            table = table_between_hands(family, start, paid)
            wins = _every_win(family, start.dealer, start.honba, table.sticks)
            ready = np.array(list(product((False, True), repeat=len(seats))))
            drawn = (NoWin(DrawReason.EXHAUSTIVE, ready=(*compress(seats, r),)) for r in ready)
            odds = self._after(table, wins + [family.judge_no_win(table, d)[0] for d in drawn])
            shape = len(seats), len(seats), len(_LADDER), len(seats)
            self._known[start, paid] = _Endings(
                np.array([win.deltas for win in wins]).reshape(shape),
                odds[: len(wins)].reshape(*shape, -1),
                ready,
                odds[len(wins) :],
            )
        return self._known[start, paid]

    def _after(self, table: Table, outcomes: list[Outcome]) -> Array:
        following = [position_after(self._family, table, outcome) for outcome in outcomes]
        odds = self.odds([position for position, _ in following])
        for row, (position, is_over) in enumerate(following):
            if is_over:
                places = self._family.standing(position, (0,) * table.seats).places
                odds[row] = 0
                odds[row, range(table.seats), [place - 1 for place in places]] = 1
        return odds


@cache
def _wins_by_ending(seat: int, opponents: tuple[int, ...]) -> tuple[Array, Array, Array, Array]:
    """The endings that are wins, their winners, one source of each, and each source's share."""
    found = {endings.RON: (seat, [*opponents]), endings.TSUMO: (seat, [seat])}
    for column, other in enumerate(opponents):
        found[endings.DEAL_IN + column] = other, [seat]
        found[endings.THEIR_TSUMO + column] = other, [other]
        found[endings.THEIR_RON + column] = other, [o for o in opponents if o != other]
    winners, sources = zip(*found.values(), strict=True)
    shares = [one_hot(np.array(each), len(opponents) + 1).mean(0) for each in sources]
    firsts = [each[0] for each in sources]
    return np.array([*found]), np.array(winners), np.array(firsts), np.array(shares)


@lru_cache(maxsize=256)
def _every_win(family: Family, dealer: int, honba: int, sticks: int) -> list[Outcome]:
    """By winner, source and size. A single win pays the same whatever the scores and the round."""
    start = replace(family.first_position(), dealer=dealer, honba=honba, sticks=sticks)
    table, seats = table_between_hands(family, start), range(family.rules.seats)
    return [won(family, table, *win) for win in product(seats, seats, _ladder(family))]


def table_between_hands(family: Family, start: Position, paid: tuple[int, ...] = ()) -> Table:
    """One without tiles, as on a score sheet."""
    table = family.new_table(start)
    table.riichi_paid = paid
    return table


def won(family: Family, table: Table, seat: int, source: int, value: Value) -> Outcome:
    wins = family.pay_wins(table, [WinResult(event=0, seat=seat, source=source, value=value)])
    return Outcome(wins=wins, deltas=wins[0].deltas)


def position_after(family: Family, table: Table, outcome: Outcome) -> tuple[Position, bool]:
    scores = add(table.scores, outcome.deltas or (0,) * table.seats)
    return family.after_hand(table.start, outcome, scores, table.sticks)


@cache
def _ladder(family: Family) -> list[Value]:
    values = list(family.scorer.sizes(False).values())
    least = min(value.unit for value in values)
    return [min(values, key=lambda v: abs(v.unit - least * times)) for times in _LADDER]


def _prizes(family: Family) -> Array:
    """By place: what the uma and oka add to a seat's points."""
    first = family.first_position()
    lead = _POINTS * np.arange(len(first.scores) - 1, -len(first.scores), -2)
    last = replace(first, scores=add(first.scores, tuple(lead.tolist())))
    results = family.standing(last, (0,) * len(lead)).results
    prizes: Array = np.array(results) * _POINTS - lead
    return prizes
