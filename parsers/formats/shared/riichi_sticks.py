"""The running figures that a log writes beside its moves: riichi sticks, and scores after them.

The engine works these out for itself, so all that is asked here is whether the file agrees with
itself.
"""

from collections.abc import Sequence
from typing import NamedTuple

from parsers.messages import msg
from parsers.model.events import Call, Draw, Event, Indicator, Points, Win
from parsers.model.record import Contradiction
from parsers.model.rules.riichi import STICK


class _Stick(NamedTuple):
    event: int  # the last one before it was put down
    seat: int
    deltas: Points | None
    scores: Points | None


class StickLedger:
    """One hand's riichi discards, and the sticks that the file says were paid for them."""

    def __init__(self) -> None:
        self._discards: dict[int, int] = {}  # each seat's, by its event
        self._sticks: list[_Stick] = []

    @property
    def count(self) -> int:
        return len(self._sticks)

    def declared(self, seat: int, event: int) -> None:
        self._discards.setdefault(seat, event)

    def paid(
        self, seat: int, event: int, scores: Points | None, deltas: Points | None = None
    ) -> None:
        self._sticks.append(_Stick(event, seat, deltas, scores))

    def before(self, scores: Points) -> Points:
        """These scores with the sticks handed back."""
        payers = [stick.seat for stick in self._sticks]
        return tuple(score + STICK * payers.count(seat) for seat, score in enumerate(scores))

    def contradiction(self, events: Sequence[Event], start: Points | None) -> Contradiction | None:
        if not self._discards and not self._sticks:
            return None
        paying = [stick.seat for stick in self._sticks]
        for seat, event in self._discards.items():
            if seat not in paying and isinstance(_next_move(events, event), (Draw, Call)):
                return _wrong(event, seat, msg("play goes on after a riichi, but no stick is paid"))
        payers: list[int] = []
        for event, seat, deltas, scores in self._sticks:
            if seat in payers or self._discards.get(seat, event + 1) > event:
                return _wrong(event, seat, msg("a riichi stick is paid with no riichi to pay for"))
            if isinstance(_next_move(events, self._discards[seat]), Win):
                return _wrong(event, seat, msg("a stick is paid for a riichi tile that was won on"))
            payers.append(seat)
            if deltas and deltas != _less_sticks((0,) * len(deltas), [seat]):
                return _wrong(
                    event,
                    seat,
                    msg("the riichi stick is paid as {written}", written=_written(deltas)),
                )
            if start and scores and scores != (due := _less_sticks(start, payers)):
                wrong, right = _written(scores), _written(due)
                what = msg(
                    "the scores after the riichi stick are {wrong} instead of {right}",
                    wrong=wrong,
                    right=right,
                )
                return _wrong(event, seat, what)
        return None


def _less_sticks(scores: Points, payers: Sequence[int]) -> Points:
    return tuple(score - STICK * payers.count(seat) for seat, score in enumerate(scores))


def _next_move(events: Sequence[Event], after: int) -> Event | None:
    for number in range(after + 1, len(events)):
        if not isinstance(events[number], Indicator):
            return events[number]
    return None


def _written(points: Points) -> str:
    return " / ".join(f"{number:,}" for number in points)


def _wrong(event: int, seat: int, what: str) -> Contradiction:
    return Contradiction("wrong-payment", event, seat, msg("In the log, {what}.", what=what))
