"""How near many hands are to each of their targets."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple, cast

import numpy as np

from analyzer.hands import batch
from analyzer.review.coach.candidates import Candidates
from analyzer.review.coach.forecasts import MOST_WINS
from analyzer.review.coach.grid import Array, flags, shared, unseen_of
from analyzer.review.hong_kong.distance import OUT_OF_REACH, Form, Stock, gaps
from analyzer.review.hong_kong.liability import risks
from analyzer.review.hong_kong.targets import Target, shown_by
from analyzer.review.names import LIABILITY_REASONS
from analyzer.review.turns import RON_PER_TSUMO
from analyzer.seat import SeatView

_KEPT = 8  # targets beside the nearest ones
_STEP = 4.0  # in choosing those, each tile lacking divides a target's worth by this
_FORM = len(Form._fields)


class Prospect(NamedTuple):
    """One hand's way to one target."""

    target: Target
    lacking: int
    useful: int  # a mask of kinds
    copies: int
    worth: float  # in usual wins
    promise: float

    def is_nearer_than(self, other: "Prospect") -> bool:
        return (self.lacking, -self.copies) < (other.lacking, -other.copies)


class Reach:
    """Pairs of a hand and a target, hand by hand. Each hand has one at least.

    `hands` are those of `rows`, and each is its view's `whole` hand or that less a tile. Only the
    targets that matter to the whole hand are measured for them. Each is a column of `targets`.
    """

    def __init__(self, views: Sequence[SeatView], whole: Array, rows: Array, hands: Array) -> None:
        self.usual_win = views[0].family.usual_win
        unseen, sets = unseen_of(views), whole.sum(1) // 3
        targets, owner = _worth_a_look(views, Stock(whole, unseen, sets))
        self.starts, self.hand, chosen = _runs(np.bincount(owner), rows)
        self.targets = targets.take(chosen, axis=1)
        self.worth = _worth(targets, self.usual_win).take(chosen)
        self._stock = Stock(hands, unseen[rows], sets[rows])
        self.lacking, self.useful = gaps(self.targets[:_FORM], self._stock, self.hand)
        self.lacking[self.targets[-1] == 0] = OUT_OF_REACH
        self.copies = self._stock.live(self.useful, self.hand)

    def live(self, masks: Array) -> Array:
        """By hand: the unseen tiles of these kinds."""
        return self._stock.live(masks, np.arange(len(masks)))

    def nearest(self, among: Array | bool = True) -> tuple[Array, Array, Array]:
        """By hand: the fewest tiles lacking, the kinds that help, and the pairs so near."""
        lacking = np.where(among, self.lacking, OUT_OF_REACH)
        least = np.minimum.reduceat(lacking, self.starts)
        are_nearest = (lacking == least[self.hand]) & (lacking < OUT_OF_REACH)
        return least, np.bitwise_or.reduceat(self.useful * are_nearest, self.starts), are_nearest

    def promise(self, step: float = _STEP, at: slice = slice(None)) -> Array:
        """A rough rank of the pairs. It picks the target that a note names, and judges nothing."""
        discount = (step ** -np.arange(OUT_OF_REACH + 1.0)).take(self.lacking[at])
        return np.asarray(self.worth[at] * np.sqrt(self.copies[at] + 0.5) * discount)

    def distances(self, views: Sequence[SeatView]) -> batch.Acceptance:
        lacking, useful, _ = self.nearest()
        # With no target in reach, nothing is useful, and only the shape is left to count.
        plain = batch.shantens(self._stock.counts, views[0].family.shapes).best
        return batch.Acceptance(np.where(lacking < OUT_OF_REACH, lacking - 1, plain), useful)


def _runs(sizes: Array, which: Array) -> tuple[Array, Array, Array]:
    """Runs of these `sizes` lie end to end, and `which` of them are laid end to end again.

    Gives where each then starts, and for each item its new run and its old place.
    """
    firsts, sizes = (np.cumsum(sizes) - sizes)[which], sizes[which]
    starts, run = np.cumsum(sizes) - sizes, np.arange(len(sizes)).repeat(sizes)
    return starts, run, np.arange(len(run)) + (firsts - starts).repeat(sizes)


def _worth_a_look(views: Sequence[SeatView], whole: Stock) -> tuple[Array, Array]:
    """The targets at most one tile further than the nearest, and the most promising."""
    shown = [shown_by(view, view.seat) for view in views]
    firsts, which = shared(shown)
    targets = np.hstack([shown[first].targets for first in firsts])
    sizes = np.array([shown[first].targets.shape[1] for first in firsts])
    starts, owner, chosen = _runs(sizes, which)
    lacking, _ = gaps(targets[:_FORM].take(chosen, axis=1), whole, owner, with_useful=False)
    is_near = lacking <= np.minimum.reduceat(lacking, starts).take(owner) + 1
    kept = is_near & (lacking < OUT_OF_REACH)
    ranks = lacking * np.log(_STEP) - np.log(_worth(targets, 1, np.inf) + 1e-9).take(chosen)
    # [view, target], so that each view's best is found in one pass.
    grid = np.full((len(views), sizes.max()), np.inf)
    grid[np.arange(sizes.max()) < sizes[which, None]] = ranks
    for _ in range(_KEPT):
        best = grid.argmin(1)
        kept[starts + best] = True
        grid[np.arange(len(views)), best] = np.inf
    return targets.take(chosen[kept], axis=1), owner[kept]


def _worth(targets: Array, usual_win: int, most: float = MOST_WINS) -> Array:
    """The average payment in usual wins, allowing for a hand that only a self-draw can win."""
    ron, tsumo = np.minimum(targets[-2:] / usual_win, most)
    return np.asarray((RON_PER_TSUMO * ron + tsumo) / (RON_PER_TSUMO + 1))


def reach_of(views: Sequence[SeatView], hands: Array) -> Reach:
    """Of one hand for each view."""
    return Reach(views, hands, np.arange(len(views)), hands)


class TargetCandidates(Candidates):
    """Shanten and acceptance are toward the nearest hand that reaches the minimum."""

    @cached_property
    def plain(self) -> tuple[Array, Array, Array]:
        """As if there were no minimum."""
        return super()._table()

    def regular(self) -> tuple[Array, Array]:
        return self.plain[0], self.plain[2]

    @property
    def complete(self) -> Array:
        return np.asarray(self.plain[0] == 0)

    @cached_property
    def look_ahead(self) -> tuple[Array, Array]:
        return np.zeros(len(self.rows)), np.zeros(len(self.rows))

    @cached_property
    def liabilities(self) -> Array:
        """[candidate, opponent, rule]"""
        rules, views = [*LIABILITY_REASONS], self.views
        masks = np.zeros((len(views), len(views[0].opponents), len(rules)), np.int64)
        for row, view in enumerate(views):
            for risk in risks(view):
                whom = slice(None) if risk.seat is None else view.opponents.index(risk.seat)
                masks[row, whom, rules.index(risk.rule)] = risk.kinds
        return np.asarray(masks[self.rows] >> self.kinds[:, None, None] & 1 > 0)

    def _table(self, special: object = None) -> tuple[Array, Array, Array]:
        self.reach = Reach(self.views, self.hands, self.rows, self.left)
        lacking, useful, _ = self.reach.nearest()
        shanten = lacking - 1
        # Where a discard puts the near targets out of reach, look further.
        far = (lacking > self.least(lacking)[self.rows] + 1) | (lacking >= OUT_OF_REACH)
        if far.any():
            views = [self.views[row] for row in self.rows[far].tolist()]
            shanten[far], useful[far] = reach_of(views, self.left[far]).distances(views)
        accepted = flags(useful)
        for at, hand in self.ready.items():
            if wins := [wait.tile for wait in hand.waits if wait.tsumo is not None]:
                shanten[at], accepted[at] = 0, False
                accepted[at, wins] = True
        return shanten, accepted, (accepted * self.unseen[self.rows]).sum(1)


def prospects_of(table: Candidates, candidate: int) -> list[Prospect]:
    """All the candidates of one view have the same targets, in the same order."""
    reach = cast(TargetCandidates, table).reach
    at = slice(*np.searchsorted(reach.hand, [candidate, candidate + 1]).tolist())
    columns = (
        each[at]
        for each in (reach.targets.T, reach.lacking, reach.useful, reach.copies, reach.worth)
    )
    rows = zip(*(each.tolist() for each in (*columns, reach.promise(at=at))), strict=True)
    return [Prospect(Target(*target), *rest) for target, *rest in rows]
