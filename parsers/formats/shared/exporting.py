"""What both writers need to know about a record."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from parsers.errors import WriteError
from parsers.messages import msg
from parsers.model.events import (
    AddedKong,
    Call,
    Deal,
    Discard,
    Draw,
    Event,
    LostClaim,
    MeldKind,
    Penalty,
    PenaltyKind,
    Points,
)
from parsers.model.record import Hand, Record
from parsers.model.rules import RiichiRules
from parsers.model.tiles import FLOWERS, KIND, NAMES

T = TypeVar("T")

_DEALT = 13


class Start(NamedTuple):
    wind: int
    dealer: int
    honba: int
    sticks: int
    scores: Points
    deal: Deal


def riichi_rules(record: Record, target: str) -> RiichiRules:
    """The record's rules, if `target` can hold such a game at all."""
    if not isinstance(record.rules, RiichiRules):
        raise WriteError(
            msg("{target} holds riichi games only, and this is a Hong Kong game", target=target)
        )
    if not record.hands or not all(hand.has_moves for hand in record.hands):
        raise WriteError(
            msg("{target} needs every move, and this record has only the scores", target=target)
        )
    for number, hand in enumerate(record.hands, 1):
        if hand.contradiction and hand.contradiction.code == "out-of-turn":
            raise WriteError(
                msg(
                    "{target} needs every move, and hand {number} cannot be followed",
                    target=target,
                    number=number,
                )
            )
        for event in hand.events:
            if isinstance(event, Penalty):
                raise WriteError(
                    msg(
                        "{target} has no way to record a penalty, and hand {number} has a chombo",
                        target=target,
                        number=number,
                    )
                    if event.kind is PenaltyKind.CHOMBO
                    else msg(
                        "{target} has no way to record a penalty, and hand {number} has a "
                        "dead hand",
                        target=target,
                        number=number,
                    )
                )
    return record.rules


def each_hand(record: Record, write: Callable[[Hand], T], target: str) -> Iterator[T]:
    for number, hand in enumerate(record.hands, 1):
        try:
            yield write(hand)
        except WriteError as error:
            raise WriteError(
                msg(
                    "{target} cannot hold hand {number}: {error}",
                    target=target,
                    number=number,
                    error=error,
                )
            ) from None


def needed(value: T | None, what: str) -> T:
    if value is None:
        raise WriteError(msg("the record does not give {what}", what=what))
    return value


def start_of(hand: Hand) -> Start:
    deal = hand.events[0]
    assert isinstance(deal, Deal)
    if any(len(tiles) != _DEALT for tiles in deal.hands):
        raise WriteError(msg("a player is not dealt {dealt} tiles", dealt=_DEALT))
    return Start(
        needed(hand.wind, msg("the round wind")),
        needed(hand.dealer, msg("the dealer")),
        needed(hand.honba, msg("the honba")),
        needed(hand.sticks, msg("the riichi sticks on the table")),
        needed(hand.scores, msg("the starting scores")),
        deal,
    )


def moves_of(hand: Hand) -> Iterator[Event]:
    """The events after the deal, each call with its source and each discard with its flag."""
    draw: Draw | None = None
    discarder = None
    for event in hand.events[1:]:
        if isinstance(event, Draw):
            draw = event
        elif isinstance(event, Discard):
            fits = draw == Draw(event.seat, event.tile)
            event = replace(event, drawn=fits) if event.drawn is None else event
            draw, discarder = None, event.seat
        elif isinstance(event, Call) and event.source is None:
            event = replace(event, source=needed(discarder, msg("the discard that was called")))
        if not isinstance(event, LostClaim):
            yield event


def pung_under(kong: AddedKong, moves: Sequence[Event]) -> Call:
    """The pung that `kong` adds to."""
    for move in moves:
        if (
            isinstance(move, Call)
            and move.kind is MeldKind.PUNG
            and (move.seat, KIND[move.tile]) == (kong.seat, KIND[kong.tile])
        ):
            return move
    raise WriteError(msg("{tile} is added to a pon that was never called", tile=NAMES[kong.tile]))


def no_name_for(tile: int) -> WriteError:
    return WriteError(
        msg("it has a flower tile") if tile in FLOWERS else msg("some tiles are hidden")
    )


def four_seats(values: Sequence[T], placeholder: T) -> list[T]:
    """Both formats keep an empty fourth seat at a table of three."""
    return [*values, *[placeholder] * (4 - len(values))]
