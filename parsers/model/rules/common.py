"""What the settings of every rule family share."""

from abc import abstractmethod
from enum import StrEnum
from typing import Annotated, ClassVar, Self

from msgspec import Meta, Struct

Amount = Annotated[int, Meta(ge=0, le=10_000_000)]


class Length(StrEnum):
    ONE_HAND = "one-hand"
    EAST = "east"
    EAST_SOUTH = "east-south"
    FOUR_ROUNDS = "four-rounds"
    TIMED = "timed"  # the family's usual length at most, but the game may stop after any hand


_ROUNDS = {Length.ONE_HAND: 0, Length.EAST: 1, Length.EAST_SOUTH: 2, Length.FOUR_ROUNDS: 4}


class FamilyRules(Struct, frozen=True, kw_only=True, cache_hash=True, forbid_unknown_fields=True):
    """A family's settings have at least `preset`, `seats`, `length` and `start_points`.

    What stands here is no setting: it holds under all of the family's rules.
    """

    family: ClassVar[str]  # the key of every table that goes by family
    family_name: ClassVar[str]  # within a sentence
    unit: ClassVar[str]  # the key of a hand's size, for programs
    usual_rounds: ClassVar[int] = 4
    score_step: ClassVar[int] = 1  # every score is a multiple of it

    has_riichi: ClassVar[bool] = False  # a ready hand may be declared, for a stick
    has_dora: ClassVar[bool] = False
    has_fu: ClassVar[bool] = False
    has_honba: ClassVar[bool] = False
    has_flowers: ClassVar[bool] = False
    has_uma: ClassVar[bool] = False  # otherwise a result is the net points
    has_furiten: ClassVar[bool] = False  # a player never wins on a tile of their own river
    pays_for_ready: ClassVar[bool] = False  # at an exhaustive draw
    dealer_pays_double: ClassVar[bool] = False

    @property
    def stick(self) -> int:
        """What declaring riichi costs."""
        return 0

    def allows_riichi_on(self, score: int) -> bool:
        return False

    def for_three(self) -> Self | None:
        """The form of these rules for three players, if there is one."""
        return None

    def contradiction(self) -> tuple[str, str] | None:
        """The cause and the setting, if the settings cannot hold together."""
        return None

    @abstractmethod
    def summary(self) -> str:
        """The settings by which a table would tell two rule sets apart."""

    @abstractmethod
    def about_results(self) -> str: ...

    def rounds(self, length: Length) -> int:
        """How many winds a game of that length goes through. A single hand ends none."""
        return _ROUNDS.get(length, self.usual_rounds)
