"""A seat's view of a hand that is typed in, with no game around it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from analyzer.engine.family import Family
from analyzer.engine.prose import say
from analyzer.engine.state import DEALT, HAND_SIZE, HOLDING, Position
from analyzer.seat.view import SeatView, view_of
from parsers.errors import TileError
from parsers.messages import msg
from parsers.model.events import Discard, Draw, Meld
from parsers.model.tiles import HIDDEN, Tiles


class OnShow(NamedTuple):
    """What lies in front of one player."""

    river: Tiles = ()
    melds: tuple[Meld, ...] = ()
    bonus: Tiles = ()
    riichi: int | None = None  # the place in the river of the declaring discard, from 0
    called: frozenset[int] = frozenset()  # the places of discards that lie in a meld now
    drawn: frozenset[int] = frozenset()  # and of those that came straight from the draw


def typed_view(
    family: Family,
    tiles: Tiles,
    shown: Mapping[int, OnShow] = {},
    *,
    seat: int = 0,
    start: Position | None = None,
    indicators: Tiles = (),
    tiles_left: int | None = None,
    order: Sequence[int] = (),
) -> SeatView:
    """`shown` goes by seat. With a tile to discard, the last of `tiles` is the one just drawn.

    Unless said, it is the game's first hand and each discard took one tile from the wall. It is
    never the first go-round. The rivers were laid by the seats in `order`, and then in turn
    from the dealer. Only a player in riichi has let a tile go by.
    """
    table = family.new_table(start or family.first_position())
    seats = sorted(range(table.seats), key=table.start.seat_wind)
    if not {seat, *shown} <= set(seats):
        raise TileError(msg("these rules are for {seats} players", seats=table.seats))
    laid = [shown.get(other, OnShow()) for other in range(table.seats)]
    size = len(tiles) + 3 * len(laid[seat].melds)
    if size not in (HAND_SIZE, HAND_SIZE + 1):
        raise TileError(
            msg("a hand has 13 or 14 tiles, counting 3 for each meld, not {size}", size=size)
        )
    table.interrupted = 0
    for other in (*order, *seats * max(len(one.river) for one in laid)):
        one, at = laid[other], len(table.players[other].river)
        if at < len(one.river):
            table.apply(Draw(other, one.river[at]))
            table.apply(Discard(other, one.river[at], at in one.drawn, at == one.riichi))
            if at in one.called:
                taken = replace(table.offers[-1], taken_by=(other + 1) % table.seats)
                table.offers[-1] = table.players[other].river[-1] = taken
    table.apply(Draw(seat, HIDDEN))  # which pays for a riichi just declared
    table.tiles_left = table.tiles_left + (size == HAND_SIZE) if tiles_left is None else tiles_left
    table.phase, table.drawn = (DEALT, None) if size == HAND_SIZE else (HOLDING, tiles[-1])
    table.indicators = indicators
    for player, one in zip(table.players, laid, strict=True):
        player.tiles = [HIDDEN] * (HAND_SIZE - 3 * len(one.melds))
        player.melds, player.bonus = one.melds, one.bonus
        player.offers_at_draw = len(table.offers)
        table.kongs += sum(len(meld.tiles) == 4 for meld in one.melds)
    table.players[seat].tiles = list(tiles)
    view = view_of(family, table, seat)
    for tile, left in enumerate(view.table.stock):
        if left < 0:
            raise TileError(msg("there are more of {tile} than the game has", tile=say(tile)))
    return view
