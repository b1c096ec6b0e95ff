"""How promising a hand is, in hundredths of a step towards ready.

Whole numbers only, so that no machine's rounding can change a choice.
"""

from collections.abc import Sequence
from typing import NamedTuple

from analyzer.hands.shapes import count_kinds
from analyzer.seat import SeatView
from analyzer.simulate.plans import ANY_HAND, PLANS, Plan, distance
from analyzer.simulate.rewards import rewards_for
from analyzer.simulate.styles import Style
from parsers.model.events import Meld, MeldKind
from parsers.model.tiles import Kind, Tile, Tiles

STEP = 100
_MOST_FOR_ACCEPTANCE = 85
_FOR_A_LIVE_TILE = (12, 4, 2)  # in halves: when ready, one step away, and further
_NARROW_PLAN = 25  # fewer tiles fit such a plan later on than its shanten shows
_HOPE_FOR_PUNG, _HOPE_FOR_SELF_DRAW, _HOPELESS = 55, 110, 450
_FURITEN, _DEAD_WAIT = 110, 130
_PLAN_MARGIN = 70  # plans that trail the best by more are not worked out for every discard
_LAST_TILES = 14  # from here, being ready at the draw is worth having, where that is paid


class Holding(NamedTuple):
    tiles: Tiles
    melds: tuple[Meld, ...]

    @property
    def closed(self) -> bool:
        return all(meld.kind is MeldKind.CONCEALED_KONG for meld in self.melds)

    def without(self, *tiles: Tile) -> "Holding":
        left = list(self.tiles)
        for tile in tiles:
            left.remove(tile)
        return Holding(tuple(left), self.melds)


class Outlook(NamedTuple):
    rating: int
    shanten: int
    accepted: Sequence[Kind]


class Judge:
    """Rates hands for one player at one moment."""

    def __init__(self, style: Style, view: SeatView) -> None:
        self.style, self.view = style, view
        # Where hands get much of their value from dora, patterns matter less.
        self.greed = style.greed * (1 if view.rules.has_dora else 2)
        winds = view.start.seat_wind(view.seat), view.start.wind % 4
        self.rewards = rewards_for(view.family, *winds, tuple(sorted(view.own.bonus)))

    def plans(self, holding: Holding) -> list[Plan]:
        """The plans that are worth a closer look."""
        counts = count_kinds(holding.tiles)
        ratings = {
            plan: self._value(plan, holding, counts)
            - STEP * self._distance(plan, holding, counts)[0]
            for plan in PLANS
            if plan is ANY_HAND or (self.rewards.plans[plan] and plan.allows(holding.melds))
        }
        least = max(ratings.values()) - _PLAN_MARGIN
        return [plan for plan, rating in ratings.items() if rating >= least]

    def outlook(
        self, holding: Holding, plans: Sequence[Plan] = (), discard: Tile | None = None
    ) -> Outlook:
        """For a hand that waits for a tile, having just given up `discard`."""
        counts = count_kinds(holding.tiles)
        outlooks = (
            self._outlook(plan, holding, counts, discard) for plan in plans or self.plans(holding)
        )
        return max(outlooks, key=lambda outlook: outlook.rating)

    def is_furiten(self, waits: Sequence[Kind], discard: Tile | None) -> bool:
        """As far as the player's own discards go."""
        barred = self.view.furiten(waits, discard).values()
        return any(state.cause.seat == self.view.seat for state in barred)

    def _distance(
        self, plan: Plan, holding: Holding, counts: list[int]
    ) -> tuple[int, Sequence[Kind]]:
        sets = len(holding.tiles) // 3
        return distance(plan, counts, sets, self.view.unseen, self.view.family.shapes)

    def _outlook(
        self, plan: Plan, holding: Holding, counts: list[int], discard: Tile | None
    ) -> Outlook:
        steps, accepted = self._distance(plan, holding, counts)
        live = self.view.live(accepted)
        rating = self._value(plan, holding, counts) - STEP * steps
        rating += min(live * _FOR_A_LIVE_TILE[min(steps, 2)] // 2, _MOST_FOR_ACCEPTANCE)
        if steps == 0 and self.style.careful:
            rating -= _DEAD_WAIT if not live else _FURITEN * self.is_furiten(accepted, discard)
        return Outlook(rating, steps, accepted)

    def _value(self, plan: Plan, holding: Holding, counts: list[int]) -> int:
        """What the plan would score, less what it costs to fall short of the minimum."""
        rewards, style = self.rewards, self.style
        sure, hoped = rewards.plans[plan], 0
        melded = [meld.tiles[0] for meld in holding.melds]
        for kind, amount in rewards.pungs.items():
            if kind in plan.kinds and (counts[kind] >= 3 or kind in melded):
                sure += amount
            elif kind in plan.kinds and counts[kind] == 2 and self.view.unseen[kind]:
                hoped += amount
        rating = 0 if plan is ANY_HAND else -_NARROW_PLAN
        if sure + hoped >= rewards.needed:
            rating += style.open_bonus
        if rewards.closed and holding.closed:
            sure += rewards.closed
            rating += style.closed_bonus
        rating += self.greed * (2 * sure + hoped) // 2
        return rating - self._shortfall(rewards.needed - sure, hoped)

    def _shortfall(self, missing: int, hoped: int) -> int:
        if missing <= 0:
            return 0
        if missing <= hoped:
            return _HOPE_FOR_PUNG * missing
        if missing <= hoped + self.rewards.self_draw:
            return _HOPE_FOR_SELF_DRAW + _HOPE_FOR_PUNG * hoped
        late = self.view.table.tiles_left <= _LAST_TILES
        if self.view.rules.pays_for_ready and (late or not self.style.careful):
            return _HOPE_FOR_PUNG
        return _HOPELESS if self.style.careful else _HOPELESS // 2
