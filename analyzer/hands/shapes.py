"""Whether tiles make a winning shape, in how many ways, and which tiles would complete them."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product
from operator import mul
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
    if not any(counts):
        return (Reading(_NO_PAIR, (), ()),)
    lowest = 0
    while not counts[lowest]:
        lowest += 1
    kind, before, (count, *after) = first + lowest, counts[:lowest], counts[lowest:]
    found = []
    if count >= 3:
        for pair, pungs, chows in _group_readings((*before, count - 3, *after), first):
            found.append(Reading(pair, (kind, *pungs), chows))
    if first < HONOURS and lowest < 7 and after[0] and after[1]:
        rest = (*before, count - 1, after[0] - 1, after[1] - 1, *after[2:])
        for pair, pungs, chows in _group_readings(rest, first):
            found.append(Reading(pair, pungs, (kind, *chows)))
    if count >= 2 and sum(counts) % 3 == 2:
        for _, pungs, chows in _group_readings((*before, count - 2, *after), first):
            found.append(Reading(kind, pungs, chows))
    return tuple(dict.fromkeys(found))


@lru_cache(maxsize=1 << 16)
def _group_fits(counts: tuple[int, ...], suited: bool) -> bool:
    """Whether a group has any reading. Finding that out is much quicker than listing them."""
    if not suited:
        return 1 not in counts and 4 not in counts and counts.count(2) <= 1
    if sum(counts) % 3 == 2:
        # The numbers of a set add up to a multiple of three, so the pair has three places.
        for at in range(2 * sum(map(mul, counts, range(9))) % 3, 9, 3):
            if counts[at] >= 2 and _group_fits(
                (*counts[:at], counts[at] - 2, *counts[at + 1 :]), True
            ):
                return True
        return False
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
    ways, pairs = [], 0
    for start, end in _GROUPS:
        group = tuple(counts[start:end])
        remainder = sum(group) % 3
        if remainder == 1:
            return []
        pairs += remainder == 2
        ways.append(_group_readings(group, start))
    if pairs != 1:
        return []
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


def groups_of(reading: Reading) -> list[tuple[Kind, ...]]:
    runs = [(first, first + 1, first + 2) for first in reading.chows]
    return sorted([(reading.pair,) * 2, *((kind,) * 3 for kind in reading.pungs), *runs])


def groupings(counts: Counts, special: SpecialShapes = ALL_SHAPES) -> list[list[tuple[Kind, ...]]]:
    """Every way to lay out complete tiles. Those in sets and a pair come first."""
    found = [groups_of(reading) for reading in readings(counts)]
    if special.seven_pairs and is_seven_pairs(counts):
        found.append([(kind,) * 2 for kind, copies in enumerate(counts) if copies])
    if special.thirteen_orphans and is_thirteen_orphans(counts):
        found.append([tuple(kind for kind in ORPHANS for _ in range(counts[kind]))])
    return found


def with_last(groups: list[tuple[Kind, ...]], last: tuple[Kind, ...]) -> list[tuple[Kind, ...]]:
    at = groups.index(last)
    return [*groups[:at], *groups[at + 1 :], last]


def completed_by(groups: list[tuple[Kind, ...]], kind: Kind) -> list[tuple[Kind, ...]]:
    """With a group of that kind last: a run if there is one, since that says most about a wait."""
    return with_last(groups, max((g for g in groups if kind in g), key=lambda g: len(set(g))))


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
