"""What the coach knows of one rule family."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from analyzer.hands import batch
from analyzer.review.coach.candidates import Candidates
from analyzer.review.coach.danger import Opponents
from analyzer.review.coach.grid import Array, Features
from analyzer.review.coach.network import Models
from analyzer.review.coach.rivers import About
from analyzer.review.coach.situation import Holdings
from analyzer.seat import SeatView


class Patterns(NamedTuple):
    """How each candidate stands toward the hands that score."""

    left: Features  # the hand that it leaves
    tile: Features
    aims: Array  # [candidate, aim]: the tiles that the hand left lacks of each


def _nothing_about(view: SeatView, seat: int) -> tuple[float, ...]:
    return ()


def _acceptance(views: Sequence[SeatView], hands: Array) -> tuple[batch.Acceptance, Features]:
    return batch.acceptance(hands), {}


class School(NamedTuple):
    """`Any` is the family's own kind of `Candidates`."""

    models: Models
    candidates: type[Candidates]
    patterns: Callable[[Any, Holdings], Patterns]
    reasons: Callable[[Any, Opponents], Array]  # [candidate, opponent]: why it is safe or not
    about: About = _nothing_about
    measure: Callable[[Sequence[SeatView], Array], tuple[batch.Acceptance, Features]] = _acceptance
    """Of hands that are no candidates and wait for a tile, each with the melds of its view."""
    imitation: float = 1
    """A preference goes with the learned players' own, to this power..."""
    trust: float = 0
    """...times e to the power of this, for each usual win that the forecast expects."""
