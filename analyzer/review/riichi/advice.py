"""From views to each decision's options: tile counts, values, danger and preference."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from analyzer.hands.tables import COPIES
from analyzer.review.results import Accepted, Decision, Option
from analyzer.review.riichi import danger
from analyzer.review.riichi.candidates import Candidates
from analyzer.review.riichi.comparing import marked_good
from analyzer.review.riichi.features import Described, describe
from analyzer.review.riichi.grid import Array
from analyzer.review.riichi.network import Models, Weights, chance, preferences
from analyzer.review.turns import Turn
from analyzer.seat import SeatView
from parsers.model.tiles import KINDS

_CHANCE_DIGITS = 4
_PREFERENCE_UNITS = 10**6
_ACCEPTED = [Accepted(kind, unseen) for kind in range(KINDS) for unseen in range(COPIES + 1)]


class Study(NamedTuple):
    table: Candidates
    rivals: danger.Opponents
    dangers: danger.Dangers
    described: Described


def study(views: Sequence[SeatView], tenpai: Weights, waits: Weights) -> Study:
    table, rivals = Candidates(views), danger.opponents_of(views)
    dangers = danger.assess(views, rivals, tenpai, waits)
    return Study(table, rivals, dangers, describe(table, dangers))


def advise(turns: Sequence[Turn], models: Models) -> list[Decision]:
    """For turns of one game. Each must have a legal discard."""
    views = [turn.view for turn in turns]
    table, rivals, dangers, described = study(views, models.tenpai, models.waits)
    shares = preferences(models.discard, described.tiles, described.context, table.starts)
    options = _options(table, shares, rivals, danger.when_held(dangers, rivals, models.held))
    ready = np.flatnonzero(table.shanten == 0)
    declares = chance(models.riichi, described.in_context(table, ready)).round(_CHANCE_DIGITS)
    riichi = dict(zip(ready.tolist(), declares.tolist(), strict=True))
    tenpai = _by_seat(table, np.arange(len(turns)), dangers.tenpai.round(_CHANCE_DIGITS))

    decisions = []
    for row, (turn, start) in enumerate(zip(turns, table.starts.tolist(), strict=True)):
        view, tile = turn.view, turn.discard.tile
        own = sorted(options[start : start + len(view.legal)], key=lambda o: -o.preference)
        declaring = (
            riichi.get(start + view.legal.index(tile)) if tile in view.riichi_tiles else None
        )
        marked = marked_good(view, own)
        decisions.append(
            turn.decision(options=marked, riichi_preference=declaring, tenpai=tenpai[row])
        )
    return decisions


def _options(
    table: Candidates, shares: Array, rivals: danger.Opponents, dangers: danger.Dangers
) -> list[Option]:
    rows, kinds = table.rows, table.kinds
    # A tile that can deal in at all is never rounded down to safe.
    least = (dangers.if_tenpai > 0) * 10.0**-_CHANCE_DIGITS
    chances = np.maximum(dangers.chances, least)[rows, :, kinds].round(_CHANCE_DIGITS)
    reasons = np.array(danger.REASONS, object)[danger.reasons(rivals)[rows, :, kinds]]
    columns = zip(
        table.tiles.tolist(),
        table.shanten.tolist(),
        table.acceptance.tolist(),
        _rounded(table, shares).tolist(),
        _by_seat(table, rows, chances),
        _by_seat(table, rows, reasons),
        _accepted(table),
        strict=True,
    )
    options = []
    for at, (tile, shanten, acceptance, share, risk, why, accepted) in enumerate(columns):
        waits, furiten = table.ready.get(at, ((), {}))
        options.append(
            Option(
                tile=tile,
                shanten=shanten,
                acceptance=acceptance,
                preference=share,
                danger=risk,
                danger_reasons=why,
                accepted=accepted,
                waits=waits,
                furiten=bool(furiten),
            )
        )
    return options


def _rounded(table: Candidates, shares: Array) -> Array:
    """Short numbers that still add up to 1: the best option takes what rounding leaves."""
    units = np.floor(shares * _PREFERENCE_UNITS)
    best = np.lexsort((-units, table.rows))[table.starts]
    units[best] += _PREFERENCE_UNITS - np.add.reduceat(units, table.starts)
    rounded: Array = units / _PREFERENCE_UNITS
    return rounded


def _by_seat(table: Candidates, rows: Array, by_opponent: Array) -> list[tuple[Any, ...]]:
    """[item, opponent] as [item, seat], with None for the player's own."""
    opponents = np.array([view.opponents for view in table.views])[rows]
    by_seat = np.full((len(rows), opponents.shape[1] + 1), None)
    np.put_along_axis(by_seat, opponents, by_opponent.astype(object), axis=1)
    return list(zip(*by_seat.T.tolist(), strict=True))


def _accepted(table: Candidates) -> list[tuple[Accepted, ...]]:
    at, kinds = np.nonzero(table.accepted)
    numbers = kinds * (COPIES + 1) + table.unseen[table.rows[at], kinds]
    flat = tuple([_ACCEPTED[number] for number in numbers.tolist()])
    ends = np.cumsum(table.accepted.sum(1)).tolist()
    return [flat[start:end] for start, end in zip([0, *ends], ends, strict=False)]
