"""What the settings of every rule family share."""

from enum import StrEnum
from typing import Annotated, ClassVar

from msgspec import Meta, Struct

Amount = Annotated[int, Meta(ge=0, le=10_000_000)]


class Length(StrEnum):
    ONE_HAND = "one-hand"
    EAST = "east"
    EAST_SOUTH = "east-south"
    FOUR_ROUNDS = "four-rounds"
    TIMED = "timed"  # the family's usual length at most, but the game may stop after any hand


class FamilyRules(Struct, frozen=True, kw_only=True, cache_hash=True, forbid_unknown_fields=True):
    """A family's settings have at least `preset`, `seats`, `length` and `start_points`.

    What stands here is no setting: it holds under all of the family's rules.
    """

    family: ClassVar[str]  # the key of every table that goes by family
    usual_rounds: ClassVar[int] = 4

    has_riichi: ClassVar[bool] = False  # a ready hand may be declared, for a stick
    has_dora: ClassVar[bool] = False
    has_furiten: ClassVar[bool] = False  # a player never wins on a tile of their own river
    pays_for_ready: ClassVar[bool] = False  # at an exhaustive draw
    dealer_pays_double: ClassVar[bool] = False

    def rounds(self, length: Length) -> int:
        """How many winds a game of that length goes through. A single hand ends none."""
        fixed = {Length.ONE_HAND: 0, Length.EAST: 1, Length.EAST_SOUTH: 2, Length.FOUR_ROUNDS: 4}
        return fixed.get(length, self.usual_rounds)
