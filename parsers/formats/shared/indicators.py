"""Where a kan's dora indicator belongs, for files that list it apart or late."""

from collections.abc import Iterator, Sequence

from parsers.formats.shared.rule_guesses import is_open_kan
from parsers.model.events import Bonus, ConcealedKong, Discard, Draw, Event, Indicator
from parsers.model.tiles import Tiles


def with_indicators(moves: Sequence[Event], indicators: Tiles, at_once: bool) -> Iterator[Event]:
    """Put each kan's indicator where the rules turn it. Any that no kan explains come last."""
    if not indicators:
        yield from moves
        return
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
            is_open = is_open_kan(move)
            if is_open or isinstance(move, ConcealedKong | Bonus):
                waits = is_open and not at_once
                with_draw = with_discard + (not waits and not isinstance(move, Bonus))
                with_discard = int(waits)
