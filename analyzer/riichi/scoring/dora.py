"""Dora of every sort. They add han, but are no yaku."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import compress

from analyzer.hands.winning import Item
from analyzer.riichi.scoring.win import Win
from parsers.model.patterns import DORA
from parsers.model.tiles import (
    EAST,
    KIND,
    KINDS,
    MAN,
    NORTH,
    RED_FIVES,
    WHITE,
    Kind,
    Tile,
    Tiles,
    kinds_of,
)


def dora_after(indicator: Tile, seats: int) -> Kind:
    """The kind that an indicator points to. Three players have nothing between 1m and 9m."""
    kind = KIND[indicator]
    if seats == 3 and kind == MAN:
        return MAN + 8
    if kind >= WHITE:
        first, size = WHITE, 3
    elif kind >= EAST:
        first, size = EAST, 4
    else:
        first, size = kind - kind % 9, 9
    return first + (kind - first + 1) % size


def dora_items(win: Win) -> list[Item]:
    hand, rules = win.hand, win.rules
    norths = hand.bonus.count(NORTH)
    held = win.held + kinds_of((NORTH,) * norths) if norths else win.held
    items = []
    if han := _count(held, hand.indicators, rules.seats):
        items.append(_item("dora", han))
    if win.riichi and (han := _count(held, hand.ura[: rules.ura_of(len(hand.ura))], rules.seats)):
        items.append(_item("ura_dora", han))
    if han := sum(map(win.tiles.count, compress(RED_FIVES, rules.red_fives))):
        items.append(_item("red_five", han))
    if norths:
        items.append(_item("nukidora", norths))
    return items


def _count(held: bytes, indicators: Tiles, seats: int) -> int:
    return sum(map(held.count, dora_of(indicators, seats)))


@lru_cache(maxsize=256)
def _item(sort: str, han: int) -> Item:
    return Item(sort, DORA[sort], han)


def dora_of(indicators: Iterable[Tile], seats: int) -> list[Kind]:
    """An indicator that the record does not show points at nothing."""
    return [dora_after(tile, seats) for tile in indicators if KIND[tile] < KINDS]
