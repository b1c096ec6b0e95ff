"""Whether tiles make a winning shape, in how many ways, and which tiles would complete them."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple, TypeAlias

from parsers.model.tiles import HONOURS, KIND, KINDS, MAN, ORPHANS, PIN, SOU, Kind, Tile

Counts: TypeAlias = Sequence[int]
"""How many tiles there are of each of the 34 kinds."""

# A group is one suit, or the honours. Its code is a number with a byte for each kind's count.
_FIRSTS = (MAN, PIN, SOU, HONOURS)
_STEPS = tuple(1 << 8 * at for at in range(9))  # what one more tile adds to a code
_CODE_BITS = 8 * len(_STEPS)
_ONE_CODE = (1 << _CODE_BITS) - 1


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
_UNFIT = 2  # as many pairs as no hand has


def count_kinds(tiles: Iterable[Tile]) -> list[int]:
    """Count tiles by kind. Flowers and hidden tiles have no kind and must be left out."""
    counts = [0] * KINDS
    for tile in tiles:
        counts[KIND[tile]] += 1
    return counts


@lru_cache(maxsize=1 << 16)
def _group_readings(code: int, first: Kind) -> tuple[Reading, ...]:
    """Every way to use up a group in sets and at most one pair."""
    if not code:
        return (Reading(_NO_PAIR, (), ()),)
    counts = code.to_bytes(len(_STEPS), "little")
    at = len(counts) - len(counts.lstrip(b"\0"))
    kind, step, found = first + at, _STEPS[at], []
    if counts[at] >= 3:
        for pair, pungs, chows in _group_readings(code - 3 * step, first):
            found.append(Reading(pair, (kind, *pungs), chows))
    if first < HONOURS and at < 7 and counts[at + 1] and counts[at + 2]:
        for pair, pungs, chows in _group_readings(code - sum(_STEPS[at : at + 3]), first):
            found.append(Reading(pair, pungs, (kind, *chows)))
    if counts[at] >= 2 and sum(counts) % 3 == 2:
        for _, pungs, chows in _group_readings(code - 2 * step, first):
            found.append(Reading(kind, pungs, chows))
    return tuple(dict.fromkeys(found))


@cache
def _whole_groups(suited: bool) -> dict[int, int]:
    """The code of each group that is up to four sets and at most one pair, with its pairs."""
    sets = [3 * step for step in _STEPS]
    sets += [sum(_STEPS[at : at + 3]) for at in range(7) if suited]
    codes = {0}
    for _ in range(4):
        codes |= {code + one for code in codes for one in sets}
    return {code + 2 * step: 1 for code in codes for step in _STEPS} | dict.fromkeys(codes, 0)


def _codes_and_pairs(counts: Counts) -> tuple[list[int], list[int]]:
    """For each group. One that is not whole has `_UNFIT` pairs."""
    rest, codes, pairs = int.from_bytes(bytes(counts), "little"), [], []
    for first in _FIRSTS:
        codes.append(code := rest & _ONE_CODE)
        pairs.append(_whole_groups(first < HONOURS).get(code, _UNFIT))
        rest >>= _CODE_BITS
    return codes, pairs


def readings(counts: Counts) -> list[Reading]:
    """Every way to read concealed tiles, the winning tile among them, as sets and one pair."""
    codes, pairs = _codes_and_pairs(counts)
    if sum(pairs) != 1:
        return []
    return [
        Reading(
            max(a.pair, b.pair, c.pair, d.pair),
            a.pungs + b.pungs + c.pungs + d.pungs,
            a.chows + b.chows + c.chows,
        )
        for a, b, c, d in product(*map(_group_readings, codes, _FIRSTS))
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
    found, singles = _regular_waits(counts), counts.count(1)
    if singles == 1 and special.seven_pairs and counts.count(2) == 6:
        found = sorted({*found, counts.index(1)})
    if singles >= 11 and special.thirteen_orphans and sum(counts[kind] for kind in ORPHANS) == 13:
        lacking = [kind for kind in ORPHANS if not counts[kind]] or ORPHANS
        found = sorted({*found, *lacking})
    return tuple(found)


def _regular_waits(counts: Counts) -> list[Kind]:
    """One group lacks a tile, and with it there is one pair among them all."""
    codes, pairs = _codes_and_pairs(counts)
    total, found = sum(pairs), []
    for at, first in enumerate(_FIRSTS):
        if (needed := 1 - (total - pairs[at])) >= 0:
            code, whole = codes[at], _whole_groups(first < HONOURS)
            for kind, step in enumerate(_STEPS[: KINDS - first], first):
                if whole.get(code + step) == needed and counts[kind] < 4:
                    found.append(kind)
    return found
