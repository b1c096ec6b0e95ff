"""Checks on what a log holds. Each failure is a ReadError that names the place."""

from collections.abc import Callable, Sequence
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta

from parsers import limits
from parsers.errors import ReadError
from parsers.formats.registry import Games
from parsers.model.events import Event, Points
from parsers.model.record import Record
from parsers.model.words import quote

Seat = Annotated[int, Meta(ge=0, le=3)]
Count = Annotated[int, Meta(ge=0, le=limits.MAX_COUNT)]
Score = Annotated[int, Meta(ge=-limits.MAX_POINTS, le=limits.MAX_POINTS)]
Result = Annotated[float, Meta(ge=-limits.MAX_POINTS, le=limits.MAX_POINTS)]
Text = Annotated[str, Meta(max_length=limits.MAX_TEXT)]

MAX_TILES = 24  # in any one list of a hand's tiles or indicators

T = TypeVar("T")


def checked(value: object, shape: type[T], what: str) -> T:
    """`value` as that type. Numbers may come as text, as protobuf's JSON writes some."""
    try:
        return msgspec.convert(value, shape, strict=False)
    except (msgspec.ValidationError, OverflowError, UnicodeError) as error:
        raise ReadError(f"{what} is damaged: {str(error)[:200]}") from None


def located(error: ReadError, place: str) -> ReadError:
    """The same error, seen from further out."""
    return ReadError(error.cause, ", ".join(part for part in (place, error.place) if part))


def each_game(parts: Sequence[T], read: Callable[[T, str], Record], file_name: str) -> Games:
    """Read a file's games, so that a fault in one costs only that one."""
    limit_games(len(parts))
    alone = len(parts) == 1
    games: Games = []
    for number, part in enumerate(parts, 1):
        try:
            # A file's name can be the id and date of only one game.
            games.append(read(part, file_name if alone else ""))
        except ReadError as error:
            games.append(error if alone else located(error, f"game {number}"))
    return games


def unknown_yaku(name: str) -> str:
    return f"The yaku of a win were not compared, because {quote(name)} is not one that we know."


def seat_of(seat: int, seats: int) -> int:
    if seat >= seats:
        raise ReadError(f"there is no seat {seat} at a table of {seats}")
    return seat


def per_seat(numbers: Sequence[int], seats: int) -> Points:
    """One number a seat, without the placeholder for the empty fourth seat."""
    if len(numbers) not in (seats, 4):
        raise ReadError(f"expected a score for each of {seats} players, found {len(numbers)}")
    return tuple(numbers[:seats])


def per_seat_if_given(numbers: Sequence[int] | None, seats: int) -> Points | None:
    return per_seat(numbers, seats) if numbers else None


def limit_hands(count: int) -> None:
    if count > limits.MAX_HANDS:
        raise ReadError(f"the game has more than {limits.MAX_HANDS} hands, which is the limit")


def limit_games(count: int) -> None:
    if count > limits.MAX_GAMES:
        raise ReadError(
            f"holds more than {limits.MAX_GAMES:,} games, which is the limit for one file"
        )


def limit_events(events: Sequence[Event]) -> None:
    if len(events) > limits.MAX_EVENTS:
        raise ReadError(f"the hand has more than {limits.MAX_EVENTS:,} events, which is the limit")
