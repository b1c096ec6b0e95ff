"""Calls and declarations, each beside the hand that does without it."""

# All English: the names of features, for programmers.

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from analyzer.hands import batch
from analyzer.review.coach.candidates import Candidates
from analyzer.review.coach.grid import COLUMN, DEPTH, Array, Features, count_rows, one_hot, padded
from analyzer.review.coach.school import School
from analyzer.review.moments import Way, tiles_of
from parsers.model.events import AddedKong, Bonus, Call, ConcealedKong, MeldKind, NoWin
from parsers.model.tiles import KIND

_DEPTH = padded(DEPTH).tolist()


class Effects(NamedTuple):
    """What each way does to its hand. The first two are [way, 2]: without the move, and with it."""

    shanten: Array
    acceptance: Array
    without: Features  # of the hand that does without
    fastest: Array  # [way]: the candidate that leaves the hand of its view nearest and widest


def effects_of(ways: Sequence[Way], table: Candidates, rows: Array, school: School) -> Effects:
    """`rows` are those of the ways' views in the table."""
    fastest = table.first(table.shanten, -table.acceptance)[rows]
    hands = np.stack([table.left[fastest]] * 2, axis=1)
    called = np.array([isinstance(way.move, Call) for way in ways])
    own = count_rows([tiles_of(way.move)[:2] for way in ways])
    hands[called, 0] = (table.hands[rows] + own)[called]
    given_up = count_rows([way.given_up for way in ways])
    hands[given_up.any(1), 1] = (table.hands[rows] - given_up)[given_up.any(1)]
    views = [view for way in ways for view in (way.before, way.view)]
    found, features = school.measure(views, hands.reshape(2 * len(ways), -1))
    copies = batch.accepted_copies(found.accepted, table.unseen[rows].repeat(2, axis=0))
    without = {f"without: {name}": each[::2] for name, each in features.items()}
    return Effects(found.shanten.reshape(-1, 2), copies.reshape(-1, 2), without, fastest)


def move_features(ways: Sequence[Way], effects: Effects) -> Features:
    before, after = effects.shanten.T
    return {
        "shanten without": one_hot(before, 5),
        "acceptance without and with": np.sqrt(effects.acceptance) / 5,
        "steps gained": one_hot(before - after + 1, 3),
        "move": np.array([_move(way) for way in ways]),
    }


def _move(way: Way) -> tuple[float, ...]:
    move, view = way.move, way.view
    call = move if isinstance(move, Call) else None
    own = sorted(COLUMN[tile] for tile in tiles_of(move)) or [0]
    kind = COLUMN[call.tile] if call else own[0]
    span, depth = own[-1] - own[0], min(_DEPTH[each] for each in own)
    earlier = view.own.melds[:-1] if call else view.own.melds
    return (
        *(bool(call and call.kind is k) for k in (MeldKind.CHOW, MeldKind.PUNG, MeldKind.KONG)),
        *(isinstance(move, sort) for sort in (ConcealedKong, AddedKong, Bonus, NoWin)),
        *(_DEPTH[kind] == each for each in range(6)),
        *(view.live([kind]) == copies for copies in range(3)),
        span == 2,
        span == 1 and depth > 1,
        min(depth, _DEPTH[kind]) > 1,
        view.value_kinds(view.seat).count(kind),
        view.dora_in([call.tile] if call else []),
        min(view.dora_in(tiles_of(move)), 4),
        sum(KIND[tile] == kind for tile in view.own.tiles),
        view.discarded[view.seat] >> kind & 1,
        all(meld.kind is MeldKind.CONCEALED_KONG for meld in earlier),
        bool(call and call.source == view.opponents[-1]),
        len({KIND[tile] for tile in view.own.tiles if _DEPTH[COLUMN[tile]] <= 1}) / 3,
    )
