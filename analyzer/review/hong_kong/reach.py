"""How near many hands are to each of their targets."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple, cast

import numpy as np

from analyzer.hands import batch
from analyzer.review.coach.candidates import Candidates
from analyzer.review.coach.forecasts import MOST_WINS
from analyzer.review.coach.grid import Array, flags
from analyzer.review.hong_kong.distance import OUT_OF_REACH, Form, Stock, gaps
from analyzer.review.hong_kong.targets import Target, shown_by, targets_of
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
    targets that matter to the whole hand are measured for them.
    """

    def __init__(self, views: Sequence[SeatView], whole: Array, rows: Array, hands: Array) -> None:
        self.usual_win = views[0].family.usual_win
        self.unseen = Stock.of(np.array([view.unseen for view in views], np.int8))
        self._sets = whole.sum(1) // 3
        targets, owner = self._worth_a_look(views, Stock.of(whole))
        sizes = np.bincount(owner)
        counts = sizes[rows]
        self.starts = np.cumsum(counts) - counts
        self.hand = np.arange(len(rows)).repeat(counts)
        shift = (np.cumsum(sizes) - sizes)[rows] - self.starts
        self.targets = targets[np.arange(len(self.hand)) + shift[self.hand]]
        self.rows = rows
        unseen = self.unseen.at(rows[self.hand])
        held, sets = Stock.of(hands).at(self.hand), self._sets[rows[self.hand]]
        self.lacking, self.useful = gaps(self.targets[:, :_FORM], held, unseen, sets)
        self.lacking[self.targets[:, -1] == 0] = OUT_OF_REACH
        self.copies = unseen.among(self.useful)

    def nearest(self, among: Array | bool = True) -> tuple[Array, Array, Array]:
        """By hand: the fewest tiles lacking, the kinds that help, and the pairs so near."""
        lacking = np.where(among, self.lacking, OUT_OF_REACH)
        least = np.minimum.reduceat(lacking, self.starts)
        are_nearest = (lacking == least[self.hand]) & (lacking < OUT_OF_REACH)
        return least, np.bitwise_or.reduceat(self.useful * are_nearest, self.starts), are_nearest

    @cached_property
    def worth(self) -> Array:
        return _worth(self.targets, self.usual_win)

    def promise(self, step: float = _STEP, at: slice = slice(None)) -> Array:
        """A rough rank of the pairs. It picks the target that a note names, and judges nothing."""
        width, lacking = np.sqrt(self.copies[at] + 0.5), self.lacking[at].astype(float)
        return np.asarray(self.worth[at] * width * step**-lacking)

    def _worth_a_look(self, views: Sequence[SeatView], whole: Stock) -> tuple[Array, Array]:
        """The targets at most one tile further than the nearest, and the most promising."""
        none = np.zeros((1, len(Target._fields)), np.int64)
        every = (targets_of(shown_by(view, view.seat)) for view in views)
        found = [each if len(each) else none for each in every]
        sizes = np.array([len(each) for each in found])
        targets, owner = np.concatenate(found), np.arange(len(views)).repeat(sizes)
        stocks = whole.at(owner), self.unseen.at(owner)
        lacking, _ = gaps(targets[:, :_FORM], *stocks, self._sets[owner])
        starts = np.cumsum(sizes) - sizes
        is_near = lacking <= np.minimum.reduceat(lacking, starts)[owner] + 1
        order = np.lexsort(
            (lacking * np.log(_STEP) - np.log(_worth(targets, 1, np.inf) + 1e-9), owner)
        )
        kept = is_near & (lacking < OUT_OF_REACH)
        kept[order[np.arange(len(order)) - starts[owner] < _KEPT]] = True
        return targets[kept], owner[kept]


def _worth(targets: Array, usual_win: int, most: float = MOST_WINS) -> Array:
    """The average payment in usual wins, allowing for a hand that only a self-draw can win."""
    ron, tsumo = np.minimum(targets[:, -2:] / usual_win, most).T
    return np.asarray((RON_PER_TSUMO * ron + tsumo) / (RON_PER_TSUMO + 1))


def reach_of(views: Sequence[SeatView], hands: Array) -> Reach:
    """Of one hand for each view."""
    return Reach(views, hands, np.arange(len(views)), hands)


class TargetCandidates(Candidates):
    """Shanten and acceptance are toward the nearest hand that reaches the minimum."""

    @staticmethod
    def distances(views: Sequence[SeatView], hands: Array) -> batch.Acceptance:
        lacking, useful, _ = reach_of(views, hands).nearest()
        # With no target in reach, nothing is useful, and only the shape is left to count.
        plain = batch.acceptance(hands, views[0].family.shapes).shanten
        return batch.Acceptance(np.where(lacking < OUT_OF_REACH, lacking - 1, plain), useful)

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

    def _table(self, special: object = None) -> tuple[Array, Array, Array]:
        self.reach = Reach(self.views, self.hands, self.rows, self.left)
        lacking, useful, _ = self.reach.nearest()
        shanten = lacking - 1
        # Where a discard puts the near targets out of reach, look further.
        far = (lacking > self.least(lacking)[self.rows] + 1) | (lacking >= OUT_OF_REACH)
        if far.any():
            views = [self.views[row] for row in self.rows[far].tolist()]
            shanten[far], useful[far] = self.distances(views, self.left[far])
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
        each[at] for each in (reach.targets, reach.lacking, reach.useful, reach.copies, reach.worth)
    )
    rows = zip(*(each.tolist() for each in (*columns, reach.promise(at=at))), strict=True)
    return [Prospect(Target(*target), *rest) for target, *rest in rows]
