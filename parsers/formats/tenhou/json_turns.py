"""Rebuild the order of turns, which tenhou.net/6 leaves out.

The file lists each player's own turns. Read forwards they are ambiguous: a waiting call can fit two
discards of the same tile. Read backwards they are not, because every turn says who moved before it.
A call names its source, a replacement follows the player's own kan, and any other draw follows the
player on the left. So we track back from the last turn, and at most one player can have had that.
"""

from collections.abc import Sequence
from typing import NamedTuple

from parsers import limits
from parsers.errors import ReadError
from parsers.formats.shared.rule_guesses import is_open_kan
from parsers.formats.tenhou.json_moves import AFTER_OPEN_KAN, Give, Item, MoveReader, Take
from parsers.messages import msg
from parsers.model.events import (
    Call,
    Discard,
    Draw,
    Event,
)


class DisorderError(Exception):
    """The lists of a hand can be read, but no play gives them."""


class Turn(NamedTuple):
    take: Take
    give: Give | None  # none after an open kan, or when the hand ends on the take


def own_turns(
    seat: int, takes: Sequence[Item], gives: Sequence[Item], moves: MoveReader
) -> list[Turn]:
    if len(takes) > limits.MAX_EVENTS // 4:
        raise ReadError(
            msg(
                "more than {max_events} turns, which is the limit",
                max_events=limits.MAX_EVENTS // 4,
            )
        )
    turns = []
    given = 0
    for number, item in enumerate(takes, 1):
        take, give = moves.take(seat, item), None
        if is_open_kan(take):
            given += given < len(gives) and gives[given] == AFTER_OPEN_KAN
        elif given < len(gives):
            give = moves.give(take, gives[given])
            given += 1
        elif number < len(takes):
            raise DisorderError(msg("seat {seat} has fewer discards than draws", seat=seat))
        turns.append(Turn(take, give))
    if given < len(gives):
        raise DisorderError(msg("seat {seat} has more discards than draws", seat=seat))
    return turns


def moves_in_order(turns: Sequence[Sequence[Turn]], dealer: int) -> list[Event]:
    """Everybody's turns as one run of moves. Whether the tiles agree is the referee's question."""
    total = sum(map(len, turns))
    for last in range(len(turns)):
        order = _back_from(last, turns)
        if len(order) == total and (not order or _opens(order[-1], dealer)):
            return [move for turn in reversed(order) for move in turn if move is not None]
    counts = ", ".join(str(len(own)) for own in turns)
    raise DisorderError(
        msg(
            "the players' lists fit no order of turns (they have {counts} turns), so a draw or "
            "discard is missing, or a call names the wrong player",
            counts=counts,
        )
    )


def _back_from(seat: int, turns: Sequence[Sequence[Turn]]) -> list[Turn]:
    """The turns that lead up to this seat's last one, latest first, as far as they connect."""
    left = [list(own) for own in turns]
    order: list[Turn] = []
    while left[seat]:
        order.append(left[seat].pop())
        take = order[-1].take
        if isinstance(take, Draw) and left[seat] and _draws_again(left[seat][-1]):
            continue
        source = take.source if isinstance(take, Call) else (seat - 1) % len(turns)
        if source is None or source >= len(turns):
            break
        seat = source
        if left[seat] and not isinstance(left[seat][-1].give, Discard):
            break
    return order


def _draws_again(turn: Turn) -> bool:
    return is_open_kan(turn.take) if turn.give is None else not isinstance(turn.give, Discard)


def _opens(turn: Turn, dealer: int) -> bool:
    return isinstance(turn.take, Draw) and turn.take.seat == dealer
