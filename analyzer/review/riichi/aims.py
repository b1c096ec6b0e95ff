"""The yaku that a hand can steer for, and roughly how many tiles it lacks of each."""

import numpy as np

from analyzer.review.coach.candidates import Candidates
from analyzer.review.coach.grid import (
    DEPTH,
    IN_SUIT,
    IS_HONOUR,
    IS_ORPHAN,
    SAME_SUIT,
    Array,
    Features,
)
from analyzer.review.coach.school import Patterns
from analyzer.review.coach.situation import Holdings
from parsers.messages import msg
from parsers.model.tiles import HONOURS, KINDS, WHITE

FAR = 9
# Each with the most tiles that a hand may lack: to play for it, and to have it in sight at all.
AIMS = (
    (msg("thirteen orphans"), 3, 3),
    (msg("small three dragons"), 2, 2),
    (msg("a full flush"), 1, 3),
    (msg("a half flush"), 3, 4),
    (msg("a straight"), 2, 2),
    (msg("three colours"), 2, 2),
    (msg("a triplet of value honours"), 1, 1),
    (msg("all triplets"), 3, 4),
    (msg("an outside hand"), 0, 3),
    (msg("seven pairs"), 2, 2),
    (msg("all simples"), 1, 3),
)
_REACH, _SIGHT = np.array([limits for _, *limits in AIMS]).T
_SUITS = IN_SUIT[:, :3]
_MIDDLE = DEPTH > 3


def patterns(table: Candidates, held: Holdings) -> Patterns:
    lacks = _lacking(table, held)
    nearness = 0.6 ** lacks.astype(np.float32)
    left = {  # English: for programmers
        "nearness of each yaku": nearness,
        "against the nearest": nearness - table.most(nearness)[table.rows],
    }
    return Patterns(left, _yaku(table, held), lacks)


def _yaku(table: Candidates, held: Holdings) -> Features:
    """How near the hand is to each pattern that the tile is part of."""
    whole = table.hands + held.melded
    has = (whole[:, :HONOURS] > 0).reshape(-1, 3, 9)
    by_rank = has.sum(1)
    runs = np.pad(by_rank[:, :-2] + by_rank[:, 1:-1] + by_rank[:, 2:], ((0, 0), (2, 2)))
    colours = np.tile(np.maximum(np.maximum(runs[:, :-2], runs[:, 1:-1]), runs[:, 2:]), 3)
    straight = has.sum(2).repeat(9, axis=1)
    honours = ((0, 0), (0, KINDS - HONOURS))
    needed = table.own(whole) == 1
    colours, straight = (table.own(np.pad(p, honours)) * needed for p in (colours, straight))
    in_suit = whole @ SAME_SUIT
    longest = (in_suit * ~IS_HONOUR).max(1, keepdims=True)
    return {  # English: for programmers
        "three colours": colours[:, None] >= np.arange(5, 10),
        "straight": straight[:, None] >= np.arange(5, 10),
        "tiles of its suit": table.own(in_suit) / 7,
        "of the longest suit": table.own((in_suit == longest) & ~IS_HONOUR),
        "melds of its suit": table.own(held.melded @ SAME_SUIT) / 3,
        "own discards of its suit": table.own(held.river @ SAME_SUIT) / 3,
    }


def _lacking(table: Candidates, held: Holdings) -> Array:
    """[candidate, aim]. A tile in the way counts as one lacking, and a meld in the way as `FAR`."""
    rows = table.rows
    left, melded = table.left.astype(np.float32), held.melded[rows].astype(np.float32)
    whole, unseen, melds = left + melded, table.unseen[rows], melded.any(1)
    runs = ((melded > 0) & (melded < 3)).any(1)

    def strays(kinds: Array) -> Array:
        return np.asarray(left @ kinds + FAR * (melded @ kinds > 0))

    has = np.where(whole > 0, 1, np.where(unseen > 0, 0, -FAR))[:, :HONOURS].reshape(-1, 3, 9)
    by_rank = has.sum(1)
    dragons = np.minimum(whole[:, WHITE:], 3)
    possible = whole + unseen >= 3
    values = np.where((held.value[rows] > 0) & possible, whole, 0).max(1)
    sets = -np.sort(-np.where(possible, np.minimum(whole, 3), np.minimum(whole, 1)), axis=1)
    in_reach = np.minimum(whole + unseen, 3)[:, WHITE:].sum(1) >= 8
    found = (
        13 - (left > 0) @ IS_ORPHAN.astype(np.float32) + FAR * melds,
        8 - dragons.sum(1) + FAR * ~in_reach,
        strays(1 - _SUITS).min(1),
        strays((1 - _SUITS) * ~IS_HONOUR[:, None]).min(1),
        9 - has.sum(2).max(1),
        9 - (by_rank[:, :-2] + by_rank[:, 1:-1] + by_rank[:, 2:]).max(1),
        np.where(values > 0, 3 - values, FAR),
        14 - sets[:, :4].sum(1) - np.minimum(sets[:, 4], 2) + FAR * runs,
        strays(_MIDDLE.astype(np.float32)),
        7 - (left >= 2).sum(1) + FAR * melds,
        strays(IS_ORPHAN.astype(np.float32)),
    )
    return np.column_stack(found).clip(0, FAR).astype(np.int8)


def first_in_reach(lacks: Array, among: Array | bool = True) -> str | None:
    """The name of the best such aim of one hand."""
    found = np.flatnonzero((lacks <= _REACH) & among)
    return AIMS[found[0]][0] if len(found) else None


def any_in_sight(lacks: Array) -> bool:
    """It errs toward yes, as a note says no."""
    return bool((lacks <= _SIGHT).any())
