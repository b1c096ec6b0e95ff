"""What every family asks of a win: that it is the winner's to take, with the tiles it holds."""

from typing import NamedTuple

from analyzer.engine.checks import not_held, turn_faults
from analyzer.engine.family import Family
from analyzer.engine.findings import Code, Fault, Foul
from analyzer.engine.prose import say, say_all
from analyzer.engine.results import WinResult
from analyzer.engine.state import HAND_SIZE
from analyzer.engine.table import Table
from analyzer.hands.sets import is_set
from analyzer.hands.shapes import count_kinds, is_complete, waits
from analyzer.hands.winning import Circumstance, WinningHand
from parsers.messages import msg
from parsers.model.events import Win
from parsers.model.tiles import FLOWERS, HIDDEN, Tile, Tiles, format_tiles, sort_tiles

_NO_KIND = frozenset({*FLOWERS, HIDDEN})


class WinningTiles(NamedTuple):
    concealed: Tiles
    tile: Tile


def winning_tiles(family: Family, table: Table, win: Win) -> WinningTiles | None:
    """The winner's concealed tiles and winning tile, or None if they are not known.

    They are what the moves left in the hand. The tiles that the record shows at the end stand in
    only for a hand that is hidden, or that an earlier finding has put in doubt.
    """
    player = table.players[win.seat]
    held = player.tiles[:]
    if win.source == win.seat:
        tile = table.drawn if table.turn == win.seat else None
        if tile is not None and tile in held:
            held.remove(tile)
    else:
        offer = table.offer
        tile = offer.tile if offer and (win.tile is None or not table.offer_in_doubt) else None
    if tile is None or tile == HIDDEN:
        tile = win.tile
    in_doubt = player.doubtful or HIDDEN in held
    miscounted = len(held) + 3 * len(player.melds) != HAND_SIZE
    if win.concealed is not None and (in_doubt or miscounted):
        held = list(win.concealed)
    elif in_doubt:
        return None
    if table.event < 0 or tile is None or tile == HIDDEN or HIDDEN in held:
        return None
    for meld in player.melds:
        if not is_set(meld.kind, meld.tiles):
            return None
    return WinningTiles(tuple(held), tile)


def hand_at_table(
    table: Table,
    win: Win,
    tiles: WinningTiles,
    circumstances: frozenset[Circumstance],
    indicators: Tiles = (),
    ura: Tiles = (),
) -> WinningHand:
    """What a family's scorer is given for this win."""
    player = table.players[win.seat]
    return WinningHand(
        concealed=tiles.concealed,
        tile=tiles.tile,
        self_drawn=win.source == win.seat,
        seat_wind=table.start.seat_wind(win.seat),
        round_wind=table.start.wind % 4,
        melds=player.melds,
        bonus=player.bonus,
        indicators=indicators,
        ura=ura,
        circumstances=circumstances,
    )


def can_be_scored(table: Table, seat: int, tiles: WinningTiles) -> bool:
    """There are fourteen tiles, counting a kong as three, and no flower is among them."""
    size = len(tiles.concealed) + 3 * len(table.players[seat].melds)
    return size == HAND_SIZE and _NO_KIND.isdisjoint(tiles.concealed) and tiles.tile not in _NO_KIND


def incomplete_hand(family: Family, table: Table, seat: int, tiles: WinningTiles) -> Fault:
    """The fault for tiles that a family's scorer finds no winning shape in."""
    if not can_be_scored(table, seat, tiles):
        why = msg("it does not hold thirteen playing tiles")
    elif needed := waits(count_kinds(tiles.concealed), family.shapes):
        why = msg("it was waiting on {tiles}", tiles=say_all(needed, either=True))
    else:
        why = msg(
            "its hand, {tiles}, was not even ready", tiles=format_tiles(sort_tiles(tiles.concealed))
        )
    message = msg(
        "{name} declared a win on {tile}, but {why}.",
        name=table.name(seat),
        tile=say(tiles.tile),
        why=why,
    )
    return Fault(Code.INCOMPLETE_HAND, seat, message, Foul.FALSE_WIN)


def judge_win(family: Family, table: Table, win: Win, event: int) -> tuple[WinResult, list[Fault]]:
    """The win's hand and value, and all that is wrong with it but for the amounts claimed."""
    result, faults = family.judge_win(table, win, event)
    if table.players[win.seat].dead:
        message = msg("{name} declared a win with a dead hand.", name=table.name(win.seat))
        return result, [Fault(Code.INCOMPLETE_HAND, win.seat, message, Foul.FALSE_WIN)]
    if table.event < 0 or (win.source == win.seat and family.wins_by_bonus(table, win.seat)):
        return result, faults
    return result, _moment_faults(table, win) or faults or _shown_faults(table, win, result)


def might_win(family: Family, table: Table, win: Win) -> bool:
    """A quick test that spares scoring the many hands that are nowhere near complete."""
    tiles = winning_tiles(family, table, win)
    return (
        tiles is not None
        and can_be_scored(table, win.seat, tiles)
        and is_complete(count_kinds((*tiles.concealed, tiles.tile)), family.shapes)
    )


def _moment_faults(table: Table, win: Win) -> list[Fault]:
    if win.source == win.seat:
        faults = turn_faults(
            table, win.seat, lambda name: msg("{name} declared a self-drawn win", name=name)
        )
        if faults or table.drawn is not None:
            return faults
        message = msg(
            "{name} declared a self-drawn win straight after a call, without a draw.",
            name=table.name(win.seat),
        )
    elif table.offer is None or table.offer.seat != win.source:
        message = msg(
            "{name} declared a win on {other_name}'s tile, but none was on offer.",
            name=table.name(win.seat),
            other_name=table.name(win.source),
        )
    else:
        return []
    return [Fault(Code.OUT_OF_TURN, win.seat, message, Foul.FALSE_WIN)]


def _shown_faults(table: Table, win: Win, result: WinResult) -> list[Fault]:
    hand = result.hand
    if hand is None:
        return []
    if win.tile is not None and win.tile not in (hand.tile, HIDDEN):
        message = msg(
            "{name} is said to have won on {tile}, but the tile was {other_tile}.",
            name=table.name(win.seat),
            tile=say(win.tile),
            other_tile=say(hand.tile),
        )
        return [Fault(Code.TILE_NOT_HELD, win.seat, message)]
    shown, held = list(win.concealed or ()), table.players[win.seat].tiles[:]
    for meld in win.melds or ():
        shown += meld.tiles
    for meld in hand.melds:
        held += meld.tiles
    return shown_faults(table, win.seat, shown, held)


def shown_faults(table: Table, seat: int, shown: list[Tile], held: list[Tile]) -> list[Fault]:
    """For tiles that the record has a seat show at the end of a hand."""
    missing = not_held(shown, held)
    if len(missing) <= held.count(HIDDEN):
        return []
    message = msg(
        "{name} showed {tiles}, which it did not hold.",
        name=table.name(seat),
        tiles=say_all(missing),
    )
    return [Fault(Code.TILE_NOT_HELD, seat, message)]
