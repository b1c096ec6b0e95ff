"""One event in words: who, what they did, with which tiles, and what they called out."""

from typing import NamedTuple, assert_never

from dashboards.components.table.labels import DRAWS, Words
from parsers.model.events import (
    AddedKong,
    Bonus,
    Call,
    ConcealedKong,
    Deal,
    Discard,
    Draw,
    Event,
    Indicator,
    LostClaim,
    NoWin,
    Penalty,
    PenaltyKind,
    Win,
)
from parsers.model.tiles import NAMES, format_tiles, sort_tiles


class Caption(NamedTuple):
    act: str
    seat: int | None
    text: str
    tiles: str = ""
    shout: str = ""


def caption(event: Event, words: Words) -> Caption:
    match event:
        case Deal():
            return Caption("deal", None, "The tiles are dealt")
        case Draw(seat, tile):
            return Caption("draw", seat, "draws", NAMES[tile])
        case Discard(seat, tile, riichi=True):
            return Caption("discard", seat, "declares riichi with", NAMES[tile], "Riichi")
        case Discard(seat, tile):
            return Caption("discard", seat, "discards", NAMES[tile])
        case Call(seat, kind, tile, own):
            word, tiles = words.meld(kind), format_tiles(sort_tiles((tile, *own)))
            return Caption("call", seat, f"calls {word.lower()}", tiles, word)
        case ConcealedKong(seat, held):
            text = f"makes a concealed {words.kong.lower()}"
            return Caption("call", seat, text, format_tiles(held[:1]), words.kong)
        case AddedKong(seat, tile):
            return Caption("call", seat, f"adds to a {words.pung.lower()}", NAMES[tile], words.kong)
        case Bonus(seat, tile):
            return Caption("bonus", seat, "sets aside", NAMES[tile], words.bonus)
        case Indicator(tile):
            return Caption("indicator", None, "A new dora indicator", NAMES[tile])
        case LostClaim(seat, claim):
            wanted = f"for a {words.meld(claim).lower()}" if claim else "to win"
            return Caption("claim", seat, f"claims the tile {wanted}, but does not get it")
        case Win(seat, source) if seat == source:
            return Caption("win", seat, "declares a win", shout=words.tsumo)
        case Win(seat):
            return Caption("win", seat, "declares a win", shout=words.ron)
        case NoWin(reason):
            return Caption("end", None, DRAWS[reason] if reason else "The hand is drawn")
        case Penalty(seat, PenaltyKind.DEAD_HAND):
            return Caption("penalty", seat, "has a dead hand", shout="Dead hand")
        case Penalty(seat):
            return Caption("penalty", seat, "is penalised", shout=words.chombo)
        case _:
            assert_never(event)
