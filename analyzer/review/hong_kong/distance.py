"""How many tiles a hand lacks of one kind of winning hand, and which kinds would bring it nearer.

A set of kinds is a mask, with bit `1 << kind` for each. Pungs, pairs and orphans that need a tile
of which no copy is left are out of reach. For chows, that shows only in the useful tiles.
"""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import cache, lru_cache
from itertools import combinations_with_replacement, product
from typing import NamedTuple

import numpy as np

from analyzer.hands import batch
from analyzer.hands.tables import BASE, COPIES, MOST_SETS, SUIT_SIZE
from analyzer.review.coach.grid import Array
from parsers.model.tiles import HONOURS, KINDS

OUT_OF_REACH = 99
HONOUR_MASK = (1 << KINDS) - (1 << HONOURS)

_GOALS = 2 * (MOST_SETS + 1)  # of one suit: `2 * chows + pairs`
_CLASS_SIZES = 6, 6, 6, 6, 2, 2, 2  # counts from 0; more kinds of a class make no difference


class Build(IntEnum):
    """But for the first, each is named as its pattern is."""

    ANY = 0
    ALL_CHOWS = 1
    ALL_PUNGS = 2
    SEVEN_PAIRS = 3
    THIRTEEN_ORPHANS = 4


class Form(NamedTuple):
    """A shape made of the `kinds`, with `pungs` of these honours and perhaps a certain `pair`."""

    shape: Build
    kinds: int
    pungs: int = 0
    pair: int = 0


class Stock:
    """Hands beside the tiles that are unseen, with what any form would ask of them as masks."""

    def __init__(self, counts: Array, unseen: Array, sets: Array) -> None:
        self.counts, self.sets = counts, sets
        self.held, self.unseen = (
            np.stack([batch.masks_of(tiles > copy) for copy in range(COPIES)])
            for tiles in (counts, unseen)
        )
        (one, two, three, _), left = self.held, self.unseen
        # By the tiles that they lack: the kinds that can be a pung, and those that can be a pair.
        self.pungs = three, (two ^ three) & left[0], (one ^ two) & left[1], ~one & left[2]
        self.pairs = two, (one ^ two) & left[0], ~one & left[1]

    def live(self, masks: Array, rows: Array) -> Array:
        """How many unseen tiles are of these kinds."""
        return _total(left.take(rows) & masks for left in self.unseen)


class Gaps(NamedTuple):
    lacking: Array
    useful: Array  # the masks of the kinds that lessen it


def gaps(forms: Array, stock: Stock, rows: Array, with_useful: bool = True) -> Gaps:
    """From each of the `rows` of the stock to its `Form`, which is a column of `forms`."""
    shape, _, pungs, pair = forms
    no_pung, no_pair = (~np.bitwise_or.reduce(each) for each in (stock.pungs, stock.pairs))
    reachable = pungs & no_pung.take(rows) | pair & no_pair.take(rows) == 0
    left = stock.sets.take(rows) - np.bitwise_count(pungs)
    reachable &= left >= 0
    found = Gaps(np.full(len(rows), OUT_OF_REACH), np.zeros(len(rows), np.int64))
    for build, measure in _MEASURES.items():
        if len(at := np.flatnonzero(reachable & (shape == build))):
            kinds, pungs, pair = (part.take(at) for part in forms[1:])
            own, named = rows.take(at), pungs | pair
            wanted = _Wanted(own, kinds & ~named, left.take(at), pair, with_useful)
            rest, useful = measure(wanted, stock)
            one, two, three = (~held.take(own) for held in stock.held[:3])
            lacking = rest + _total((named & one, named & two, pungs & three))
            found.lacking[at] = np.minimum(lacking, OUT_OF_REACH)
            if with_useful:
                useful = pungs & three | pair & two | useful & wanted.kinds
                found.useful[at] = useful * (lacking < OUT_OF_REACH)
    return found


class _Wanted(NamedTuple):
    """What is left to make, beside the honours that the form names."""

    rows: Array  # of the stock
    kinds: Array
    sets: Array
    pair: Array  # 0 if that is still to be found
    with_useful: bool

    def among(self, masks: Iterable[Array]) -> list[Array]:
        return [mask.take(self.rows) & self.kinds for mask in masks]


def _size(masks: Array) -> Array:
    return np.asarray(np.bitwise_count(masks), np.intp)


def _total(masks: Iterable[Array]) -> Array:
    return np.asarray(sum(map(np.bitwise_count, masks)), np.intp)


def _to_any_sets(wanted: _Wanted, stock: Stock) -> Gaps:
    parts = batch.Parts(stock.counts, wanted.rows, wanted.kinds, wanted.pair)
    if not wanted.with_useful:
        return Gaps(parts.shanten(wanted.sets) + 1, wanted.kinds)
    steps, useful = parts.acceptance(wanted.sets)
    return Gaps(steps + 1, useful)


def _to_pungs(wanted: _Wanted, stock: Stock) -> Gaps:
    # By the tiles that they lack: kinds that can be a pung, then those that can be only a pair.
    others = ~np.bitwise_or.reduce(stock.pungs)
    classes = wanted.among([*stock.pungs, *(others & pairs for pairs in stock.pairs)])
    cases = (wanted.sets * 2 + (wanted.pair == 0)).astype(np.int32)
    for size, kinds in zip(_CLASS_SIZES, classes, strict=True):
        cases = cases * size + np.minimum(np.bitwise_count(kinds), size - 1)
    met = np.flatnonzero(np.bincount(cases))
    answers = np.empty((2, met[-1] + 1), np.int8)
    answers.T[met] = [_fill_pungs(case) for case in met.tolist()]
    lacking, needed = answers.take(cases, axis=1)
    if not wanted.with_useful:
        return Gaps(lacking, wanted.kinds)
    useful = [kinds * (needed >> number & 1) for number, kinds in enumerate(classes)]
    return Gaps(lacking, np.bitwise_or.reduce(useful))


@lru_cache(maxsize=1 << 15)
def _fill_pungs(case: int) -> tuple[int, int]:
    """The fewest tiles lacking, and as a mask the classes that lack some on a shortest way."""
    sets, with_pair, *sizes = map(int, np.unravel_index(case, (MOST_SETS + 1, 2, *_CLASS_SIZES)))
    pairs = [(index, cost) for index, cost in enumerate((0, 0, 1, 2, 0, 1, 2)) if sizes[index]]
    best, needed = OUT_OF_REACH, 0
    for pair, lacking in pairs if with_pair else [(-1, 0)]:
        used, wanted = 1 << pair if lacking else 0, sets
        for cost, size in enumerate(sizes[:4]):
            if taken := min(wanted, size - (cost == pair)):
                lacking, wanted = lacking + taken * cost, wanted - taken
                used |= 1 << cost
        if not wanted and lacking <= best:
            best, needed = lacking, used | needed if lacking == best else used
    return best, needed & ~1


def _to_pairs(wanted: _Wanted, stock: Stock) -> Gaps:
    pairs, lacking, useful = (np.full_like(wanted.kinds, start) for start in (7, 0, 0))
    for cost, makers in enumerate(wanted.among(stock.pairs)):
        taken = np.minimum(pairs, _size(makers))
        lacking, pairs = lacking + taken * cost, pairs - taken
        useful |= makers * (taken * cost > 0)
    return Gaps(lacking + OUT_OF_REACH * (pairs > 0), useful)


def _to_orphans(wanted: _Wanted, stock: Stock) -> Gaps:
    missing, gone = wanted.among([~stock.held[0], ~stock.unseen[0]])
    paired, single, absent = wanted.among(stock.pairs)
    hopeless = (missing & gone > 0) | (paired | single | absent == 0)
    lacking = _size(missing) + (paired == 0) + OUT_OF_REACH * hopeless
    return Gaps(lacking, missing | single * (paired == 0))


def _to_chows(wanted: _Wanted, stock: Stock) -> Gaps:
    suits = stock.counts[wanted.rows, :HONOURS].reshape(-1, SUIT_SIZE)
    codes, which = np.unique(suits @ BASE ** np.arange(SUIT_SIZE), return_inverse=True)
    found = np.array([_suit_gaps(code) for code in codes.tolist()])
    lacks, helps = found[which.reshape(-1, 3)].transpose(2, 1, 3, 0).copy()  # [suit, goal, row]
    starts = SUIT_SIZE * np.arange(3)[:, None]
    lacks[:, 1:] += (wanted.kinds >> starts & 1 == 0)[:, None] * np.int16(OUT_OF_REACH)
    honours = wanted.kinds & HONOUR_MASK
    one, two = wanted.among(stock.held[:2] & HONOUR_MASK)
    pair = np.select([two > 0, one > 0, honours > 0], range(3), OUT_OF_REACH).astype(np.int16)
    for_pair = np.select([two > 0, one > 0], [0, one], honours)
    result = Gaps(np.zeros_like(one), np.zeros_like(one))
    for sets in np.unique(wanted.sets).tolist():
        rows, (*goals, of_honours) = np.flatnonzero(wanted.sets == sets), _ways_to_share(sets).T
        costs = pair[rows] * (of_honours > 0)[:, None]  # [way, row]
        for suit, goal in enumerate(goals):
            costs += lacks[suit].take(rows, axis=1)[goal]
        result.lacking[rows] = least = costs.min(0)
        shortest = costs == least
        useful = for_pair[rows] * shortest[of_honours > 0].any(0)
        for suit, goal in enumerate(goals):
            places = np.bitwise_or.reduce(helps[suit].take(rows, axis=1)[goal] * shortest)
            useful |= places.astype(np.int64) << SUIT_SIZE * suit
        result.useful[rows] = useful
    return result


_MEASURES = dict(
    zip(Build, (_to_any_sets, _to_chows, _to_pungs, _to_pairs, _to_orphans), strict=True)
)


@cache
def _ways_to_share(sets: int) -> Array:
    """[way, suit]: each suit's goal. The honours are the fourth, and can only be the pair."""
    ways = [
        tuple(2 * chows + (suit == pair) for suit, chows in enumerate((*split, 0)))
        for split in product(range(sets + 1), repeat=3)
        for pair in range(4)
        if sum(split) == sets
    ]
    return np.array(ways)


def _bits(counts: Sequence[int]) -> int:
    """A bit for each tile: the first copies of the nine kinds, then the second, and so on."""
    return sum([_COLUMNS[count] << place for place, count in enumerate(counts)])


_COLUMNS = [sum(1 << SUIT_SIZE * copy for copy in range(count)) for count in range(COPIES + 1)]


@cache
def _suit_goals() -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Every way to make a goal, as `_bits`; the goal of each; and where each goal starts."""
    ways, goals = [], []
    for goal in range(_GOALS):
        for firsts in combinations_with_replacement(range(SUIT_SIZE - 2), goal // 2):
            chows = [sum(0 <= at - first <= 2 for first in firsts) for at in range(SUIT_SIZE)]
            for pair in range(SUIT_SIZE) if goal % 2 else [-1]:
                counts = [count + 2 * (at == pair) for at, count in enumerate(chows)]
                if max(counts) <= COPIES:
                    ways.append(_bits(counts))
                    goals.append(goal)
    return np.array(ways), np.array(goals), np.searchsorted(goals, range(_GOALS))


@lru_cache(maxsize=1 << 15)
def _suit_gaps(code: int) -> Array:
    """For each goal, the tiles lacking and the mask of the places that lessen them."""
    ways, goals, starts = _suit_goals()
    missing = ways & ~_bits([code // BASE**place % BASE for place in range(SUIT_SIZE)])
    lacking = np.bitwise_count(missing)
    least = np.minimum.reduceat(lacking, starts)
    useful = np.bitwise_or.reduceat(missing * (lacking == least.take(goals)), starts)
    useful |= useful >> 2 * SUIT_SIZE
    useful |= useful >> SUIT_SIZE
    return np.array([least, useful & (1 << SUIT_SIZE) - 1], np.int16)
