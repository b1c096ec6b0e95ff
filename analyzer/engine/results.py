"""What the engine makes of a hand and of a game. Only stated results are the record's own."""

import operator
from collections.abc import Sequence

from msgspec import Struct

from analyzer.engine.state import Position
from analyzer.hands.winning import Value, WinningHand
from parsers.model.events import DrawReason, Points


class WinResult(Struct, frozen=True, kw_only=True):
    """`value`, `points` and `deltas` are None where the record does not tell enough."""

    event: int
    seat: int
    source: int  # the winner's own seat for a self-draw
    hand: WinningHand | None = None  # None where the tiles are not recorded
    value: Value | None = None
    points: int | None = None  # without honba and sticks
    deltas: Points | None = None  # with honba and sticks won
    liable: int | None = None
    exact: bool = True  # false if a hidden indicator might add to the value

    @property
    def self_drawn(self) -> bool:
        return self.source == self.seat


class Outcome(Struct, frozen=True, kw_only=True):
    """How a hand ended: with `wins`, in a draw for `reason`, or with a chombo by `offenders`."""

    wins: tuple[WinResult, ...] = ()
    reason: DrawReason | None = None
    ready: tuple[int, ...] | None = None  # at an exhaustive draw, if known
    seats: tuple[int, ...] = ()  # who declared the draw, or has nagashi mangan
    offenders: tuple[int, ...] = ()
    deltas: Points | None = None  # the payment, without the sticks put down in this hand


class HandResult(Struct, frozen=True, kw_only=True):
    """One hand. `outcome` is None if the record leaves it unfinished."""

    start: Position
    outcome: Outcome | None = None
    deltas: Points | None = None  # each seat's net change, sticks included; None if not known
    scores: Points | None = None  # after the hand
    riichi_paid: tuple[int, ...] = ()

    @property
    def label(self) -> str:
        return self.start.label

    @property
    def wins(self) -> tuple[WinResult, ...]:
        return self.outcome.wins if self.outcome else ()


class Standing(Struct, frozen=True):
    """The end of a game, by seat.

    Tied seats share a place where the rules share the uma. `results` are in thousands with uma,
    oka and deductions (net points under Hong Kong rules), or None if the uma is not known.
    `scores` are None where a record has only results, which the rules' uma does not explain.
    """

    scores: Points | None  # with leftover sticks
    places: tuple[int, ...]  # from 1
    results: tuple[float, ...] | None

    def has_scores(self, claimed: Points | None) -> bool:
        """Three who share first place cannot split a stick evenly at a table: it has no small
        change. A record may give the odd hundreds to any of them."""
        if claimed is None or self.scores is None or self.places.count(1) != 3:
            return claimed == self.scores
        seats = zip(claimed, self.scores, self.places, strict=True)
        return sum(claimed) == sum(self.scores) and all(
            theirs == ours or (place == 1 and not theirs % 100 and abs(theirs - ours) < 200)
            for theirs, ours, place in seats
        )


def add(total: Points, *payments: Points) -> Points:
    for payment in payments:
        total = tuple(map(operator.add, total, payment))
    return total


def subtract(after: Points, before: Points) -> Points:
    return tuple(map(operator.sub, after, before))


def shared_places(scores: Sequence[float], stated: Points | None = None) -> tuple[int, ...]:
    """Equal scores share a place, unless the `stated` places part them."""
    keys = [(-score, stated[seat] if stated else 0) for seat, score in enumerate(scores)]
    return tuple(1 + sum(other < key for other in keys) for key in keys)
