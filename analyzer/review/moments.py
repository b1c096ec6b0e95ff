"""A chance to call a tile, declare a kong, set a North aside, or end the hand."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from analyzer.seat import SeatView
from parsers.model.events import AddedKong, Bonus, Call, ConcealedKong, Discard, Event, MeldKind
from parsers.model.tiles import KIND, Tiles, sort_tiles


class Way(NamedTuple):
    """`view` has a discard to make: after a call, a kong counting as a pung, or else as it is."""

    move: Event
    view: SeatView
    before: SeatView

    @property
    def given_up(self) -> Tiles:
        """What the move takes from the hand of that view, for a replacement tile."""
        if isinstance(self.move, Call):
            return self.move.own[2:]
        return tiles_of(self.move)


class Moment(NamedTuple):
    view: SeatView
    ways: list[Way]
    made: int | None  # which of the ways

    @property
    def is_call(self) -> bool:
        return isinstance(self.ways[0].move, Call)

    @property
    def event(self) -> int:
        """The move that was made, or else the discard: the one let go, or the one made instead."""
        table = self.view.table
        return table.offers[-1].event if self.is_call and self.made is None else table.event + 1


def moment_of(view: SeatView, calls: Sequence[Event] | None, made: Event | None) -> Moment | None:
    """Without `calls`, the seat is on turn. None if it had no choice, or made an illegal one."""
    if calls is None:
        ways = [Way(move, view, view) for move in view.declarations if type(move) is not Discard]
    else:
        ways = [Way(call, view.after(_at_most_a_pung(call)), view) for call in calls]
        ways = [way for way in ways if way.view.legal]
    if not ways:
        return None
    chosen = next((at for at, way in enumerate(ways) if made and _is_same(made, way.move)), None)
    return Moment(view, ways, chosen) if made is None or chosen is not None else None


def tiles_of(move: Event) -> Tiles:
    """Those that the move takes from the hand."""
    if isinstance(move, Call):
        return move.own
    if isinstance(move, ConcealedKong):
        return move.tiles
    return (move.tile,) if isinstance(move, AddedKong | Bonus) else ()


def _at_most_a_pung(call: Event) -> Event:
    if isinstance(call, Call) and call.kind is MeldKind.KONG:
        return replace(call, kind=MeldKind.PUNG, own=call.own[:2])
    return call


def _is_same(made: Event, move: Event) -> bool:
    if isinstance(made, Call):
        return isinstance(move, Call) and sort_tiles(made.own) == move.own
    kinds = [[KIND[tile] for tile in tiles_of(each)] for each in (made, move)]
    return type(made) is type(move) and kinds[0] == kinds[1]
