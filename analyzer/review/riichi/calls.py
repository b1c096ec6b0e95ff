"""Chii and pon: the chances to call, and each as the hand that it would leave."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from analyzer.engine.family import Family
from analyzer.engine.legal import legal_moves
from analyzer.engine.replay import Replay
from analyzer.engine.state import DISCARDED
from analyzer.engine.table import Table
from analyzer.hands import batch
from analyzer.review.riichi.candidates import Candidates
from analyzer.review.riichi.features import Described
from analyzer.review.riichi.grid import COLUMN, DEPTH, Array, count_rows, one_hot, side_by_side
from analyzer.review.riichi.view import View, view_of
from parsers.model.events import Call, Draw, MeldKind
from parsers.model.tiles import KIND, sort_tiles


class Prospect(NamedTuple):
    """A legal call, and what the caller would see after it."""

    call: Call
    view: View
    event: int  # the call that the seat made, or else the discard
    made: bool


class Change(NamedTuple):
    """What each call does to its hand. All are [prospect]."""

    shanten: Array  # before the call
    acceptance: Array
    fastest: Array  # the candidate that leaves the hand nearest and widest after it


def chances_to_call(replay: Replay, hand: int) -> Iterator[Prospect]:
    """Each chii and pon that a seat with a known hand made or let go.

    Where another claim took the tile, nobody knows what the seat would have done.
    """
    for event, table in replay.walk(hand):
        if table.phase is not DISCARDED:
            continue
        if isinstance(event, Call) and event.kind is not MeldKind.KONG:
            for call, view in _calls(replay.family, table, hand, event.seat):
                yield Prospect(call, view, table.event + 1, sort_tiles(event.own) == call.own)
        elif isinstance(event, Draw) and not table.lost_claims:
            for seat in _might_call(table):
                for call, view in _calls(replay.family, table, hand, seat):
                    yield Prospect(call, view, table.offers[-1].event, False)


def _might_call(table: Table) -> list[int]:
    """A quick sieve, since finding the legal moves is slow."""
    kind = KIND[table.offers[-1].tile]
    return [
        seat
        for seat, player in enumerate(table.players)
        if table.distance(table.turn, seat) == 1 or [KIND[t] for t in player.tiles].count(kind) > 1
    ]


def _calls(family: Family, table: Table, hand: int, seat: int) -> Iterator[tuple[Call, View]]:
    for move in legal_moves(family, table, seat):
        if isinstance(move, Call) and move.kind is not MeldKind.KONG:
            after = table.copy()
            after.apply(move)
            view = view_of(family, after, hand, seat)
            if view.legal:
                yield move, view


def change_of(calls: Sequence[Prospect], table: Candidates) -> Change:
    """`table` is that of the prospects' views."""
    before = batch.acceptance(table.hands + count_rows([p.call.own for p in calls]))
    copies = batch.accepted_copies(before.accepted, table.unseen)
    fastest = np.lexsort((-table.acceptance, table.shanten, table.rows))[table.starts]
    return Change(before.shanten, copies, fastest)


def call_features(
    calls: Sequence[Prospect], table: Candidates, described: Described, change: Change
) -> Array:
    kinds = np.array([COLUMN[prospect.call.tile] for prospect in calls])
    after = table.shanten[change.fastest]
    own = {
        "shanten before": one_hot(change.shanten, 5),
        "acceptance before": np.sqrt(change.acceptance) / 5,
        "steps gained": one_hot(change.shanten - after + 1, 3),
        "number called": one_hot(DEPTH[kinds], 6),
        "copies left": one_hot(table.unseen[np.arange(len(calls)), kinds], 4),
        "meld": np.array([_meld(prospect.call, prospect.view) for prospect in calls]),
    }
    return np.hstack([side_by_side(own), described.in_context(table, change.fastest)])


def _meld(call: Call, view: View) -> tuple[float, ...]:
    kind, own = KIND[call.tile], sorted(KIND[tile] for tile in call.own)
    earlier = view.own.melds[:-1]
    return (
        call.kind is MeldKind.PUNG,
        own[1] - own[0] == 2,
        own[1] - own[0] == 1 and DEPTH[own].min() > 1,
        DEPTH[[kind, *own]].min() > 1,
        view.value_kinds(view.seat).count(kind),
        view.dora_in([call.tile]),
        view.dora_in(call.own),
        sum(KIND[tile] == kind for tile in view.tiles),
        view.own.discarded >> kind & 1,
        all(meld.kind is MeldKind.CONCEALED_KONG for meld in earlier),
        call.source == view.opponents[-1],
    )
