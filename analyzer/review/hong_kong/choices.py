"""What each discard does for a hand, from what its player can see."""

from functools import cache
from math import log
from operator import truediv
from typing import NamedTuple

from analyzer.hands.shanten import kinds_of, mask_of, shanten
from analyzer.hands.shapes import count_kinds
from analyzer.review.hong_kong.distance import OUT_OF_REACH, Gap, Stock, gap
from analyzer.review.hong_kong.liability import Risk, risks
from analyzer.review.hong_kong.targets import STEP, Near, Target, targets_for
from analyzer.review.results import Accepted
from analyzer.seat import SeatView, Wait
from parsers.model.tiles import HONOURS, KIND, Kind, Tile

GOOD = 0.2  # the regret up to which a discard is about as good as the best
_WIDTH = 0.6  # promise grows with the useful tiles to this power
_LIABLE = 0.3  # the share of its promise that a discard keeps if it risks a liability unready
_FORGIVEN = 0.35  # how much of the gap between two targets counts against following the lesser
_NOTHING = 1e-12


class Choice(NamedTuple):
    kind: Kind
    shanten: int  # to the nearest target
    useful: int  # a mask
    waits: tuple[Wait, ...]
    gaps: list[Gap]  # to each of the aims
    promises: list[float]  # likewise
    risks: list[Risk]
    promise: float


class Choices:
    """`aims` are the targets that are worth a thought, and `ranked` the discards, best first."""

    def __init__(self, view: SeatView) -> None:
        self.view, self.unseen = view, Stock.of(view.unseen)
        self._targets = targets_for(view)
        self._held = Stock.of(count_kinds(view.own.tiles))
        self._near, self._aims = self._targets.search(self._held, self.unseen)
        self._near.sort(key=lambda near: near.lacking)
        self._may_be_ready = shanten(self._held.counts, view.family.shapes) <= 0
        self.aims: list[Target] = [near.target for near in self._aims]
        found = risks(view, self.unseen)
        choices = [self._choice(tile, found) for tile in {KIND[t]: t for t in view.legal}.values()]
        # Among equals, honours and terminals go first.
        self.ranked = sorted(choices, key=lambda c: (-c.promise, _centrality(c.kind)))
        self._tops = list(map(max, zip(*(choice.promises for choice in choices), strict=True)))
        self._bars = [top * (max(self._tops) / top) ** _FORGIVEN for top in self._tops]

    def regret(self, choice: Choice) -> float:
        """The logarithm of the promise given up, for the aim that flatters the discard most."""
        ratios = map(truediv, self._bars, choice.promises)
        return log(min([self.ranked[0].promise / choice.promise, *ratios]))

    def serves_an_aim(self, choice: Choice) -> bool:
        """It is about the best discard for one of the aims, be it a lesser one."""
        pairs = zip(self._tops, choice.promises, strict=True)
        return any(log(best / own) <= GOOD for best, own in pairs)

    def is_good(self, choice: Choice) -> bool:
        needless_risk = choice.risks and choice.shanten and not self.ranked[0].risks
        return not needless_risk and self.regret(choice) <= GOOD

    def accepted(self, mask: int) -> tuple[Accepted, ...]:
        counts = self.unseen.counts
        return tuple([_accepted(kind, counts[kind]) for kind in kinds_of(mask)])

    def _choice(self, tile: Tile, risks: list[Risk]) -> Choice:
        kind = KIND[tile]
        left = self._held.without(kind)
        gaps = [self._gap(near, kind, left) for near in self._aims]
        promises = [
            aim.worth * (self.unseen.among(useful) + 0.5) ** _WIDTH / STEP**lacking + _NOTHING
            for aim, (lacking, useful) in zip(self.aims, gaps, strict=True)
        ]
        lacking, useful = self._nearest(kind, left, gaps)
        valued = self.view.ready(tile).waits if self._may_be_ready else ()
        if winning := [wait.tile for wait in valued if wait.tsumo is not None]:
            lacking, useful = 1, mask_of(winning)
        elif lacking >= OUT_OF_REACH:
            lacking, useful = shanten(left.counts, self.view.family.shapes) + 1, 0
        own = [risk for risk in risks if risk.kinds >> kind & 1]
        promise = (sum(promises) or _NOTHING) * (_LIABLE if own and not winning else 1)
        return Choice(kind, lacking - 1, useful, valued, gaps, promises, own, promise)

    def _gap(self, near: Near, kind: Kind, left: Stock) -> Gap:
        form = near.target.form
        if not form.kinds >> kind & 1:
            return near.lacking, near.useful
        return gap(form, left, self.unseen, self._targets.sets)

    def _nearest(self, kind: Kind, left: Stock, gaps: list[Gap]) -> Gap:
        known = {id(aim): found for aim, found in zip(self.aims, gaps, strict=True)}
        best, useful = OUT_OF_REACH, 0
        for near in self._near:
            if near.lacking > best:
                break
            lacking, more = known.get(id(near.target)) or self._gap(near, kind, left)
            if lacking <= best:
                best, useful = lacking, more | useful if lacking == best else more
        if self._near and best > self._near[0].lacking + 1:
            # The discard put the near targets out of reach, so look further.
            further = self._targets.search(left, self.unseen)[0]
            best, useful = min((near.lacking for near in further), default=OUT_OF_REACH), 0
            for near in further:
                useful |= near.useful if near.lacking == best else 0
        return best, useful


_accepted = cache(Accepted)


def _centrality(kind: Kind) -> int:
    return min(kind % 9, 8 - kind % 9) if kind < HONOURS else -1
