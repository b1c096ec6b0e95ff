"""What the coach knows of Hong Kong mahjong: its networks, its targets, and why a tile is safe."""

# All English: the names of features, for programmers.

from collections.abc import Sequence
from functools import lru_cache
from math import log
from pathlib import Path
from typing import cast

import numpy as np

from analyzer.hands.batch import Acceptance
from analyzer.hands.sets import suits_of
from analyzer.hands.shanten import ALL_KINDS
from analyzer.hands.tables import SUIT_SIZE
from analyzer.hong_kong.scoring import value_of
from analyzer.review.coach.danger import Opponents
from analyzer.review.coach.forecasts import MOST_WINS
from analyzer.review.coach.grid import (
    IN_SUIT,
    IS_HONOUR,
    SAME_SUIT,
    SUIT,
    Array,
    Features,
    first_that_holds,
)
from analyzer.review.coach.network import Models
from analyzer.review.coach.school import Patterns, School
from analyzer.review.coach.situation import Holdings
from analyzer.review.hong_kong.distance import HONOUR_MASK, Build, Form
from analyzer.review.hong_kong.reach import Reach, TargetCandidates, reach_of
from analyzer.review.hong_kong.targets import Shown, shown_by
from analyzer.review.names import HONG_KONG_REASONS, LIABILITY_REASONS
from analyzer.seat import SeatView
from parsers.messages import english
from parsers.model.rules import HongKongRules

_REASONS = np.array([*map(english, (*LIABILITY_REASONS.values(), *HONG_KONG_REASONS)), None])


def about(view: SeatView, seat: int) -> tuple[float, ...]:
    return _about(shown_by(view, seat))


@lru_cache(maxsize=1024)
def _about(shown: Shown) -> tuple[float, ...]:
    """The rules are among these, since they say what a hand has to become."""
    family, rules = shown.family, cast(HongKongRules, shown.family.rules)
    fan, ron, tsumo = shown.worth(Form(Build.ANY, ALL_KINDS))
    shapes, kinds = ({form[part] for form in shown.forms} for part in (0, 1))
    paid = (family.points(value_of(each, rules), False, False) for each in (1, 5, 7, rules.limit))
    return (
        min(family.minimum, 6) / 3,
        min(fan, 6) / 2,
        ron > 0,
        tsumo > 0,
        family.minimum - fan > 1,
        Build.ALL_PUNGS in shapes,
        Build.ALL_CHOWS in shapes,
        Build.SEVEN_PAIRS in shapes,
        any(each != ALL_KINDS and each & HONOUR_MASK and each.bit_count() == 16 for each in kinds),
        any(each.bit_count() == 9 for each in kinds),
        rules.discarder_pays == "full",
        *(log(min(max(points / family.usual_win, 0.05), MOST_WINS)) / 2 for points in paid),
    )


def _prospects(reach: Reach) -> Features:
    """Of each hand: its nearest target of each sort, and all of them taken together."""
    shape, kinds, pungs, _, _, ron, _ = reach.targets
    is_flush = np.bitwise_count(kinds & ~HONOUR_MASK) == SUIT_SIZE
    sorts = {
        "any target": True,
        "one that may claim": ron > 0,
        "a half flush": is_flush & (kinds & HONOUR_MASK > 0),
        "a full flush": is_flush & (kinds & HONOUR_MASK == 0),
        "all pungs": shape == Build.ALL_PUNGS,
        "a concealed shape": shape >= Build.SEVEN_PAIRS,
        "a pung that scores": pungs > 0,
        "a large hand": reach.worth > 1.5,
    }
    found = {}
    for name, among in sorts.items():
        lacking, useful, nearest = reach.nearest(among)
        nearness, width = 0.6 ** (lacking - 1.0), np.sqrt(reach.live(useful)) / 4
        worth = np.sqrt(np.maximum.reduceat(reach.worth * nearest, reach.starts))
        found[name] = np.column_stack([nearness, width, nearness * width, nearness * worth])
    promises = np.column_stack([reach.promise(step) * step**2 for step in (2.5, 4, 8)])
    together = [how.reduceat(promises, reach.starts) for how in (np.add, np.maximum)]
    return found | {"promise": np.log(np.hstack(together) + 1e-3) / 3}


def _patterns(table: TargetCandidates, held: Holdings) -> Patterns:
    rows, prospects = table.rows, _prospects(table.reach)
    drawn = np.zeros(len(rows))
    for at, hand in table.ready.items():
        drawn[at] = sum(
            w.unseen * min((w.tsumo or 0) / table.reach.usual_win, MOST_WINS) for w in hand.waits
        )
    whole = table.left + held.melded[rows]
    suits = whole @ IN_SUIT
    in_suit = (table.hands + held.melded) @ SAME_SUIT
    left = prospects | {
        "promise against the best": prospects["promise"] - table.most(prospects["promise"])[rows],
        "worth of the waits, self-drawn": np.sqrt(drawn / 7.5),
        "suits left, the longest last": np.sort(suits[:, :3]) / 5,
        "honours left": suits[:, 3] / 3,
        "liability": np.asarray(table.liabilities.any(1)),
    }
    tile = {
        "tiles of its suit": table.own(in_suit) / 7,
        "of the longest suit": table.own(in_suit == (in_suit * ~IS_HONOUR).max(1, keepdims=True)),
        "melds of its suit": table.own(held.melded @ SAME_SUIT) / 3,
    }
    return Patterns(left, tile, np.zeros((len(rows), 0)))


def _measure(views: Sequence[SeatView], hands: Array) -> tuple[Acceptance, Features]:
    reach = reach_of(views, hands)
    return reach.distances(views), _prospects(reach)


def _reasons(table: TargetCandidates, rivals: Opponents) -> Array:
    """The first that applies, in the order of `_REASONS`."""
    at = table.rows, slice(None), table.kinds
    suit = np.array([_one_suit(*subject) for subject in rivals.subjects])[rivals.which]
    suit, own, unseen = suit[table.rows], SUIT[table.kinds, None], table.own(table.unseen)[:, None]
    is_honour = IS_HONOUR[table.kinds, None]
    conditions = (
        *np.moveaxis(table.liabilities, -1, 0),
        rivals.dead[table.rows, :, 0],
        rivals.passed[at],
        *(is_honour & (unseen == left) for left in range(3)),
        is_honour,
        suit == own,
        suit >= 0,
        rivals.river[at],
    )
    return np.asarray(_REASONS[first_that_holds(conditions)])


def _one_suit(view: SeatView, seat: int) -> int:
    """The suit of a seat with two sets or more that may be making a flush, or else -1."""
    melds = view.players[seat].melds
    suits = suits_of(melds) if melds[1:] else ()
    return min(suits) if len(suits) == 1 else -1


HONG_KONG = School(
    Models(Path(__file__).with_name("weights")),
    TargetCandidates,
    _patterns,
    _reasons,
    about,
    _measure,
    imitation=0.25,
    trust=15,
)
