"""Work out the tables that `analyzer.hands.tables` describes, and write their file."""

import zlib
from itertools import combinations_with_replacement, product
from typing import TypeAlias

import numpy as np
from msgspec import msgpack
from numpy.typing import NDArray

from analyzer.hands.tables import BASE, COPIES, FILE, MOST_SETS, MOST_TILES, SUIT_SIZE, Tables
from parsers.model.tiles import HONOURS, KINDS

Numbers: TypeAlias = NDArray[np.int8]

_GOALS = tuple(product(range(MOST_SETS + 1), (0, 1)))
_FAR = 50


def build() -> Tables:
    suit, suit_fits = _lacking_by_code(SUIT_SIZE, chows=True)
    honours, honours_fit = _lacking_by_code(KINDS - HONOURS, chows=False)
    fits = np.concatenate([suit_fits, honours_fit])
    profiles, numbers = _distinct(np.concatenate([suit, honours]))
    by_code = np.zeros(len(fits), np.uint8)
    by_code[fits] = numbers
    profiles, merged = _close_under_merging(profiles)
    bits = 1 << np.arange(len(_GOALS))
    return Tables(
        profile=by_code.tobytes(),
        lacking=profiles[:, 1::2].T.tolist(),
        merged=merged,
        best_goals=[_best_goals(profiles, sets) for sets in range(MOST_SETS + 1)],
        nearer_goals=((profiles[None, :] < profiles[:, None]) @ bits).tolist(),
    )


def _lacking_by_code(size: int, *, chows: bool) -> tuple[Numbers, NDArray[np.bool_]]:
    """The profile of each group that fits in a hand, and which codes those are."""
    fits = np.indices((BASE,) * size, np.int8).sum(axis=0).ravel() <= MOST_TILES
    return np.stack([_lacking(size, *goal, chows=chows)[fits] for goal in _GOALS], axis=1), fits


def _lacking(size: int, sets: int, pairs: int, *, chows: bool) -> Numbers:
    """How many tiles every group lacks for one goal.

    Groups that are the goal lack none. A tile fewer costs one more and a spare tile costs
    nothing, and since kinds do not affect each other, that can be spread one kind at a time.
    """
    lacking = np.full((BASE,) * size, _FAR, np.int8)
    melds = [(kind,) * 3 for kind in range(size)]
    if chows:
        melds += [(kind, kind + 1, kind + 2) for kind in range(size - 2)]
    heads = [(kind, kind) for kind in range(size)] if pairs else [()]
    for chosen, head in product(combinations_with_replacement(melds, sets), heads):
        tiles = sum(chosen, head)
        counts = tuple(tiles.count(kind) for kind in reversed(range(size)))
        if max(counts) <= COPIES:
            lacking[counts] = 0
    for _ in range(size):
        for count in reversed(range(COPIES)):
            np.minimum(lacking[count], lacking[count + 1] + 1, out=lacking[count])
        for count in range(COPIES):
            np.minimum(lacking[count + 1], lacking[count], out=lacking[count + 1])
        lacking = np.ascontiguousarray(np.moveaxis(lacking, 0, -1))
    return lacking.ravel()


def _distinct(profiles: Numbers) -> tuple[Numbers, list[int]]:
    """The different rows in the order in which they first appear, and each row's number."""
    seen: dict[bytes, int] = {}
    numbers = [seen.setdefault(row.tobytes(), len(seen)) for row in profiles]
    return np.frombuffer(b"".join(seen), np.int8).reshape(len(seen), -1), numbers


def _splits(profiles: Numbers, sets: int, pairs: int) -> Numbers:
    """[own, rest, own goal]: the tiles lacking in all, when the rest makes up the whole goal."""
    lacking = np.full((len(profiles), len(profiles), len(_GOALS)), _FAR, np.int8)
    for goal, (own_sets, own_pairs) in enumerate(_GOALS):
        if own_sets <= sets and own_pairs <= pairs:
            remainder = _GOALS.index((sets - own_sets, pairs - own_pairs))
            lacking[:, :, goal] = profiles[:, None, goal] + profiles[None, :, remainder]
    return lacking


def _close_under_merging(profiles: Numbers) -> tuple[Numbers, list[list[int]]]:
    """Add the profiles of several groups together until no new one appears."""
    while True:
        known = len(profiles)
        both = np.stack([_splits(profiles, *goal).min(axis=2).ravel() for goal in _GOALS], axis=1)
        profiles, numbers = _distinct(np.concatenate([profiles, both]))
        if len(profiles) == known:
            return profiles, [numbers[at : at + known] for at in range(known, len(numbers), known)]


def _best_goals(profiles: Numbers, sets: int) -> list[list[int]]:
    lacking = _splits(profiles, sets, 1)
    best = lacking == lacking.min(axis=2, keepdims=True)
    masks: list[list[int]] = (best @ (1 << np.arange(len(_GOALS)))).tolist()
    return masks


if __name__ == "__main__":
    FILE.write_bytes(zlib.compress(msgpack.encode(build()), 9))
