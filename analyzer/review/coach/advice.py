"""From views to each decision's options: tile counts, danger, preference and forecasts."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace

from analyzer.hands.tables import COPIES
from analyzer.review.coach import grading
from analyzer.review.coach.candidates import Candidates
from analyzer.review.coach.comparing import marked_good
from analyzer.review.coach.forecasts import ENDINGS, Forecasts
from analyzer.review.coach.grid import Array, names_of, side_by_side
from analyzer.review.coach.network import (
    chance,
    perceptron,
    perceptron_in_parts,
    preferences,
    shares_of,
)
from analyzer.review.coach.school import School
from analyzer.review.coach.situation import ranked
from analyzer.review.coach.study import Study
from analyzer.review.moments import Moment
from analyzer.review.results import VALUE_DIGITS, Accepted, Decision, Option
from analyzer.review.turns import Turn
from analyzer.seat import Ready, SeatView, Wait
from parsers.model.tiles import KINDS

CHANCE_DIGITS = 4
_PREFERENCE_UNITS = 10**6
_ACCEPTED = np.array([[Accepted(kind, n) for n in range(COPIES + 1)] for kind in range(KINDS)])


class Weighed(NamedTuple):
    """A moment's ways. `preferences` and `ahead` have doing nothing first."""

    preferences: Array
    ahead: Forecasts
    first: int  # its first way, among those of the study


class Advice(Study):
    """What the networks say of a study. Arrays go by candidate, for those of `views`."""

    def __init__(
        self, views: Sequence[SeatView], moments: Sequence[Moment], school: School
    ) -> None:
        super().__init__(views, moments, school)
        self._moments, table, models = moments, self.table, school.models
        self._usual_win = table.views[0].family.usual_win
        self._starts, own = table.starts[: len(views)], np.flatnonzero(table.rows < len(views))
        if not views:
            return
        tiles, context = side_by_side(self.tiles)[: len(own)], side_by_side(self.described.context)
        self.shares = preferences(models["discard"], tiles, context[: len(views)], self._starts)
        may = [tile in view.riichi_tiles for view in views for tile in view.legal]
        self.may_declare, self.declares = np.array(may), np.zeros(len(own))
        ready = np.flatnonzero(may)
        if len(ready):
            inputs = np.hstack([tiles[ready], context[table.rows[ready]]])
            self.declares[ready] = chance(models["riichi"], inputs)
        # Each candidate without riichi, and then those that may declare it again.
        self._both = self._forecasts(np.append(own, ready), tiles, context)
        self._with_riichi = own.copy()
        self._with_riichi[ready] = len(own) + np.arange(len(ready))
        if school.trust:
            self.shares = shares_of(self._liking(self.shares, self._both), self._starts)

    def ahead(self, at: Array | int, declared: Array | bool) -> Forecasts:
        return self._both.at(np.where(declared, self._with_riichi[at], at))

    def candidate(self, row: int, tile: int) -> int:
        return int(self._starts[row]) + self.table.views[row].legal.index(tile)

    def weighed(self) -> list[Weighed]:
        """For each moment."""
        if not self._moments:
            return []
        outputs = perceptron(self.school.models["moves"], side_by_side(self.moves()))
        without, change = np.split(outputs[:, 1:], 2, axis=1)
        sizes = np.array([len(moment.ways) for moment in self._moments])
        firsts = np.cumsum(sizes) - sizes
        usual = np.add.reduceat(without, firsts) / sizes[:, None]
        # Doing nothing goes in before each moment's ways.
        ahead = np.insert(usual.repeat(sizes, axis=0) + change, firsts, usual, axis=0)
        starts = firsts + np.arange(len(sizes))
        forecasts = Forecasts.of(ahead, len(self._moments[0].view.opponents), self._usual_win)
        shares = shares_of(np.insert(outputs[:, 0], firsts, 0), starts)
        shares = shares_of(self._liking(shares, forecasts), starts)
        spans = map(slice, starts.tolist(), (starts + sizes + 1).tolist())
        return [
            Weighed(shares[span], forecasts.at(span), first)
            for span, first in zip(spans, firsts.tolist(), strict=True)
        ]

    def decisions(self, turns: Sequence[Turn]) -> list[Decision]:
        """`turns` are those of `views`."""
        if not turns:
            return []
        declared = self.declares > 0.5
        for row, turn in enumerate(turns):
            if turn.discard.tile in turn.view.legal:
                declared[self.candidate(row, turn.discard.tile)] = turn.discard.riichi
        options = self._options(declared & self.may_declare)
        tenpai = self.dangers.tenpai[: len(turns)].round(CHANCE_DIGITS)
        by_seat, decisions = _by_seat(self.table, np.arange(len(turns)), tenpai), []
        for row, (turn, start) in enumerate(zip(turns, self._starts.tolist(), strict=True)):
            view, tile = turn.view, turn.discard.tile
            own = sorted(options[start : start + len(view.legal)], key=lambda o: -o.preference)
            declaring = None
            if tile in view.riichi_tiles:
                declaring = round(float(self.declares[self.candidate(row, tile)]), CHANCE_DIGITS)
            marked = marked_good(view, own)
            decisions.append(
                turn.decision(options=marked, riichi_preference=declaring, tenpai=by_seat[row])
            )
        return decisions

    def _liking(self, shares: Array, ahead: Forecasts) -> Array:
        """Where the players learned from are no masters, the forecasts correct them."""
        imitated = self.school.imitation * np.log(np.maximum(shares, 1e-300))
        return np.asarray(imitated + self.school.trust * ahead.value / self._usual_win)

    def _forecasts(self, chosen: Array, tiles: Array, context: Array) -> Forecasts:
        """This tile's own risk is known better than the rest, so it is kept apart."""
        rows, kinds = self.table.rows[chosen], self.table.kinds[chosen]
        declared = np.arange(len(chosen))[:, None] >= len(tiles)
        left = tiles[:, : len(names_of(self.described.left))]
        hand_left = (left, chosen), (context, rows), (declared, slice(None))
        outputs = perceptron_in_parts(self.school.models["forecast"], hand_left)
        order = self.described.threats.order
        risks = ranked(self.dangers.chances, order)[rows, :, kinds]
        prices = outputs[:, 2 * ENDINGS :] * self._usual_win
        return Forecasts.of(outputs, order.shape[1], self._usual_win).after_risk(risks, prices)

    def _options(self, declared: Array) -> list[Option]:
        table, own = self.table, np.arange(len(declared))
        rows, kinds = table.rows[own], table.kinds[own]
        # A tile that can deal in at all is never rounded down to safe.
        has_furiten = table.views[0].rules.has_furiten
        possible = self.dangers.if_tenpai > 0 if has_furiten else ~self.rivals.dead
        least = possible * 10.0**-CHANCE_DIGITS
        chances = np.maximum(self.dangers.chances, least)[rows, :, kinds].round(CHANCE_DIGITS)
        reasons = self.school.reasons(table, self.rivals)[own]
        best, ahead = np.lexsort((-self.shares, rows))[self._starts], self.ahead(own, declared)
        top = self.ahead(best, self.declares[best] > 0.5).at(rows)
        rare = grading.rarity(self.shares, self.shares[best][rows])
        gains = grading.tempered(ahead.value - top.value, rare, top.stake, self._usual_win)
        values = np.where(rare > 0, top.value + gains, ahead.value)
        waits, furiten = list[tuple[Wait, ...]]([()] * len(own)), [False] * len(own)
        for at, hand in table.ready.items():
            if at < len(own):
                waits[at], furiten[at] = _waits(hand), bool(hand.furiten)
        columns = {
            "tile": table.tiles[own].tolist(),
            "shanten": table.shanten[own].tolist(),
            "acceptance": table.acceptance[own].tolist(),
            "preference": _rounded(self.shares, self._starts, best).tolist(),
            "danger": _by_seat(table, rows, chances),
            "danger_reasons": _by_seat(table, rows, reasons),
            "accepted": _accepted(table, own),
            "waits": waits,
            "furiten": furiten,
            "good": [False] * len(own),
            "win": ahead.win.round(CHANCE_DIGITS).tolist(),
            "deal_in": ahead.deal_in.round(CHANCE_DIGITS).tolist(),
            "value": self._points(values),
            "win_points": self._points(ahead.win_points),
            "riichi": declared.tolist(),
        }
        return list(map(Option, *(columns[field] for field in Option.__struct_fields__)))

    def _points(self, points: Array) -> Any:
        places = VALUE_DIGITS - len(str(self._usual_win))
        return (points.round(places) + 0.0 if places > 0 else points.round().astype(int)).tolist()


def _waits(hand: Ready) -> tuple[Wait, ...]:
    return tuple(
        replace(wait, ron=None, riichi_ron=None) if hand.furiten else wait for wait in hand.waits
    )


def _rounded(shares: Array, starts: Array, best: Array) -> Array:
    """Short numbers that still add up to 1: the best option takes what rounding leaves."""
    units = np.floor(shares * _PREFERENCE_UNITS)
    units[best] += _PREFERENCE_UNITS - np.add.reduceat(units, starts)
    rounded: Array = units / _PREFERENCE_UNITS
    return rounded


def _by_seat(table: Candidates, rows: Array, by_opponent: Array) -> list[tuple[Any, ...]]:
    """[item, opponent] as [item, seat], with None for the player's own."""
    opponents = np.array([view.opponents for view in table.views])[rows]
    by_seat = np.full((len(rows), opponents.shape[1] + 1), None)
    np.put_along_axis(by_seat, opponents, by_opponent.astype(object), axis=1)
    return list(zip(*by_seat.T.tolist(), strict=True))


def _accepted(table: Candidates, own: Array) -> list[tuple[Accepted, ...]]:
    at, kinds = np.nonzero(table.accepted[own])
    flat = tuple(_ACCEPTED[kinds, table.unseen[table.rows[at], kinds]].tolist())
    ends = np.cumsum(table.accepted[own].sum(1)).tolist()
    return [flat[start:end] for start, end in zip([0, *ends], ends, strict=False)]
