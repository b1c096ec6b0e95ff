"""Rebuild the order of turns, which tenhou.net/6 leaves out.

The file lists each player's own turns. After a discard the next one is either a call on that tile
or the next player's draw. A waiting call can fit two discards of the same tile, so we search with
backtracking, and accept only an order that uses up every list.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from parsers import limits
from parsers.errors import ReadError
from parsers.formats.tenhou.json_moves import AFTER_OPEN_KAN, Give, Item, MoveReader, Take
from parsers.model.events import (
    AddedKong,
    Bonus,
    Call,
    ConcealedKong,
    Discard,
    Draw,
    Event,
    Indicator,
    MeldKind,
)
from parsers.model.tiles import NAMES, Tiles


class Turn(NamedTuple):
    take: Take
    give: Give | None  # none after an open kan, or when the hand ends on the take


Order = list[Turn]


def own_turns(
    seat: int, takes: Sequence[Item], gives: Sequence[Item], moves: MoveReader
) -> list[Turn]:
    if len(takes) > limits.MAX_EVENTS // 4:
        raise ReadError(f"more than {limits.MAX_EVENTS // 4} turns, which is the limit")
    turns = []
    given = 0
    for number, item in enumerate(takes, 1):
        take, give = moves.take(seat, item), None
        if _is_open_kan(take):
            given += given < len(gives) and gives[given] == AFTER_OPEN_KAN
        elif given < len(gives):
            give = moves.give(take, gives[given])
            given += 1
        elif number < len(takes):
            raise ReadError("the list of discards is shorter than the list of draws")
        turns.append(Turn(take, give))
    if given < len(gives):
        raise ReadError("the list of discards is longer than the list of draws")
    return turns


def find_orders(turns: Sequence[Sequence[Turn]], dealer: int) -> list[Order]:
    """The orders that use up every turn: one or, when the file is ambiguous, the first two."""
    total = sum(map(len, turns))
    if not total:
        return [[]]
    found: list[Order] = []
    order: Order = []
    used = [0] * len(turns)
    stuck = used.copy()
    options = [_draw_by(dealer, turns, used)]  # at each depth, the seats not yet tried
    for _ in range(limits.MAX_BACKTRACK_STEPS):
        if options[-1]:
            seat = options[-1].pop()
            order.append(turns[seat][used[seat]])
            used[seat] += 1
            options.append(_next_seats(order[-1], turns, used))
            if len(order) == total:
                found.append(order.copy())
                if len(found) == 2:
                    return found
            elif not options[-1] and len(order) > sum(stuck):
                stuck = used.copy()
        elif order:
            options.pop()
            used[order.pop().take.seat] -= 1
        elif found:
            return found
        else:
            raise ReadError(_why_stuck(turns, stuck))
    raise ReadError(
        f"no order of turns was settled in {limits.MAX_BACKTRACK_STEPS:,} steps, which is the limit"
    )


def moves_in(order: Order) -> list[Event]:
    return [move for turn in order for move in turn if move is not None]


def with_indicators(moves: Sequence[Event], indicators: Tiles, at_once: bool) -> Iterator[Event]:
    """Put each kan's indicator where the rules turn it. Any that no kan explains come last."""
    remaining = map(Indicator, indicators)
    for move, due in zip(moves, indicators_due(moves, at_once), strict=True):
        yield from (one for _, one in zip(range(due), remaining, strict=False))
        yield move
    yield from remaining


def indicators_due(moves: Sequence[Event], at_once: bool) -> Iterator[int]:
    """How many indicators are turned just before each move."""
    with_draw = with_discard = 0
    for move in moves:
        if isinstance(move, Draw):
            yield with_draw
            with_draw = 0
        elif isinstance(move, Discard):
            yield with_discard
            with_discard = 0
        else:
            yield 0
            is_open = isinstance(move, AddedKong) or _is_open_kan(move)
            if is_open or isinstance(move, ConcealedKong | Bonus):
                waits = is_open and not at_once
                with_draw = with_discard + (not waits and not isinstance(move, Bonus))
                with_discard = int(waits)


def _is_open_kan(move: Event) -> bool:
    return isinstance(move, Call) and move.kind is MeldKind.KONG


def _draw_by(seat: int, turns: Sequence[Sequence[Turn]], used: list[int]) -> list[int]:
    draws = used[seat] < len(turns[seat]) and isinstance(turns[seat][used[seat]].take, Draw)
    return [seat] if draws else []


def _next_seats(last: Turn, turns: Sequence[Sequence[Turn]], used: list[int]) -> list[int]:
    """Who can have the next turn, the likeliest last: a draw, then a chi, then a pon or kan."""
    seat, give = last.take.seat, last.give
    if not isinstance(give, Discard):
        replaces = give is not None or _is_open_kan(last.take)
        return _draw_by(seat, turns, used) if replaces else []
    calls = [
        take
        for own, count in zip(turns, used, strict=True)
        if count < len(own)
        and isinstance(take := own[count].take, Call)
        and (take.source, take.tile) == (seat, give.tile)
    ]
    calls.sort(key=lambda call: call.kind is not MeldKind.CHOW)
    return _draw_by((seat + 1) % len(turns), turns, used) + [call.seat for call in calls]


def _why_stuck(turns: Sequence[Sequence[Turn]], used: list[int]) -> str:
    cause = "the players' draws and discards fit no order of turns"
    waiting = [own[count].take for own, count in zip(turns, used, strict=True) if count < len(own)]
    for take in waiting:
        if isinstance(take, Call):
            return (
                f"{cause}: after {sum(used)} turns, seat {take.seat} is still waiting to call "
                f"{NAMES[take.tile]} from seat {take.source}"
            )
    return f"{cause}: after {sum(used)} turns, seat {waiting[0].seat} has a draw but not the turn"
