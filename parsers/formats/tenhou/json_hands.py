"""One hand of a tenhou.net/6 log."""

from collections.abc import Callable
from typing import Annotated, NamedTuple, TypeVar

from msgspec import Meta

from parsers.errors import ReadError
from parsers.formats.shared.checks import (
    MAX_TILES,
    Count,
    Score,
    checked,
    limit_events,
    located,
    per_seat,
    seat_of,
)
from parsers.formats.shared.indicators import indicators_due, with_indicators
from parsers.formats.tenhou import json_turns
from parsers.formats.tenhou.json_moves import Item, MoveReader
from parsers.formats.tenhou.json_results import read_result
from parsers.messages import msg
from parsers.model.events import Deal, Event, Points
from parsers.model.record import Contradiction, Hand
from parsers.model.tiles import Tiles

T = TypeVar("T")
Codes = Annotated[list[int], Meta(max_length=MAX_TILES)]
Round = Annotated[int, Meta(ge=0, lt=64)]  # four to a wind

_FIRST_SEAT = 4  # each seat then has three lists: its deal, its takes and its gives
_RESULT = 16


class Play(NamedTuple):
    """A hand that is read, except that its kan indicators have yet to be given their places."""

    position: tuple[int, int, int]
    scores: Points
    deal: Deal
    moves: list[Event]
    kan_indicators: Tiles
    ending: list[Event]
    contradiction: Contradiction | None = None

    def turns_indicators_at_once(self) -> bool:
        """Whether it has an indicator that only that timing explains."""
        late, early = (sum(indicators_due(self.moves, one)) for one in (False, True))
        return late < len(self.kan_indicators) == early

    def hand(self, at_once: bool) -> Hand:
        number, honba, sticks = self.position
        moves = with_indicators(self.moves, self.kan_indicators, at_once)
        return Hand(
            events=(self.deal, *moves, *self.ending),
            wind=number // 4 % 4,
            dealer=number % 4,
            honba=honba,
            sticks=sticks,
            scores=self.scores,
            contradiction=self.contradiction,
        )


def position_of(entry: list[object]) -> tuple[int, int, int]:
    return checked(  # English: the format's own names
        entry[0] if entry else None, tuple[Round, Count, Count], "[round, honba, sticks]"
    )


def seats_in(entry: list[object]) -> int:
    """With three players the fourth seat's lists are empty."""
    return 4 if any(entry[_FIRST_SEAT + 9 : _FIRST_SEAT + 10]) else 3


def read_play(entry: list[object], seats: int, moves: MoveReader, remarks: list[str]) -> Play:
    if len(entry) not in (_RESULT, _RESULT + 1):
        raise ReadError(
            msg(
                "a hand is a list of {result} items, and this has {count}",
                result=_RESULT + 1,
                count=len(entry),
            )
        )
    if seats == 3 and any(entry[_FIRST_SEAT + 9 : _RESULT]):
        raise ReadError(msg("the fourth seat plays in a game of three"))
    position = position_of(entry)
    indicators = moves.tiles(checked(entry[2], Codes, msg("the list of dora indicators")))
    ura = moves.tiles(checked(entry[3], Codes, msg("the list of ura indicators")))
    if not indicators:
        raise ReadError(msg("the hand has no dora indicator"))
    scores = per_seat(checked(entry[1], list[Score], msg("the list of scores")), seats)
    deal = Deal(tuple(_of_seat(_dealt, entry, seat, moves) for seat in range(seats)), indicators[0])
    try:
        turns = [_of_seat(_turns, entry, seat, moves) for seat in range(seats)]
        played = json_turns.moves_in_order(turns, seat_of(position[0] % 4, seats))
    except json_turns.DisorderError as error:
        # One damaged hand should not cost the rest of the game.
        damage = Contradiction(
            "out-of-turn", 0, None, msg("The hand cannot be followed: {error}.", error=error)
        )
        return Play(position, scores, deal, [], (), [], damage)
    result = checked(
        entry[_RESULT] if len(entry) > _RESULT else [], list[object], msg("the result")
    )
    ending = read_result(result, played, ura, seats, remarks)
    limit_events(played)
    return Play(position, scores, deal, played, indicators[1:], ending)


def _of_seat(
    read: Callable[[list[object], int, MoveReader], T],
    entry: list[object],
    seat: int,
    moves: MoveReader,
) -> T:
    try:
        return read(entry[_FIRST_SEAT + 3 * seat :], seat, moves)
    except ReadError as error:
        raise located(error, msg("seat {seat}", seat=seat)) from None


def _dealt(lists: list[object], seat: int, moves: MoveReader) -> Tiles:
    return moves.tiles(checked(lists[0], Codes, msg("the starting hand")))


def _turns(lists: list[object], seat: int, moves: MoveReader) -> list[json_turns.Turn]:
    takes = checked(lists[1], list[Item], msg("the list of draws"))
    gives = checked(lists[2], list[Item], msg("the list of discards"))
    return json_turns.own_turns(seat, takes, gives, moves)
