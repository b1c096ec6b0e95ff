"""How many tiles a hand lacks of one kind of winning hand, and which kinds would bring it nearer.

A set of kinds is a mask, with bit `1 << kind` for each. Pungs, pairs and orphans that need a tile
of which no copy is left are out of reach. For chows, that shows only in the useful tiles.
"""

from collections.abc import Sequence
from enum import Enum
from functools import cache, lru_cache
from itertools import combinations_with_replacement, product
from operator import mul
from typing import NamedTuple

import numpy as np

from analyzer.hands.shanten import ORPHAN_MASK, mask_of, partial_shanten
from analyzer.hands.tables import COPIES, MOST_SETS, SUIT_SIZE
from parsers.model.tiles import HONOURS, KINDS, MAN, PIN, SOU, Kind

OUT_OF_REACH = 99
HONOUR_MASK = (1 << KINDS) - (1 << HONOURS)

Gap = tuple[int, int]
"""The tiles lacking, and the mask of the kinds that lessen them."""
_NO_WAY: Gap = OUT_OF_REACH, 0


class Build(Enum):
    ANY = "any sets"  # English: never shown
    CHOWS = "all_chows"
    PUNGS = "all_pungs"
    PAIRS = "seven_pairs"
    ORPHANS = "thirteen_orphans"


# Looking up an enum's member is slow, and these are tested for every discard.
_ANY, _CHOWS, _PUNGS, _PAIRS, _ = Build


class Stock(NamedTuple):
    """Tiles by kind, and the masks of the kinds that have at least one, two, three and four."""

    counts: tuple[int, ...]
    least: tuple[int, ...]

    @classmethod
    def of(cls, counts: Sequence[int]) -> "Stock":
        least = [0] * COPIES
        for kind, count in enumerate(counts):
            for copy in range(count):
                least[copy] |= 1 << kind
        return cls(tuple(counts), tuple(least))

    def without(self, kind: Kind) -> "Stock":
        counts, least = list(self.counts), list(self.least)
        counts[kind] -= 1
        least[counts[kind]] ^= 1 << kind
        return Stock(tuple(counts), tuple(least))

    def among(self, mask: int) -> int:
        """How many of the tiles are of these kinds."""
        a, b, c, d = self.least
        return (
            (a & mask).bit_count()
            + (b & mask).bit_count()
            + (c & mask).bit_count()
            + (d & mask).bit_count()
        )


class Form(NamedTuple):
    """A shape made of the `kinds`, with `pungs` of these honours and perhaps a certain `pair`."""

    shape: Build
    kinds: int
    pungs: tuple[Kind, ...] = ()
    pair: Kind | None = None


def gap(form: Form, held: Stock, unseen: Stock, sets: int) -> Gap:
    """`held` are the concealed tiles, which have to make so many sets and a pair."""
    shape, kinds, pungs, pair = form
    lacking = useful = 0
    for kind in pungs if pair is None else (*pungs, pair):
        missing = (2 if kind == pair else 3) - held.counts[kind]
        if missing > unseen.counts[kind]:
            return _NO_WAY
        if missing > 0:
            lacking += missing
            useful |= 1 << kind
        kinds &= ~(1 << kind)
    sets -= len(pungs)
    if shape is _ANY:
        unwanted = held.least[0] & ~kinds
        counts = tuple(map(mul, held.counts, _flags(kinds))) if unwanted else held.counts
        if pair is not None:
            counts = (*counts[:pair], 2, *counts[pair + 1 :])
        rest, more = _to_any_sets(counts, sets)
    elif shape is _PUNGS:
        rest, more = _to_pungs(kinds, held, unseen, sets, pair is None)
    elif shape is _CHOWS:
        rest, more = _to_chows(kinds, held, sets)
    elif shape is _PAIRS:
        rest, more = _to_pairs(kinds, held, unseen)
    else:
        rest, more = _to_orphans(held, unseen)
    return lacking + rest, useful | more & kinds


@cache
def _flags(mask: int) -> tuple[int, ...]:
    return tuple(mask >> kind & 1 for kind in range(KINDS))


@lru_cache(maxsize=1 << 14)
def _to_any_sets(counts: tuple[int, ...], sets: int) -> Gap:
    steps, kinds = partial_shanten(counts, sets)
    return steps + 1, _mask_of_kinds(kinds)


_mask_of_kinds = lru_cache(maxsize=1 << 14)(mask_of)


def _pair_makers(kinds: int, held: Stock, unseen: Stock) -> tuple[int, int, int]:
    """The kinds that can be a pair with no more tiles, with one and with two."""
    one, two = held.least[:2]
    return kinds & two, kinds & (one ^ two) & unseen.least[0], kinds & ~one & unseen.least[1]


def _to_pungs(kinds: int, held: Stock, unseen: Stock, sets: int, with_pair: bool) -> Gap:
    one, two, three, _ = held.least
    left = unseen.least
    # By the tiles that they lack: kinds that can be a pung, then those that can be only a pair.
    a, b = kinds & three, kinds & (two ^ three) & left[0]
    c, d = kinds & (one ^ two) & left[1], kinds & ~one & left[2]
    e, f, g = _pair_makers(kinds & ~(a | b | c | d), held, unseen)
    classes = a, b, c, d, e, f, g
    lacking, needed = _fill_pungs(tuple(map(int.bit_count, classes)), sets, with_pair)
    return lacking, sum([classes[index] for index in needed])


@lru_cache(maxsize=1 << 15)
def _fill_pungs(sizes: tuple[int, ...], sets: int, with_pair: bool) -> tuple[int, tuple[int, ...]]:
    """The fewest tiles lacking, and the classes that lack some on a shortest way."""
    pairs = [(index, cost) for index, cost in enumerate((0, 0, 1, 2, 0, 1, 2)) if sizes[index]]
    best, needed = OUT_OF_REACH, set[int]()
    for pair, lacking in pairs if with_pair else [(-1, 0)]:
        used, wanted = {pair} if lacking else set(), sets
        for cost, size in enumerate(sizes[:4]):
            if taken := min(wanted, size - (cost == pair)):
                lacking, wanted = lacking + taken * cost, wanted - taken
                used.add(cost)
        if not wanted and lacking <= best:
            best, needed = lacking, used | needed if lacking == best else used
    return best, tuple(needed - {0})


def _to_pairs(kinds: int, held: Stock, unseen: Stock) -> Gap:
    wanted, lacking, useful = 7, 0, 0
    for cost, makers in enumerate(_pair_makers(kinds, held, unseen)):
        taken = min(wanted, makers.bit_count())
        lacking, wanted = lacking + taken * cost, wanted - taken
        useful |= makers if taken and cost else 0
    return _NO_WAY if wanted else (lacking, useful)


def _to_orphans(held: Stock, unseen: Stock) -> Gap:
    missing = ORPHAN_MASK & ~held.least[0]
    paired, single, absent = _pair_makers(ORPHAN_MASK, held, unseen)
    if missing & ~unseen.least[0] or not paired | single | absent:
        return _NO_WAY
    return (missing.bit_count(), missing) if paired else (missing.bit_count() + 1, missing | single)


def _to_chows(kinds: int, held: Stock, sets: int) -> Gap:
    counts, (one, two) = held.counts, held.least[:2]
    suits = [
        _suit_gaps(counts[first : first + SUIT_SIZE]) if kinds >> first & 1 else _NO_SUIT
        for first in (MAN, PIN, SOU)
    ]
    honours = kinds & HONOUR_MASK
    pair = 0 if honours & two else 1 if honours & one else 2 if honours else OUT_OF_REACH
    lacking, goals = _share_chows(suits[0][0], suits[1][0], suits[2][0], pair, sets)
    useful = 0
    for suit, goal in goals:
        if suit < len(suits):
            useful |= suits[suit][1][goal] << SUIT_SIZE * suit
        elif pair:
            useful |= honours & one or honours
    return lacking, useful


_Profile = tuple[int, ...]
"""One number for each goal of a suit: `2 * chows + pairs`."""
_GOALS = 2 * (MOST_SETS + 1)
_NO_SUIT = (0, *[OUT_OF_REACH] * (_GOALS - 1)), (0,) * _GOALS


@lru_cache(maxsize=1 << 15)
def _share_chows(
    a: _Profile, b: _Profile, c: _Profile, honour_pair: int, sets: int
) -> tuple[int, tuple[tuple[int, int], ...]]:
    """The fewest tiles lacking, and each suit's goals on a shortest way. Honours are suit 3."""
    ways = _ways_to_share(sets)
    costs = [a[i] + b[j] + c[k] + honour_pair * h for i, j, k, h in ways]
    best = min(costs)
    goals = {
        goal for way, n in zip(ways, costs, strict=True) if n == best for goal in enumerate(way)
    }
    return best, tuple(goal for goal in goals if goal[1])


@cache
def _ways_to_share(sets: int) -> list[tuple[int, ...]]:
    return [
        tuple(2 * chows + (suit == pair) for suit, chows in enumerate((*split, 0)))
        for split in product(range(sets + 1), repeat=3)
        for pair in range(4)
        if sum(split) == sets
    ]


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
def _suit_gaps(counts: tuple[int, ...]) -> tuple[_Profile, _Profile]:
    """For each goal, the tiles lacking and the mask of the places that lessen them."""
    ways, goals, starts = _suit_goals()
    missing = ways & ~_bits(counts)
    lacking = np.bitwise_count(missing)
    least = np.minimum.reduceat(lacking, starts)
    useful = np.bitwise_or.reduceat(missing * (lacking == least.take(goals)), starts)
    useful |= useful >> 2 * SUIT_SIZE
    useful |= useful >> SUIT_SIZE
    return tuple(least.tolist()), tuple((useful & (1 << SUIT_SIZE) - 1).tolist())
