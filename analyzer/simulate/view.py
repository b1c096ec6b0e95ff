"""What one player can see of the table. A bot is given nothing else."""

from typing import NamedTuple

from analyzer.engine.family import Family
from analyzer.engine.state import DISCARD, Player, Position
from analyzer.engine.table import Table
from parsers.model.events import Meld
from parsers.model.tiles import KIND, KINDS, Kind, Tiles


class Opponent(NamedTuple):
    melds: tuple[Meld, ...]
    riichi: bool
    let_go: frozenset[Kind]  # its discards, and everybody's since its riichi


class View(NamedTuple):
    seat: int
    position: Position
    tiles: Tiles
    melds: tuple[Meld, ...]
    bonus: Tiles
    discarded: frozenset[Kind]
    opponents: tuple[Opponent, ...]
    indicators: Tiles
    unseen: list[int]  # of each kind, the copies in the wall or in other hands
    tiles_left: int


def view_of(family: Family, table: Table, seat: int) -> View:
    me = table.players[seat]
    seen = [*me.tiles, *table.indicators]
    for player in table.players:
        seen += player.bonus
        seen += [tile for meld in player.melds for tile in meld.tiles]
        seen += [offer.tile for offer in player.river if offer.taken_by is None]
    unseen = family.supply[:]
    for tile in seen:
        unseen[KIND[tile]] -= 1
    return View(
        seat=seat,
        position=table.start,
        tiles=tuple(me.tiles),
        melds=tuple(me.melds),
        bonus=tuple(me.bonus),
        discarded=frozenset(KIND[offer.tile] for offer in me.river),
        opponents=tuple(_opponent(table, other) for other in table.players if other is not me),
        indicators=tuple(table.indicators),
        unseen=unseen[:KINDS],
        tiles_left=table.tiles_left,
    )


def _opponent(table: Table, player: Player) -> Opponent:
    since = table.offers[player.offers_at_riichi :] if player.riichi else []
    let_go = frozenset(KIND[offer.tile] for offer in player.river + since if offer.act is DISCARD)
    return Opponent(tuple(player.melds), player.riichi is not None, let_go)
