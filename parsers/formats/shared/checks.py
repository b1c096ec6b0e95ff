"""Checks on what a log holds. Each failure is a ReadError that names the place."""

from collections.abc import Callable, Sequence
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta

from parsers import limits
from parsers.errors import ReadError
from parsers.messages import COMMA, joined, msg
from parsers.model.events import Event, Points
from parsers.model.record import Games, Record
from parsers.model.spelling import quote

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
        raise ReadError(
            msg("{what} is damaged: {error}", what=what, error=str(error)[:200])
        ) from None


def located(error: ReadError, place: str) -> ReadError:
    """The same error, seen from further out."""
    return ReadError(error.cause, joined((place, error.place), COMMA))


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
            games.append(error if alone else located(error, msg("game {number}", number=number)))
    return games


def unknown_yaku(name: str) -> str:
    return msg(
        "The yaku of a win were not compared, because {name} is not one that we know.",
        name=quote(name),
    )


def seat_of(seat: int, seats: int) -> int:
    if seat >= seats:
        raise ReadError(
            msg("there is no seat {seat} at a table of {seats}", seat=seat, seats=seats)
        )
    return seat


def per_seat(numbers: Sequence[int], seats: int) -> Points:
    """One number a seat, without the placeholder for the empty fourth seat."""
    if len(numbers) not in (seats, 4):
        raise ReadError(
            msg(
                "expected a score for each of {seats} players, found {count}",
                seats=seats,
                count=len(numbers),
            )
        )
    return tuple(numbers[:seats])


def per_seat_if_given(numbers: Sequence[int] | None, seats: int) -> Points | None:
    return per_seat(numbers, seats) if numbers else None


def limit_hands(count: int) -> None:
    if count > limits.MAX_HANDS:
        raise ReadError(
            msg(
                "the game has more than {max_hands} hands, which is the limit",
                max_hands=limits.MAX_HANDS,
            )
        )


def limit_games(count: int) -> None:
    if count > limits.MAX_GAMES:
        raise ReadError(
            msg(
                "holds more than {max_games:,} games, which is the limit for one file",
                max_games=limits.MAX_GAMES,
            )
        )


def limit_events(events: Sequence[Event]) -> None:
    if len(events) > limits.MAX_EVENTS:
        raise ReadError(
            msg(
                "the hand has more than {max_events:,} events, which is the limit",
                max_events=limits.MAX_EVENTS,
            )
        )
