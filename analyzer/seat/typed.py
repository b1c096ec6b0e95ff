"""A seat's view of a hand that is typed in, with no game around it."""

from collections.abc import Mapping
from typing import NamedTuple

from analyzer.engine.family import Family
from analyzer.engine.prose import say
from analyzer.engine.state import DEALT, HAND_SIZE, HOLDING, Position
from analyzer.seat.view import SeatView, view_of
from parsers.errors import TileError
from parsers.messages import msg
from parsers.model.events import Discard, Draw, Meld
from parsers.model.tiles import HIDDEN, Tiles


class OnShow(NamedTuple):
    """What lies in front of one player. A tile that was called is listed with its meld alone."""

    river: Tiles = ()
    melds: tuple[Meld, ...] = ()
    bonus: Tiles = ()
    riichi: int | None = None  # the place in the river of the declaring discard, from 0


def typed_view(
    family: Family,
    tiles: Tiles,
    shown: Mapping[int, OnShow] = {},
    *,
    seat: int = 0,
    start: Position | None = None,
    indicators: Tiles = (),
    tiles_left: int | None = None,
) -> SeatView:
    """`shown` goes by seat. With a tile to discard, the last of `tiles` is the one just drawn.

    Unless said, it is the game's first hand and each discard took one tile from the wall. It is
    never the first go-round. The rivers were laid in turn from the dealer, and only a player in
    riichi has let a tile go by.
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
    for turn in range(max(len(one.river) for one in laid)):
        for other in (other for other in seats if turn < len(laid[other].river)):
            tile = laid[other].river[turn]
            table.apply(Draw(other, tile))
            table.apply(Discard(other, tile, False, turn == laid[other].riichi))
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
