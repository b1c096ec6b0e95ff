"""From views to each decision's options: tile counts, values, danger and preference."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from analyzer.hands.tables import COPIES
from analyzer.review.results import Accepted, Decision, Option
from analyzer.review.riichi import danger
from analyzer.review.riichi.candidates import Candidates
from analyzer.review.riichi.comparing import is_good
from analyzer.review.riichi.features import Described, describe
from analyzer.review.riichi.grid import Array
from analyzer.review.riichi.network import Models, Weights, chance, preferences
from analyzer.review.riichi.view import View
from parsers.model.tiles import KIND, KINDS

_CHANCE_DIGITS = 4
_PREFERENCE_UNITS = 10**6
_ACCEPTED = [Accepted(kind, unseen) for kind in range(KINDS) for unseen in range(COPIES + 1)]


class Study(NamedTuple):
    table: Candidates
    sight: danger.Sight
    dangers: danger.Dangers
    described: Described


def study(views: Sequence[View], tenpai: Weights, waits: Weights) -> Study:
    table, sight = Candidates(views), danger.sight_of(views)
    dangers = danger.assess(views, sight, tenpai, waits)
    return Study(table, sight, dangers, describe(table, dangers))


def advise(moves: Sequence[tuple[View, Decision]], models: Models) -> list[Decision]:
    """Fill in bare decisions of one game. Each view must have a legal discard."""
    views = [view for view, _ in moves]
    table, sight, dangers, described = study(views, models.tenpai, models.waits)
    shares = preferences(models.discard, described.tiles, described.context, table.starts)
    options = _options(table, shares, sight, danger.when_held(dangers, sight, models.held))
    ready = np.flatnonzero(table.shanten == 0)
    declares = chance(models.riichi, described.in_context(table, ready)).round(_CHANCE_DIGITS)
    riichi = dict(zip(ready.tolist(), declares.tolist(), strict=True))
    tenpai = _by_seat(table, np.arange(len(moves)), dangers.tenpai.round(_CHANCE_DIGITS))

    decisions = []
    for row, ((view, decision), start) in enumerate(zip(moves, table.starts.tolist(), strict=True)):
        own = sorted(options[start : start + len(view.legal)], key=lambda o: -o.preference)
        could_declare = decision.played in view.riichi_tiles and decision.played in view.legal
        decisions.append(
            replace(
                decision,
                forced=decision.forced or len(own) == 1,
                options=tuple(replace(o, good=True) if is_good(view, o, own) else o for o in own),
                riichi_preference=riichi.get(start + view.legal.index(decision.played))
                if could_declare
                else None,
                tenpai=tuple(tenpai[row]),
            )
        )
    return decisions


def _options(
    table: Candidates, shares: Array, sight: danger.Sight, dangers: danger.Dangers
) -> list[Option]:
    rows, kinds = table.rows, table.kinds
    # A tile that can deal in at all is never rounded down to safe.
    least = (dangers.if_tenpai > 0) * 10.0**-_CHANCE_DIGITS
    chances = np.maximum(dangers.chances, least)[rows, :, kinds].round(_CHANCE_DIGITS)
    reasons = np.array(danger.REASONS, object)[danger.reasons(sight)[rows, :, kinds]]
    columns = zip(
        rows.tolist(),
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
    for at, (row, tile, shanten, acceptance, share, risk, why, accepted) in enumerate(columns):
        waits = table.waits.get(at, ())
        river = table.views[row].own.discarded | 1 << KIND[tile] if waits else 0
        options.append(
            Option(
                tile=tile,
                shanten=shanten,
                acceptance=acceptance,
                preference=share,
                danger=tuple(risk),
                danger_reasons=tuple(why),
                accepted=accepted,
                waits=waits,
                furiten=any(river >> wait.tile & 1 for wait in waits),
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


def _by_seat(table: Candidates, rows: Array, by_opponent: Array) -> Array:
    """[item, opponent] as [item, seat], with None for the player's own."""
    opponents = np.array([view.opponents for view in table.views])[rows]
    by_seat = np.full((len(rows), opponents.shape[1] + 1), None)
    np.put_along_axis(by_seat, opponents, by_opponent.astype(object), axis=1)
    return by_seat


def _accepted(table: Candidates) -> list[tuple[Accepted, ...]]:
    at, kinds = np.nonzero(table.accepted)
    numbers = kinds * (COPIES + 1) + table.unseen[table.rows[at], kinds]
    flat = tuple([_ACCEPTED[number] for number in numbers.tolist()])
    ends = np.cumsum(table.accepted.sum(1)).tolist()
    return [flat[start:end] for start, end in zip([0, *ends], ends, strict=False)]
