"""How far one hand is from ready, and which tiles bring it nearer. `batch` does many at once.

Shanten is exact: one less than the fewest tiles that the hand lacks of any winning hand with at
most four of a kind. Only concealed tiles are given, and their number tells how many melds there
are. Whether an accepted kind can still be drawn is for the caller, who knows what is unseen.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from analyzer.hands import tables
from analyzer.hands.shapes import ALL_SHAPES, Counts, SpecialShapes
from analyzer.hands.tables import COPIES, EMPTY_CODES, MOST_SETS, MOST_TILES, STEPS, SUIT_SIZE
from parsers.errors import TileError
from parsers.messages import msg
from parsers.model.tiles import HONOURS, KIND, KINDS, MAN, ORPHANS, PIN, SOU, Kind, Tile

# A set of kinds is a mask, with bit `1 << kind` for each.
ALL_KINDS = (1 << KINDS) - 1
ORPHAN_MASK = sum(1 << kind for kind in ORPHANS)

WAITING_SIZES = tuple(range(1, MOST_TILES, 3))
DISCARDING_SIZES = tuple(size + 1 for size in WAITING_SIZES)
HAND_SIZES = tuple(sorted(WAITING_SIZES + DISCARDING_SIZES))

_LOW_HALF = (1 << SOU) - 1
_NEVER = (99, 0)  # the shanten and accepted kinds of a shape that is not allowed


class DiscardOption(NamedTuple):
    """The hand that is left after discarding `kind`."""

    kind: Kind
    shanten: int
    accepted: tuple[Kind, ...]


def shanten(counts: Counts, special: SpecialShapes = ALL_SHAPES) -> int:
    """0 is ready and -1 complete. With a tile to discard, it is that of the best discard."""
    sets = _sets(counts, HAND_SIZES)
    a, b, c, d = groups = _groups(counts)
    regular = _plan(sets, a.profile, b.profile, c.profile, d.profile)[0]
    if sets < MOST_SETS:
        return regular
    return min(regular, _special(*_held_and_paired(groups), special)[0])


def accepted(counts: Counts, special: SpecialShapes = ALL_SHAPES) -> tuple[Kind, ...]:
    """The kinds that lower the shanten of a hand that is waiting for a tile."""
    sets = _sets(counts, WAITING_SIZES)
    groups = _groups(counts)
    best = _regular(sets, *groups)
    if sets == MOST_SETS:
        best = _better(best, _special(*_held_and_paired(groups), special))
    return kinds_of(best[1])


def discard_table(counts: Counts, special: SpecialShapes = ALL_SHAPES) -> list[DiscardOption]:
    """What each different discard would leave, in the order of the kinds."""
    sets = _sets(counts, DISCARDING_SIZES)
    groups = _groups(counts)
    held, paired = _held_and_paired(groups)
    # No discard brings a special shape nearer, so most discards need not look at them.
    special_at_best = (_special(held, paired, special) if sets == MOST_SETS else _NEVER)[0]
    options = []
    for place, group in enumerate(groups):
        left = list(groups)
        for kind, smaller in group.discards or group.find_discards():
            left[place] = smaller
            best = _regular(sets, *left)
            if special_at_best <= best[0]:
                still_held = held ^ group.held ^ smaller.held
                still_paired = paired ^ group.paired ^ smaller.paired
                best = _better(best, _special(still_held, still_paired, special))
            options.append(DiscardOption(kind, best[0], kinds_of(best[1])))
    return options


def partial_shanten(counts: Counts, sets: int) -> tuple[int, tuple[Kind, ...]]:
    """Shanten and accepted kinds for so many sets and a pair, from only some of a hand's tiles."""
    steps, mask = _regular(sets, *_groups(counts))
    return steps, kinds_of(mask)


def wrong_size(size: int, allowed: tuple[int, ...]) -> TileError:
    sizes = ", ".join(map(str, allowed[:-1]))
    return TileError(
        msg(
            "the hand has {size} concealed tiles, but needs {sizes} or {allowed}",
            size=size,
            sizes=sizes,
            allowed=allowed[-1],
        )
    )


def wrong_copies() -> TileError:
    return TileError(
        msg(
            "a hand holds from 0 to {copies} tiles of each of the {kinds} kinds",
            copies=COPIES,
            kinds=KINDS,
        )
    )


class _Group(dict[int, int]):
    """One suit, or the honours. It maps goals to the kinds that bring any of them nearer."""

    __slots__ = ("code", "counts", "discards", "first", "held", "paired", "profile")

    def __init__(self, first: Kind, counts: tuple[int, ...]) -> None:
        self.first = first
        self.counts = counts
        self.code = EMPTY_CODES[first // SUIT_SIZE]
        self.held = self.paired = 0
        for kind, count in enumerate(counts, first):
            if count:
                if not 0 < count <= COPIES:
                    raise wrong_copies()
                self.code += int(count) * STEPS[kind]
                self.held |= 1 << kind
                if count > 1:
                    self.paired |= 1 << kind
        self.profile = tables.load().profile[self.code]
        self.discards: list[tuple[Kind, _Group]] = []

    def __missing__(self, goals: int) -> int:
        table = tables.load()
        nearer = table.nearer_goals[self.profile]
        mask = 0
        for kind, count in enumerate(self.counts, self.first):
            if count < COPIES and nearer[table.profile[self.code + STEPS[kind]]] & goals:
                mask |= 1 << kind
        self[goals] = mask
        return mask

    def find_discards(self) -> list[tuple[Kind, "_Group"]]:
        """Each kind held, with the group that is left without one of it."""
        first, counts = self.first, self.counts
        self.discards = [
            (first + at, _group(first, (*counts[:at], count - 1, *counts[at + 1 :])))
            for at, count in enumerate(counts)
            if count
        ]
        return self.discards


_group = lru_cache(maxsize=1 << 16)(_Group)


def _sets(counts: Counts, allowed: tuple[int, ...]) -> int:
    """How many sets the concealed tiles have to make."""
    if len(counts) != KINDS:
        raise wrong_copies()
    size = sum(counts)
    if size not in allowed:
        raise wrong_size(size, allowed)
    return size // 3


def _groups(counts: Counts) -> tuple[_Group, _Group, _Group, _Group]:
    counts = tuple(counts)
    return (
        _group(MAN, counts[:PIN]),
        _group(PIN, counts[PIN:SOU]),
        _group(SOU, counts[SOU:HONOURS]),
        _group(HONOURS, counts[HONOURS:]),
    )


def _held_and_paired(groups: tuple[_Group, _Group, _Group, _Group]) -> tuple[int, int]:
    a, b, c, d = groups
    return a.held | b.held | c.held | d.held, a.paired | b.paired | c.paired | d.paired


@lru_cache(maxsize=1 << 16)
def _plan(sets: int, a: int, b: int, c: int, d: int) -> tuple[int, int, int, int, int]:
    """The shanten of four profiles, and the goals that each has on some shortest way."""
    table = tables.load()
    merged, goals = table.merged, table.best_goals[sets]
    ab, cd = merged[merged[a][b]], merged[merged[c][d]]
    lacking = table.lacking[sets][merged[ab[c]][d]]
    return lacking - 1, goals[a][cd[b]], goals[b][cd[a]], goals[c][ab[d]], goals[d][ab[c]]


def _regular(sets: int, a: _Group, b: _Group, c: _Group, d: _Group) -> tuple[int, int]:
    """Shanten and accepted kinds for sets and a pair."""
    steps, for_a, for_b, for_c, for_d = _plan(sets, a.profile, b.profile, c.profile, d.profile)
    return steps, a[for_a] | b[for_b] | c[for_c] | d[for_d]


def _special(held: int, paired: int, special: SpecialShapes) -> tuple[int, int]:
    """Shanten and accepted kinds for the special shapes that are allowed."""
    best = _NEVER
    if special.seven_pairs:
        singles = held ^ paired
        new_kinds = 7 - held.bit_count()
        steps = 6 - paired.bit_count()
        best = (steps + new_kinds, ALL_KINDS ^ paired) if new_kinds > 0 else (steps, singles)
    if special.thirteen_orphans:
        steps = 13 - (held & ORPHAN_MASK).bit_count()
        if steps - 1 <= best[0]:
            has_pair = paired & ORPHAN_MASK
            orphans = (steps - 1, ORPHAN_MASK & ~held) if has_pair else (steps, ORPHAN_MASK)
            best = _better(best, orphans)
    return best


def _better(one: tuple[int, int], other: tuple[int, int]) -> tuple[int, int]:
    """The nearer of two shapes. When they are equally near, the kinds of both are accepted."""
    if one[0] == other[0]:
        return one[0], one[1] | other[1]
    return one if one[0] < other[0] else other


def mask_of(tiles: Iterable[Tile]) -> int:
    mask = 0
    for tile in tiles:
        mask |= 1 << KIND[tile]
    return mask


def kinds_of(mask: int) -> tuple[Kind, ...]:
    """Whole masks seldom come again, but their halves do."""
    low = mask & _LOW_HALF
    return _kinds_of_half(low) + _kinds_of_half(mask ^ low)


@cache
def _kinds_of_half(mask: int) -> tuple[Kind, ...]:
    if not mask:
        return ()
    highest = mask.bit_length() - 1
    return (*_kinds_of_half(mask ^ 1 << highest), highest)
