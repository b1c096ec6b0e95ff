"""Seeded random hands, as counts, that reach the corners of shanten."""

import random

from analyzer.hands.shapes import count_kinds
from parsers.model.tiles import KINDS, ORPHANS, parse_tiles


def counts_of(text):
    return count_kinds(parse_tiles(text))


def changed(counts, kind, by):
    return [count + by * (index == kind) for index, count in enumerate(counts)]


def random_hands(seed, number, sizes):
    rng = random.Random(seed)
    return [_hand(rng, rng.choice(sizes)) for _ in range(number)]


def _hand(rng, size):
    suit = 9 * rng.randrange(3)
    flush = list(range(suit, suit + 9))
    kinds = rng.choice(
        [
            range(KINDS),
            flush,
            flush + list(range(27, KINDS)),
            [*ORPHANS, rng.choice(flush[1:8])],
            rng.sample(range(KINDS), 4),  # fours of a kind
            rng.sample(range(KINDS), 8),  # pairs
            None,
            None,
        ]
    )
    if kinds is None:
        return _nearly_complete(rng, size, rng.choice([range(KINDS), flush]))
    return count_kinds(rng.sample(list(kinds) * 4, size))


def _nearly_complete(rng, size, kinds):
    while True:
        tiles = [rng.choice(kinds)] * 2
        while len(tiles) < size:
            kind = rng.choice(kinds)
            chow = kind < 27 and kind % 9 < 7 and rng.random() < 0.8
            tiles += [kind, kind + 1, kind + 2] if chow else [kind] * 3
        if rng.random() < 0.4:
            tiles[rng.randrange(len(tiles))] = rng.choice(kinds)
        counts = count_kinds(rng.sample(tiles, size))
        if max(counts) <= 4:
            return counts
