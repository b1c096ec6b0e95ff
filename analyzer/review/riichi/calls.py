"""Chii and pon: each as the hand that it would leave."""

# All English: the names of features, for programmers.

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from analyzer.hands import batch
from analyzer.review.riichi.candidates import Candidates
from analyzer.review.riichi.features import Described
from analyzer.review.riichi.grid import COLUMN, DEPTH, Array, count_rows, one_hot, side_by_side
from analyzer.review.walking import PossibleCall
from analyzer.seat import SeatView
from parsers.model.events import Call, MeldKind
from parsers.model.tiles import KIND


class CallEffect(NamedTuple):
    """What each call does to its hand. All are [call]."""

    shanten: Array  # before the call
    acceptance: Array
    fastest: Array  # the candidate that leaves the hand nearest and widest after it


def effect_of(calls: Sequence[PossibleCall], table: Candidates) -> CallEffect:
    """`table` is that of the calls' views."""
    before = batch.acceptance(table.hands + count_rows([p.call.own for p in calls]))
    copies = batch.accepted_copies(before.accepted, table.unseen)
    fastest = np.lexsort((-table.acceptance, table.shanten, table.rows))[table.starts]
    return CallEffect(before.shanten, copies, fastest)


def call_features(
    calls: Sequence[PossibleCall], table: Candidates, described: Described, change: CallEffect
) -> Array:
    kinds = np.array([COLUMN[possible.call.tile] for possible in calls])
    after = table.shanten[change.fastest]
    own = {
        "shanten before": one_hot(change.shanten, 5),
        "acceptance before": np.sqrt(change.acceptance) / 5,
        "steps gained": one_hot(change.shanten - after + 1, 3),
        "number called": one_hot(DEPTH[kinds], 6),
        "copies left": one_hot(table.unseen[np.arange(len(calls)), kinds], 4),
        "meld": np.array([_meld(possible.call, possible.view) for possible in calls]),
    }
    return np.hstack([side_by_side(own), described.in_context(table, change.fastest)])


def _meld(call: Call, view: SeatView) -> tuple[float, ...]:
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
        sum(KIND[tile] == kind for tile in view.own.tiles),
        view.discarded[view.seat] >> kind & 1,
        all(meld.kind is MeldKind.CONCEALED_KONG for meld in earlier),
        call.source == view.opponents[-1],
    )
