"""The referee's one short cut, for the turns in which nothing happens.

In most turns the next seat draws a tile that the wall can hold and discards a tile that
it has. No check can fault that, so runs of such turns are played here in one loop. Any other turn
is left, untouched, to the full checks. A test holds the two ways to the same tables and findings.
"""

from collections.abc import Sequence

from analyzer.engine.family import Family
from analyzer.engine.state import DISCARD, DISCARDED, Offer
from analyzer.engine.table import Table
from parsers.model.events import Discard, Draw, Event
from parsers.model.tiles import KIND


def play_routine_turns(family: Family, table: Table, events: Sequence[Event]) -> None:
    """Play on from the deal or a discard, for as long as the turns are routine."""
    while not table.lost_claims and (most := family.routine_turns(table)):
        if _play(table, events, most) < most:
            return


def _play(table: Table, events: Sequence[Event], most: int) -> int:
    """Returns the number of turns played."""
    players, offers, stock, seats = table.players, table.offers, table.stock, table.seats
    seat, first = table.seat_to_move, table.event + 1
    offered = before = len(offers)
    for at in range(first + 1, min(len(events), first + 2 * min(most, table.tiles_left)), 2):
        draw, discard = events[at - 1], events[at]
        if type(draw) is not Draw or type(discard) is not Discard:
            break
        if draw.seat != seat or discard.seat != seat or discard.riichi or discard.drawn is None:
            break
        drawn, tile, player = draw.tile, discard.tile, players[seat]
        kind, tiles = KIND[drawn], player.tiles
        if stock[kind] <= 0 or (drawn != kind and stock[drawn] <= 0):
            break
        if player.riichi and tile != drawn:
            break
        tiles.append(drawn)
        try:
            tiles.remove(tile)
        except ValueError:
            tiles.pop()
            break
        stock[kind] -= 1
        if drawn != kind:
            stock[drawn] -= 1
        offer = Offer(at, seat, tile, DISCARD, discard.drawn)
        player.river.append(offer)
        player.offers_at_draw = offered
        player.offers_at_discard = offered = offered + 1
        offers.append(offer)
        seat = seat + 1 if seat + 1 < seats else 0
    if played := offered - before:
        if table.riichi_pending:
            table.pay_stick(before - 1)
        table.phase, table.turn = DISCARDED, offers[-1].seat
        table.event += 2 * played
        table.tiles_left -= played
    return played
