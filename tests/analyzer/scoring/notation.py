"""Winning hands written on one line."""

from analyzer.hands.winning import Circumstance, WinningHand
from analyzer.riichi.scoring import score
from parsers.model.events import Meld, MeldKind
from parsers.model.rules import RiichiRules
from parsers.model.tiles import parse_tile, parse_tiles

TILE_FIELDS = {"dora": "indicators", "ura": "ura", "north": "bonus"}


def winning(text):
    """`123m456p78s11z pung:777z +9s tsumo riichi seat:E dora:1m`; South in East unless told."""
    concealed, *words = text.split()
    fields = {"self_drawn": False, "seat_wind": 1, "round_wind": 0}
    melds, circumstances = [], set()
    for word in words:
        key, _, value = word.partition(":")
        if word.startswith("+"):
            fields["tile"] = parse_tile(word[1:])
        elif word == "tsumo":
            fields["self_drawn"] = True
        elif key in ("seat", "round"):
            fields[f"{key}_wind"] = "ESWN".index(value)
        elif key in TILE_FIELDS:
            fields[TILE_FIELDS[key]] = parse_tiles(value)
        elif value:
            melds.append(Meld(MeldKind(key), parse_tiles(value)))
        else:
            circumstances.add(Circumstance(word))
    return WinningHand(
        concealed=parse_tiles(concealed),
        melds=tuple(melds),
        circumstances=frozenset(circumstances),
        **fields,
    )


def value(text, **switches):
    return score(winning(text), RiichiRules(**switches))


def han(text, **switches):
    return {item.id: item.amount for item in value(text, **switches).patterns}
