"""What all the discards of one decision share: the hand as a whole, the threats and the score."""

# All English: the names of features, for programmers.

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from analyzer.hands import batch
from analyzer.review.coach.candidates import Candidates
from analyzer.review.coach.danger import Dangers, Opponents
from analyzer.review.coach.forecasts import OPPONENTS
from analyzer.review.coach.grid import (
    COLUMN,
    DEPTH,
    IN_SUIT,
    IS_HONOUR,
    IS_ORPHAN,
    Array,
    Features,
    count_rows,
    flags,
    one_hot,
    shared,
)
from analyzer.review.coach.rivers import About
from analyzer.seat import SeatView
from parsers.model.events import Meld, MeldKind
from parsers.model.tiles import RED_FIVES

_DEPTH = (*DEPTH.tolist(), 0)


class Holdings(NamedTuple):
    """Each is [view, 34], about the player itself."""

    melded: Array
    river: Array
    dora: Array
    red: Array
    value: Array


class Threats(NamedTuple):
    """Three opponents, the likeliest to be ready first. An empty seat is no threat."""

    order: Array  # [view, opponent]: which of `SeatView.opponents` each is; no empty seat
    tenpai: Array  # [view, opponent]
    cost: Array  # [view, opponent]: a rough price of dealing in, 1 for an ordinary riichi
    shown: Array  # [view, opponent, feature]
    if_tenpai: Array  # [view, opponent, 34]
    discarded: Array  # [view, opponent, 34]


def holdings_of(table: Candidates) -> Holdings:
    views = table.views
    reds = set(filter(views[0].is_red, RED_FIVES))
    return Holdings(
        melded=count_rows([view.own.melded for view in views]),
        river=flags([view.discarded[view.seat] for view in views]),
        dora=count_rows([view.dora for view in views]),
        red=count_rows([[t for t in view.own.tiles if t in reds] for view in views]),
        value=count_rows([view.value_kinds(view.seat) for view in views]),
    )


def threats_of(table: Candidates, rivals: Opponents, dangers: Dangers, about: About) -> Threats:
    views = table.views
    lasting = np.array([_opponent(*subject) + about(*subject) for subject in rivals.subjects])
    facing = np.array([_facing(view) for view in views]).reshape(*rivals.which.shape, -1)
    before, after = np.split(lasting[rivals.which], [4], axis=-1)
    shown = np.concatenate([before, facing, after], axis=-1)
    riichi, dealer, dora = (shown[..., column] for column in range(3))
    cost = (0.5 + 0.5 * riichi + 0.6 * dora) * (1 + 0.5 * dealer)
    # Rounded, so that the order of equals does not hang on the last bit.
    order = np.argsort(-dangers.tenpai.round(6), axis=1, kind="stable")

    found = dangers.tenpai, cost, shown, dangers.if_tenpai, rivals.river
    return Threats(order, *(ranked(by_seat, order) for by_seat in found))


def ranked(by_seat: Array, order: Array) -> Array:
    """[view, opponent, ...] in the order of `Threats`."""
    full = np.zeros((len(order), OPPONENTS, *by_seat.shape[2:]), by_seat.dtype)
    full[:, : order.shape[1]] = by_seat[np.arange(len(order))[:, None], order]
    return full


def situation(table: Candidates, held: Holdings, threats: Threats) -> Features:
    views, hands = table.views, table.hands
    whole = hands + held.melded
    nearest = table.least(table.shanten)
    shapes = batch.shantens(hands)
    suits = whole @ IN_SUIT.astype(np.int8)
    melded_suits = held.melded @ IN_SUIT[:, :3] > 0
    flush = (suits[:, :3] * (melded_suits.sum(1, keepdims=True) == melded_suits)).max(1)
    dora = (whole * held.dora).sum(1) + held.red.sum(1)
    widest = table.most(table.acceptance * (table.shanten == nearest[table.rows]))
    pairs = hands == 2
    firsts, standing = shared((view.hand, view.seat, view.table.riichi_paid) for view in views)
    return {
        "shanten": one_hot(nearest, 6),
        "acceptance": np.sqrt(widest) / 5,
        "each shape's distance": np.column_stack(
            [np.minimum(steps - shapes.best, 3) for steps in shapes[1:]]
        ),
        "pairs": one_hot(pairs.sum(1), 6),
        "triplets": (whole >= 3).sum(1),
        "value triplets": ((whole >= 3) * held.value).sum(1),
        "value pairs": (pairs * held.value * (table.unseen > 0)).sum(1),
        "lone value honours": ((hands == 1) * held.value * (table.unseen > 1)).sum(1) / 2,
        "dora": one_hot(dora, 5),
        "terminals": hands @ (DEPTH == 1).astype(np.int8) / 3,
        "honours": hands @ IS_HONOUR.astype(np.int8) / 3,
        "middle tiles": whole @ (DEPTH > 3).astype(np.int8) / 5,
        "orphans melded": held.melded @ IS_ORPHAN > 0,
        "tiles toward a flush": np.maximum(flush + suits[:, 3] - 7, 0) * (flush > 0) / 4,
        "longest suit": flush / 7,
        "safe tiles": np.minimum(((threats.if_tenpai == 0) * hands[:, None]).sum(2), 4) / 3,
        "opponents ready": threats.tenpai,
        "opponents": threats.shown.reshape(len(views), -1),
        "progress": np.array([_progress(view) for view in views]),
        "standing": np.array([_standing(views[first]) for first in firsts])[standing],
    }


def _opponent(view: SeatView, seat: int) -> tuple[float, ...]:
    shown = view.players[seat]
    dora = len(shown.bonus) + (view.dora_in(shown.melded) if shown.melds else 0)
    return (
        shown.riichi is not None,
        seat == view.start.dealer,
        min(dora, 6) / 2,
        len(shown.melds) / 2,
    )


def _facing(view: SeatView) -> list[float]:
    """What changes about each opponent while it stands as it is."""
    scores, found = view.table.scores, list[float]()
    for seat in view.opponents:
        shown = view.players[seat]
        is_new = shown.riichi is not None and shown.river[-1].riichi
        found += is_new, _gap(view, scores[view.seat] - scores[seat]), seat == view.opponents[0]
    return found


def _progress(view: SeatView) -> tuple[float, ...]:
    own = view.own
    last = own.river[-1] if own.river else None
    from_hand = last is not None and not last.drawn
    folding = False
    if last and from_hand:
        for seat in view.opponents:
            if (riichi := view.players[seat].riichi) and riichi.event < last.event:
                folding |= bool(view.discarded[seat] >> COLUMN[last.tile] & 1)
    has_chow, has_simples = _sorts_of(own.melds)
    depth = _DEPTH[COLUMN[last.tile]] if last else 0
    return (
        len(view.players) == 3,
        min(len(own.river), 20) / 9,
        max(0, 1 - len(own.river) / 4),
        max(0, view.table.tiles_left) / 35,
        view.table.tiles_left < 4,
        view.table.tiles_left < 12,
        own.is_open,
        own.riichi is not None,
        len(own.melds) / 2,
        has_chow,
        has_simples,
        (len(own.bonus) + sum(map(view.is_red, own.melded))) / 2,
        view.table.drawn is None,
        bool(view.riichi_tiles),
        len(view.table.indicators) > 1,
        from_hand,
        depth / 3,
        depth / 3 * from_hand,
        folding,
        sum(_DEPTH[COLUMN[offer.tile]] > 2 for offer in own.river[:6]) / 3,
    )


@lru_cache(maxsize=256)
def _sorts_of(melds: tuple[Meld, ...]) -> tuple[bool, bool]:
    return (
        any(meld.kind is MeldKind.CHOW for meld in melds),
        any(all(_DEPTH[COLUMN[tile]] > 1 for tile in meld.tiles) for meld in melds),
    )


def _standing(view: SeatView) -> tuple[float, ...]:
    """Only differences of score are used, since rule sets start from different points."""
    start, seats, own = view.start, len(view.players), view.table.scores[view.seat]
    to_come = view.hands_to_come
    order = sorted(range(seats), key=lambda seat: -view.table.scores[seat])
    place = order.index(view.seat)
    scores = [view.table.scores[seat] for seat in order]
    return (
        view.seat == start.dealer,
        min(to_come, 7) / 4,
        to_come == 0,
        to_come == 1,
        to_come > 3,
        min(start.deal_number, 7) / 4,
        (view.seat - start.dealer) % seats <= to_come,
        min(start.honba, 5) / 3,
        min(view.table.sticks, 4) / 2,
        place == 0,
        place == 1,
        place == seats - 1,
        _gap(view, scores[0] - own),
        _gap(view, scores[max(place - 1, 0)] - own),
        _gap(view, own - scores[min(place + 1, seats - 1)]),
        _gap(view, own - scores[-1]),
    )


def _gap(view: SeatView, points: int) -> float:
    """Small gaps matter most."""
    return 2 * points / (abs(points) + 2.5 * view.family.usual_win)
