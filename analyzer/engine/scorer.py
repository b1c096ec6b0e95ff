"""What the calculator and the score pad ask of a rule family: one hand, with no table around it.

Seats are winds here, from 0 for East.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import NamedTuple

from analyzer.hands.shapes import completed_by, count_kinds, groupings
from analyzer.hands.winning import Circumstance, Value, WinningHand
from parsers.errors import PaifuError
from parsers.model.events import Points
from parsers.model.tiles import KIND, Kind


class HandError(PaifuError):
    """A typed hand that cannot occur, as opposed to one that merely does not win."""


class Size(NamedTuple):
    han: int
    fu: int | None = None


class Scored(NamedTuple):
    value: Value
    refusal: str = ""  # why it is no legal win
    points: int = 0  # without honba
    deltas: Points | None = None
    liable: int | None = None
    remarks: tuple[str, ...] = ()


class Scorer(ABC):
    self_drawn_only = frozenset(
        {Circumstance.KONG_REPLACEMENT, Circumstance.FLOWER_REPLACEMENT, Circumstance.HEAVENLY}
    )
    robbing_changes_payment = False

    @abstractmethod
    def faults(self, hand: WinningHand, source: int) -> Iterator[str]:
        """Why the hand could not lie on a table under these rules."""

    def remarks(self, hand: WinningHand) -> Iterator[str]:
        """What looks like a slip in the typing, but does not stand in the way of an answer."""
        return iter(())

    @abstractmethod
    def score(
        self, hand: WinningHand, source: int, honba: int, liable: int | None
    ) -> Scored | None:
        """None if the tiles are no winning shape."""

    def sets(self, hand: WinningHand, value: Value) -> list[tuple[Kind, ...]]:
        """The concealed tiles as they were scored. The winning tile completed the last group."""
        found = groupings(count_kinds((*hand.concealed, hand.tile)))
        return completed_by(found[-1], KIND[hand.tile]) if found else []

    def steps(self, hand: WinningHand, value: Value, honba: int) -> Iterator[str]:
        """In sentences, how a legal win's value becomes payments."""
        return iter(())

    @abstractmethod
    def circumstances(self, self_drawn: bool) -> set[Circumstance]:
        """Those that can change a win's value or who pays it."""

    @abstractmethod
    def sizes(self, self_drawn: bool) -> dict[Size, Value]:
        """Every value that a legal win of this kind can have."""

    def size_faults(self, han: int, honba: int, liable: bool) -> Iterator[str]:
        """Why one of the `sizes` will not do here, or not without its tiles."""
        return iter(())

    @abstractmethod
    def may_be_liable(self, han: int) -> bool: ...
