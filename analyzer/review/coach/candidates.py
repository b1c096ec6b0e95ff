"""The discard tables of many views as flat arrays, with one row for each legal discard."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from analyzer.hands import batch
from analyzer.hands.shapes import SpecialShapes
from analyzer.review.coach.grid import Array, count_rows, flags, unseen_of
from analyzer.seat import Ready, SeatView
from parsers.model.tiles import KIND, RED_FIVES

GOOD_WAIT = 5  # unseen tiles: more than any wait on a single kind can have
_FARTHEST_LOOK = 2  # shanten; looking ahead from further costs much and tells little
_NO_SPECIAL_SHAPES = SpecialShapes(seven_pairs=False, thirteen_orphans=False)


class Candidates:
    """Every view must have a legal discard."""

    def __init__(self, views: Sequence[SeatView]) -> None:
        self.views = views
        self.hands = count_rows([view.own.tiles for view in views])
        self.unseen = unseen_of(views)
        self.sizes = np.array([len(view.legal) for view in views])
        self.starts = np.cumsum(self.sizes) - self.sizes

        self.rows = np.repeat(np.arange(len(views)), self.sizes)  # each candidate's view
        self.tiles = np.array([tile for view in views for tile in view.legal])
        self.kinds = np.array(KIND)[self.tiles]
        self.is_red = np.array([views[0].is_red(t) for t in range(RED_FIVES.stop)])[self.tiles]
        self.left = self.hands[self.rows]  # [candidate, 34]
        self.left[np.arange(len(self.rows)), self.kinds] -= 1
        self.shanten, self.accepted, self.acceptance = self._table()

    @property
    def complete(self) -> Array:
        """Which candidates leave a hand that one tile would complete."""
        return np.asarray(self.shanten == 0)

    @cached_property
    def ready(self) -> dict[int, Ready]:
        chosen = np.flatnonzero(self.complete).tolist()
        return {at: self.views[self.rows[at]].ready(int(self.tiles[at])) for at in chosen}

    def own(self, planes: Array) -> Array:
        """Each candidate's entry in [view, 34]."""
        entries: Array = planes[self.rows, self.kinds]
        return entries

    def most(self, values: Array) -> Array:
        """[view]: the greatest among its candidates."""
        return np.maximum.reduceat(values, self.starts)

    def least(self, values: Array) -> Array:
        return np.minimum.reduceat(values, self.starts)

    def first(self, *keys: Array) -> Array:
        """[view]: its candidate with the least of these, the first key counting most."""
        firsts: Array = np.lexsort((*reversed(keys), self.rows))[self.starts]
        return firsts

    def regular(self) -> tuple[Array, Array]:
        """Shanten and acceptance toward four sets and a pair alone."""
        shanten, _, acceptance = self._table(_NO_SPECIAL_SHAPES)
        return shanten, acceptance

    @cached_property
    def look_ahead(self) -> tuple[Array, Array]:
        """The mean acceptance after a useful draw, and the useful tiles that leave a wide one.

        Both are 0 except for the discards that keep a near hand at its nearest.
        """
        nearest = self.shanten == self.least(self.shanten)[self.rows]
        looked = nearest & (self.shanten > 0) & (self.shanten <= _FARTHEST_LOOK)
        at, drawn = np.nonzero(self.accepted & looked[:, None] & (self.unseen > 0)[self.rows])
        each = np.arange(len(at))
        hands, unseen = self.hands[self.rows[at]], self.unseen[self.rows[at]]
        copies = unseen[each, drawn]
        hands[each, self.kinds[at]] -= 1
        hands[each, drawn] += 1
        unseen[each, drawn] -= 1
        then = batch.widest_acceptance(hands, unseen)
        wide = then >= GOOD_WAIT * self.shanten[at] ** 2
        size = len(self.rows)
        mean = np.bincount(at, copies * then, size) / np.maximum(self.acceptance, 1)
        return mean, np.bincount(at, copies * wide, size)

    def _table(self, special: SpecialShapes | None = None) -> tuple[Array, Array, Array]:
        table = batch.discard_tables(self.hands, special or self.views[0].family.shapes)
        copies = batch.accepted_copies(table.accepted, self.unseen)
        return self.own(table.shanten), flags(self.own(table.accepted)), self.own(copies)
