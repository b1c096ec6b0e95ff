"""What makes a chow, a pung and a kong."""

from collections.abc import Iterable
from functools import lru_cache

from parsers.model.events import Meld, MeldKind
from parsers.model.tiles import HONOURS, KIND, KINDS, Kind, Tile, Tiles

# Looking up an enum's member is slow, and these are tested at every call and win.
CHOW, PUNG, KONG, ADDED_KONG, CONCEALED_KONG = MeldKind
KONGS = (KONG, ADDED_KONG, CONCEALED_KONG)


@lru_cache(maxsize=4096)
def is_set(kind: MeldKind, tiles: Tiles) -> bool:
    kinds = sorted(KIND[tile] for tile in tiles)
    if len(kinds) != (4 if kind in KONGS else 3) or kinds[-1] >= KINDS:
        return False
    lowest = kinds[0]
    if kind is CHOW:
        return lowest < HONOURS and lowest % 9 < 7 and kinds == [lowest, lowest + 1, lowest + 2]
    return lowest == kinds[-1]


@lru_cache(maxsize=4096)
def swap_kinds(kind: MeldKind, called: Tile, tiles: Tiles) -> tuple[Kind, ...]:
    """The kinds that would have made a set with the same two tiles from the hand."""
    taken = KIND[called]
    if kind is CHOW:
        lowest = min(KIND[tile] for tile in tiles)
        if taken == lowest and taken % 9 < 6:
            return taken, taken + 3
        if taken == lowest + 2 and taken % 9 > 2:
            return taken, taken - 3
    return (taken,)


def suji_of(kind: Kind) -> list[Kind]:
    """For a number, the other ends of the two-sided waits on it."""
    return [kind + step for step in (-3, 3) if 0 <= kind % 9 + step < 9]


def suits_of(melds: Iterable[Meld]) -> set[int]:
    """From 0 for characters. Honours are no suit."""
    return {KIND[meld.tiles[0]] // 9 for meld in melds} - {HONOURS // 9}
