"""Shanten and acceptance for many hands at once, with the same answers as `shanten`.

Hands are the rows of an [N, 34] array of counts, and may differ in their number of melds. A set
of kinds is a 64-bit mask with bit `1 << kind` for each.
"""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from analyzer.hands import tables
from analyzer.hands.shanten import (
    ALL_KINDS,
    DISCARDING_SIZES,
    HAND_SIZES,
    ORPHAN_MASK,
    WAITING_SIZES,
    kinds_of,
    wrong_copies,
    wrong_size,
)
from analyzer.hands.shapes import ALL_SHAPES, SpecialShapes
from analyzer.hands.tables import COPIES, EMPTY_CODES, FIRST_KINDS, MOST_SETS, STEPS, SUIT_SIZE
from parsers.model.tiles import HONOURS, KINDS

Steps: TypeAlias = NDArray[np.int8]
Masks: TypeAlias = NDArray[np.int64]
_Integers: TypeAlias = NDArray[np.integer[Any]]

IMPOSSIBLE = 99
"""The shanten of a discard that is not held, and of a shape that melds or the rules forbid."""

_CHUNK = 1024  # hands at a time, so that the working arrays stay in the processor's cache
_GROUPS = len(FIRST_KINDS)
_STEPS = np.array(STEPS)
# [place in the group, group]; the honours' two missing places add nothing.
_DRAW_STEPS = np.pad(_STEPS, (0, _GROUPS * SUIT_SIZE - KINDS)).reshape(_GROUPS, SUIT_SIZE).T
# By a mask of honours: what one of each adds to their code.
_HONOUR_STEPS = np.array(
    [_STEPS[list(kinds_of(mask))].sum() for mask in range(1 << KINDS - HONOURS)]
)

_PROFILE = np.frombuffer(tables.load().profile, np.uint8)
_LACKING = np.array(tables.load().lacking, np.int8)
_MERGED = np.array(tables.load().merged, np.intp)
_BEST_GOALS = np.array(tables.load().best_goals, np.int16)
_NEARER_GOALS = np.array(tables.load().nearer_goals, np.int16)


class Shantens(NamedTuple):
    """Each is [N]. `best` is the least of the other three."""

    best: Steps
    regular: Steps
    seven_pairs: Steps
    thirteen_orphans: Steps


class Acceptance(NamedTuple):
    """Shanten, and the mask of the kinds that would lower it."""

    shanten: Steps
    accepted: Masks


def shantens(counts: ArrayLike, special: SpecialShapes = ALL_SHAPES) -> Shantens:
    """The shanten of each hand, for each shape. Hands may be waiting or about to discard."""
    hands, sets = _checked(counts, HAND_SIZES)
    regular = _regular_shanten(sets, _profiles(codes_of(hands)))
    held, paired = masks_of(hands > 0), masks_of(hands > 1)
    pairs, orphans = (shape.shanten for shape in _special(sets, held, paired, special))
    return Shantens(np.minimum(regular, np.minimum(pairs, orphans)), regular, pairs, orphans)


def acceptance(counts: ArrayLike, special: SpecialShapes = ALL_SHAPES) -> Acceptance:
    """Shanten [N] and accepted kinds [N] of hands that are waiting for a tile."""
    hands, sets = _checked(counts, WAITING_SIZES)
    rows = np.arange(len(hands))
    regular = Parts(hands, rows, np.full(len(hands), ALL_KINDS), 0).acceptance(sets)
    return _best(regular, *_special(sets, masks_of(hands > 0), masks_of(hands > 1), special))


class Parts:
    """Of each of the `rows` of `hands`, only the tiles of some `kinds`, and an added honour `pair`.

    A suit is taken whole or not at all, so the parts of a hand share their work.
    """

    def __init__(self, hands: _Integers, rows: _Integers, kinds: Masks, pair: Masks | int) -> None:
        suits, self._full = codes_of(hands)[:-1], masks_of(hands == COPIES).take(rows) & kinds
        honours = EMPTY_CODES[-1] + 2 * _HONOUR_STEPS.take(pair >> HONOURS)
        for copy in range(COPIES):
            held = masks_of(hands > copy).take(rows) & kinds
            honours = honours + _HONOUR_STEPS.take(held >> HONOURS)
        # First an empty suit, then each hand's suits, then each part's honours.
        self._codes = np.concatenate([EMPTY_CODES[:1], suits.ravel(), honours])
        self._groups = np.repeat([0, _GROUPS - 1], [1 + suits.size, len(rows)])
        self._chosen = np.empty((_GROUPS, len(rows)), np.intp)
        for suit, first in enumerate(FIRST_KINDS[:-1]):
            self._chosen[suit] = (1 + suit * len(hands) + rows) * (kinds >> first & 1)
        self._chosen[-1] = 1 + suits.size + np.arange(len(rows))

    def shanten(self, sets: _Integers) -> Steps:
        """Toward so many sets and a pair."""
        return _regular_shanten(sets, _profiles(self._codes).take(self._chosen))

    def acceptance(self, sets: _Integers) -> Acceptance:
        return _regular(sets, self._codes, self._groups, self._chosen, self._full)


def discard_tables(counts: ArrayLike, special: SpecialShapes = ALL_SHAPES) -> Acceptance:
    """Shanten [N, 34] and accepted kinds [N, 34] after each discard from each hand.

    A kind that is not held has shanten `IMPOSSIBLE` and accepts nothing.
    """
    hands, sets = _checked(counts, DISCARDING_SIZES)
    table = Acceptance(np.full(hands.shape, IMPOSSIBLE, np.int8), np.zeros(hands.shape, np.int64))
    for start in range(0, len(hands), _CHUNK):
        part = slice(start, start + _CHUNK)
        cells = np.flatnonzero(hands[part] > 0)
        found = _after_discards(hands[part], sets[part], cells, special)
        table.shanten[part].ravel()[cells] = found.shanten
        table.accepted[part].ravel()[cells] = found.accepted
    return table


def widest_acceptance(counts: ArrayLike, unseen: _Integers) -> NDArray[np.int16]:
    """[N]: the most unseen tiles that a hand accepts, after a discard that leaves it nearest."""
    hands, sets = _checked(counts, DISCARDING_SIZES)
    widest = np.zeros(len(hands), np.int16)
    for start in range(0, len(hands), _CHUNK):
        part = slice(start, start + _CHUNK)
        cells = _nearest_discards(hands[part], sets[part])
        found, rows = _after_discards(hands[part], sets[part], cells, ALL_SHAPES), cells // KINDS
        np.maximum.at(widest[part], rows, accepted_copies(found.accepted, unseen[part][rows]))
    return widest


def accepted_copies(accepted: Masks, unseen: ArrayLike) -> NDArray[np.int16]:
    """How many unseen tiles each mask accepts, given masks [N] or [N, 34] and unseen [N, 34]."""
    left = np.asarray(unseen)
    copies = np.zeros(accepted.shape, np.int16)
    for least in range(1, COPIES + 1):
        copies += np.bitwise_count(accepted.T & masks_of(left >= least)).T
    return copies


def accepted_flags(accepted: Masks) -> NDArray[np.bool_]:
    """Masks spread out along a new last axis of 34 kinds."""
    octets = np.ascontiguousarray(accepted, "<i8")[..., None].view(np.uint8)
    return np.unpackbits(octets, axis=-1, count=KINDS, bitorder="little").view(np.bool_)


def _checked(counts: ArrayLike, allowed: tuple[int, ...]) -> tuple[_Integers, _Integers]:
    """The hands as an array, and how many sets each has to make."""
    hands = np.asarray(counts)
    if hands.shape == (0,):
        hands = np.zeros((0, KINDS), np.int8)
    if hands.shape[1:] != (KINDS,) or hands.min(initial=0) < 0 or hands.max(initial=0) > COPIES:
        raise wrong_copies()
    hands = hands.astype(np.int8, order="C")
    sizes = hands.sum(axis=1, dtype=np.intp)
    for size in np.flatnonzero(np.bincount(sizes)).tolist():
        if size not in allowed:
            raise wrong_size(size, allowed)
    return hands, sizes // 3


def masks_of(flags: NDArray[np.bool_]) -> Masks:
    """[N, 34] flags as [N] masks."""
    padded = np.zeros((len(flags), 64), np.bool_)
    padded[:, :KINDS] = flags
    return np.packbits(padded, bitorder="little").view("<i8")


def codes_of(hands: _Integers) -> _Integers:
    """[group, hand]"""
    return np.stack(
        [
            empty + hands[:, first : first + SUIT_SIZE] @ _STEPS[first : first + SUIT_SIZE]
            for first, empty in zip(FIRST_KINDS, EMPTY_CODES, strict=True)
        ]
    )


def _profiles(codes: _Integers) -> _Integers:
    # Only a fifth copy can run off the table, and those are struck out afterwards.
    return _PROFILE.take(codes, mode="clip").astype(np.intp)


def _merge(one: _Integers, other: _Integers) -> _Integers:
    return _MERGED.take(one * len(_MERGED) + other)


def _steps(sets: _Integers, profile: _Integers) -> Steps:
    """The shanten toward so many sets and a pair, from the profile of a whole hand."""
    return _LACKING.take(sets * len(_MERGED) + profile) - 1


def _nearest_discards(hands: _Integers, sets: _Integers) -> _Integers:
    """The cells of `hands` whose discard leaves the least shanten."""
    rows, kinds = np.nonzero(hands)
    whole, groups = codes_of(hands), kinds // SUIT_SIZE
    rests = np.array(_rests(_profiles(whole)))[groups, rows]
    left = _merge(_profiles(whole[groups, rows] - _STEPS[kinds]), rests)
    sets, (held, paired) = sets.take(rows), _left_with(hands, rows, kinds, 1, 2)
    steps = _steps(sets, left)
    for shape in _special(sets, held, paired, ALL_SHAPES):
        steps = np.minimum(steps, shape.shanten)
    least = np.minimum.reduceat(steps, np.flatnonzero(np.diff(rows, prepend=-1)))
    return np.asarray((rows * KINDS + kinds)[steps == least.take(rows)])


def _left_with(hands: _Integers, rows: _Integers, kinds: _Integers, *copies: int) -> list[Masks]:
    """The kinds of which so many copies or more are left, after each row's discard."""
    had = hands.take(rows * KINDS + kinds)
    return [
        masks_of(hands >= least).take(rows) ^ ((had == least).astype(np.int64) << kinds)
        for least in copies
    ]


def _rests(profiles: _Integers) -> tuple[_Integers, ...]:
    """For each group, the profile of the other three."""
    a, b, c, d = profiles
    ab, cd = _merge(a, b), _merge(c, d)
    return _merge(b, cd), _merge(a, cd), _merge(ab, d), _merge(ab, c)


def _after_discards(
    hands: _Integers, sets: _Integers, cells: _Integers, special: SpecialShapes
) -> Acceptance:
    """One answer for each cell of `hands` that is discarded from."""
    rows = cells // KINDS
    kinds = cells - rows * KINDS
    groups = kinds // SUIT_SIZE
    whole = codes_of(hands)
    # A discard changes one group. The other three are shared with the hand's other discards.
    codes = np.concatenate([whole.ravel(), whole[groups, rows] - _STEPS[kinds]])
    code_groups = np.concatenate([np.arange(_GROUPS).repeat(len(hands)), groups])
    chosen = np.arange(_GROUPS)[:, None] * len(hands) + rows
    each = np.arange(len(cells))
    chosen[groups, each] = whole.size + each

    held, paired, full = _left_with(hands, rows, kinds, 1, 2, COPIES)
    sets = sets.take(rows)
    regular = _regular(sets, codes, code_groups, chosen, full)
    return _best(regular, *_special(sets, held, paired, special))


def _regular_shanten(sets: _Integers, profiles: _Integers) -> Steps:
    a, b, c, d = profiles
    return _steps(sets, _merge(_merge(a, b), _merge(c, d)))


def _regular(
    sets: _Integers, codes: _Integers, groups: _Integers, chosen: _Integers, full: Masks
) -> Acceptance:
    """Sets and a pair. `chosen` [group, hand] says which of the `codes` make up each hand."""
    size = len(_MERGED)
    profiles = _profiles(codes)
    drawn = _PROFILE.take(codes + _DRAW_STEPS.take(groups, axis=1), mode="clip")
    nearer = _NEARER_GOALS.take(profiles * size + drawn)  # [place in the group, code]

    own = profiles.take(chosen)
    rests = _rests(own)
    accepted = np.zeros(len(sets), np.int64)
    place_bits = (1 << np.arange(SUIT_SIZE, dtype=np.int16))[:, None]
    for group, first in enumerate(FIRST_KINDS):
        goals = _BEST_GOALS.take((sets * size + own[group]) * size + rests[group])
        helps = (nearer.take(chosen[group], axis=1) & goals) != 0
        accepted |= (helps * place_bits).sum(axis=0, dtype=np.int16).astype(np.int64) << first
    return Acceptance(_steps(sets, _merge(own[0], rests[0])), accepted & ~full)


def _special(
    sets: _Integers, held: Masks, paired: Masks, special: SpecialShapes
) -> tuple[Acceptance, Acceptance]:
    """Seven pairs, and thirteen orphans."""
    closed = sets == MOST_SETS
    new_kinds = np.maximum(7 - _size(held), 0)
    pairs = Acceptance(
        np.where(closed & special.seven_pairs, 6 - _size(paired) + new_kinds, IMPOSSIBLE),
        np.where(new_kinds > 0, ALL_KINDS, held) ^ paired,
    )
    has_pair = (paired & ORPHAN_MASK) != 0
    steps = 13 - _size(held & ORPHAN_MASK) - has_pair
    orphans = Acceptance(
        np.where(closed & special.thirteen_orphans, steps, IMPOSSIBLE),
        ORPHAN_MASK & ~(held * has_pair),
    )
    return pairs, orphans


def _size(masks: Masks) -> Steps:
    return np.bitwise_count(masks).astype(np.int8)


def _best(*shapes: Acceptance) -> Acceptance:
    """The nearest shape. When several are equally near, the kinds of all are accepted."""
    least = np.minimum.reduce([shape.shanten for shape in shapes])
    accepted = np.zeros(len(least), np.int64)
    for shape in shapes:
        accepted |= shape.accepted * (shape.shanten == least)
    return Acceptance(least, accepted)
