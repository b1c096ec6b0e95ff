"""How many tiles a hand lacks of one kind of winning hand, and which kinds would bring it nearer.

A set of kinds is a mask, with bit `1 << kind` for each. Pungs, pairs and orphans that need a tile
of which no copy is left are out of reach. For chows, that shows only in the useful tiles.
"""

from collections.abc import Sequence
from enum import IntEnum
from functools import cache, lru_cache
from itertools import combinations_with_replacement, product
from typing import NamedTuple, Self

import numpy as np

from analyzer.hands import batch
from analyzer.hands.shanten import ORPHAN_MASK
from analyzer.hands.tables import BASE, COPIES, MOST_SETS, SUIT_SIZE
from analyzer.review.coach.grid import Array, flags
from parsers.model.tiles import HONOURS, KINDS

OUT_OF_REACH = 99
HONOUR_MASK = (1 << KINDS) - (1 << HONOURS)

_GOALS = 2 * (MOST_SETS + 1)  # of one suit: `2 * chows + pairs`
_SIZE = 8  # more kinds of one class than this make no difference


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


class Stock(NamedTuple):
    """Rows of tiles: by kind, and as the masks of the kinds with at least one, two, three, four."""

    counts: Array  # [row, 34]
    least: Array  # [4, row]

    @classmethod
    def of(cls, counts: Array) -> Self:
        return cls(counts, np.stack([batch.masks_of(counts > copy) for copy in range(COPIES)]))

    def at(self, rows: Array) -> Self:
        return type(self)(self.counts.take(rows, axis=0), self.least.take(rows, axis=1))

    def among(self, masks: Array) -> Array:
        """How many of the tiles are of these kinds."""
        return np.asarray(_size(self.least & masks).sum(0))


class Gaps(NamedTuple):
    lacking: Array
    useful: Array  # the masks of the kinds that lessen it


def gaps(forms: Array, held: Stock, unseen: Stock, sets: Array) -> Gaps:
    """A row for each `Form`. The tiles `held` have to make so many sets and a pair."""
    shape, kinds, pungs, pair = forms.T
    _, two, three, _ = held.least
    short = pungs & ~three | pair & ~two
    lacking = _size(~held.least[:2] & (pungs | pair)).sum(0) + _size(pungs & ~three)
    kinds, sets = kinds & ~(pungs | pair), sets - _size(pungs)
    can_pung = np.bitwise_or.reduce(_pung_makers(pungs, held, unseen))
    can_pair = np.bitwise_or.reduce(_pair_makers(pair, held, unseen))
    useful = np.zeros_like(kinds)
    for build, measure in _MEASURES.items():
        if len(rows := np.flatnonzero(shape == build)):
            wanted = _Wanted(kinds[rows], sets[rows], pair[rows])
            rest, useful[rows] = measure(wanted, held.at(rows), unseen.at(rows))
            lacking[rows] += rest
    reached = (can_pung == pungs) & (can_pair == pair) & (lacking < OUT_OF_REACH)
    return Gaps(np.where(reached, lacking, OUT_OF_REACH), (short | useful & kinds) * reached)


class _Wanted(NamedTuple):
    """What is left to make, beside the honours that the form names."""

    kinds: Array
    sets: Array
    pair: Array  # 0 if that is still to be found


def _size(masks: Array) -> Array:
    return np.asarray(np.bitwise_count(masks), np.intp)


def _to_any_sets(wanted: _Wanted, held: Stock, unseen: Stock) -> Gaps:
    counts = held.counts * flags(wanted.kinds) + flags(wanted.pair) * np.int8(2)
    steps, useful = batch.partial_acceptance(counts, wanted.sets)
    return Gaps(steps + 1, useful)


def _pair_makers(kinds: Array | int, held: Stock, unseen: Stock) -> list[Array]:
    """The kinds that can be a pair with no more tiles, with one and with two."""
    (one, two, _, _), left = held.least, unseen.least
    return [kinds & two, kinds & (one ^ two) & left[0], kinds & ~one & left[1]]


def _pung_makers(kinds: Array, held: Stock, unseen: Stock) -> list[Array]:
    (one, two, three, _), left = held.least, unseen.least
    needs = three, (two ^ three) & left[0], (one ^ two) & left[1], ~one & left[2]
    return [kinds & each for each in needs]


def _to_pungs(wanted: _Wanted, held: Stock, unseen: Stock) -> Gaps:
    # By the tiles that they lack: kinds that can be a pung, then those that can be only a pair.
    pungs = _pung_makers(wanted.kinds, held, unseen)
    others = wanted.kinds & ~np.bitwise_or.reduce(pungs)
    classes = np.array([*pungs, *_pair_makers(others, held, unseen)])
    most = np.array([wanted.sets + 1] * len(pungs) + [np.ones_like(wanted.sets)] * 3)
    digits = np.array([*np.minimum(_size(classes), most), wanted.sets, wanted.pair == 0])
    cases, case = np.unique(_SIZE ** np.arange(len(digits)) @ digits, return_inverse=True)
    lacking, needed = np.array([_fill_pungs(each) for each in cases.tolist()])[case].T
    return Gaps(lacking, (classes * (needed >> np.arange(len(classes))[:, None] & 1)).sum(0))


@lru_cache(maxsize=1 << 15)
def _fill_pungs(case: int) -> tuple[int, int]:
    """The fewest tiles lacking, and as a mask the classes that lack some on a shortest way."""
    *sizes, sets, with_pair = (case // _SIZE**digit % _SIZE for digit in range(9))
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


def _to_pairs(wanted: _Wanted, held: Stock, unseen: Stock) -> Gaps:
    pairs, lacking, useful = (np.full_like(wanted.kinds, start) for start in (7, 0, 0))
    for cost, makers in enumerate(_pair_makers(wanted.kinds, held, unseen)):
        taken = np.minimum(pairs, _size(makers))
        lacking, pairs = lacking + taken * cost, pairs - taken
        useful |= makers * (taken * cost > 0)
    return Gaps(lacking + OUT_OF_REACH * (pairs > 0), useful)


def _to_orphans(wanted: _Wanted, held: Stock, unseen: Stock) -> Gaps:
    missing = ORPHAN_MASK & ~held.least[0]
    paired, single, absent = _pair_makers(ORPHAN_MASK, held, unseen)
    hopeless = (missing & ~unseen.least[0] > 0) | (paired | single | absent == 0)
    lacking = _size(missing) + (paired == 0) + OUT_OF_REACH * hopeless
    return Gaps(lacking, missing | single * (paired == 0))


def _to_chows(wanted: _Wanted, held: Stock, unseen: Stock) -> Gaps:
    suits = held.counts[:, :HONOURS].reshape(-1, SUIT_SIZE)
    _, firsts, which = np.unique(suits @ BASE ** np.arange(SUIT_SIZE), True, True)
    found = np.array([_suit_gaps(tuple(counts)) for counts in suits[firsts].tolist()])
    lacks, helps = np.moveaxis(found[which].reshape(-1, 3, 2, _GOALS), 2, 0)
    starts = SUIT_SIZE * np.arange(3)
    lacks[..., 1:] += OUT_OF_REACH * (wanted.kinds[:, None] >> starts & 1 == 0)[..., None]
    honours = wanted.kinds & HONOUR_MASK
    one, two = honours & held.least[:2]
    pair = np.select([two > 0, one > 0, honours > 0], range(3), OUT_OF_REACH)
    for_pair = np.select([two > 0, one > 0], [0, one], honours)
    result = Gaps(np.zeros_like(pair), np.zeros_like(pair))
    for sets in np.unique(wanted.sets).tolist():
        rows, (*goals, of_honours) = np.flatnonzero(wanted.sets == sets), _ways_to_share(sets).T
        costs, useful = (each[rows, None] * of_honours for each in (pair, for_pair))
        for suit, goal in enumerate(goals):
            costs += lacks[rows, suit][:, goal]
            useful |= helps[rows, suit][:, goal] << SUIT_SIZE * suit
        result.lacking[rows] = least = costs.min(1)
        result.useful[rows] = np.bitwise_or.reduce(useful * (costs == least[:, None]), axis=1)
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
def _suit_gaps(counts: tuple[int, ...]) -> Array:
    """For each goal, the tiles lacking and the mask of the places that lessen them."""
    ways, goals, starts = _suit_goals()
    missing = ways & ~_bits(counts)
    lacking = np.bitwise_count(missing)
    least = np.minimum.reduceat(lacking, starts)
    useful = np.bitwise_or.reduceat(missing * (lacking == least.take(goals)), starts)
    useful |= useful >> 2 * SUIT_SIZE
    useful |= useful >> SUIT_SIZE
    return np.array([least, useful & (1 << SUIT_SIZE) - 1], np.int64)
