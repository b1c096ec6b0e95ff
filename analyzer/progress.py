"""What a player could work out at the table: how near the hand is, and which tiles score."""

from typing import NamedTuple

from analyzer.engine.family import Family
from analyzer.engine.table import Table
from analyzer.hands.shanten import accepted, shanten
from analyzer.hong_kong.patterns import is_seat_flower
from analyzer.riichi.furiten import Furiten, furiten
from analyzer.riichi.scoring.dora import dora_after
from parsers.model.rules import HongKongRules, RiichiRules, Rules
from parsers.model.tiles import FLOWERS, KIND, KINDS, Kind, Tile, Tiles

_SERIES = (frozenset(FLOWERS[:4]), frozenset(FLOWERS[4:]))


class Progress(NamedTuple):
    """`needs` gives each kind that brings the hand nearer, and the copies the player cannot see.

    It is empty between a call and its discard, when `shanten` is that of the best discard.
    """

    shanten: int
    needs: dict[Kind, int]
    furiten: Furiten | None


def progress(family: Family, table: Table, seat: int) -> Progress | None:
    """The hand apart from a tile just drawn, or None if its tiles are not known."""
    player = table.players[seat]
    held = player.counts()
    if held is None or max(held) > 4 or len(player.melds) > 4:
        return None
    counts = held[:]
    if table.turn == seat and table.drawn in player.tiles and sum(counts) % 3 == 2:
        counts[KIND[player.tiles[-1]]] -= 1
    distance = shanten(counts, family.shapes)
    if sum(counts) % 3 == 2:
        return Progress(distance, {}, None)
    supply, shown = family.supply, _on_show(table)
    needs = {
        kind: max(0, supply[kind] - held[kind] - shown[kind])
        for kind in accepted(counts, family.shapes)
        if supply[kind]
    }
    if distance == 0 and isinstance(family.rules, RiichiRules):
        return Progress(0, needs, furiten(family.rules, table, seat, needs))
    return Progress(distance, needs, None)


def _on_show(table: Table) -> list[int]:
    tiles = table.indicators[:]
    for player in table.players:
        tiles += player.bonus
        tiles += [discard.tile for discard in player.river if discard.taken_by is None]
        for meld in player.melds:
            tiles += meld.tiles
    counts = [0] * len(KIND)
    for tile in tiles:
        counts[KIND[tile]] += 1
    return counts


def dora_tiles(table: Table) -> Tiles:
    """The tiles that the indicators point to, red fives of those kinds included."""
    kinds = {dora_after(tile, table.seats) for tile in table.indicators if KIND[tile] < KINDS}
    return tuple(tile for tile, kind in enumerate(KIND) if kind in kinds)


def scoring_flowers(rules: Rules, table: Table, seat: int) -> set[Tile]:
    """The seat's flowers that would add fan: its own, and those of a complete series."""
    if not isinstance(rules, HongKongRules):
        return set()
    flowers, wind = table.players[seat].bonus, table.start.seat_wind(seat)
    own = [flower for flower in flowers if is_seat_flower(flower, wind)]
    scoring: set[Tile] = set()
    if rules.fan.seat_flower not in (0, "off"):
        scoring.update(own if rules.seat_flowers_add_up else own[:1])
    if rules.fan.flower_set not in (0, "off"):
        scoring.update(*(series for series in _SERIES if series.issubset(flowers)))
    return scoring
