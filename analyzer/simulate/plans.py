"""The hands that a bot may aim for, and how far its tiles are from each."""

from collections.abc import Sequence
from typing import NamedTuple

from analyzer.hands.shanten import accepted, partial_shanten, shanten
from analyzer.hands.shapes import Counts, SpecialShapes
from parsers.model.events import Meld, MeldKind
from parsers.model.tiles import HONOURS, KIND, KINDS, MAN, ORPHANS, PIN, SOU, Kind

_EVERY_KIND = frozenset(range(KINDS))


class Plan(NamedTuple):
    example: str  # three sets and a pair that, with a fourth set, show what the plan is worth
    fourth_set: str
    kinds: frozenset[Kind] = _EVERY_KIND
    chows: bool = True

    def allows(self, melds: Sequence[Meld]) -> bool:
        return all(
            (self.chows or meld.kind is not MeldKind.CHOW)
            and all(KIND[tile] in self.kinds for tile in meld.tiles)
            for meld in melds
        )


def _flush(first: Kind, suit: str) -> Plan:
    kinds = frozenset((*range(first, first + 9), *range(HONOURS, KINDS)))
    return Plan(f"234678{suit}44z234{suit}", f"888{suit}", kinds)


ANY_HAND = Plan("123m678p99s345s", "222p")
PLANS = (
    ANY_HAND,
    Plan("234m678p88s345s", "222p", _EVERY_KIND - set(ORPHANS)),
    Plan("111m777p88s333s", "222p", chows=False),
    _flush(MAN, "m"),
    _flush(PIN, "p"),
    _flush(SOU, "s"),
)


def distance(
    plan: Plan, counts: Counts, sets: int, unseen: Counts, shapes: SpecialShapes
) -> tuple[int, Sequence[Kind]]:
    """The shanten of a hand that must still make `sets` sets, and the kinds that lower it."""
    if plan is ANY_HAND:
        waiting = sum(counts) % 3 == 1
        return shanten(counts, shapes), accepted(counts, shapes) if waiting else ()
    if not plan.chows:
        return _to_all_pungs(counts, sets, unseen)
    steps, kinds = partial_shanten(
        [count if kind in plan.kinds else 0 for kind, count in enumerate(counts)], sets
    )
    return steps, [kind for kind in kinds if kind in plan.kinds]


def _to_all_pungs(counts: Counts, sets: int, unseen: Counts) -> tuple[int, list[Kind]]:
    held = [(min(count, 3), kind) for kind, count in enumerate(counts) if count]
    growing = [(count, kind) for count, kind in held if count + unseen[kind] >= 3]
    sizes = sorted((count for count, _ in growing), reverse=True)
    # What cannot become a pung any more may still be the pair.
    stuck = [count for count, kind in held if count + unseen[kind] < 3]
    pair = min(2, max([0, *sizes[sets:], *stuck]))
    lacking = 3 * sets + 2 - sum(sizes[:sets]) - pair
    singles_help = pair < 2 or 1 in sizes[:sets]
    return lacking - 1, [k for count, k in growing if count == 2 or (count == 1 and singles_help)]
