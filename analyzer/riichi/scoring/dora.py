"""Dora of every sort. They add han, but are no yaku."""

from collections.abc import Iterable

from analyzer.hands.winning import Item
from analyzer.riichi.scoring.win import Win
from parsers.model.patterns import DORA
from parsers.model.tiles import EAST, KIND, KINDS, MAN, NORTH, RED_FIVES, WHITE, Kind, Tile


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
    held = [KIND[tile] for tile in win.tiles] + [NORTH] * norths
    reds = [red for red, copies in zip(RED_FIVES, rules.red_fives, strict=True) if copies]
    ura = hand.ura[: rules.ura_of(len(hand.ura))] if win.riichi else ()
    found = {
        "dora": sum(map(held.count, dora_of(hand.indicators, rules.seats))),
        "ura_dora": sum(map(held.count, dora_of(ura, rules.seats))),
        "red_five": sum(map(win.tiles.count, reds)),
        "nukidora": norths,
    }
    return [Item(sort, DORA[sort], han) for sort, han in found.items() if han]


def dora_of(indicators: Iterable[Tile], seats: int) -> list[Kind]:
    """An indicator that the record does not show points at nothing."""
    return [dora_after(tile, seats) for tile in indicators if KIND[tile] < KINDS]
