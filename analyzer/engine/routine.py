"""The referee's one short cut, for the turns in which nothing happens.

In most turns the next seat draws a tile that the wall can hold and discards a tile that
it has. No check can fault that, so runs of such turns are played here in one loop. Any other turn
is left, untouched, to the full checks. A test holds the two ways to the same tables and findings.
"""

from collections.abc import Sequence

from analyzer.engine.state import DISCARD, Offer
from analyzer.engine.table import Table
from parsers.model.events import Discard, Draw, Event
from parsers.model.tiles import KINDS


def play_routine_turns(table: Table, events: Sequence[Event], first: int) -> int:
    """Play on from the event `first`, just after a discard. Returns the first one not played."""
    players, offers, stock, seats = table.players, table.offers, table.stock, table.seats
    turn, offered = table.turn, len(offers)
    for at in range(first, min(len(events) - 1, first + 2 * table.tiles_left), 2):
        draw, discard = events[at], events[at + 1]
        if type(draw) is not Draw or type(discard) is not Discard:
            break
        seat, drawn, tile = (turn + 1) % seats, draw.tile, discard.tile
        if draw.seat != seat or discard.seat != seat or discard.riichi:
            break
        if drawn >= KINDS or stock[drawn] <= 0 or discard.drawn is None:
            break
        player = players[seat]
        tiles = player.tiles
        if tile != drawn and (player.riichi or tile not in tiles):
            break
        tiles.append(drawn)
        tiles.remove(tile)
        stock[drawn] -= 1
        offer = Offer(at + 1, seat, tile, DISCARD, discard.drawn)
        player.river.append(offer)
        player.offers_at_draw = offered
        player.offers_at_discard = offered = offered + 1
        offers.append(offer)
        turn = seat
    played = offers[-1].event + 1 - first if offers[-1].event > first else 0
    table.turn = turn
    table.event += played
    table.tiles_left -= played // 2
    return first + played
