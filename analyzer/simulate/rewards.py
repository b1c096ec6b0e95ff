"""What hands are worth to a bot. It learns that from the scorers, so house rules steer it too."""

from functools import lru_cache
from typing import NamedTuple

from analyzer.engine.family import Family
from analyzer.hands.winning import Circumstance, WinningHand
from analyzer.simulate.plans import ANY_HAND, PLANS, Plan
from parsers.model.events import Meld, MeldKind
from parsers.model.tiles import HONOURS, KINDS, NORTH, WEST, Kind, Tiles, parse_tiles


class Rewards(NamedTuple):
    """In han or fan that count towards the minimum."""

    needed: int  # what the tiles must bring, flowers taken into account
    plans: dict[Plan, int]
    pungs: dict[Kind, int]  # the honours that are worth something
    closed: int
    self_draw: int  # with an open hand


@lru_cache(maxsize=4096)
def rewards_for(family: Family, seat_wind: int, round_wind: int, bonus: Tiles) -> Rewards:
    def example(plan: Plan, pung: Tiles = (), closed: bool = False, drawn: bool = False) -> int:
        # The example's honours must not be a pair that scores.
        plain = WEST if seat_wind == NORTH - HONOURS else NORTH
        *held, last = (plain if tile == NORTH else tile for tile in parse_tiles(plan.example))
        fourth = pung or parse_tiles(plan.fourth_set)
        melds = [Meld(MeldKind.PUNG, fourth, fourth[0], 0)]
        if not plan.chows:  # or three concealed pungs would count as well
            melds.append(Meld(MeldKind.PUNG, tuple(held[:3]), held[0], 0))
            del held[:3]
        hand = WinningHand(
            concealed=(*held, *fourth) if closed else tuple(held),
            tile=last,
            self_drawn=drawn,
            seat_wind=seat_wind,
            round_wind=round_wind,
            melds=() if closed else tuple(melds),
            bonus=bonus,
            circumstances=frozenset({Circumstance.RIICHI} if closed else ()),
        )
        value = family.score(hand)
        return family.toward_minimum(value) if value else 0

    base = example(ANY_HAND)
    pungs = {kind: example(ANY_HAND, (kind,) * 3) - base for kind in range(HONOURS, KINDS)}
    return Rewards(
        needed=family.minimum - base,
        plans={plan: example(plan) - base for plan in PLANS},
        pungs={kind: amount for kind, amount in pungs.items() if amount},
        closed=example(ANY_HAND, closed=True) - base,
        self_draw=example(ANY_HAND, drawn=True) - base,
    )
