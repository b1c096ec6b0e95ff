"""Whether tiles make a winning shape, in how many ways, and which tiles would complete them."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple, TypeAlias

from parsers.model.tiles import HONOURS, KIND, KINDS, ORPHANS, Kind, Tile

Counts: TypeAlias = Sequence[int]
"""How many tiles there are of each of the 34 kinds."""

_GROUPS = ((0, 9), (9, 18), (18, HONOURS), (HONOURS, KINDS))


class Reading(NamedTuple):
    """Tiles read as sets and a pair. A chow is named by its lowest kind."""

    pair: Kind
    pungs: tuple[Kind, ...]
    chows: tuple[Kind, ...]


class SpecialShapes(NamedTuple):
    """The winning shapes that a rule set allows besides four sets and a pair."""

    seven_pairs: bool = True
    thirteen_orphans: bool = True


ALL_SHAPES = SpecialShapes()
_NO_PAIR = -1


def count_kinds(tiles: Iterable[Tile]) -> list[int]:
    """Count tiles by kind. Flowers and hidden tiles have no kind and must be left out."""
    counts = [0] * KINDS
    for tile in tiles:
        counts[KIND[tile]] += 1
    return counts


@lru_cache(maxsize=1 << 16)
def _group_readings(counts: tuple[int, ...], first: Kind) -> tuple[Reading, ...]:
    """Every way to use up one suit, or the honours, in sets and at most one pair."""
    lowest = next((index for index, count in enumerate(counts) if count), None)
    if lowest is None:
        return (Reading(_NO_PAIR, (), ()),)
    kind = first + lowest

    def rest(*used: int) -> tuple[Reading, ...]:
        left = list(counts)
        for offset in used:
            left[lowest + offset] -= 1
        return _group_readings(tuple(left), first) if min(left) >= 0 else ()

    found = [r._replace(pungs=(kind, *r.pungs)) for r in rest(0, 0, 0)]
    if first < HONOURS and lowest < 7:
        found += [r._replace(chows=(kind, *r.chows)) for r in rest(0, 1, 2)]
    if sum(counts) % 3 == 2:
        found += [r._replace(pair=kind) for r in rest(0, 0)]
    return tuple(dict.fromkeys(found))


@lru_cache(maxsize=1 << 16)
def _group_fits(counts: tuple[int, ...], suited: bool) -> bool:
    """Whether a group has any reading. Finding that out is much quicker than listing them."""
    if not suited:
        return 1 not in counts and 4 not in counts and counts.count(2) <= 1
    if sum(counts) % 3 == 2:
        return any(
            count >= 2 and _group_fits((*counts[:at], count - 2, *counts[at + 1 :]), True)
            for at, count in enumerate(counts)
        )
    # Three equal chows are also three pungs, so each number starts at most two chows.
    ending = running = 0
    for count in counts:
        left = count - ending - running
        if left < 0:
            return False
        ending, running = running, left % 3
    return not ending and not running


@lru_cache(maxsize=1 << 16)
def _group_waits(counts: tuple[int, ...], first: Kind) -> tuple[Kind, ...]:
    return tuple(
        first + at
        for at, count in enumerate(counts)
        if any(counts[max(at - 1, 0) : at + 2])
        and _group_fits((*counts[:at], count + 1, *counts[at + 1 :]), first < HONOURS)
    )


def readings(counts: Counts) -> list[Reading]:
    """Every way to read concealed tiles, the winning tile among them, as sets and one pair."""
    groups = [tuple(counts[start:end]) for start, end in _GROUPS]
    if sorted(sum(group) % 3 for group in groups) != [0, 0, 0, 2]:
        return []
    ways = [_group_readings(g, start) for g, (start, _) in zip(groups, _GROUPS, strict=True)]
    return [
        Reading(
            max(a.pair, b.pair, c.pair, d.pair),
            a.pungs + b.pungs + c.pungs + d.pungs,
            a.chows + b.chows + c.chows,
        )
        for a, b, c, d in product(*ways)
    ]


def is_seven_pairs(counts: Counts) -> bool:
    return counts.count(2) == 7


def is_thirteen_orphans(counts: Counts) -> bool:
    return all(counts[kind] for kind in ORPHANS) and sum(counts[kind] for kind in ORPHANS) == 14


def is_complete(counts: Counts, special: SpecialShapes = ALL_SHAPES) -> bool:
    return (
        bool(readings(counts))
        or (special.seven_pairs and is_seven_pairs(counts))
        or (special.thirteen_orphans and is_thirteen_orphans(counts))
    )


def waits(counts: Counts, special: SpecialShapes = ALL_SHAPES) -> tuple[Kind, ...]:
    """The kinds that complete these concealed tiles, but for one of which all four are in them."""
    found = set(_regular_waits(counts))
    if special.seven_pairs and counts.count(2) == 6 and counts.count(1) == 1:
        found.add(counts.index(1))
    if special.thirteen_orphans and counts.count(1) >= 11:
        orphans = [counts[kind] for kind in ORPHANS]
        if sum(orphans) == 13:
            found.update([kind for kind in ORPHANS if not counts[kind]] or ORPHANS)
    return tuple(sorted(kind for kind in found if counts[kind] < 4))


def _regular_waits(counts: Counts) -> tuple[Kind, ...]:
    uneven = []
    for start, end in _GROUPS:
        group = tuple(counts[start:end])
        if sum(group) % 3:
            uneven.append((group, start))
        elif not _group_fits(group, start < HONOURS):
            return ()
    # One group lacks a tile: either it also holds the pair, or exactly one other group does.
    remainders = [sum(group) % 3 for group, _ in uneven]
    if remainders == [1]:
        return _group_waits(*uneven[0])
    found: tuple[Kind, ...] = ()
    if remainders == [2, 2]:
        for waiting, (group, start) in (uneven, uneven[::-1]):
            if _group_fits(group, start < HONOURS):
                found += _group_waits(*waiting)
    return found
