"""A ready hand's waits, and what a win on each is worth."""

from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from analyzer.engine.family import Family
from analyzer.engine.furiten import Furiten
from analyzer.hands.winning import WinningHand
from parsers.model.tiles import Kind


class Worth(NamedTuple):
    """`points` is None if the hand may not win. `han` is then what it has toward the minimum."""

    han: int
    points: int | None


class Wait(Struct, frozen=True, kw_only=True, gc=False):
    """A winning tile. Points leave out honba, sticks and luck; None means that it cannot win so.

    `han` (fan under Hong Kong rules) is that of a win on a discard.
    """

    tile: Kind
    unseen: int
    han: int = 0
    ron: int | None = None
    tsumo: int | None = None
    riichi_ron: int | None = None  # after declaring riichi with this discard, where that is legal


class Ready(NamedTuple):
    """It has no waits if the hand is not ready."""

    waits: tuple[Wait, ...]
    furiten: dict[Kind, Furiten]  # the waits that it may not claim, and why

    @property
    def live(self) -> int:
        return sum(wait.unseen for wait in self.waits)

    @property
    def claimable(self) -> list[Wait]:
        """The waits that are left, and on which it may win from a discard."""
        return [w for w in self.waits if w.unseen and w.ron and w.tile not in self.furiten]


@lru_cache(maxsize=8192)
def worth_of(family: Family, hand: WinningHand, honba: int) -> Worth:
    if (value := family.score(hand)) is None:
        return Worth(0, None)
    han = value.han if value.legal else family.toward_minimum(value)
    if not family.may_win(value, honba):
        return Worth(han, None)
    return Worth(han, family.points(value, hand.seat_wind == 0, hand.self_drawn))
